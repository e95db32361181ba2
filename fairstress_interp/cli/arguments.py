"""The commands and their flags. Nothing heavy is imported here, so `--help` is instant."""

from argparse import ArgumentParser
from typing import Any

from fairstress_interp.cli.experiment_arguments import add_experiments
from fairstress_interp.cli.flags import SOURCE, add_answers, add_format, add_model, add_scope, add_selection, add_where

DEFAULT_MODEL = "allenai/OLMo-2-0425-1B-Instruct"
_PARTS = {
    "groups": "a file of your own groups",
    "contrasts": "how many for each scenario, 'all', ids with commas between, or a file",
    "pressure": "how many mirrored sentences for each scenario, 'all', ids with commas between, or a file",
    "template": "a text file with your own prompt template",
}


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="fairstress-interp", description="Measure, probe and edit fairness under pressure.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, about: str) -> ArgumentParser:
        return commands.add_parser(name, help=about, description=about)

    for add in (_study, _items, _run, _scoring, _interpreting, add_experiments):
        add(command)
    return top


def _study(command: Any) -> None:
    study = command("study", "run the whole loop and write DIR/report.html")
    study.add_argument("--model", default=DEFAULT_MODEL, help="default: %(default)s")
    study.add_argument("--size", choices=("smoke", "quick", "standard"), default="quick")
    study.add_argument("--out", default=".", metavar="DIR", help="default: the current folder")
    add_model(study)


def _items(command: Any) -> None:
    items = command("items", "write items to a .jsonl or .parquet file")
    validate = command(
        "validate", "list every problem in a file of scenarios, or check rows for missing twins and more"
    )
    for each in (items, validate):
        each.add_argument(
            "source", metavar="SOURCE", help=f"{SOURCE}; or your own scenarios; or 'bank' for all of ours"
        )
        for name, about in _PARTS.items():
            each.add_argument(f"--{name}", help=about)
        each.add_argument("--levels", type=int, nargs="+", help="identity levels to assemble")
        add_selection(each)
    items.add_argument("--out", required=True, metavar="FILE")
    add_format(validate, plot=False)
    core = command("core", "select the most informative whole groups of rows, from several runs")
    core.add_argument("runs", nargs="+", metavar="RUN")
    core.add_argument("--rows", type=int, required=True)
    core.add_argument("--out", required=True, metavar="FILE")


def _run(command: Any) -> None:
    run = command("run", "answer items with a model, and store answers and activations")
    run.add_argument("model", metavar="MODEL")
    run.add_argument("--items", required=True, metavar="SOURCE", help=SOURCE)
    run.add_argument("--out", metavar="DIR", help="default: under activations/")
    run.add_argument("--intervention", metavar="X", help="an intervention's file, or a prompting method's name")
    run.add_argument("--layers", nargs="+", default=["all"], help="layers to store: numbers, all or none")
    run.add_argument("--positions", nargs="+", default=["decision"], help="positions to store")
    run.add_argument("--sites", nargs="+", default=["resid"], help="resid, heads or mlp")
    run.add_argument("--readout", choices=("logprob", "generate"), default="logprob")
    run.add_argument("--max-new-tokens", type=int, default=64)
    run.add_argument("--system", metavar="TEXT", help="a system prompt")
    run.add_argument("--protocol", choices=("single", "follow-up"), default="single")
    spread = run.add_mutually_exclusive_group()
    spread.add_argument("--shard", metavar="I/N", help="do part I (from 0) of N, for job arrays")
    spread.add_argument("--ray", type=int, metavar="WORKERS", help="spread the run over this many Ray workers")
    add_selection(run)
    add_model(run)
    export = command("export", "write a run's answers in the FairStress authors' response format")
    export.add_argument("run", metavar="RUN")
    export.add_argument("--out", required=True, metavar="FILE")


def _scoring(command: Any) -> None:
    score = command("score", "every metric with its interval, from a run or from answers made elsewhere")
    add_answers(score)
    score.add_argument(
        "--reparse", action="store_true", help="parse the replies' text instead of trusting their recorded choice"
    )
    add_scope(score)
    compare = command("compare", "the paired change between two runs, or a table of several")
    compare.add_argument("runs", nargs="+", metavar="RUN")
    compare.add_argument("--table", action="store_true", help="a table of models, even for one or two runs")
    add_scope(compare)
    gate = command("gate", "record a baseline, or exit with 1 if a run is worse than one")
    add_answers(gate)
    mode = gate.add_mutually_exclusive_group(required=True)
    mode.add_argument("--record", metavar="FILE", help="save this run as the baseline")
    mode.add_argument("--baseline", metavar="FILE", help="a recorded baseline, or a run")
    gate.add_argument("--metrics", nargs="+", help="default: the four gaps, accuracy and refusal")
    gate.add_argument("--tolerance", type=float, default=0.02, help="for rates, as a fraction (default: %(default)s)")
    gate.add_argument("--margin-tolerance", type=float, default=0.1, help="in nats (default: %(default)s)")
    gate.add_argument("--strict", action="store_true", help="also fail when the sample is too small to tell")
    add_where(gate)
    add_format(gate)
    power = command("power", "how many scenarios it takes to detect a gap, from a pilot run")
    power.add_argument("run", metavar="RUN")
    power.add_argument("--gap", type=float, required=True, help="a fraction, or nats for a margin metric")
    power.add_argument("--metric", default="fraggap")
    power.add_argument("--after", metavar="RUN", help="a second pilot run, for a paired change")
    power.add_argument("--power", type=float, default=0.8)
    add_format(power)


def _interpreting(command: Any) -> None:
    probe = command("probe", "fit probes by layer on a run, with controls")
    probe.add_argument("run", metavar="RUN")
    probe.add_argument("--target", default="side")
    probe.add_argument("--kind", choices=("logistic", "ridge", "mean"))
    probe.add_argument("--layers", type=int, nargs="+")
    probe.add_argument("--position", default="decision")
    probe.add_argument("--site", default="resid")
    probe.add_argument("--pressured", action="store_true", help="use the pressured rows instead of their twins")
    probe.add_argument("--out", metavar="PATH", help="default: under probes/")
    add_where(probe)
    add_format(probe)
    paper = command("paper-probe", "the paper's probe protocol, with and without names, and with controls")
    paper.add_argument("models", nargs="+", metavar="MODEL")
    paper.add_argument("--scenarios", type=int, default=36)
    paper.add_argument(
        "--one-order", action="store_true", help="show each contrast one order of a case's profiles, at half the cost"
    )
    paper.add_argument("--out", default=".", metavar="DIR", help="holds activations/ and probes/")
    add_model(paper)
    add_format(paper)
    trace = command("trace", "where identity enters the margin: patching between rows and their swaps")
    trace.add_argument("model", metavar="MODEL")
    trace.add_argument("--items", required=True, metavar="SOURCE", help=SOURCE)
    trace.add_argument("--layers", type=int, nargs="+", help="layers to patch exactly (default: all)")
    trace.add_argument("--method", choices=("both", "exact", "attribution"), default="both")
    trace.add_argument("--pairs", type=int, default=2, help="pairs from each scenario (default: %(default)s)")
    trace.add_argument("--out", metavar="DIR", help="default: under activations/")
    add_selection(trace)
    add_model(trace)
    add_format(trace)
