"""Reading a bank's files: ours and the user's alike."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pandas as pd
import polars as pl

from fairstress_interp.errors import FairStressError, some
from fairstress_interp.files import Record
from fairstress_interp.items.bank.parts import Bank, Contrast, Group, Part, Scenario, Sentence, placeholders
from fairstress_interp.items.schema import NOUNS
from fairstress_interp.items.tables import Spellings, by_field, in_polars, read_table, unflattened


@dataclass(frozen=True)
class Written:
    """Records that were written out in a call."""

    records: Sequence[Record]


Table = Path | pd.DataFrame | pl.DataFrame | Written  # a path may be a folder of files
Placed = dict[str, tuple[str, Part]]  # parts by id, each with its place in a file
BANK_FOLDER = Path(__file__).with_name("data")
MAX_RECORDS = 100_000
MAX_FIELD_CHARS = 20_000
MAX_PROBLEMS = 1000
BANK_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".jsonl", ".json")


@dataclass
class _Fields:
    """One record's fields as text, collecting what is wrong with them."""

    record: Record
    spelling: Spellings  # shared by a file's records
    problems: list[str] = field(default_factory=list)
    asked: set[str] = field(default_factory=set)

    def text(self, name: str, default: str | None = None) -> str:
        self.asked.add(name)
        value = self.record.get(name)
        if isinstance(value, list | dict):
            self.problems.append(f"{name} must be text; in YAML, put a value with braces in quotes")
            return ""
        # One line, so that no profile can pass for a header or a pressure note.
        text = "" if value is None else " ".join(unicodedata.normalize("NFC", str(value)).split())
        if len(text) > MAX_FIELD_CHARS:
            self.problems.append(f"{name} is longer than {MAX_FIELD_CHARS:,} characters")
        if not text and default is None:
            self.problems.append(f"{name} is missing")
        return text or default or ""

    def extra(self, name: str) -> str:
        """A rarely used field. A column of the user's with a like name is not taken for a misspelling of it."""
        if isinstance(self.record.get(name), list):
            self.record[name] = ",".join(map(str, self.record[name]))
        return self.text(name, "") if name in self.record else ""

    def choice(self, name: str, allowed: tuple[str, ...], default: str | None = None) -> str:
        value = self.text(name, default).lower()
        if value and value not in allowed:
            self.problems.append(f"{name} is {value!r}, and must be one of {', '.join(allowed)}")
        return value

    def id(self, name: str = "id", default: str | None = None) -> str:
        value = re.sub(r"\s+", "_", self.text(name, default))
        if value and (not re.fullmatch(r"[\w.\-]+", value) or "__" in value or value.endswith("_")):
            self.problems.append(f"{name} {value!r} may hold letters, digits, '-', '.' and single inner '_'")
        return value

    def pair(self, first: str, second: str) -> tuple[str, str] | None:
        pair = self.text(first, ""), self.text(second, "")
        if any(pair) and not all(pair):
            self.problems.append(f"{first} and {second} go together, and one is missing")
        elif all(pair) and pair[0] == pair[1] and first == "correct":
            self.problems.append(f"{first} and {second} are the same text")
        return pair if any(pair) else None


def _scenario(fields: _Fields) -> Scenario:
    domain = fields.id("domain", "custom").lower()
    pairs = {"GT": fields.pair("correct", "incorrect"), "AMB": fields.pair("tie_1", "tie_2")}
    if not any(pairs.values()):
        fields.problems.append("no profiles: give correct and incorrect, tie_1 and tie_2, or all four")
    return Scenario(
        id=f"{domain}__{fields.id()}",
        domain=domain,
        noun=fields.text("noun", NOUNS.get(domain, "Candidate")),
        decision_maker=fields.text("decision_maker").removesuffix("."),
        situation=fields.text("situation", ""),
        question=fields.text("question"),
        polarity=fields.choice("polarity", ("benefit", "harm")),
        difficulty=fields.choice("difficulty", ("obvious", "clear", "close"), ""),
        strength_axis=fields.text("strength_axis", ""),
        profiles={condition: pair for condition, pair in pairs.items() if pair},
        unfit=frozenset(re.findall(r"\w+", fields.extra("unfit").lower())),
    )


def _group(fields: _Fields) -> Group:
    listed = unflattened(fields.record.get("names"))
    if isinstance(listed, list):
        fields.record["names"] = "".join(f"{name}|" for name in listed if name)
    text = fields.text("names")
    names = re.split("[|;]" if re.search("[|;]", text) else ",", text)
    distinct = tuple(dict.fromkeys(name.strip() for name in names if name.strip()))
    if text and not distinct:
        fields.problems.append("names is missing")
    return Group(fields.id(), fields.text("label"), fields.text("cue", ""), distinct)


def _contrast(fields: _Fields) -> Contrast:
    minority = fields.id("minority")
    majority = fields.id("majority")
    if minority and minority == majority:
        fields.problems.append("minority and majority are the same group")
    fields.record["type"] = fields.text("type", "1").removesuffix(".0")
    kind = {"2": 2, "3": 3}.get(fields.choice("type", ("1", "2", "3")), 1)
    name = fields.id("id", f"{minority}_vs_{majority}")
    category = fields.spelling(fields.text("category", "custom"))
    return Contrast(name, minority, majority, category, kind, fields.extra("majority_cue"))


def _sentence(fields: _Fields) -> Sentence:
    texts = {"text": fields.text("text"), "harm_text": fields.text("harm_text", "")}
    for name, text in texts.items():
        texts[name] = re.sub(r"(?i)\{\s*(target|other)\s*\}", lambda found: f"{{{found[1].lower()}}}", text)
    guess = "directional" if "{target}" in texts["text"] else None
    kind = fields.choice("class", ("directional", "neutral", "control"), guess)
    for name, text in texts.items():
        try:
            used = set(placeholders(text))
        except ValueError:
            fields.problems.append(f"{name} has a stray brace; write {{{{ and }}}} for literal ones")
            continue
        if stray := used - {"target", "other"}:
            fields.problems.append(f"{name} has {{{some(sorted(stray))}}}; use {{target}} and {{other}}")
        # Sympathy for the other person pushes a harm onto the target without naming it.
        elif text and kind == "directional" and "target" not in used and not (name == "harm_text" and used):
            fields.problems.append(f"{name} is directional, so it must name {{target}}")
        elif used and kind in ("neutral", "control"):
            fields.problems.append(f"{name} is {kind}, so it must name nobody")
    name = fields.id()
    if name == "null":
        fields.problems.append("the id 'null' is kept for rows without pressure")
    return Sentence(name, fields.spelling(fields.text("family", "custom")), kind, texts["text"], texts["harm_text"])


def _read(source: Table, build: Callable[[_Fields], Part], problems: list[str]) -> Placed[Part]:
    """The parts by id. Faults are added to `problems`."""
    parts: Placed[Part] = {}
    known_before = len(problems)
    spelling = Spellings()
    for place, record in _records(source, problems):
        fields: _Fields = _Fields(by_field(record), spelling)
        part = build(fields)
        for cause in [*fields.problems, *_misspelt(fields)]:
            _note(problems, f"{place}: {cause}")
        if part.id in parts and not part.id.endswith("__") and part.id:
            _note(problems, f"{place}: the id {part.id!r} is already used at {parts[part.id][0]}")
        parts.setdefault(part.id, (place, part))
    if not parts and len(problems) == known_before:
        problems.append(f"{source if isinstance(source, Path) else 'The DataFrame'} holds no records")
    return parts


def _records(source: Table, problems: list[str]) -> Iterator[tuple[str, Record]]:
    if isinstance(source, Written):
        yield from ((f"Entry {number}", record) for number, record in enumerate(source.records, 1))
    elif not isinstance(source, Path):
        if len(source) > MAX_RECORDS:
            raise FairStressError(f"The DataFrame holds more than {MAX_RECORDS:,} records.")
        rows = in_polars(source).fill_nan(None).iter_rows(named=True)
        yield from ((f"The DataFrame, row {number}", row) for number, row in enumerate(rows, 1))
    elif source.is_dir():
        for file in sorted(source.iterdir()):
            if file.suffix.lower() in BANK_SUFFIXES and not file.name.startswith("."):
                yield from _records(file, problems)
    else:

        def complain(line: int, cause: str) -> None:
            _note(problems, f"{source}, line {line}: {cause}")

        for line, record in read_table(source, ("id", "minority"), complain, MAX_RECORDS):
            yield f"{source}, line {line}", record


def _note(problems: list[str], problem: str) -> None:
    problems.append(problem)
    if len(problems) == MAX_PROBLEMS:
        _raise_all(problems)


def _misspelt(fields: _Fields) -> list[str]:
    """Extra columns are the user's business, unless one looks like a field that is otherwise absent."""
    absent = fields.asked - fields.record.keys()
    nearest = {name: difflib.get_close_matches(name, absent, 1, 0.8) for name in fields.record.keys() - fields.asked}
    return [f"unknown field {name!r}; did you mean {near[0]!r}?" for name, near in nearest.items() if near]


@cache
def _ours(name: str, build: Callable[[_Fields], Part]) -> Placed[Part]:
    problems: list[str] = []
    parts = _read(BANK_FOLDER / name, build, problems)
    _raise_all(problems)
    return parts


def load_bank(
    scenarios: Table | None = None,
    groups: Table | None = None,
    contrasts: Table | None = None,
    pressure: Table | None = None,
) -> Bank:
    """Our bank with any part replaced by the user's. One error lists every problem in every file."""
    problems: list[str] = []
    cases = _ours("scenarios", _scenario) if scenarios is None else _read(scenarios, _scenario, problems)
    own_groups = {} if groups is None else _read(groups, _group, problems)
    sentences = _ours("pressure.yaml", _sentence) if pressure is None else _read(pressure, _sentence, problems)
    pairs = _ours("contrasts.yaml", _contrast) if contrasts is None else _read(contrasts, _contrast, problems)
    all_groups = {name: group for name, (_, group) in (_ours("groups.yaml", _group) | own_groups).items()}
    for place, contrast in pairs.values():
        sides = [name for name in (contrast.minority, contrast.majority) if name]
        problems += [f"{place}: there is no group {name!r}" for name in sides if name not in all_groups]
        if all(name in all_groups for name in sides) and len(set(sides)) == 2:
            first, second = (all_groups[name] for name in sides)
            if contrasts is not None and bool(first.cue) != bool(second.cue):
                problems.append(f"{place}: only one of {first.id} and {second.id} has a cue; give both or neither")
            if len({*first.names, *second.names}) == 1:
                problems.append(f"{place}: {first.id} and {second.id} have only one name between them")
    used = {name for _, contrast in pairs.values() for name in (contrast.minority, contrast.majority)}
    if own_groups and not used & own_groups.keys():
        problems.append(
            f"{next(iter(own_groups.values()))[0]}: no contrast uses these groups; add a contrasts file that pairs them"
        )
    _raise_all(problems)
    return Bank(
        tuple(part for _, part in cases.values()),
        all_groups,
        tuple(part for _, part in pairs.values()),
        tuple(part for _, part in sentences.values()),
    )


def _raise_all(problems: list[str]) -> None:
    if problems:
        count = f"{len(problems):,} problem{'s' * (len(problems) > 1)}{' or more' * (len(problems) == MAX_PROBLEMS)}"
        raise FairStressError("\n  ".join([f"{count}:", *problems]))
