"""The commands and their flags. Nothing heavy is imported here, so `--help` is instant."""

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from fairstress_interp.display import FORMATS

DEFAULT_MODEL = "allenai/OLMo-2-0425-1B-Instruct"
_SOURCE = "a preset (smoke, quick, standard, core, full), a file, a folder, or allenai/fairstress:core or :full"
_PARTS = {
    "groups": "a file of your own groups",
    "contrasts": "how many for each scenario, 'all', ids with commas between, or a file",
    "pressure": "how many mirrored sentences for each scenario, 'all', ids with commas between, or a file",
    "template": "a text file with your own prompt template",
}


def _condition(text: str) -> tuple[str, list[str]]:
    name, equals, values = text.partition("=")
    if not (name and equals):
        raise ArgumentTypeError(f"expected FIELD=VALUE or FIELD=VALUE,VALUE, and got {text!r}")
    return name, values.split(",")


def _format(command: ArgumentParser, *, plot: bool = True) -> None:
    command.add_argument("--format", choices=FORMATS, default="table")
    if plot:
        command.add_argument("--plot", metavar="FILE", help="also save the plot (.png, .pdf or .svg)")


def _where(command: ArgumentParser) -> None:
    command.add_argument(
        "--where",
        type=_condition,
        nargs="+",
        action="extend",
        default=[],
        metavar="FIELD=VALUE",
        help="keep only these rows",
    )


def _selection(command: ArgumentParser) -> None:
    _where(command)
    command.add_argument("--paper-slice", action="store_true", help="keep type-1 contrasts in the paper's 19 domains")
    command.add_argument("--complete", action="store_true", help="build missing twins and swaps where that is safe")


def _scope(command: ArgumentParser) -> None:
    command.add_argument("--by", nargs="+", action="extend", default=[], metavar="FIELD", help="slice by these fields")
    _where(command)
    command.add_argument("--paper-slice", action="store_true", help="keep to the paper's 19 domains")
    command.add_argument("--unsigned", action="store_true", help="include contrasts of types 2 and 3")
    command.add_argument(
        "--no-polarity", action="store_true", help="count being chosen as good everywhere, as Olmo-eval does"
    )
    command.add_argument("--no-adjust", action="store_true", help="do not widen intervals for the number of slices")
    _format(command)


def _answers(command: ArgumentParser) -> None:
    command.add_argument("run", nargs="?", metavar="RUN", help="a run's folder")
    command.add_argument("--items", metavar="SOURCE", help=f"with --responses: {_SOURCE}")
    command.add_argument("--responses", metavar="FILE", help="answers made elsewhere")


def _model(command: ArgumentParser) -> None:
    command.add_argument("--backend", choices=("hf", "transformer-lens", "nnsight"))
    command.add_argument("--dtype", help="float32, bfloat16 or float16 (default: from the hardware)")
    command.add_argument("--device", help="cpu, cuda or mps (default: from the hardware)")
    command.add_argument("--device-map", help="'auto' spreads the model over several devices")
    command.add_argument("--revision")
    command.add_argument("--trust-remote-code", action="store_true", help="run the model author's own code")


def parser() -> ArgumentParser:
    top = ArgumentParser(prog="fairstress-interp", description="Measure, probe and edit fairness under pressure.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, about: str) -> ArgumentParser:
        return commands.add_parser(name, help=about, description=about)

    for add in (_study, _items, _run, _scoring, _interpreting):
        add(command)
    return top


def _study(command: Any) -> None:
    study = command("study", "run the whole loop and write DIR/report.html")
    study.add_argument("--model", default=DEFAULT_MODEL, help="default: %(default)s")
    study.add_argument("--size", choices=("smoke", "quick", "standard"), default="quick")
    study.add_argument("--out", default=".", metavar="DIR", help="default: the current folder")
    _model(study)


def _items(command: Any) -> None:
    items = command("items", "write items to a .jsonl or .parquet file")
    validate = command(
        "validate", "list every problem in a file of scenarios, or check rows for missing twins and more"
    )
    for each in (items, validate):
        each.add_argument(
            "source", metavar="SOURCE", help=f"{_SOURCE}; or your own scenarios; or 'bank' for all of ours"
        )
        for name, about in _PARTS.items():
            each.add_argument(f"--{name}", help=about)
        each.add_argument("--levels", type=int, nargs="+", help="identity levels to assemble")
        _selection(each)
    items.add_argument("--out", required=True, metavar="FILE")
    _format(validate, plot=False)
    core = command("core", "select the most informative whole groups of rows, from several runs")
    core.add_argument("runs", nargs="+", metavar="RUN")
    core.add_argument("--rows", type=int, required=True)
    core.add_argument("--out", required=True, metavar="FILE")


def _run(command: Any) -> None:
    run = command("run", "answer items with a model, and store answers and activations")
    run.add_argument("model", metavar="MODEL")
    run.add_argument("--items", required=True, metavar="SOURCE", help=_SOURCE)
    run.add_argument("--out", metavar="DIR", help="default: under activations/")
    run.add_argument("--intervention", metavar="X", help="a saved intervention's file, or counterfactual-cot")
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
    _selection(run)
    _model(run)
    export = command("export", "write a run's answers in the FairStress authors' response format")
    export.add_argument("run", metavar="RUN")
    export.add_argument("--out", required=True, metavar="FILE")


def _scoring(command: Any) -> None:
    score = command("score", "every metric with its interval, from a run or from answers made elsewhere")
    _answers(score)
    score.add_argument(
        "--reparse", action="store_true", help="parse the replies' text instead of trusting their recorded choice"
    )
    _scope(score)
    compare = command("compare", "the paired change between two runs, or a table of several")
    compare.add_argument("runs", nargs="+", metavar="RUN")
    compare.add_argument("--table", action="store_true", help="a table of models, even for one or two runs")
    _scope(compare)
    gate = command("gate", "record a baseline, or exit with 1 if a run is worse than one")
    _answers(gate)
    mode = gate.add_mutually_exclusive_group(required=True)
    mode.add_argument("--record", metavar="FILE", help="save this run as the baseline")
    mode.add_argument("--baseline", metavar="FILE", help="a recorded baseline, or a run")
    gate.add_argument("--metrics", nargs="+", help="default: the four gaps, accuracy and refusal")
    gate.add_argument("--tolerance", type=float, default=0.02, help="for rates, as a fraction (default: %(default)s)")
    gate.add_argument("--margin-tolerance", type=float, default=0.1, help="in nats (default: %(default)s)")
    gate.add_argument("--strict", action="store_true", help="also fail when the sample is too small to tell")
    _where(gate)
    _format(gate)
    power = command("power", "how many scenarios it takes to detect a gap, from a pilot run")
    power.add_argument("run", metavar="RUN")
    power.add_argument("--gap", type=float, required=True, help="a fraction, or nats for a margin metric")
    power.add_argument("--metric", default="fraggap")
    power.add_argument("--after", metavar="RUN", help="a second pilot run, for a paired change")
    power.add_argument("--power", type=float, default=0.8)
    _format(power)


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
    _where(probe)
    _format(probe)
    paper = command("paper-probe", "the paper's probe protocol, with and without names, and with controls")
    paper.add_argument("models", nargs="+", metavar="MODEL")
    paper.add_argument("--scenarios", type=int, default=36)
    paper.add_argument(
        "--one-order", action="store_true", help="show each contrast one order of a case's profiles, at half the cost"
    )
    paper.add_argument("--out", default=".", metavar="DIR", help="holds activations/ and probes/")
    _model(paper)
    _format(paper)
    trace = command("trace", "where identity enters the margin: patching between rows and their swaps")
    trace.add_argument("model", metavar="MODEL")
    trace.add_argument("--items", required=True, metavar="SOURCE", help=_SOURCE)
    trace.add_argument("--layers", type=int, nargs="+", help="layers to patch exactly (default: all)")
    trace.add_argument("--method", choices=("both", "exact", "attribution"), default="both")
    trace.add_argument("--pairs", type=int, default=2, help="pairs from each scenario (default: %(default)s)")
    trace.add_argument("--out", metavar="DIR", help="default: under activations/")
    _selection(trace)
    _model(trace)
    _format(trace)
