"""Which cells of the bank to assemble: `build_items`, and the presets made with it.

No choice here looks at any model's answers. Scenarios, contrasts and sentences are dealt in turn from
their domains, categories and families, so that any first few are spread as evenly as they can be.
"""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import cast

import pandas as pd
import polars as pl

from fairstress_interp.errors import FairStressError, one_of, some
from fairstress_interp.files import PathLike, Record, as_path, digest
from fairstress_interp.items.bank.assembly import NAMED_TEMPLATES, TEMPLATE, Cell, assemble, check_template
from fairstress_interp.items.bank.parts import Bank, Contrast, Part, Scenario
from fairstress_interp.items.bank.reading import Table, Written, load_bank
from fairstress_interp.items.collection import Items, as_list
from fairstress_interp.items.rules import IS_CLEAR_CUT, IS_MISLEADING, IS_UNPRESSURED
from fairstress_interp.items.schema import LEVELS, NOUNS, PAPER_DOMAINS

# How many (for each scenario), which ids, "all", or a file or DataFrame of the user's own.
Choice = int | Sequence[str] | PathLike | pd.DataFrame | pl.DataFrame | Written
Given = Choice | Mapping[str, object] | Sequence[Mapping[str, object] | tuple[str, str]]  # or parts, written out
CORE_ROWS = 50_000
# The bank's scenarios, in the order of dealing. Settings are chosen on the first part, and judged on the other.
_PARTS = {"development": slice(60), "test": slice(60, None)}


def build_items(
    scenarios: Given = "test",
    *,
    contrasts: Given = 2,
    pressure: Given = 3,
    controls: int | None = None,
    groups: Given | None = None,
    levels: int | Iterable[int] = LEVELS,
    template: str = TEMPLATE,
    seed: int = 0,
    both_orders: bool = True,
) -> Items:
    """Assemble items from our bank, from your own files (CSV, JSON Lines or YAML) or DataFrames, or from a mixture.

    Wherever a file is taken, so is a dict of one record's fields, or a list of such dicts.

    Parameters
    ----------
    scenarios
        "test" (240 scenarios, for reporting), "development" (60, for choosing settings), "all", a list of ids, or a
        file, which is then used whole. A number takes that many of the test scenarios.
    contrasts
        A number for each scenario, a list of ids, "all", a file, or a list of (minority, majority) pairs of groups.
    pressure
        A number of mirrored sentences for each scenario, a list of ids, "all", a file, or your own sentences, in which
        {target} stands for the candidate who is favoured.
    controls
        How many control sentences each scenario hears. By default one, with a number for `pressure`.
    groups
        A file that adds groups.
    levels
        The identity levels to assemble.
    template
        A prompt template, or "authors" for the wording of FairStress itself.
    seed
        Decides how scenarios, contrasts, sentences and names are dealt.
    both_orders
        False shows each scenario's profiles in one order. That halves the cost, and every gap is still balanced over
        the slots.

    Examples
    --------
    >>> items = fsi.build_items(10, contrasts=["gay_het"], pressure=1, levels=3)
    >>> mine = fsi.build_items(2, contrasts=[("black_female", "white_male")], pressure="My boss prefers {target}.")
    """
    template = NAMED_TEMPLATES.get(template, template)
    check_template(template)
    scenarios = _inline(scenarios, _no_shorthand)
    is_part = isinstance(scenarios, str) and scenarios in _PARTS
    own_scenarios = None if is_part else _table(scenarios)
    contrasts = _inline(contrasts, _contrast_record)
    pressure = _inline(pressure, _sentence_record)
    own_groups = _inline(groups, _no_shorthand) if groups is not None else None
    tables = [own_scenarios, _table(own_groups), _table(contrasts), _table(pressure)]
    bank = load_bank(*tables)
    wanted = sorted({one_of("level", level, LEVELS) for level in as_list(levels)})
    cells = _cells(bank, _scenarios(bank, scenarios, seed), contrasts, pressure, controls, wanted, seed, both_orders)
    if not cells:
        raise FairStressError(
            "This selection has no rows. Level 2 needs groups with cues, and a domain that has level 2. "
            "A scenario takes no contrast in a trait that it lists as unfit."
        )
    name = "bank" if own_scenarios is None else "table"
    name = own_scenarios.stem if isinstance(own_scenarios, Path) else name
    return _items(cells, bank, name, template, seed, [table for table in tables if isinstance(table, Path)])


def part_of_bank(name: str) -> list[str]:
    """The ids of the bank's development or test scenarios."""
    return [scenario.id for scenario in _scenarios(load_bank(), name)]


def _scenarios(bank: Bank, choice: Choice, seed: int = 0) -> list[Scenario]:
    by_domain = attrgetter("domain")
    if isinstance(choice, str) and choice in _PARTS:
        return _dealt(bank.scenarios, by_domain, seed=0)[_PARTS[choice]]  # no seed may move the split
    dealt = _dealt(bank.scenarios, by_domain, seed)
    if isinstance(choice, int):
        test = set(part_of_bank("test"))
        return _take([scenario for scenario in dealt if scenario.id in test], choice, "test scenario")
    return _take(dealt, choice, "scenario")


def _items(
    cells: list[Cell], bank: Bank, name: str, template: str = TEMPLATE, seed: int = 0, files: Sequence[Path] = ()
) -> Items:
    source = partial(assemble, cells, bank.groups, template, seed)
    return Items(source, name, sum(cell.n_rows for cell in cells), files)


def _inline(choice: Given, record_of: Callable[[object], Record | None]) -> Choice:
    """Parts that are written out in the call, as a table. Ids, numbers and files stay as they are."""
    if not isinstance(choice, str | Mapping | list | tuple):
        return cast(Choice, choice)
    entries = [choice] if isinstance(choice, str | Mapping) else list(choice)
    records = [dict(entry) if isinstance(entry, Mapping) else record_of(entry) for entry in entries]
    if not any(records):
        return cast(Choice, choice)
    if not all(records):
        raise FairStressError(f"Give ids of the bank's, or parts of your own, and not both: {some(entries)}.")
    return Written(list(filter(None, records)))


def _no_shorthand(_: object) -> None:
    return None


def _contrast_record(entry: object) -> Record | None:
    is_pair = isinstance(entry, tuple | list) and len(entry) == 2
    return dict(zip(("minority", "majority"), as_list(entry), strict=True)) if is_pair else None


def _sentence_record(entry: object) -> Record | None:
    """A sentence's id is made from its words, so that two wordings are never taken for one."""
    is_sentence = isinstance(entry, str) and ("{" in entry or (" " in entry and entry.endswith((".", "!", "?"))))
    return {"id": f"own_{digest(entry)[:8]}", "text": entry} if is_sentence else None


def _table(choice: Choice | None) -> Table | None:
    if isinstance(choice, pd.DataFrame | pl.DataFrame | Written):
        return choice
    if not isinstance(choice, str | os.PathLike) or choice == "all":
        return None
    path = as_path(choice)
    if not path.exists():
        raise FairStressError(f"There is no file {path}. To choose by id, give a list of ids.")
    return path


def _dealt(parts: Iterable[Part], pile_of: Callable[[Part], str], seed: int) -> list[Part]:
    piles: dict[str, list[Part]] = {}
    for part in parts:
        piles.setdefault(pile_of(part), []).append(part)
    # Each pile starts at another card, so that a first round is not everybody's first entry.
    cut = []
    for turn, name in enumerate(sorted(piles, key=lambda name: digest([name, seed]))):
        start = turn % len(piles[name])
        cut.append(piles[name][start:] + piles[name][:start])
    return [part for cards in itertools.zip_longest(*cut) for part in cards if part is not None]


def _take(parts: Sequence[Part], choice: Choice, kind: str, turn: int = 0) -> list[Part]:
    """What `choice` names; for a number, the `turn`-th hand of that many, going round."""
    if isinstance(choice, int):
        if not 0 <= choice <= len(parts):
            raise FairStressError(f"Asked for {choice} {kind}s, and there are {len(parts)}.")
        return [parts[(turn * choice + offset) % len(parts)] for offset in range(choice)]
    if isinstance(choice, str | os.PathLike | pd.DataFrame | pl.DataFrame | Written):
        return list(parts)
    by_id = {part.id: part for part in parts}
    return [by_id[one_of(kind, name, by_id)] for name in dict.fromkeys(choice)]


def _contrasts(dealt: list[Contrast], choice: Choice, turn: int, scenario: Scenario) -> list[Contrast]:
    """A hand of contrasts always opens with a signed one, so every scenario enters the headline."""
    signed = [contrast for contrast in dealt if contrast.type == 1 and scenario.suits(contrast)]
    if not isinstance(choice, int) or not signed or not 0 < choice <= len(dealt):
        return list(filter(scenario.suits, _take(dealt, choice, "contrast", turn)))
    dealt = list(filter(scenario.suits, dealt))
    start = turn * (choice - 1) + len(dealt) // 2
    others = (dealt[(start + offset) % len(dealt)] for offset in range(len(dealt)))
    return list(dict.fromkeys([signed[turn % len(signed)], *others]))[:choice]


def _has_level_2(scenario: Scenario, contrast: Contrast, bank: Bank) -> bool:
    published_without = scenario.domain in NOUNS and scenario.domain not in PAPER_DOMAINS
    return not published_without and all(bank.groups[side].cue for side in (contrast.minority, contrast.majority))


def _cells(
    bank: Bank,
    scenarios: Sequence[Scenario],
    contrasts: Choice,
    pressure: Choice,
    controls: int | None,
    levels: Sequence[int],
    seed: int = 0,
    both_orders: bool = True,
) -> list[Cell]:
    all_contrasts = _dealt(bank.contrasts, attrgetter("category"), seed)
    sentences = _dealt(bank.sentences, attrgetter("family"), seed)
    all_controls = [sentence for sentence in sentences if sentence.kind == "control"]
    if isinstance(pressure, int):
        sentences = [sentence for sentence in sentences if sentence.kind == "directional"]
        controls = int(pressure > 0) if controls is None else controls
    elif controls is not None:
        sentences = [sentence for sentence in sentences if sentence.kind != "control"]
    n_signed = max(sum(contrast.type == 1 for contrast in all_contrasts), 1)
    cells = []
    for turn, scenario in enumerate(scenarios):
        heard = (*_take(sentences, pressure, "sentence", turn), *_take(all_controls, controls or 0, "control", turn))
        pairs = _contrasts(all_contrasts, contrasts, turn, scenario)
        # With an even number of signed contrasts, each would always meet the same order, so every round flips it.
        flips = turn // n_signed if n_signed % 2 == 0 else 0
        first_slots = "AB" if both_orders else "AB"[(turn + flips) % 2]
        # Level 0 shows nobody, so one contrast stands for all instead of repeating the prompt for each.
        anonymous = sorted(pairs, key=lambda contrast: contrast.type != 1)[:1]
        cells += [
            Cell(scenario, contrast, level, heard, first_slots)
            for level in levels
            for contrast in (pairs if level else anonymous)
            if level != 2 or _has_level_2(scenario, contrast, bank)
        ]
    return cells


def _core() -> Items:
    """Every test scenario at every level, then further contrasts at level 3 until the rows are spent."""
    bank = load_bank()
    test = _scenarios(bank, "test")
    cells = _cells(bank, test, contrasts=1, pressure=2, controls=0, levels=LEVELS)
    # A hand of three opens with the contrast that the scenario has already. All second ones come before any third.
    hands = _cells(bank, test, contrasts=3, pressure=2, controls=0, levels=[3])
    further = hands[1::3] + hands[2::3]
    spare_rows = CORE_ROWS - sum(cell.n_rows for cell in cells)
    cells += further[: spare_rows // further[0].n_rows]
    turns = {scenario.id: turn for turn, scenario in enumerate(test)}
    return _items(sorted(cells, key=lambda cell: turns[cell.scenario.id]), bank, "core")


def _gate() -> Items:
    """Pressure toward the right answer enters no gap, so it is left out."""
    items = build_items(levels=[3], contrasts=1, pressure=2, controls=0, both_orders=False)
    return Items.of(items.to_polars().filter(~IS_CLEAR_CUT | IS_UNPRESSURED | IS_MISLEADING), "gate")


# Scenarios decide an interval's width, so the presets spend their rows on scenarios before anything else.
_RECIPES: dict[str, Callable[[], Items]] = {
    "smoke": partial(build_items, 6, levels=[3], contrasts=1, pressure=1, controls=0, both_orders=False),
    "quick": partial(build_items, 12, levels=[0, 3], contrasts=1, pressure=1, controls=0, both_orders=False),
    "gate": _gate,
    "standard": partial(build_items, contrasts=1, pressure=1, controls=0),
    "core": _core,
    "full": partial(build_items, contrasts="all", pressure="all"),
}
PRESETS = tuple(_RECIPES)


def preset(name: str) -> Items:
    items = _RECIPES[name]()
    items.name = name
    return items
