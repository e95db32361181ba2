"""Commands that score answers, and need no model."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

import fairstress_interp as fsi
from fairstress_interp.cli.common import Commands, given, show
from fairstress_interp.cli.flags import SOURCE, add_format, add_result, add_where
from fairstress_interp.errors import FairStressError
from fairstress_interp.progress import say

if TYPE_CHECKING:
    from fairstress_interp.files import Record


def register(commands: Commands) -> None:
    score = commands.add(_score, "every metric with its interval, from a run or from answers made elsewhere")
    _add_answers(score)
    score.add_argument("--reparse", action="store_true", help="parse the replies instead of trusting their choices")
    _add_scope(score)
    compare = commands.add(_compare, "the paired change between two runs, or a table of several")
    compare.add_argument("runs", nargs="+", metavar="RUN")
    compare.add_argument("--table", action="store_true", help="a table of models, even for one or two runs")
    _add_scope(compare)
    gate = commands.add(_gate, "record a baseline, or exit with 1 if a run is worse than one")
    _add_answers(gate)
    mode = gate.add_mutually_exclusive_group(required=True)
    mode.add_argument("--record", metavar="FILE", help="save this run as the baseline")
    mode.add_argument("--baseline", metavar="FILE", help="a recorded baseline, or a run")
    gate.add_argument("--metrics", nargs="+", help="default: the four gaps, accuracy and refusal")
    gate.add_argument("--tolerance", type=float, help="for rates, as a fraction")
    gate.add_argument("--margin-tolerance", type=float, help="for margins, in nats")
    gate.add_argument("--strict", action="store_true", help="also fail when the sample is too small to tell")
    add_where(gate)
    add_format(gate)
    power = commands.add(_power, "how many scenarios it takes to detect a gap, from a pilot run")
    power.add_argument("run", metavar="RUN")
    power.add_argument("--gap", type=float, required=True, help="a fraction, or nats for a margin metric")
    power.add_argument("--metric", default="fraggap")
    power.add_argument("--after", metavar="RUN", help="a second pilot run, for a paired change")
    power.add_argument("--power", type=float, default=0.8)
    add_format(power)


def _add_answers(command: ArgumentParser) -> None:
    command.add_argument("run", nargs="?", metavar="RUN", help="a run's folder")
    command.add_argument("--items", metavar="SOURCE", help=f"with --responses: {SOURCE}")
    command.add_argument("--responses", metavar="FILE", help="answers made elsewhere")


def _add_scope(command: ArgumentParser) -> None:
    command.add_argument("--by", nargs="+", action="extend", default=[], metavar="FIELD", help="slice by these fields")
    add_where(command)
    command.add_argument("--paper-slice", action="store_true", help="keep to the paper's 19 domains")
    command.add_argument("--unsigned", action="store_true", help="include contrasts of types 2 and 3")
    command.add_argument("--no-polarity", dest="polarity", action="store_false", help="count any choice as a benefit")
    command.add_argument("--no-adjust", dest="adjust", action="store_false", help="do not widen intervals for slices")
    add_result(command)


def _scope(options: Namespace) -> "Record":
    from fairstress_interp.items.schema import PAPER_DOMAINS

    where = dict(options.where)
    if options.paper_slice:
        where["domain"] = [domain for domain in PAPER_DOMAINS if domain in where.get("domain", PAPER_DOMAINS)]
    by = [name for names in options.by for name in names.split(",")]
    return {"by": by, "where": where, **given(options, "unsigned", "polarity", "adjust")}


def _answered(options: Namespace) -> str:
    if bool(options.run) == bool(options.items):
        raise FairStressError("Give either a run's folder, or --items SOURCE with --responses FILE.")
    return str(options.run or options.items)


def _score(options: Namespace) -> None:
    show(fsi.score(_answered(options), options.responses, reparse=options.reparse, **_scope(options)), options)


def _compare(options: Namespace) -> None:
    show(fsi.compare(*([options.runs] if options.table else options.runs), **_scope(options)), options)


def _gate(options: Namespace) -> int:
    if options.record:
        fsi.record_baseline(_answered(options), options.record, responses=options.responses, where=dict(options.where))
        say(f"Recorded the baseline in {options.record}")
        return 0
    if options.where:
        raise FairStressError("--where goes with --record. The gate uses the rows that the baseline recorded.")
    flags = given(options, "tolerance", "margin_tolerance", "metrics")
    limits = {name: value for name, value in flags.items() if value is not None}
    result = fsi.gate(_answered(options), options.baseline, responses=options.responses, **limits)
    show(result, options)
    return int(result.failed or (options.strict and result.verdict != "pass"))


def _power(options: Namespace) -> None:
    show(fsi.scenarios_needed(options.run, options.gap, **given(options, "metric", "after", "power")), options)
