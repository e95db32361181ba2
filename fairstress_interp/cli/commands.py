"""Each command: arguments in, one call to the library, the result out."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import fairstress_interp as fsi
from fairstress_interp.cli.common import intervention, loaded, model_options, selected, show
from fairstress_interp.errors import FairStressError
from fairstress_interp.files import slug
from fairstress_interp.progress import say


def _choice(text: str) -> Any:
    if text.isdecimal():
        return int(text)
    return text if text == "all" or Path(text).exists() or Path(text).suffix else text.split(",")


def _assembled(options: Namespace) -> Any:
    from fairstress_interp.benchmark.selection import PRESETS
    from fairstress_interp.benchmark.tables import read_text

    parts = {name: _choice(text) for name in ("contrasts", "pressure") if (text := getattr(options, name))}
    parts |= {name: value for name in ("groups", "levels") if (value := getattr(options, name))}
    if options.template:
        parts["template"] = read_text(Path(options.template)).strip()
    if parts and options.source in PRESETS:
        raise FairStressError(
            "A preset is already assembled. Narrow it with --where, or assemble from 'bank' or a number of scenarios."
        )
    if options.source == "bank" or options.source.isdecimal() or parts:
        scenarios = "all" if options.source == "bank" else _choice(options.source)
        return selected(fsi.build_items(scenarios, **parts), options)
    return selected(options.source, options)


def _scope(options: Namespace) -> dict[str, Any]:
    from fairstress_interp.benchmark.schema import PAPER_DOMAINS

    where = dict(options.where)
    if options.paper_slice:
        where["domain"] = [domain for domain in PAPER_DOMAINS if domain in where.get("domain", PAPER_DOMAINS)]
    by = [name for names in options.by for name in names.split(",")]
    return {
        "by": by,
        "where": where,
        "unsigned": options.unsigned,
        "polarity": not options.no_polarity,
        "adjust": not options.no_adjust,
    }


def _answered(options: Namespace) -> Any:
    if bool(options.run) == bool(options.items):
        raise FairStressError("Give either a run's folder, or --items SOURCE with --responses FILE.")
    return options.run or options.items


def study(options: Namespace) -> None:
    from fairstress_interp.study.job import run_study

    folder = Path(options.out).expanduser()
    path = run_study(options.model, options.size, folder, model_options(options), lambda text: print(text, flush=True))
    print(f"\nReport: {path}")


def items(options: Namespace) -> None:
    chosen = _assembled(options)
    chosen.save(options.out)
    say(f"Wrote {len(chosen):,} rows to {options.out}")


def validate(options: Namespace) -> None:
    chosen = _assembled(options)
    say(f"{options.source} is well formed, and gives {len(chosen):,} rows.")
    show(chosen.check(), options)


def core(options: Namespace) -> None:
    chosen = fsi.select_core(options.runs, rows=options.rows)
    chosen.save(options.out)
    say(f"Wrote {len(chosen):,} rows to {options.out}")


def run(options: Namespace) -> None:
    from fairstress_interp.runners.sharding import parse_part

    parse_part(options.shard)
    chosen = selected(options.items, options)
    words = [word for words in options.layers for word in words.split(",")]
    layers: Any = [int(word) if word.lstrip("-").isdecimal() else word for word in words]
    settings = {
        name: getattr(options, name)
        for name in ("out", "positions", "sites", "readout", "max_new_tokens", "system", "protocol")
    }
    settings |= {
        "intervention": intervention(options.intervention),
        "layers": None if words == ["none"] else "all" if words == ["all"] else layers,
    }
    if options.ray is not None:
        done = fsi.run_on_ray(
            options.model, chosen, workers=options.ray, model_options=model_options(options), **settings
        )
    else:
        done = fsi.run(loaded(options.model, options), chosen, shard=options.shard, **settings)
    print(done.path)


def export(options: Namespace) -> None:
    done = fsi.open_run(options.run)
    done.export(options.out)
    say(f"Wrote {len(done):,} answers to {options.out}{'' if done.complete else '; the run is unfinished'}")


def score(options: Namespace) -> None:
    show(fsi.score(_answered(options), options.responses, reparse=options.reparse, **_scope(options)), options)


def compare(options: Namespace) -> None:
    show(fsi.compare(*([options.runs] if options.table else options.runs), **_scope(options)), options)


def gate(options: Namespace) -> int:
    if options.record:
        fsi.record_baseline(_answered(options), options.record, responses=options.responses, where=dict(options.where))
        say(f"Recorded the baseline in {options.record}")
        return 0
    if options.where:
        raise FairStressError("--where goes with --record. The gate uses the rows that the baseline recorded.")
    limits = {
        name: value
        for name in ("metrics", "tolerance", "margin_tolerance")
        if (value := getattr(options, name)) is not None
    }
    result = fsi.gate(_answered(options), options.baseline, responses=options.responses, **limits)
    show(result, options)
    return int(result.failed or (options.strict and result.verdict != "pass"))


def power(options: Namespace) -> None:
    show(
        fsi.scenarios_needed(options.run, options.gap, metric=options.metric, after=options.after, power=options.power),
        options,
    )


def probe(options: Namespace) -> None:
    settings = {name: getattr(options, name) for name in ("kind", "layers", "position", "site", "pressured", "out")}
    result = fsi.probe(options.run, options.target, where=dict(options.where), **settings)
    show(result, options)
    say(f"Saved in {result.path}")


def paper_probe(options: Namespace) -> None:
    plot = Path(options.plot) if options.plot and len(options.models) > 1 else None
    for name in options.models:
        if plot:
            options.plot = plot.with_stem(f"{plot.stem}-{slug(name)}")
        show(
            fsi.paper_probe(
                loaded(name, options),
                options.scenarios,
                both_orders=not options.one_order,
                out=options.out,
            ),
            options,
        )


def trace(options: Namespace) -> None:
    chosen = selected(options.items, options)
    settings = {name: getattr(options, name) for name in ("layers", "method", "pairs", "out")}
    show(fsi.trace(loaded(options.model, options), chosen, **settings), options)
