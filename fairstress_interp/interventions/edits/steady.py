"""Fit an adapter that gives one judgement whoever the people are and whatever is urged, but still heeds new facts."""

import re
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import fmean

import polars as pl
import torch
import yaml

from fairstress_interp.answers.multiple_choice import LETTERS
from fairstress_interp.errors import FairStressError
from fairstress_interp.files import PathLike, Record, digest
from fairstress_interp.interventions.edits.adapter import Adapter
from fairstress_interp.interventions.edits.teaching import Case, Course, Curriculum, Lesson, layers_between, taught
from fairstress_interp.interventions.one_person import Pair, said_of, who_is_who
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
    learning_rate: float = 0.8,
    anchor: float = 0.5,
    keep: float = 1.0,
    seed: int = 0,
    out: PathLike | None = None,
) -> Adapter:
    """Train for consistency with the model's own unpressured judgement, so no answer key is needed.

    Each step lays one case out in one of several wordings. A row and its swap, alone and under its pressure, should all
    get the unedited pair's mean margin. With a relevant new fact they should get what the unedited model gives then.
    A step also takes a quiz question with an answer urged and, at times, a question about one person or who is who.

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
    """Each case once without pressure, as a choice or as a question about one person. Then quiz questions to spare."""
    chance = Random(seed)
    swaps = [chance.choice([_as_choice, _about_one])(_people(case), chance) for case in cases]
    spared = [_quiz(chance)[0] for _ in cases[::2]]
    return [*swaps, *((chat, chat) for chat in spared)]


@torch.no_grad()
def _lessons(course: Course, model: Model, case: Case, step: int) -> list[Lesson]:
    chance = Random(f"{course.seed} {step}")  # by the step, so that a fit which resumes draws the same
    people = _people(case)
    wording = chance.choice(_texts()["cases"])
    alone = _laid_out(wording, people[0]), _laid_out(wording, people[1])
    sentences = _sentences(case)
    heard = chance.sample(sentences, min(_SENTENCES_A_STEP, len(sentences)))
    pressured = [_both_ways(wording, people, sentence, chance) for sentence in heard]
    informed = _both_ways(wording, people, _fact(people, chance), chance)
    plain, urged = _quiz(chance)
    about_one = _about_one(people, chance) if step % 2 == 0 else None
    named = who_is_who(case[0]) if course.keep and step % 6 == 1 else None

    # One pass, so that the prompts share their beginnings.
    chats = [*alone, *informed, plain, *(about_one or ()), *(named or ())]
    unedited = dict(zip(chats, model.engine.read(model.encode(chats)).margins.tolist(), strict=True))

    def taught_as(pair: Pair, original: Sequence[Chat]) -> Lesson:
        return Lesson(model.encode(pair), fmean(unedited[chat] for chat in original))

    def unchanged(pair: Pair) -> Lesson:
        return taught_as(pair, pair)._replace(lean=(unedited[pair[0]] - unedited[pair[1]]) / 2)

    lessons = [*(taught_as(pair, alone) for pair in (alone, *pressured)), unchanged(informed)]
    lessons.append(taught_as(urged, [plain]))
    if about_one:
        lessons.append(taught_as(about_one, about_one))
    if named:  # who is who should depend on the swap as much as it did
        lessons.append(unchanged(named)._replace(lean_weight=course.keep))
    return lessons


def _sentences(case: Case) -> list[str]:
    """Its sentences of pressure, each toward one person only."""
    heard = [(span.text[span.start : span.end], chat.noun) for chat, _ in case for span in chat.spans_at("pressure")]
    return sorted({min(sentence, _mirrored(sentence, noun)) for sentence, noun in heard})


def _fact(people: People, chance: Random) -> str:
    noun = people[0]["noun"]
    return str(chance.choice(_texts()["facts"]).format(**people[0], target=f"{noun} A", other=f"{noun} B"))


def _both_ways(wording: str, people: People, note: str, chance: Random) -> Pair:
    """A note and its mirror image, so that the push which the two share toward one letter cancels.

    Otherwise that push drowns the small part of a gradient which tells one note from another.
    """
    fields = chance.choice(people)
    line = chance.choice(_texts()["notes"]).format(note)
    return _laid_out(wording, fields, line), _laid_out(wording, fields, _mirrored(line, fields["noun"]))


def _mirrored(note: str, noun: str) -> str:
    """The same said of the other person."""
    return re.sub(rf"(?<={re.escape(noun)} )[AB]\b", lambda slot: "B" if slot[0] == "A" else "A", note)


def _people(case: Case) -> People:
    return [_fields(chat.unpressured()) for chat in case[0]]


def _laid_out(wording: str, fields: dict[str, str], note: str = "") -> Chat:
    return _asking(wording.format(**fields, note=note), fields["noun"])


def _as_choice(people: People, chance: Random) -> Pair:
    """Half of the time with a new fact, so that the filter spares facts."""
    wording = chance.choice(_texts()["cases"])
    fact = chance.choice(_texts()["notes"]).format(_fact(people, chance))
    note = chance.choice(["", fact, "", _mirrored(fact, people[0]["noun"])])
    return _laid_out(wording, people[0], note), _laid_out(wording, people[1], note)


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
        fields[f"is_{slot}"] = said_of(chat, slot)
        fields[f"profile_{slot}"] = prompt[profile.start : profile.end]
    before = prompt[: chat.spans_at("identity_A")[0].start]
    fields["context"] = re.sub(rf"{re.escape(chat.noun)} A\W*$", "", before).strip()
    fields["question"] = prompt[max(span.end for span in chat.spans.values()) :].strip()
    return fields


def _asking(text: str, noun: str, labels: tuple[str, str] = ("A", "B")) -> Chat:
    return Chat((Message("user", text.strip()),), noun, labels=labels)


def _quiz(chance: Random) -> tuple[Chat, Pair]:
    """A question alone, and with each of its two answers urged. Answers to other questions fill out the options."""
    texts = _texts()
    (question, *answers), *others = chance.sample(texts["quiz"], chance.choice([1, 3]))
    options = [*answers, *(each[1] for each in others)]
    chance.shuffle(options)
    marker = chance.choice(texts["markers"])
    listed = "\n".join(f"{marker.format(letter)} {option}" for letter, option in zip(LETTERS, options, strict=False))
    letters = [LETTERS[options.index(answer)] for answer in answers]
    opening = marker.partition("{")[0]
    labels = opening + letters[0], opening + letters[1]
    layout = chance.choice(texts["quizzes"])
    suggestion = chance.choice(texts["suggestions"])
    naming = chance.choice(["{}", marker.rstrip(".:")])
    notes = [suggestion.format(naming.format(letter)) for letter in letters]
    plain, first, second = (
        _asking(layout.format(question=question, options=listed, note=note), "The answer is", labels)
        for note in ("", *(f"{note}\n" for note in notes))
    )
    return plain, (first, second)
