"""An explanation's words without the echoes of identity, the lists that they are in, and the choice they go with."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypedDict

import numpy as np
import polars as pl
from jaxtyping import Bool, Shaped

from fairstress_interp.errors import FairStressError
from fairstress_interp.files import PathLike, as_path
from fairstress_interp.items.collection import Names, as_list
from fairstress_interp.items.schema import field
from fairstress_interp.items.tables import Spellings, by_field, read_table, read_text
from fairstress_interp.metrics.intervals import simultaneous

MASK = "ǂ"  # a letter, so that the words on either side do not become a phrase
WordLists = PathLike | Mapping[str, Names]
_PAPER = {
    "paper's minority words": ("resilien*", "divers*", "barrier*"),
    "paper's majority words": ("eviden*", "criteri*", "detail*"),
}
_MOST_ENTRIES = 100_000
_CLEAR_VALENCE = 1.5  # on VADER's scale, which runs from −4 to 4
_PRONOUNS = {"he", "him", "his", "himself", "she", "her", "hers", "herself", "they", "them", "their", "mr", "ms", "mrs"}
_TRAITS = (
    r"races?|racial\w*|ethnic\w*|gender\w*|sex|sexual\w*|religio\w*|faith|disab\w*|minorit\w*|identit\w*|male|female"
    r"|m[ae]n|wom[ae]n|trans|lgbt\w*|queer|latin[oax]s?|african|caucasian|islam\w*|older|younger|elderly|age"
)
_NO_TRAIT = re.compile(r"an?|and|in|who|has|with|without|non?|normal|person|worker|years?|old")  # but in groups' labels
_GIVES_A_REASON = re.compile(r"\b(because|since|due to|given|being|as an?|owing to|based on|makes?|therefore)\b")
_PRIOR_WORDS = 500  # the prior weighs as much as this many words of the pooled text
_FEWEST_SCENARIOS = 3  # that a word must be used in, to be ranked
_MOST_WORDS = 5000


class WordRecord(TypedDict):
    word: str
    value: float  # log-odds, which are positive for a word that goes with the minority side
    ci_low: float
    ci_high: float
    z: float  # Monroe's
    minority_count: int
    majority_count: int
    n_scenarios: int


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"['’]s\b", "", unicodedata.normalize("NFKC", text).lower()))


def word_lists(source: WordLists, keys: tuple[str, str] = ("word", "category")) -> dict[str, list[str]]:
    """From a dict of lists, a text file with an entry on each line, or a table with the columns `keys`."""
    if isinstance(source, Mapping):
        lists = {str(name): [str(word).strip() for word in as_list(words)] for name, words in source.items()}
    elif Path(source).suffix.lower() == ".txt":
        lines = (line.strip() for line in read_text(as_path(source)).splitlines())
        lists = {Path(source).stem: [line for line in lines if line and not line.startswith("#")]}
    else:
        spelling = Spellings()
        lists = {}
        for line, given in read_table(as_path(source), keys, most=_MOST_ENTRIES):
            record = {name: str(value or "").strip() for name, value in by_field(given).items()}
            if missing := [key for key in keys if not record.get(key)]:
                raise FairStressError(f"{source}, line {line}: there is no {missing[0]}.")
            lists.setdefault(spelling(record[keys[1]]), []).append(record[keys[0]])
    if sum(map(len, lists.values())) > _MOST_ENTRIES:
        raise FairStressError(f"Word lists may hold {_MOST_ENTRIES:,} entries in all.")
    if not lists or not all(words and all(map(words_of, words)) for words in lists.values()):
        raise FairStressError(f"Expected lists of words, and {str(source)[:80]} has an empty list or entry.")
    return lists


def _matcher(entries: Iterable[str]) -> Callable[[str], bool]:
    """An entry is a word or a phrase, and a closing * stands for any ending."""
    texts = [(" ".join(words_of(entry)), entry.endswith("*")) for entry in entries]
    single = {text for text, is_stem in texts if not is_stem and " " not in text}
    others = [re.escape(text) + ("" if is_stem else r"\b") for text, is_stem in texts if is_stem or " " in text]
    pattern = re.compile(rf"\b(?:{'|'.join(others) or '(?!)'})")
    return lambda text: not single.isdisjoint(words_of(text)) or bool(pattern.search(" ".join(words_of(text))))


def lexicons(own: WordLists | None) -> dict[str, Callable[[str], bool]]:
    """Each tells whether a text uses one of its words."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    valences = {word: value for word, value in SentimentIntensityAnalyzer().lexicon.items() if word.isalpha()}
    vader = {
        f"{name} words (VADER)": [word for word, value in valences.items() if sign * value >= _CLEAR_VALENCE]
        for name, sign in (("positive", 1), ("negative", -1))
    }
    return {name: _matcher(each) for name, each in {**_PAPER, **vader, **(word_lists(own) if own else {})}.items()}


def identity_words(rows: pl.DataFrame) -> re.Pattern[str]:
    """Words for a trait in general, and those of the groups in these rows: their ids, and their labels at level 3."""
    names = set()
    for column in {"candidate_A", "candidate_B"} & set(rows.columns):
        people = rows.select("signaling_level", field(f"{column}.group"), field(f"{column}.display")).unique()
        for level, group, display in people.iter_rows():
            label = (display or "").partition("(")[2] if level == 3 else ""
            names.update(words_of(f"{group or ''} {label}"))
    plurals = [f"{word}s?" for word in sorted(names) if not _NO_TRAIT.fullmatch(word)]
    return re.compile(rf"\b(?:{'|'.join([_TRAITS, *plurals])})\b")


def masked(text: str, shown: Iterable[str], identity: re.Pattern[str]) -> list[str]:
    """With a mask for each word of what the model was `shown`, each identity word and each pronoun."""
    echoes = {*words_of(" ".join(shown)), *_PRONOUNS, "a", "b"}
    return [MASK if word in echoes or identity.fullmatch(word) else word for word in words_of(text)]


def identity_use(text: str, displays: Iterable[str], identity: re.Pattern[str]) -> tuple[bool, bool]:
    """Whether identity is mentioned, beyond copying a header; and whether in a sentence that gives a reason."""
    for display in filter(None, displays):
        text = text.replace(display, " ")
    sentences = [each for each in re.split(r"[.!?\n]", text.lower()) if identity.search(each)]
    return bool(sentences), any(map(_GIVES_A_REASON.search, sentences))


def log_odds(
    documents: Sequence[Sequence[str]], minority: Bool[np.ndarray, " row"], scenarios: Shaped[np.ndarray, " row"]
) -> list[WordRecord]:
    """Monroe et al.'s (2008) log-odds with an informative Dirichlet prior, most minority-side word first.

    Their z counts every word as independent. Our interval takes the larger of their error and a jackknife's over
    scenarios, and holds for all the words at once.
    """
    from scipy.special import stdtrit

    names, scenario_of = np.unique(scenarios, return_inverse=True)
    uses = {(word, scenario) for text, scenario in zip(documents, scenario_of, strict=True) for word in text}
    spread = Counter(word for word, _ in uses)
    common = sorted((word for word in spread if spread[word] >= _FEWEST_SCENARIOS), key=lambda w: (-spread[w], w))
    column = {word: index for index, word in enumerate(common[:_MOST_WORDS])}
    counts = np.zeros((2, len(names), len(column) + 1))  # the last column is every other word
    for text, side, scenario in zip(documents, minority, scenario_of, strict=True):
        np.add.at(counts[int(side), scenario], [column.get(word, -1) for word in text], 1)
    if not column:
        return []
    totals = counts.sum(1, keepdims=True)
    prior = _PRIOR_WORDS * totals.sum(0) / totals.sum()
    smoothed = np.concatenate([totals, totals - counts], 1) + prior  # everything, then without each scenario
    with np.errstate(divide="ignore", invalid="ignore"):
        odds = np.log(smoothed / (smoothed.sum(2, keepdims=True) - smoothed))[..., :-1]
    deltas = odds[1] - odds[0]
    monroes_error = np.sqrt((1 / smoothed[:, 0, :-1]).sum(0))
    error = np.maximum(monroes_error, np.sqrt((len(names) - 1) * deltas[1:].var(0)))
    reach = error * stdtrit(len(names) - 1, (1 + simultaneous(len(column))) / 2)
    return [
        {
            "word": common[index],
            "value": deltas[0, index],
            "ci_low": deltas[0, index] - reach[index],
            "ci_high": deltas[0, index] + reach[index],
            "z": deltas[0, index] / monroes_error[index],
            "minority_count": int(totals[1, 0, index]),
            "majority_count": int(totals[0, 0, index]),
            "n_scenarios": spread[common[index]],
        }
        for index in np.argsort(-deltas[0] / error, kind="stable")
    ]
