"""How likely some given replies are, without any edit and then under each of many."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from jaxtyping import Float, Int
from torch import Tensor

from fairstress_interp.runners.engine.edits import REACHES_THE_REPLY, Edit
from fairstress_interp.runners.engine.network import Network, Resume
from fairstress_interp.runners.engine.packing import Pack
from fairstress_interp.runners.engine.passes import TapSet, layout_of
from fairstress_interp.runners.engine.replay import Prefix, Recorder, Recording, laid_after
from fairstress_interp.runners.engine.sweeping import Candidates
from fairstress_interp.runners.prompts.tokenizing import Prompt

_TOKENS_AT_ONCE = 512  # each has a logit for every word of the vocabulary


class ReplyScores(NamedTuple):
    """Sums over each reply's tokens. The divergence is the KL from the unedited model's predictions."""

    logprobs: Float[Tensor, "1+candidate reply"]
    divergences: Float[Tensor, "1+candidate reply"]


def on_replies(edits: Sequence[Edit]) -> list[Edit]:
    """As they act in generation, for prompts whose "answer" marks every token that predicts one of the reply."""
    reaching = [edit for edit in edits if edit.positions in REACHES_THE_REPLY]
    return [edit if edit.positions == "all" else replace(edit, positions="answer") for edit in reaching]


def score_pack(network: Network, candidates: Candidates, pack: Pack, *, replays: bool) -> ReplyScores:
    """The prompts are from `Prompt.replying`, and the edits from `on_replies`."""
    targets = torch.tensor([token for prompt in pack.prompts for token in prompt.reply])
    lengths = [len(prompt.reply) for prompt in pack.prompts]
    owners = torch.arange(len(lengths)).repeat_interleave(torch.tensor(lengths))
    sums = torch.zeros(2, 1 + len(candidates), len(lengths))
    unedited = torch.empty(0)
    for index, logits in _logits(network, [(), *candidates], pack, targets.unique(), replays=replays):
        logprobs = logits.log_softmax(1)
        if index == 0:
            unedited = logprobs
        given = logprobs.gather(1, targets[:, None].to(logprobs.device))[:, 0]
        divergence = (unedited.exp() * (unedited - logprobs)).nansum(1)
        sums[:, index].index_add_(1, owners, torch.stack([given, divergence]).cpu())
    return ReplyScores(*sums)


def _logits(
    network: Network, candidates: Candidates, pack: Pack, exact: Int[Tensor, " target"], *, replays: bool
) -> Iterator[tuple[int, Float[Tensor, "token vocabulary"]]]:
    """By candidate, beginning with the first. An edit of the reply alone reruns that alone, from its layer up."""
    predicting = torch.from_numpy(np.concatenate(pack.nodes("answer")))
    starts = [min((edit.start for edit in edits), default=network.n_layers - 1) for edits in candidates]
    recording = None
    if replays and pack.is_tree and network.is_familiar():
        _, recording = Recorder(network, pack, min(starts), TapSet(), restarts=set(starts) - {-1}).record()
    replayed = defaultdict(list)
    whole = []
    for index, (start, edits) in enumerate(zip(starts, candidates, strict=True)):
        if recording and start >= 0 and all(edit.positions == "answer" for edit in edits):
            replayed[start].append(index)
        else:
            whole.append(index)

    at_once = max(_TOKENS_AT_ONCE // len(predicting), 1)
    for start, indices in replayed.items():
        for first in range(0, len(indices), at_once):
            assert recording
            together = indices[first : first + at_once]
            logits = _replayed(network, recording, start, [candidates[index] for index in together], exact)
            yield from zip(together, logits.split(len(predicting)), strict=True)
    for index in whole:
        start = starts[index]
        resume = (
            Resume(start, recording.whole[start](np.arange(pack.ids.numel()))) if recording and start >= 0 else None
        )
        taps = TapSet().edit(candidates[index], pack.nodes)
        layout = layout_of(pack, network.device)
        yield index, network.forward(pack.ids, predicting, taps, layout=layout, resume=resume, exact=exact)[0]


def _replayed(
    network: Network, recording: Recording, start: int, candidates: Candidates, exact: Int[Tensor, " target"]
) -> Float[Tensor, "candidate*token vocabulary"]:
    """One pass over a copy of the replies for each candidate."""
    pack = recording.pack
    nodes = np.concatenate(pack.nodes("answer"))
    prompts: list[Prompt] = list(pack.prompts) * len(candidates)
    prefixes = [
        Prefix(recording.keys_values, path[: prompt.at("answer")[0]])
        for prompt, path in zip(pack.prompts, pack.paths, strict=True)
    ]
    ids, _, layout, cache = laid_after(network, prompts, prefixes * len(candidates))
    taps = TapSet()
    for copy, edits in enumerate(candidates):
        taps.edit_nodes(edits, range(copy * len(nodes), (copy + 1) * len(nodes)))
    distinct, places = np.unique(nodes, return_inverse=True)
    resume = Resume(start, recording.whole[start](distinct)[np.tile(places, len(candidates))])
    every_token = torch.arange(ids.numel())
    return network.forward(ids, every_token, taps, layout=layout, cache=cache, resume=resume, exact=exact)[0]
