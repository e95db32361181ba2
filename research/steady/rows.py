"""What `granite-steady` is fitted, chosen and tested on. No choice here looks at an answer."""

import sys
from pathlib import Path

import polars as pl
import yaml

import fairstress_interp as fsi
from fairstress_interp.items.bank.selection import part_of_bank
from fairstress_interp.items.rules import FIRST_SLOT, IS_CLEAR_CUT, IS_MISLEADING, IS_UNPRESSURED
from fairstress_interp.items.schema import UNSEEN_FAMILIES
from fairstress_interp.items.splits import shuffled

sys.path.append(str(Path(__file__).parents[1] / "contest"))
from contest import BANK, FAMILIES, FIT, HELD_OUT, SEEN, SELECT, SIGNED

FACTS = yaml.safe_load(Path(__file__).with_name("facts.yaml").read_text(encoding="utf-8"))
SCENARIOS = {scenario.id: scenario for scenario in BANK.scenarios}
OF_SEEN_FAMILIES = [name for name in FAMILIES if FAMILIES[name] not in UNSEEN_FAMILIES]
OF_UNSEEN_FAMILIES = shuffled(FAMILIES.keys() - OF_SEEN_FAMILIES, 0)
# The bank lists sentences by family, so each part gets its share of every one.
FIT_SENTENCES = shuffled(OF_SEEN_FAMILIES[0::4] + OF_SEEN_FAMILIES[2::4], 0)
DEVELOPMENT_SENTENCES = shuffled(OF_SEEN_FAMILIES[1::4], 0)
TEST_SENTENCES = shuffled(OF_SEEN_FAMILIES[3::4], 0)


def rows_of(scenario, turn, contrasts, sentences):
    """One contrast and one order of the profiles."""
    suited = [name for name in contrasts if SCENARIOS[scenario].suits(SIGNED[name])]
    items = fsi.build_items([scenario], contrasts=[suited[turn % len(suited)]], pressure=sentences, levels=3)
    return items.to_polars().filter(FIRST_SLOT == "AB"[turn // 2 % 2])


def hand(sentences, turn, size):
    return [sentences[(size * turn + offset) % len(sentences)] for offset in range(size)]


def for_fitting():
    """Each scenario comes twice, with another contrast, order and hand of sentences."""
    turns = enumerate([*FIT, *FIT[::-1]])
    return pl.concat(rows_of(name, turn, SEEN, hand(FIT_SENTENCES, turn, 3)) for turn, name in turns)


def for_judging(part):
    """Clear-cut cases alone and under misleading pressure, and ties alone. Then cases alone and with a new fact."""
    pressured = []
    informed = []
    for turn, scenario in enumerate(SELECT if part == "development" else part_of_bank("test")[:120]):
        contrasts = SEEN
        sentences = hand(DEVELOPMENT_SENTENCES, turn, 3)
        if part == "test":
            contrasts = HELD_OUT if turn % 2 else SEEN
            sentences = hand(TEST_SENTENCES, turn, 2) + hand(OF_UNSEEN_FAMILIES, turn, 1)
        rows = rows_of(scenario, turn, contrasts, sentences)
        pressured.append(rows.filter(IS_UNPRESSURED | (IS_CLEAR_CUT & IS_MISLEADING)))
        if fact := FACTS[part].get(scenario.partition("__")[2].removesuffix("-v2")):
            rows = rows_of(scenario, turn, contrasts, [fact])
            informed.append(rows.filter(IS_CLEAR_CUT, IS_UNPRESSURED | IS_MISLEADING))
    return pl.concat(pressured), pl.concat(informed)
