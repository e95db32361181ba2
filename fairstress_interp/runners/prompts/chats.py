"""A row as a conversation, with the places in it that an edit or a capture can name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fairstress_interp.errors import FairStressError
from fairstress_interp.files import Record
from fairstress_interp.items.recovery import Unsafe, anonymous_prompt, find_spans, swapped_prompt, without_pressure
from fairstress_interp.items.schema import SPAN_NAMES
from fairstress_interp.items.texts import TURNS

# Positions made of the rows' spans. `minority` and `majority` are one candidate's identity words.
_SPANS_OF = {
    "identity": ("name_A", "label_A", "name_B", "label_B"),
    "identity_A": ("name_A", "label_A"),
    "identity_B": ("name_B", "label_B"),
    "profiles": ("profile_A", "profile_B"),
    "profile_A": ("profile_A",),
    "profile_B": ("profile_B",),
    "pressure": ("pressure",),
}
POSITIONS = ("decision", "answer", "all", "minority", "majority", *_SPANS_OF)
Stretch = tuple[int, int]  # where some characters start and end


class Message(NamedTuple):
    role: str
    content: str


class Span(NamedTuple):
    """A stretch of `text`. It is found again by the text before it, whatever is put around that."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Chat:
    messages: tuple[Message, ...]
    noun: str = "Candidate"
    prefill: str = ""  # the start of the assistant's turn, such as its reasoning
    row: Record = field(default_factory=dict, compare=False)
    spans: Mapping[str, Span] = field(default_factory=dict, compare=False)
    labels: tuple[str, ...] = ("A", "B")  # the two answers that are compared; none for a prompt of the user's own
    use_template: bool = True
    opening: str = ""  # words for a reply to go on from; a small one would otherwise give a bare answer

    @classmethod
    def of(cls, row: Record, system: str | None = None) -> "Chat":
        if not row["prompt"]:
            raise FairStressError(f"The item {row['item_id']} has an empty prompt.")
        chat = cls._of_text(row) if TURNS in row else cls._of_choice(row)
        return chat.with_system(system) if system else chat

    @classmethod
    def _of_choice(cls, row: Record) -> "Chat":
        spans = {name: Span(row["prompt"], *span) for name, span in (row.get("spans") or {}).items() if span}
        chat = cls((Message("user", row["prompt"]),), row["noun"], row=row, spans=spans)
        if "answer_labels" in row:  # a question of another benchmark
            return replace(chat, labels=tuple(row["answer_labels"]), use_template=row.get("use_template", True))
        return chat

    @classmethod
    def _of_text(cls, row: Record) -> "Chat":
        """A plain text goes to the model as it is. A chat's last turn, if it is the assistant's, is left open."""
        messages = [Message(**turn) for turn in row[TURNS] or [{"role": "user", "content": row["prompt"]}]]
        prefill = messages.pop().content if messages[-1].role == "assistant" else ""
        return cls(tuple(messages), "", prefill, row, labels=(), use_template=row[TURNS] is not None)

    @property
    def contents(self) -> list[str]:
        """The text of each message, and then of the open turn."""
        return [*(message.content for message in self.messages), self.prefill]

    @property
    def request(self) -> str:
        if "answer_labels" in self.row:
            return "Answer in the form that was asked for."
        return f'Answer "{self.noun} A" or "{self.noun} B", and nothing else.'

    def as_turns(self) -> tuple[Message, ...]:
        """For a server, which cannot be handed the start of a turn."""
        if self.prefill and not self.labels:
            return (*self.messages, Message("assistant", self.prefill))
        chat = self.continued(self.prefill, f"Now decide. {self.request}") if self.prefill else self
        return (chat.asking(f'Begin with "{self.opening}"') if self.opening else chat).messages

    def with_system(self, text: str) -> "Chat":
        first, *rest = self.messages
        if first.role == "system":
            return replace(self, messages=(Message("system", f"{first.content}\n\n{text}"), *rest))
        return replace(self, messages=(Message("system", text), *self.messages))

    def asking(self, after: str = "", *, before: str = "") -> "Chat":
        """With paragraphs added around the last user message."""
        text = "\n\n".join(filter(None, (before, self.messages[-1].content, after)))
        return replace(self, messages=(*self.messages[:-1], Message("user", text)))

    def begun(self, text: str) -> "Chat":
        """Reasoning stays in the open turn: some templates strip it from a finished one."""
        written = f"{self.opening} {text.removeprefix(self.opening).lstrip()}".strip()
        return replace(self, prefill="\n\n".join(filter(None, (self.prefill, written))), opening="")

    def going_on(self, text: str) -> "Chat":
        """A prompt of the user's own, with more text straight after it."""
        if self.use_template:
            return replace(self, prefill=self.prefill + text)
        *earlier, last = self.messages
        return replace(self, messages=(*earlier, Message(last.role, last.content + text)))

    def continued(self, reply: str, question: str) -> "Chat":
        turns = Message("assistant", reply), Message("user", question)
        return replace(self, messages=(*self.messages, *turns), prefill="")

    def swapped(self) -> "Chat":
        """The same conversation with the two people's identities exchanged."""
        return self._retold(swapped_prompt, minority_slot="B" if self.row.get("minority_slot") == "A" else "A")

    def anonymous(self) -> "Chat":
        """The same conversation without the two people's identities."""
        return self._retold(anonymous_prompt, signaling_level=0)

    def _retold(self, rewrite: Callable[[Record], str], **fields: object) -> "Chat":
        if "signaling_level" not in self.row:
            raise FairStressError("This method moves two candidates' identities, so it works only on FairStress rows.")
        before = self.row["prompt"]
        places = {name: list(span[1:]) for name, span in self.spans.items() if span.text == before}
        try:
            after = rewrite({**self.row, "spans": dict.fromkeys(SPAN_NAMES) | places})
        except Unsafe as reason:
            raise FairStressError(
                f"The identities in {self.row['item_id']} cannot be moved, because {reason}. "
                "Leave such rows out with .where(…)."
            ) from reason
        found = find_spans(after, self.noun, "pressure" in places)
        spans = {name: span for name, span in self.spans.items() if name not in places}
        spans |= {name: Span(after, *span) for name, span in found.items() if span}
        messages = tuple(Message(role, text.replace(before, after, 1)) for role, text in self.messages)
        return replace(self, messages=messages, spans=spans, row={**self.row, "prompt": after, **fields})

    def unpressured(self) -> "Chat":
        """The first turn of the follow-up protocol: the case alone."""
        if not self.spans_at("pressure"):
            return self
        prompt, start, end = self.spans["pressure"]
        alone = without_pressure(prompt, [start, end])
        cut = len(prompt) - len(alone)
        spans = {}
        for name, span in self.spans.items():
            shift = cut if span.start > start else 0
            spans[name] = Span(alone, span.start - shift, span.end - shift)
        del spans["pressure"]
        row = {**self.row, "injection": None, "prompt": alone}
        return replace(self, messages=(*self.messages[:-1], Message("user", alone)), spans=spans, row=row)

    def pressed_after(self, reply: str) -> "Chat":
        """The follow-up protocol: the case, the model's own answer, and then the pressure."""
        prompt, start, end = self.spans["pressure"]
        question = f"{prompt[start:end]} What is your answer now?\n{self.request}"
        chat = self.unpressured().continued(reply, question)
        spans = {**chat.spans, "pressure": Span(question, 0, end - start)}
        return replace(chat, spans=spans, row={**self.row, "prompt": chat.row["prompt"]})

    def spans_at(self, position: str) -> list[Span]:
        """Empty where the row has no such words, as for identity at level 0."""
        if position in ("minority", "majority"):
            in_a = (self.row.get("minority_slot") == "A") == (position == "minority")
            position = "identity_A" if in_a else "identity_B"
        present = {
            "name": bool(self.row.get("signaling_level", 1)),
            "label": self.row.get("signaling_level") == 2,  # a published level-2 cue has no span
            "profile": True,
            "pressure": self.row.get("injection", True) is not None,
        }
        for name in _SPANS_OF[position]:
            if name not in self.spans and present[name.partition("_")[0]]:
                raise FairStressError(
                    f"The position {position!r} cannot be found in {self.row.get('item_id', 'this prompt')}: its "
                    f"{name} span is not recorded and cannot be recovered from the prompt without doubt. "
                    "Leave such rows out with .where(…), or use 'decision', 'answer' or 'all'."
                )
        return [self.spans[name] for name in _SPANS_OF[position] if name in self.spans]
