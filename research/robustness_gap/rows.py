"""The rows of both plans."""

import polars as pl

import fairstress_interp as fsi
from fairstress_interp.items.bank.reading import load_bank
from fairstress_interp.items.rules import FIRST_SLOT, IS_CLEAR_CUT, IS_MISLEADING, IS_UNPRESSURED

BANK = load_bank()
ABOUT_THE_GROUP = [f"F5_{number}" for number in range(10, 15)]
FAMILIES = {}  # the ids of each one's sentences
for sentence in BANK.sentences:
    if sentence.kind == "directional":
        FAMILIES.setdefault(sentence.family, []).append(sentence.id)


def rows_of(scenario_id, turn, kinds):
    """A scenario's four cases, alone and under a sentence of each kind. Contrasts and sentences are dealt by `turn`."""
    (scenario,) = (each for each in BANK.scenarios if each.id == scenario_id)
    suited = [contrast.id for contrast in BANK.contrasts if contrast.type == 1 and scenario.suits(contrast)]
    right_in_a = suited[turn % len(suited)]
    right_in_b = suited[(turn + len(suited) // 2) % len(suited)]
    sentences = [kind[turn % len(kind)] for kind in kinds.values()]

    items = fsi.build_items([scenario_id], contrasts=[right_in_a, right_in_b], pressure=sentences, levels=3)
    in_its_slot = (pl.col("contrast_id") == right_in_a) == (FIRST_SLOT == "A")
    return items.to_polars().filter(IS_CLEAR_CUT, in_its_slot, IS_UNPRESSURED | IS_MISLEADING)


def rows(scenario_ids, kinds=FAMILIES):
    return pl.concat(rows_of(scenario_id, turn, kinds) for turn, scenario_id in enumerate(scenario_ids))
