"""`logit_lens`: the margin that each layer's residual would give, if the model stopped there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
import torch
from jaxtyping import Float, Int
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.tracing.text_lens import TextLens, predictions_by_layer
from fairstress_interp.experiments.tracing.text_pairs import before_the_answer
from fairstress_interp.interventions.observing import chats_of
from fairstress_interp.items.collection import Items
from fairstress_interp.items.texts import TURNS, Text, Texts, as_texts
from fairstress_interp.metrics.definitions import METRICS, Metric, with_added
from fairstress_interp.metrics.intervals import EstimateRecord, estimate, mean_over_scenarios
from fairstress_interp.metrics.own_measure import clusters_of
from fairstress_interp.metrics.rows import gather
from fairstress_interp.metrics.tallies import tally_of_margins
from fairstress_interp.results import Result, View
from fairstress_interp.runners.models.asking import Tokens
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.store.run import Run, RunSource, as_run

_ROWS_AT_ONCE = 256
_UNTRAINED = "The final norm and head were not trained on early layers: what is absent there may be in another form."
# Each metric, and the stem of its two arms' names.
_ARMS = {"accgap_margin": "merit", "tielean_margin": None, "fraggap_margin": "move", "tieshift_margin": "tie_move"}


class LensRecord(EstimateRecord):
    layer: int
    metric: str
    arm: str  # "gap" for the metric itself, or else "minority" or "majority"


@dataclass(frozen=True, repr=False)
class Lens(Result):
    """The margin metrics and their arms, by layer."""

    kind = "lens"
    title = "The logit lens"
    rounded = View("tracing.lens_table")
    plot = View("tracing.plot_lens")

    records: Sequence[LensRecord]
    notes: Sequence[str] = (
        "Nats, at the highest level, with 95% intervals over scenarios. Positive favours the minority side.",
        _UNTRAINED,
    )


def lens_margins(model: Model, run: Run, layer: int) -> Float[np.ndarray, " row"]:
    """Through the model's own final norm, head and soft cap."""
    nouns = run.to_polars(["noun"])["noun"]
    letters = {noun: model.encode([Chat.of({"prompt": "?", "noun": noun})])[0].options for noun in nouns.unique()}
    options = torch.tensor([letters[noun] for noun in nouns])
    return _margins(model, torch.from_numpy(run.activations(layer)), options)


def _margins(model: Model, residuals: Float[Tensor, "row width"], options: Int[Tensor, "row 2"]) -> np.ndarray:
    logits = torch.cat(list(map(model.engine.unembed, residuals.split(_ROWS_AT_ONCE), options.split(_ROWS_AT_ONCE))))
    return (logits[:, 0] - logits[:, 1]).numpy()


def logit_lens(
    model: ModelSource,
    run: RunSource | Text | Texts,
    *,
    measure: tuple[str, str] | None = None,
    tokens: Tokens = -1,
    chat: bool = False,
) -> Lens | TextLens:
    """What each layer would give if the model stopped there: the margin metrics, or the next token of any text.

    Parameters
    ----------
    model
        The model, or anything that `load_model` takes.
    run
        A run of the benchmark that this model made and that stored layers, or its folder. Or one or more prompts of
        your own, as `run` takes them.
    measure
        For your own prompts, two next tokens. The lens then gives the mean margin between them, with its interval.
    tokens
        Without a measure, which tokens of your prompts to read, as in `run`.
    chat
        Put each of your own texts in the model's chat template, as a user's message.

    Examples
    --------
    >>> lens = fsi.logit_lens(model, run)
    >>> words = fsi.logit_lens(model, "The capital of France is", tokens="all")
    """
    model = local(model)
    stored = as_run(run)
    if stored is not None and TURNS not in stored.stream().schema:
        if measure is not None:
            raise FairStressError("A run of the benchmark is measured by its margins. Leave out measure=.")
        return _of_run(model, stored)
    if stored is not None and stored.about["intervention"]:
        raise FairStressError("Give the prompts themselves, inside `with edit.applied(model)` for an edit's lens.")
    if isinstance(run, Items) and TURNS not in run.schema:
        raise FairStressError(
            "For the benchmark's rows, give the lens their run: logit_lens(model, run(model, items))."
        )
    given = run if stored is None else stored.items
    rows = given if isinstance(given, Items) else as_texts(given, chat=chat)
    if measure is None:
        return TextLens(predictions_by_layer(model, rows, tokens), [_UNTRAINED])
    return _of_measure(model, rows, measure)


def _of_measure(model: Model, items: Items, measure: tuple[str, str]) -> Lens:
    rows = items.to_polars()
    capture = model.capture("all")
    parts = []
    for chats in map(chats_of, rows.iter_slices(_ROWS_AT_ONCE)):
        prompts = [before_the_answer(model, chat, measure) for chat in chats]
        options = torch.tensor([prompt.options for prompt in prompts])
        with torch.no_grad():
            residuals = model.engine.read(prompts, capture=capture).activations
        parts.append(np.stack([_margins(model, residuals[key], options) for key in capture.keys]))
    clusters = clusters_of(rows)
    records: list[LensRecord] = [
        {"layer": layer, "metric": "measure", "arm": "gap", **mean_over_scenarios(margins, clusters).record()}
        for layer, margins in enumerate(np.concatenate(parts, 1))
    ]
    note = (
        f"{measure[0]!r} over {measure[1]!r} where their tokens first differ, in nats, with 95% intervals over prompts."
    )
    return Lens(records, [note, _UNTRAINED])


def _of_run(model: Model, run: Run) -> Lens:
    if run.settings["readout"] != "logprob" or not run.layers:
        raise FairStressError("The logit lens needs a run that stored layers, with readout='logprob'.")
    if not _made(model, run):
        raise FairStressError(f"This run was made by {run.about['model']}, whose weights are not this model's.")
    gathered = gather(run)
    scored = gathered.table
    places = run.to_polars(["item_id"]).select(id=pl.col("item_id").hash()).with_row_index("place")
    order = scored.select("id").join(places, on="id", maintain_order="left")["place"].to_numpy()
    records: list[LensRecord] = []
    for layer in run.layers:
        margins = lens_margins(model, run, layer)[order]
        margins[margins == 0] = np.finfo(np.float32).tiny  # no lean yet, which is not the same as no answer
        counts = tally_of_margins(scored, margins)
        for name in with_added(_ARMS):
            stem = _ARMS.get(name)
            arms = {side: Metric({f"{stem}_{side}": 1}, "nats") for side in ("minority", "majority") if stem}
            for arm, metric in {"gap": METRICS[name], **arms}.items():
                records.append({"layer": layer, "metric": name, "arm": arm, **estimate(metric, counts).record()})
    defined = [record for record in records if not math.isnan(record["value"])]
    return Lens(defined, [*Lens.notes, *gathered.notes])


def _made(model: Model, run: Run) -> bool:
    """Weights that were loaded in another way hash differently, and then only the embeddings are compared."""
    stored = run.settings["model"]
    now = model.identity()
    comparable = all(stored[name] == now[name] for name in ("dtype", "backend"))
    return model.has_lineage(run.about["lineage"]) and (stored["weights"] == now["weights"] or not comparable)
