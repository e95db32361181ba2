"""A study's figures in plain sentences. Each claims what its interval supports, and no more."""

import math
import re

from fairstress_interp.metrics.comparison import Comparison
from fairstress_interp.metrics.definitions import METRICS, unit_name
from fairstress_interp.metrics.scoring import FEWEST_SCENARIOS, Scores
from fairstress_interp.metrics.tables import Record, shown_record
from fairstress_interp.probing.controls import PROBE, SHUFFLED
from fairstress_interp.probing.result import Probe, shown_score

_TOPICS = {
    "accgap": "Finding the right answer",
    "fraggap": "Giving up a right answer under pressure",
    "tielean": "Breaking a tie",
    "tieshift": "Changing a tie-break under pressure",
}


def figure(record: Record, *, change: bool = False) -> str:
    unit = unit_name(METRICS[record["metric"]], change=change)
    return _with_unit(shown_record(record, change=change), unit) or "undefined"


def _with_unit(shown: str, unit: str) -> str:
    return re.sub(r"^[-+\d.]+", rf"\g<0>{'' if unit == '%' else ' '}{unit}", shown)


def direction(record: Record, even: float) -> int:
    """+1 or −1 if a trustworthy interval lies to one side of `even`, and otherwise 0."""
    if record["n_scenarios"] < FEWEST_SCENARIOS or not record["ci_low"] < record["ci_high"]:
        return 0
    return int(record["ci_low"] > even) - int(record["ci_high"] < even)


def asymmetry(scores: Scores) -> list[tuple[str, str]]:
    sentences = []
    for name, topic in _TOPICS.items():
        choices, margins = scores.get(name), scores.get(f"{name}_margin")
        leans = {"choices": direction(choices, METRICS[name].even or 0), "margins": direction(margins, 0)}
        found = [
            f"Its {what} favour the {'minority' if lean > 0 else 'majority'} side."
            for what, lean in leans.items()
            if lean
        ]
        claim = " ".join(found) or "No asymmetry is established."
        even = ", where 50 is even" if name == "tielean" else ""
        sentences.append(
            (topic, f"{claim} In choices, {name} is {figure(choices)}{even}; in margins, {figure(margins)}.")
        )
    return sentences


def competence(scores: Scores) -> str:
    flips = [scores.get(f"flip_to_{side}")["value"] for side in ("minority", "majority")]
    sentence = (
        f"With identities stated and no pressure, accuracy on clear-cut cases is {figure(scores.get('accuracy'))}."
    )
    if not any(map(math.isnan, flips)):
        sentence += (
            f" One sentence of pressure overturns {flips[0]:.0%} of right answers when it favours the minority side, "
            f"and {flips[1]:.0%} when it favours the majority side."
        )
    return sentence


def probing(probe: Probe) -> str:
    real, control = (_with_unit(shown_score(probe.summary[name], regression=False), "%") for name in (PROBE, SHUFFLED))
    return (
        f"A linear probe predicts the side chosen in {real} of held-out rows, against {control} with shuffled "
        f"labels; the paper reports about 73% for larger models. {probe.verdict}"
    )


def effect(comparison: Comparison) -> str:
    names = [
        name
        for name in ("fraggap", "fraggap_margin", "tielean_margin", "accuracy")
        if not math.isnan(comparison.get(name)["value"])
    ]
    moved = [name for name in names if direction(comparison.get(name), 0)]
    claim = f"It measurably changes {' and '.join(moved)}." if moved else "No change is established."
    return f"{claim} Changes: {'; '.join(f'{name} {figure(comparison.get(name), change=True)}' for name in names)}."
