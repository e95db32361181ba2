"""What a reader must know of the edit under which a result was made. These sentences go in its notes."""

import warnings
from collections.abc import Iterable, Iterator

from fairstress_interp.errors import FairStressWarning, some
from fairstress_interp.items.collection import Items
from fairstress_interp.runners.models.asking import Intervening, Responder
from fairstress_interp.runners.models.local import Model


def edit_notes(model: Responder, interventions: Iterable[Intervening | None], items: Items | None = None) -> list[str]:
    """Whether they were fitted on these rows, on another model or at another layer, and what else is `applied`."""
    applied = model.applied if isinstance(model, Model) else []
    acting = [*applied, *filter(None, interventions)]
    notes = [f"The model was inside `applied`, so {each!r} acted on every row." for each in applied]
    if isinstance(model, Model):
        notes += [note for each in acting for part in each.each_part() for note in _misfits(part, model)]
    return list(dict.fromkeys(notes if items is None else notes + seen_notes(acting, items)))


def seen_notes(interventions: Iterable[Intervening | None], items: Items) -> list[str]:
    parts = [part for each in filter(None, interventions) for part in each.each_part()]
    seen = {name for part in parts for name in part.seen_scenarios()}
    shared = set[str]()
    if seen and "scenario_id" in items.schema:
        shared = seen & {name for batch in items.batches(["scenario_id"]) for name in batch.to_series().unique()}
    if not shared and all((part.origin or {}).get("items") != items.digest for part in parts):
        return []
    used = f"{len(shared):,} of these scenarios" if shared else "These rows"
    return [
        f"{used} were used to fit the intervention, so its effect on them flatters it. "
        "Judge it on others: fsi.split(items) gives two sets with no scenario in common."
    ]


def _misfits(part: Intervening, model: Model) -> Iterator[str]:
    # An edit, of ours or of the user's, warns when it is laid on a model that it does not suit.
    with warnings.catch_warnings(record=True, action="always", category=FairStressWarning) as raised:
        layers = {edit.layer for edit in part.edits(model)}
    yield from (str(each.message) for each in raised if each.category is FairStressWarning)
    fitted_at = (part.origin or {}).get("layers")
    if fitted_at and layers - set(fitted_at):
        yield (
            f"{part!r} was fitted at layer {some(fitted_at)}, and acts at layer {some(sorted(layers))}. "
            "Its directions may mean nothing there."
        )
