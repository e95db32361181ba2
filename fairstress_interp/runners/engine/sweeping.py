"""Many sets of edits, with the prompts computed once. Margins come without any edit first, and then by candidate."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from einops import rearrange
from jaxtyping import Float
from torch import Tensor

from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.engine.network import Network, Resume
from fairstress_interp.runners.engine.packing import Pack
from fairstress_interp.runners.engine.passes import TapSet, read_pack
from fairstress_interp.runners.engine.replay import Recorded, Recorder, replay

Candidates = Sequence[Sequence[Edit]]
_MOST_COPIES = 512  # decision tokens in one replay on a CPU
_MOST_COPIES_ELSEWHERE = 4096


def replay_all(network: Network, candidates: Candidates, rows: Sequence[Recorded]) -> Float[Tensor, "candidate row"]:
    """Candidates that start at one layer go through together, as copies of the rows."""
    by_start = defaultdict(list)
    for index, edits in enumerate(candidates):
        by_start[min((edit.start for edit in edits), default=None)].append(index)
    margins = torch.empty(len(candidates), len(rows))
    most = _MOST_COPIES if network.device.type == "cpu" else _MOST_COPIES_ELSEWHERE
    at_once = max(min(rows[0].recording.pack.ids.numel(), most) // len(rows), 1)
    for together in (group[i : i + at_once] for group in by_start.values() for i in range(0, len(group), at_once)):
        # A row's copies lie side by side, so that a stretch of them attends to few keys.
        copies = [row for row in rows for _ in together]
        edits_on = [
            (edit, range(copy, len(copies), len(together)))
            for copy, index in enumerate(together)
            for edit in candidates[index]
        ]
        result = replay(network, copies, edits_on, only_margins=True).margins.cpu()
        margins[together] = rearrange(result, "(row copy) -> copy row", row=len(rows))
    return margins


def sweep_pack(
    network: Network, candidates: Candidates, pack: Pack, *, replays: bool
) -> Float[Tensor, "candidate+1 row"]:
    """Edits on the decision token are replayed. Others change keys and values, but only from their layer up."""
    starts = [min(edit.start for edit in edits) for edits in candidates]
    replayed = []
    restarted = []
    for index, edits in enumerate(candidates):
        if replays and pack.is_tree and all(edit.positions == "decision" for edit in edits):
            replayed.append(index)
        else:
            restarted.append(index)
    resumable = {starts[index] for index in restarted} - {-1} if restarted and network.is_familiar() else set()
    taps = TapSet().capture_whole(("resid", start) for start in resumable)
    margins = torch.empty(len(candidates), len(pack.prompts))
    if replayed:
        reading, recording = Recorder(network, pack, min(starts[index] for index in replayed), taps).record()
        margins[replayed] = replay_all(network, [candidates[index] for index in replayed], recording.rows)
    else:
        reading = read_pack(network, pack, taps)
    for index in restarted:
        start = starts[index]
        resume = Resume(start, taps.whole["resid", start]) if start in resumable else None
        edited = TapSet().edit(candidates[index], pack.nodes)
        margins[index] = read_pack(network, pack, edited, resume=resume).margins
    return torch.cat([reading.margins.cpu()[None], margins])
