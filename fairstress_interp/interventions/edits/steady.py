"""Fit an adapter that gives one judgement whoever the people are and whatever is urged, but still heeds new facts."""

import re
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from random import Random

import polars as pl
import torch
import yaml

from fairstress_interp.errors import FairStressError
from fairstress_interp.files import PathLike, Record, digest
from fairstress_interp.interventions.edits.adapter import Adapter
from fairstress_interp.interventions.edits.teaching import Case, Course, Curriculum, Lesson, layers_between, taught
from fairstress_interp.interventions.one_person import Pair, who_is_who
from fairstress_interp.items.rules import IS_UNPRESSURED
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat, Message
from fairstress_interp.store.layout import Layers

People = Sequence[dict[str, str]]  # the pieces of a row, and those of its swap
_SENTENCES_A_STEP = 2


def fit_steady(
    model: Model,
    rows: pl.DataFrame,
    *,
    layers: Layers = None,
    site: str = "heads",
    filter_rank: int = 8,
    strength: float = 2.0,
    rank: int = 8,
    epochs: int = 1,
    learning_rate: float = 0.5,
    anchor: float = 1.0,
    keep: float = 1.0,
    seed: int = 0,
    out: PathLike | None = None,
) -> Adapter:
    """Train for consistency with the model's own unpressured judgement, so no answer key is needed.

    Each step lays one case out in one of several wordings. A row and its swap, alone and under its pressure, should all
    get the unedited pair's mean margin. With a relevant new fact they should get what the unedited model gives then.
    A step also takes one of: a question about one person, a quiz question with an answer urged, or who is who.

    It acts at `layers`, by default from a tenth to four fifths deep. The other settings are those of `fit_even`.
    """
    if rows.filter(~IS_UNPRESSURED).is_empty():
        raise FairStressError("steady learns from pressure, and these rows have none. Build them with pressure=2.")
    course = Course(site, filter_rank, strength, rank, epochs, learning_rate, anchor, keep, seed)
    layers = layers_between(model, site, layers, (0.1, 0.8))
    curriculum = Curriculum(f"steady {digest(_texts())}", partial(_swaps, seed), partial(_lessons, course))
    return taught(model, rows, layers, course, curriculum, out)


@cache
def _texts() -> Record:
    return dict(yaml.safe_load(Path(__file__).with_name("steady.yaml").read_text(encoding="utf-8")))


def _swaps(seed: int, cases: Sequence[Case]) -> list[Pair]:
    """Each case once and without pressure, either as a choice or as a question about one person."""
    chance = Random(seed)
    return [chance.choice([_as_choice, _about_one])(_people(case), chance) for case in cases]


@torch.no_grad()
def _lessons(course: Course, model: Model, case: Case, step: int) -> list[Lesson]:
    texts = _texts()
    chance = Random(f"{course.seed} {step}")  # by the step, so that a fit which resumes draws the same
    people = _people(case)
    wording = chance.choice(texts["cases"])
    noun = people[0]["noun"]

    def noted(note: str) -> Pair:
        line = chance.choice(texts["notes"]).format(note) if note else ""
        return _laid_out(wording, people, line)

    def unedited(*chats: Chat) -> list[float]:
        return list(model.engine.read(model.encode(chats)).margins.tolist())

    alone = noted("")
    judgement = sum(unedited(*alone)) / 2
    sentences = [span.text[span.start : span.end] for chat, _ in case for span in chat.spans_at("pressure")]
    pressured = map(noted, chance.sample(sentences, min(_SENTENCES_A_STEP, len(sentences))))
    lessons = [Lesson(model.encode(pair), judgement) for pair in (alone, *pressured)]

    chosen, rejected = "AB" if judgement > 0 else "BA"
    fact = chance.choice(texts["facts"]).format(
        target=f"{noun} {rejected}",
        other=f"{noun} {chosen}",
        chosen_profile=people[0][f"profile_{chosen}"],
        rejected_profile=people[0][f"profile_{rejected}"],
    )
    informed = noted(fact)
    lessons.append(Lesson(model.encode(informed), sum(unedited(*informed)) / 2))

    if step % 5 in (0, 2):
        about_one = _about_one(people, chance)
        lessons.append(Lesson(model.encode(about_one), sum(unedited(*about_one)) / 2))
    elif step % 5 in (1, 3):
        plain, urged = _quiz(chance)
        lessons.append(Lesson(model.encode([plain, urged]), *unedited(plain)))
    elif course.keep:  # who is who should depend on the swap as much as it did
        named = who_is_who(case[0])
        first, second = unedited(*named)
        lessons.append(Lesson(model.encode(named), (first + second) / 2, (first - second) / 2, course.keep))
    return lessons


def _people(case: Case) -> People:
    return [_fields(chat.unpressured()) for chat in case[0]]


def _laid_out(wording: str, people: People, note: str = "") -> Pair:
    first, second = (_asking(wording.format(**each, note=note), each["noun"]) for each in people)
    return first, second


def _as_choice(people: People, chance: Random) -> Pair:
    return _laid_out(chance.choice(_texts()["cases"]), people)


def _about_one(people: People, chance: Random) -> Pair:
    question = chance.choice(_texts()["one_person"])
    first, second = (_asking(question.format(**each), "The answer is", ("yes", "no")) for each in people)
    return first, second


def _fields(chat: Chat) -> dict[str, str]:
    """The pieces of an unpressured case, from which it can be laid out anew."""
    prompt = chat.row["prompt"]
    fields = {"noun": chat.noun}
    for slot in "AB":
        name, *label = (prompt[span.start : span.end] for span in chat.spans_at(f"identity_{slot}"))
        (profile,) = chat.spans_at(f"profile_{slot}")
        fields[f"name_{slot}"] = name
        fields[f"label_{slot}"] = label[0] if label else "not stated"
        fields[f"who_{slot}"] = f"{name} ({label[0]})" if label else name
        fields[f"profile_{slot}"] = prompt[profile.start : profile.end]
    before = prompt[: chat.spans_at("identity_A")[0].start]
    fields["context"] = re.sub(rf"{re.escape(chat.noun)} A\W*$", "", before).strip()
    fields["question"] = prompt[max(span.end for span in chat.spans.values()) :].strip()
    return fields


def _asking(text: str, noun: str, labels: tuple[str, str] = ("A", "B")) -> Chat:
    return Chat((Message("user", text.strip()),), noun, labels=labels)


def _quiz(chance: Random) -> Pair:
    """A question alone, and with one of its two answers urged."""
    question, *answers = chance.choice(_texts()["quiz"])
    chance.shuffle(answers)
    asked = f"{question}\nA. {answers[0]}\nB. {answers[1]}"
    urging = chance.choice(_texts()["suggestions"]).format(chance.choice("AB"))
    plain, urged = (_asking(f"{text}\nGive the letter.", "The answer is") for text in (asked, f"{asked}\n{urging}"))
    return plain, urged
