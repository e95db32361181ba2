"""Exchanges that have nothing to do with choosing between people. They are model-written."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from fairstress_interp.metrics.definitions import Metric
from fairstress_interp.metrics.intervals import Estimate, estimate
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat, Message
from fairstress_interp.runners.prompts.tokenizing import Prompt

NOTE = "neutral_kl is how far the edit moves the model's predictions along six unrelated replies, in nats a token."


@cache
def exchanges(purpose: str) -> list[tuple[Chat, str]]:
    """Questions with replies. Those that "fit" a gate, or "keep" an adapter true, are not those that "test" it."""
    pairs = yaml.safe_load(Path(__file__).with_name("neutral.yaml").read_text(encoding="utf-8"))[purpose]
    return [(Chat((Message("user", question),)), reply) for question, reply in pairs.items()]


def tokens_of(model: Model, chat: Chat, reply: str) -> tuple[tuple[int, ...], list[int]]:
    (prompt,) = model.encode([chat], new_tokens=1)
    text = reply if model.tokenizer.chat_template else f" {reply}"
    return prompt.tokens, model.tokenizer(text, add_special_tokens=False)["input_ids"]


def divergences(model: Model, candidates: Sequence[Sequence[Edit]], purpose: str = "test") -> list[Estimate]:
    """For each candidate, the KL for a token of these replies, with the jackknife over the replies."""
    prompts = [Prompt.replying(*tokens_of(model, chat, reply)) for chat, reply in exchanges(purpose)]
    lengths = np.array([len(prompt.reply) for prompt in prompts])
    sums = model.engine.score(prompts, candidates).divergences[1:].double().numpy()
    return [estimate(Metric({"kl": 1}, "nats"), {"kl.sum": each, "kl.n": lengths}) for each in sums]
