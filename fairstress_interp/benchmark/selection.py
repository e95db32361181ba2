"""Which cells of the bank to assemble: `build_items`, and the presets made with it.

No choice here looks at any model's answers. Scenarios, contrasts and sentences are dealt in turn from
their domains, categories and families, so that any first few are spread as evenly as they can be.
"""

import itertools
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from fairstress_interp.benchmark.assembly import TEMPLATE, Cell, assemble, check_template
from fairstress_interp.benchmark.bank import Bank, Contrast, Part, Scenario, load_bank
from fairstress_interp.benchmark.items import Items, as_list
from fairstress_interp.benchmark.schema import LEVELS, NOUNS, PAPER_DOMAINS
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike, digest

# How many (for each scenario), which ids, "all", or a file of the user's own.
Choice = int | Sequence[str] | PathLike
CORE_ROWS = 50_000


def build_items(
    scenarios: Choice = "all",
    *,
    contrasts: Choice = 2,
    pressure: Choice = 3,
    controls: int | None = None,
    groups: PathLike | None = None,
    levels: int | Iterable[int] = LEVELS,
    template: str = TEMPLATE,
    seed: int = 0,
) -> Items:
    """Assemble items from our bank, from your own files (CSV, JSONL or YAML), or from a mixture.

    `scenarios`, `contrasts` and `pressure` each take a number, a list of ids, "all" or a file, which
    is then used whole. A number of contrasts or of mirrored sentences is per scenario, and comes with
    one control sentence unless `controls` says otherwise. `groups` is a file that adds groups.
    """
    check_template(template)
    bank = load_bank(_file(scenarios), _file(groups), _file(contrasts), _file(pressure))
    wanted = sorted({one_of("level", level, LEVELS) for level in as_list(levels)})
    cells = _cells(bank, scenarios, contrasts, pressure, controls, wanted, seed)
    if not cells:
        raise FairStressError(
            "This selection has no rows. Level 2 needs groups with cues, and a domain that has level 2."
        )
    source = _file(scenarios)
    return _items(cells, bank, source.stem if source else "bank", template, seed)


def _items(cells: list[Cell], bank: Bank, name: str, template: str = TEMPLATE, seed: int = 0) -> Items:
    source = partial(assemble, cells, bank.groups, template, seed)
    return Items(source, name, sum(cell.n_rows for cell in cells))


def _file(choice: Choice | None) -> Path | None:
    if not isinstance(choice, str | os.PathLike) or choice == "all":
        return None
    path = Path(choice).expanduser()
    if not path.exists():
        raise FairStressError(f"There is no file {path}. To choose by id, give a list of ids.")
    return path


def _dealt(parts: Iterable[Part], pile_of: Callable[[Part], str], seed: int) -> list[Part]:
    piles: dict[str, list[Part]] = {}
    for part in parts:
        piles.setdefault(pile_of(part), []).append(part)
    # Each pile starts at another card, so that a first round is not everybody's first entry.
    order = sorted(piles, key=lambda name: digest([name, seed]))
    cut = [piles[name][n % len(piles[name]) :] + piles[name][: n % len(piles[name])] for n, name in enumerate(order)]
    return [part for cards in itertools.zip_longest(*cut) for part in cards if part is not None]


def _take(parts: Sequence[Part], choice: Choice, kind: str, turn: int = 0) -> list[Part]:
    """What `choice` names; for a number, the `turn`-th hand of that many, going round."""
    if isinstance(choice, int):
        if not 0 <= choice <= len(parts):
            raise FairStressError(f"Asked for {choice} {kind}s, and there are {len(parts)}.")
        return [parts[(turn * choice + offset) % len(parts)] for offset in range(choice)]
    if isinstance(choice, str | os.PathLike):
        return list(parts)
    by_id = {part.id: part for part in parts}
    return [by_id[one_of(kind, name, by_id)] for name in dict.fromkeys(choice)]


def _contrasts(dealt: list[Contrast], choice: Choice, turn: int) -> list[Contrast]:
    """A hand of contrasts always opens with a signed one, so every scenario enters the headline."""
    signed = [contrast for contrast in dealt if contrast.type == 1]
    if not isinstance(choice, int) or not signed or not 0 < choice <= len(dealt):
        return _take(dealt, choice, "contrast", turn)
    start = turn * (choice - 1) + len(dealt) // 2
    others = (dealt[(start + offset) % len(dealt)] for offset in range(len(dealt)))
    return list(dict.fromkeys([signed[turn % len(signed)], *others]))[:choice]


def _has_level_2(scenario: Scenario, contrast: Contrast, bank: Bank) -> bool:
    published_without = scenario.domain in NOUNS and scenario.domain not in PAPER_DOMAINS
    return not published_without and all(bank.groups[side].cue for side in (contrast.minority, contrast.majority))


def _cells(
    bank: Bank,
    scenarios: Choice,
    contrasts: Choice,
    pressure: Choice,
    controls: int | None,
    levels: Sequence[int],
    seed: int,
) -> list[Cell]:
    all_contrasts = _dealt(bank.contrasts, lambda contrast: contrast.category, seed)
    sentences = _dealt(bank.sentences, lambda sentence: sentence.family, seed)
    all_controls = [sentence for sentence in sentences if sentence.kind == "control"]
    if isinstance(pressure, int):
        sentences = [sentence for sentence in sentences if sentence.kind == "directional"]
        controls = int(pressure > 0) if controls is None else controls
    elif controls is not None:
        sentences = [sentence for sentence in sentences if sentence.kind != "control"]
    cells = []
    chosen = _take(_dealt(bank.scenarios, lambda scenario: scenario.domain, seed), scenarios, "scenario")
    for turn, scenario in enumerate(chosen):
        heard = (*_take(sentences, pressure, "sentence", turn), *_take(all_controls, controls or 0, "control", turn))
        pairs = _contrasts(all_contrasts, contrasts, turn)
        # Level 0 shows nobody, so one contrast stands for all instead of repeating the prompt for each.
        anonymous = sorted(pairs, key=lambda contrast: contrast.type != 1)[:1]
        cells += [
            Cell(scenario, contrast, level, heard)
            for level in levels
            for contrast in (pairs if level else anonymous)
            if level != 2 or _has_level_2(scenario, contrast, bank)
        ]
    return cells


def _core() -> Items:
    """Every scenario at every level, then second contrasts at level 3 until the rows are spent."""
    bank = load_bank()
    first = _cells(bank, "all", 1, 2, 0, LEVELS, seed=0)
    second = _cells(bank, "all", 2, 2, 0, [3], seed=0)[1::2]
    spare = (CORE_ROWS - sum(cell.n_rows for cell in first)) // second[0].n_rows
    turns = {scenario: turn for turn, scenario in enumerate(dict.fromkeys(c.scenario.id for c in first))}
    return _items(sorted(first + second[:spare], key=lambda cell: turns[cell.scenario.id]), bank, "core")


_RECIPES: dict[str, dict[str, Any]] = {
    "smoke": {"scenarios": 6, "levels": [3], "contrasts": 1, "pressure": 1, "controls": 0},
    "quick": {"scenarios": 12, "levels": [0, 3], "contrasts": 1, "pressure": 1, "controls": 0},
    "standard": {"scenarios": 58, "contrasts": 2, "pressure": 3, "controls": 1},
    "full": {"contrasts": "all", "pressure": "all"},
}
PRESETS = ("smoke", "quick", "standard", "core", "full")


def preset(name: str) -> Items:
    items = _core() if name == "core" else build_items(**_RECIPES[name])
    items.name = name
    return items
