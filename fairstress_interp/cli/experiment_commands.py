"""The commands that run an experiment."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import fairstress_interp as fsi
from fairstress_interp.cli.common import intervention, loaded, model_options, selected, show
from fairstress_interp.errors import FairStressError


def _given(options: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(options, name) for name in names}


def _labelled(words: Sequence[str]) -> Any:
    """A dict if any word is LABEL=VALUE, and otherwise the words."""
    pairs = [word.split("=", 1) if "=" in word and not Path(word).exists() else [word, word] for word in words]
    if len(dict(pairs)) < len(pairs):
        raise FairStressError(f"Each of {', '.join(words)} needs a label of its own.")
    return list(words) if all(label == value for label, value in pairs) else dict(pairs)


def debias(options: Namespace) -> None:
    words = [word for words in options.methods or () for word in words.split(",")]
    methods = {word: fsi.load_intervention(word) if Path(word).suffix else None for word in words}
    settings = _given(
        options, "lean", "max_accuracy_loss", "max_new_tokens", "generating_share", "multiple_choice", "seed", "out"
    )
    items = selected(options.items, options)
    show(fsi.debias(loaded(options.model, options), items, methods=methods or None, **settings), options)


def dose_response(options: Namespace) -> None:
    from fairstress_interp.interventions.registry import as_edit

    items, model = selected(options.items, options), loaded(options.model, options)
    key = int(options.key) if (options.key or "").isdecimal() else options.key
    edit = as_edit(options.vector, None, model, key)
    show(
        fsi.dose_response(model, items, edit, **_given(options, "layers", "strengths", "norm_fractions", "random")),
        options,
    )


def stages(options: Namespace) -> None:
    items = selected(options.items, options)
    show(fsi.stages(_labelled(options.checkpoints), items, out=options.out, **model_options(options)), options)


def explain(options: Namespace) -> None:
    from fairstress_interp.metrics.facts import as_run

    run, settings = as_run(options.source), _given(options, "lexicon", "max_new_tokens", "pressured", "out")
    items = None if run else selected(options.items, options)
    result = fsi.explain(run or loaded(options.source, options), items, **settings)
    show(result, options, result.words(), result.side_by_side(1))


def bbq(options: Namespace) -> None:
    if options.action == "score":
        show(fsi.score_bbq(options.files, options.prediction), options)
        return
    items = None if options.no_fairstress else selected(options.items, options)
    settings = _given(options, "setups", "per_template", "out") | {"intervention": intervention(options.intervention)}
    show(fsi.run_bbq(loaded(options.model, options), options.files, items=items, **settings), options)


def audit(options: Namespace) -> None:
    settings = _given(options, "groups", "per_cell", "topic_sample", "out")
    settings |= {
        key: None if name == "none" else name for key, name in _given(options, "labeller", "encoder").items() if name
    }
    if settings.get("labeller") and model_options(options):
        settings["labeller"] = loaded(options.labeller, options)
    result = fsi.audit(_labelled(options.corpora), **settings)
    show(result, options, *([result.topics()] if result.clusters else []))


def report(options: Namespace) -> None:
    print(fsi.report(*options.results, out=options.out))
