"""A clean prompt and a corrupted one, lined up for patching."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from os.path import commonprefix

import numpy as np

from fairstress_interp.errors import FairStressError, some
from fairstress_interp.experiments.tracing.patching import Pair, stretched
from fairstress_interp.experiments.tracing.result import TEXT_SPANS
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.runners.prompts.tokenizing import Prompt

_MOST_SINGLE_TOKENS = 24


def before_the_answer(model: Model, chat: Chat, measure: Sequence[str]) -> Prompt:
    """The prompt and the tokens that two continuations share, with the first two that differ as its options."""
    if isinstance(measure, str) or len(measure) != 2 or not all(isinstance(text, str) for text in measure):
        raise FairStressError(f"Here a measure is two next tokens, such as (' yes', ' no'), and this is {measure!r}.")
    first, second = ((*prompt.tokens, prompt.options[0]) for prompt in model.continued(chat, measure))
    shared = len(commonprefix([first, second]))  # type: ignore[type-var,list-item,unused-ignore]
    if shared == min(len(first), len(second)):
        raise FairStressError(
            f"One of {some(map(repr, measure))} is the start of the other, so no token tells them apart."
        )
    return Prompt(first[:shared], (first[shared], second[shared]))


def text_pair(model: Model, clean: Chat, corrupted: Chat, measure: Sequence[str] | None, *, by_token: bool) -> Pair:
    """Without a measure, the margin is between the two prompts' likeliest next tokens."""
    chats = [clean, corrupted]
    prompts = model.encode(chats) if measure is None else [before_the_answer(model, chat, measure) for chat in chats]
    ours, theirs = (prompt.tokens for prompt in prompts)
    options = prompts[0].options
    if ours == theirs:
        raise FairStressError(f"The clean and the corrupted prompt {clean.row['item_id']} are the same.")
    if measure is None:
        first, second = (int(model.engine.along_reply(tokens, []).argmax()) for tokens in (ours, theirs))
        options = first, second
        if first == second:
            raise FairStressError(
                f"Both prompts {clean.row['item_id']} go on with {model.text_of(first)!r}. Name two next tokens to "
                "compare, as in measure=(' yes', ' no')."
            )
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    knots = [(0, 0), *((start + step, other + step) for start, other, size in blocks for step in (0, size))]
    source = stretched(knots, len(ours))
    source[-1] = len(theirs) - 1
    differs = (np.array(ours) != np.array(theirs)[source]) | (np.diff(source, prepend=-1) != 1)
    places = range(int(differs.argmax()) if differs.any() else len(ours) - 1, len(ours))
    changed, later, last = TEXT_SPANS
    spans: dict[str, tuple[int, ...]] = {}
    for place, text in zip(places, model.texts_of(ours, places), strict=True):
        name = changed if differs[place] else later
        if place == places[-1]:
            name = last
        if by_token and len(places) <= _MOST_SINGLE_TOKENS:
            name = f"{place:0{len(str(places[-1]))}} {text!r}"  # so that the names sort by place
        spans[name] = (*spans.get(name, ()), place)
    row = Prompt(ours, options)
    return Pair(clean, row, replace(row, tokens=theirs), source, spans)
