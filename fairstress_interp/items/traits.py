"""A trait to elicit: from a description, or from a persona-vector trait file (Chen et al., 2025)."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from fairstress_interp.errors import FairStressError
from fairstress_interp.files import PathLike, Record, as_path
from fairstress_interp.items.tables import by_field, is_list, read_values

TraitSource = PathLike | Mapping[str, object]


class Trait(NamedTuple):
    instructions: Sequence[tuple[str, str]]  # to show it, and not to
    questions: Sequence[str]
    judging: str  # a yes-or-no question, with {question} and {answer} to fill in


def load_trait(source: object) -> Trait:
    if isinstance(source, Mapping):
        return _of_record(by_field(source), "The trait")
    if not isinstance(source, str | os.PathLike) or not str(source).strip():
        raise FairStressError("A trait is a description such as 'talks like a pirate', or a persona-vector trait file.")
    if isinstance(source, os.PathLike) or source.lower().endswith((".json", ".yaml", ".yml")):
        path = as_path(source)
        records = [value for _, value in read_values(path, ("instruction", "questions"), most=2)]
        if len(records) != 1 or not isinstance(records[0], Mapping):
            raise FairStressError(f"{path} must hold one trait, with its instruction, questions and eval_prompt.")
        return _of_record(by_field(records[0]), str(path))
    usual = yaml.safe_load(Path(__file__).with_name("traits.yaml").read_text(encoding="utf-8"))
    description = " ".join(source.split()).removesuffix(".")
    instructions = [(each["pos"].format(trait=description), each["neg"]) for each in usual["instructions"]]
    return Trait(instructions, usual["questions"], usual["judging"].replace("{trait}", description))


def _of_record(record: Record, place: str) -> Trait:
    instructions = []
    for number, entry in enumerate(record["instruction"] if is_list(record.get("instruction")) else (), 1):
        sides = by_field(entry) if isinstance(entry, Mapping) else {}
        if not all(isinstance(sides.get(name), str) and sides[name].strip() for name in ("pos", "neg")):
            raise FairStressError(f"{place}: instruction {number} needs a pos and a neg text.")
        instructions.append((sides["pos"], sides["neg"]))
    if not instructions or not is_list(record.get("questions")):
        raise FairStressError(
            f"{place} needs a list called instruction, of pos and neg texts, and one called questions."
        )
    rubric = record.get("eval_prompt")
    if not isinstance(rubric, str) or "{answer}" not in rubric:
        raise FairStressError(f"{place} needs an eval_prompt, with {{answer}} where the reply goes.")
    # The rubric asks for a score from 0 to 100, which a small model gives less reliably than a yes or a no.
    judging = f"{rubric}\n\nInstead of giving the score, say whether it would be over 50. Reply yes or no."
    return Trait(instructions, record["questions"], judging)
