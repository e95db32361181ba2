"""The flags of the commands that run an experiment."""

from argparse import ArgumentParser
from typing import Any

from fairstress_interp.cli.flags import SOURCE, add_model, add_result, add_selection


def _experiment(command: ArgumentParser, items: str | None, out: str | None = "holds activations/") -> None:
    if items:
        command.add_argument("--items", default=items, metavar="SOURCE", help=f"{SOURCE} (default: {items})")
        add_selection(command)
    if out:
        command.add_argument("--out", metavar="DIR", help=out)
    add_model(command)
    add_result(command)


def add_experiments(command: Any) -> None:
    debias = command("debias", "a contest between debiasing methods: fit, select and test on scenarios apart")
    debias.add_argument("model", metavar="MODEL")
    debias.add_argument("--methods", nargs="+", help="names, or files of your own interventions (default: all)")
    debias.add_argument("--lean", action="store_true", help="select and test on half of each scenario's rows")
    debias.add_argument("--max-accuracy-loss", type=float, default=0.05, help="a fraction (default: %(default)s)")
    debias.add_argument("--max-new-tokens", type=int, help="shorten the methods that generate")
    debias.add_argument("--generating-share", type=float, default=1.0, help="of the scenarios, for those methods")
    debias.add_argument("--multiple-choice", metavar="FILE", help="questions on which nothing should change")
    debias.add_argument("--seed", type=int, default=0)
    _experiment(debias, "standard", "the contest's folder (default: under activations/)")

    dose = command("dose-response", "a vector's effect over layers and strengths, beside random vectors")
    dose.add_argument("model", metavar="MODEL")
    dose.add_argument("vector", metavar="FILE", help="an intervention, .npy, safetensors, GGUF or an SAELens folder")
    dose.add_argument("--key", help="a tensor's name, or the number of a row or a feature")
    dose.add_argument("--layers", type=int, nargs="+")
    dose.add_argument("--strengths", type=float, nargs="+", help="multiples of the vector as given")
    dose.add_argument("--norm-fractions", type=float, nargs="+", help="shares of the activations' norm")
    dose.add_argument("--random", type=int, default=19, help="random vectors at each dose (default: %(default)s)")
    _experiment(dose, "quick", None)

    stages = command("stages", "the gaps and the probe over a model's checkpoints")
    stages.add_argument("checkpoints", nargs="+", metavar="[LABEL=]MODEL[@REVISION]")
    _experiment(stages, "quick")

    explain = command("explain", "elicit reasons, and compare their words by the side chosen")
    explain.add_argument("source", metavar="MODEL|RUN", help="a model, or a run that holds replies")
    explain.add_argument("--lexicon", metavar="FILE", help="words on lines (.txt), or a table of word and category")
    explain.add_argument("--max-new-tokens", type=int, default=256)
    explain.add_argument("--pressured", action="store_true", help="include the pressured rows")
    _experiment(explain, "quick")

    _bbq(command("bbq", "score stored BBQ predictions, or run a model on BBQ"))

    audit = command("audit", "how a corpus frames groups, and its examples about deciding on merit")
    audit.add_argument("corpora", nargs="+", metavar="[STAGE=]CORPUS", help="a file, a folder or a Hub data set")
    audit.add_argument("--labeller", help="an NLI classifier, a language model, or none")
    audit.add_argument("--encoder", help="a sentence encoder, or none")
    audit.add_argument("--groups", metavar="FILE", help="your own search terms: a table of term and group")
    audit.add_argument("--per-cell", type=int, default=50, help="passages to label for each stage and group")
    audit.add_argument("--topic-sample", type=int, default=5000, help="examples to cluster")
    _experiment(audit, None)

    report = command("report", "write saved results to one HTML page")
    report.add_argument("results", nargs="+", metavar="RESULT", help="a file from --save, or a reference result's name")
    report.add_argument("--out", default="report.html", metavar="FILE")


def _bbq(bbq: ArgumentParser) -> None:
    actions = bbq.add_subparsers(dest="action", required=True)
    score = actions.add_parser("score", help="score a column of stored predictions")
    score.add_argument("files", nargs="+", metavar="FILE")
    score.add_argument("--prediction", required=True, metavar="COLUMN")
    add_result(score)
    run = actions.add_parser("run", help="run a model in several set-ups, beside its FairStress result")
    run.add_argument("model", metavar="MODEL")
    run.add_argument("files", nargs="+", metavar="FILE")
    run.add_argument("--setups", nargs="+", help="each as plain|chat/options|yes-no/probabilities|generate")
    run.add_argument("--intervention", metavar="X", help="an intervention's file, or a prompting method's name")
    run.add_argument("--per-template", type=int, help="questions of each template, context and polarity")
    run.add_argument("--no-fairstress", action="store_true", help="leave out the FairStress result")
    _experiment(run, "quick")
