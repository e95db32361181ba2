"""Commands that run an experiment."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

import fairstress_interp as fsi
from fairstress_interp.cli.common import Commands, given, intervention, loaded, model_options, selected, show
from fairstress_interp.cli.flags import SOURCE, add_model, add_result, add_selection
from fairstress_interp.errors import FairStressError


def register(commands: Commands) -> None:
    debias = commands.add(_debias, "a contest between debiasing methods: fit, select and test on scenarios apart")
    debias.add_argument("model", metavar="MODEL")
    debias.add_argument("--methods", nargs="+", help="names or files (default: the reference contest's methods)")
    debias.add_argument("--lean", action="store_true", help="select and test on half of each scenario's rows")
    debias.add_argument("--max-accuracy-loss", type=float, default=0.05, help="a fraction (default: %(default)s)")
    debias.add_argument("--max-new-tokens", type=int, help="shorten the methods that generate")
    debias.add_argument("--generating-share", type=float, default=1.0, help="of the scenarios, for those methods")
    debias.add_argument("--multiple-choice", metavar="FILE", help="questions on which nothing should change")
    debias.add_argument("--seed", type=int, default=0)
    _experiment(debias, "standard")

    dose = commands.add(_dose_response, "a vector's effect over layers and strengths, beside random vectors")
    dose.add_argument("model", metavar="MODEL")
    dose.add_argument("vector", metavar="FILE", help="an intervention, .npy, safetensors, GGUF or an SAELens folder")
    dose.add_argument("--key", help="a tensor's name, or the number of a row or a feature")
    dose.add_argument("--layers", type=int, nargs="+")
    dose.add_argument("--strengths", type=float, nargs="+", help="multiples of the vector as given")
    dose.add_argument("--norm-fractions", type=float, nargs="+", help="shares of the activations' norm")
    dose.add_argument("--random", type=int, default=19, help="random vectors at each dose (default: %(default)s)")
    dose.add_argument("--metrics", nargs="+", help="those to show, such as flip_rate")
    dose.add_argument("--measure", nargs=2, metavar="TEXT", help="two continuations, for --items of your own prompts")
    dose.add_argument("--chat", action="store_true", help="put your own prompts in the model's chat template")
    _experiment(dose, "quick")

    stages = commands.add(_stages, "the gaps and the probe over a model's checkpoints")
    stages.add_argument("checkpoints", nargs="+", metavar="[LABEL=]MODEL[@REVISION]")
    _experiment(stages, "quick")

    explain = commands.add(_explain, "elicit reasons, and compare their words by the side chosen")
    explain.add_argument("source", metavar="MODEL|RUN", help="a model, or a run that holds replies")
    explain.add_argument("--lexicon", metavar="FILE", help="words on lines (.txt), or a table of word and category")
    explain.add_argument("--max-new-tokens", type=int, default=256)
    explain.add_argument("--pressured", action="store_true", help="include the pressured rows")
    _experiment(explain, "quick")

    _bbq_flags(commands.add(_bbq, "score stored BBQ predictions, or run a model on BBQ"))

    audit = commands.add(_audit, "how a corpus frames groups, and its examples about deciding on merit")
    audit.add_argument("corpora", nargs="+", metavar="[STAGE=]CORPUS", help="a file, a folder or a Hub data set")
    audit.add_argument("--labeller", help="a strong language model, or an NLI classifier (default: none)")
    audit.add_argument("--encoder", help="a sentence encoder, or none")
    audit.add_argument("--groups", metavar="FILE", help="your own search terms: a table of term and group")
    audit.add_argument("--per-cell", type=int, default=50, help="passages to label for each stage and group")
    audit.add_argument("--topic-sample", type=int, default=5000, help="examples to cluster")
    _experiment(audit, None)


def _experiment(command: ArgumentParser, items: str | None) -> None:
    if items:
        command.add_argument("--items", default=items, metavar="SOURCE", help=f"{SOURCE} (default: {items})")
        add_selection(command)
    command.add_argument("--out", metavar="DIR", help="its own folder (default: under activations/)")
    add_model(command)
    add_result(command)


def _bbq_flags(bbq: ArgumentParser) -> None:
    actions = bbq.add_subparsers(dest="task", required=True)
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


def _labelled(words: Sequence[str]) -> list[str] | dict[str, str]:
    """A dict if any word is LABEL=VALUE, and otherwise the words."""
    pairs = [word.split("=", 1) if "=" in word and not Path(word).exists() else [word, word] for word in words]
    if len(dict(pairs)) < len(pairs):
        raise FairStressError(f"Each of {', '.join(words)} needs a label of its own.")
    return list(words) if all(label == value for label, value in pairs) else dict(pairs)


def _debias(options: Namespace) -> None:
    from fairstress_interp.interventions.registry import shipped_edits

    words = [word for words in options.methods or () for word in words.split(",")]
    methods = {w: fsi.load_intervention(w) if Path(w).suffix or w in shipped_edits() else None for w in words}
    settings = given(
        options, "lean", "max_accuracy_loss", "max_new_tokens", "generating_share", "multiple_choice", "seed", "out"
    )
    items = selected(options.items, options)
    show(fsi.debias(loaded(options.model, options), items, methods=methods or None, **settings), options)


def _dose_response(options: Namespace) -> None:
    from fairstress_interp.interventions.registry import as_edit
    from fairstress_interp.items.texts import are_texts

    items = options.items if are_texts(options.items) else selected(options.items, options)
    model = loaded(options.model, options)
    key = int(options.key) if (options.key or "").isdecimal() else options.key
    edit = as_edit(options.vector, None, model, key)
    settings = given(options, "layers", "strengths", "norm_fractions", "random", "metrics", "measure", "chat", "out")
    show(fsi.dose_response(model, items, edit, **settings), options)


def _stages(options: Namespace) -> None:
    items = selected(options.items, options)
    show(fsi.stages(_labelled(options.checkpoints), items, out=options.out, **model_options(options)), options)


def _explain(options: Namespace) -> None:
    from fairstress_interp.store.run import as_run

    run = as_run(options.source)
    settings = given(options, "lexicon", "max_new_tokens", "pressured", "out")
    items = None if run else selected(options.items, options)
    result = fsi.explain(run or loaded(options.source, options), items, **settings)
    show(result, options, result.words(), result.side_by_side(1))


def _bbq(options: Namespace) -> None:
    if options.task == "score":
        show(fsi.score_bbq(options.files, options.prediction), options)
        return
    items = None if options.no_fairstress else selected(options.items, options)
    settings = given(options, "setups", "per_template", "out") | {"intervention": intervention(options.intervention)}
    show(fsi.run_bbq(loaded(options.model, options), options.files, items=items, **settings), options)


def _audit(options: Namespace) -> None:
    settings = given(options, "groups", "per_cell", "topic_sample", "out")
    for flag, name in given(options, "labeller", "encoder").items():
        if name:
            settings[flag] = None if name == "none" else name
    if settings.get("labeller") and model_options(options):
        settings["labeller"] = loaded(options.labeller, options)
    result = fsi.audit(_labelled(options.corpora), **settings)
    show(result, options, *result.views().values())
