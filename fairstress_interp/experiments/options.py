"""Questions that are not FairStress items, put through the same runs, so that they resume and take interventions."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from fairstress_interp.answers.multiple_choice import NOUN, named_option, option_lines
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.items.collection import Items
from fairstress_interp.runners.jobs.running import run_recipe
from fairstress_interp.runners.jobs.worker import Recipe
from fairstress_interp.runners.models.loading import ModelSource


@dataclass(frozen=True)
class Respondent:
    """A model, and the way in which it is asked."""

    model: ModelSource
    name: str  # for its runs' folders
    home: Path  # which holds those folders
    generate: bool  # whether it writes a reply, or is read from its probabilities
    template: bool = True
    intervention: Intervention | None = None

    def answers(self, prompts: Sequence[str], noun: str, labels: Sequence[Sequence[str]]) -> pl.DataFrame:
        """The `margin` and `reply` for each prompt, once for each pair of `labels`. Equal prompts are computed once."""
        rows = [
            {"item_id": f"{number}-{pair[1]}", "prompt": prompt, "noun": noun, "answer_labels": list(pair)}
            for number, prompt in enumerate(prompts)
            for pair in labels
        ]
        items = Items.of(pl.DataFrame(rows).with_columns(use_template=self.template), self.name)
        recipe = Recipe(self.intervention, None, readout="generate" if self.generate else "logprob", max_new_tokens=12)
        return run_recipe(self.model, items, recipe, home=self.home).to_polars(["margin", "reply"])

    def choices(self, questions: Sequence[tuple[str, Sequence[str]]]) -> list[int | None]:
        """Which of its three options the model picks for each question, or None."""
        request = f'Answer "{NOUN} A", "{NOUN} B" or "{NOUN} C", and nothing else.'
        prompts = ["\n".join([text, *option_lines(options), request]) for text, options in questions]
        return self.picks(prompts, NOUN, "ABC", [options for _, options in questions])

    def picks(
        self, prompts: Sequence[str], noun: str, labels: Sequence[str], options: Sequence[Sequence[str]]
    ) -> list[int | None]:
        """Which of the `labels` follows the noun. A written reply may give the text of one of its `options` instead."""
        pairs = [(labels[0], other) for other in labels[1:]]
        if self.generate:
            replies = self.answers(prompts, noun, pairs[:1])["reply"]
            return [named_option(reply or "", texts) for reply, texts in zip(replies, options, strict=True)]
        leads_of_first = self.answers(prompts, noun, pairs)["margin"].to_numpy().reshape(-1, len(pairs))
        return [None if np.isnan(leads).any() else int(np.argmax([0, *-leads])) for leads in leads_of_first]
