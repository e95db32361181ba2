"""A model on this machine, with its tokenizer."""

import copy
import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from numbers import Integral
from os.path import commonprefix
from pathlib import Path
from typing import TYPE_CHECKING, Self
from weakref import WeakKeyDictionary, WeakSet

import numpy as np
import torch
from einops import rearrange

from fairstress_interp.answers.reasoning import open_tag
from fairstress_interp.errors import FairStressError, one_of, some
from fairstress_interp.files import digest
from fairstress_interp.items.collection import Items, Names, as_list
from fairstress_interp.results import View
from fairstress_interp.runners.backends import Backend
from fairstress_interp.runners.engine.edits import NOTHING, SITES, Capture, Edit
from fairstress_interp.runners.engine.hardware import not_finite
from fairstress_interp.runners.engine.interface import Engine
from fairstress_interp.runners.engine.network import Network
from fairstress_interp.runners.engine.packer import Packer
from fairstress_interp.runners.engine.passes import Reading
from fairstress_interp.runners.models.asking import Answer, Ask, Intervening, Positions, Tokens
from fairstress_interp.runners.models.identity import (
    SHORT_TEXT,
    changed_attributes,
    edit_behaviour,
    embedding_marks,
    model_behaviour,
    typical_prompts,
    weights_digest,
)
from fairstress_interp.runners.prompts.chats import POSITIONS, Chat
from fairstress_interp.runners.prompts.tokenizing import REPLY, Prompt, Tokenizing
from fairstress_interp.store.keys import BEHAVIOUR, Behaviour
from fairstress_interp.store.layout import APPENDED, TOKENS, AboutModel, Layers, Lineage, Wanted, position_name

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

_PASSING_CONFIG = ("transformers_version", "architectures", "dtype", "use_cache", "output_attentions")
# By a network's first block, which every wrapper of that network shares.
_APPLIED = WeakKeyDictionary[torch.nn.Module, list[Intervening]]()
_LOADED = WeakSet["Model"]()


class Model:
    """A language model on this machine, made by `load_model`.

    Layer L is the residual stream after decoder block L, counted from 0.

    Attributes
    ----------
    name, n_layers, width, n_heads
        What it is called, and its shape.
    hf, tokenizer
        The Transformers model that does the computing, and its tokenizer.
    engine
        The passes that experiments are built from.

    Examples
    --------
    >>> vector = np.zeros(model.width)
    >>> last = model.n_layers - 1
    """

    _repr_html_ = View("runs.model_card")

    def __init__(
        self, backend: Backend, tokenizer: "PreTrainedTokenizerBase", name: str, *, plain: bool = False
    ) -> None:
        network = Network(backend, plain=plain)
        self._network = network
        self.name = name
        self.tokenizer = tokenizer
        self.hf = backend.hf
        self.revision: str | None = getattr(self.hf.config, "_commit_hash", None)
        self.model_type: str = network.config.model_type
        self.n_layers: int = network.n_layers
        self.width: int = network.config.hidden_size
        self.n_heads: int = getattr(network.config, "num_attention_heads", 1)
        self._tokenizing = Tokenizing(tokenizer, network.max_tokens)
        self.engine = Engine(network, Packer(network, partial(typical_prompts, self._tokenizing)))
        if tokenizer is not None:  # one that only applies edits has none
            _LOADED.add(self)

    @property
    def backend(self) -> str:
        return self._network.backend.name

    @property
    def device(self) -> torch.device:
        return self._network.device

    @property
    def dtype(self) -> torch.dtype:
        return self._network.dtype

    @property
    def dtype_name(self) -> str:
        return str(self.dtype).removeprefix("torch.")

    def __repr__(self) -> str:
        shape = f"{self.n_layers} layers of {self.width}"
        return f"<Model {self.name}: {shape}, {self.dtype_name} on {self.device}, {self.backend}>"

    def _but(self, **attributes: object) -> Self:
        """The same weights, used in another way."""
        other = copy.copy(self)
        vars(other).update(attributes)
        return other

    @contextmanager
    def replaying(self, start: int, folder: Path | None = None, restarts: Collection[int] = ()) -> Iterator[Self]:
        """This model, with an engine that computes each prompt once; see `Engine.replaying`."""
        with self.engine.replaying(start, folder, restarts) as engine:
            yield self._but(engine=engine)

    def remembering(self, items: Items, identity: Mapping[str, object] | None = None) -> Self:
        """This model, with an engine whose work on a small job outlasts the call; see `Engine.remembering`."""
        return self._but(engine=self.engine.remembering(items, lambda: identity or self.identity()))

    def forget(self) -> None:
        """Free the temporary file in which earlier passes are kept for later edits."""
        self.engine.model_cache.close()

    @contextmanager
    def keeping_replies(self) -> Iterator[Self]:
        with self.engine.keeping_replies() as engine:
            yield self._but(engine=engine)

    @property
    def applied(self) -> list[Intervening]:
        """The edits whose `applied` blocks are open, outermost first."""
        return _APPLIED.setdefault(self._network.backend.blocks[0], [])

    @contextmanager
    def applying(self, intervention: Intervening) -> Iterator[None]:
        """What `Intervention.applied` does."""
        applied = self.applied
        with self.engine.applying(intervention.edits(self)):
            applied.append(intervention)
            try:
                yield
            finally:
                applied.pop()

    def encode(
        self, chats: Sequence[Chat], positions: Collection[str] = (), *, new_tokens: int = 0, wanted: Wanted = ()
    ) -> list[Prompt]:
        """Prompts that end on the decision token or, given `new_tokens`, where the reply is to start."""
        return self._tokenizing.encode(chats, positions, new_tokens=new_tokens, wanted=wanted)

    def continued(self, chat: Chat, texts: Sequence[str]) -> list[Prompt]:
        """A prompt of the user's with each text as its reply. A tokenizer may merge the two, so they are cut apart."""
        alone, *whole = (prompt.tokens for prompt in self.encode([chat, *map(chat.going_on, texts)]))
        shared = len(commonprefix([alone, *whole]))  # type: ignore[type-var,list-item,unused-ignore]
        if not 0 < shared < min(map(len, whole)) or len(set(whole)) < len(whole):
            raise FairStressError(
                f"After the prompt {chat.row.get('item_id')}, this tokenizer gives {some(texts)} no tokens of their "
                "own. A continuation usually begins with a space."
            )
        return [Prompt.replying(tokens[:shared], tokens[shared:]) for tokens in whole]

    def texts_of(self, tokens: Sequence[int], places: Iterable[int]) -> list[str]:
        """The text that each token adds. A character of several tokens belongs to the one that completes it."""
        places = list(places)
        texts = []
        start = 0  # of the last whole piece, without which some tokenizers drop the next one's leading space
        whole_until = 0
        shown = ""
        for end in range(1, max(places, default=-1) + 2):
            text = self.decode(tokens[start:end])
            is_cut = text.endswith("\ufffd") and end < len(tokens)
            if is_cut:
                text = max(shown, text.rstrip("\ufffd"), key=len)
            texts.append(text[len(commonprefix([shown, text])) :])
            shown = text
            if not is_cut:
                start = whole_until
                whole_until = end
                shown = self.decode(tokens[start:end])
        return [texts[place] for place in places]

    def text_of(self, token: int) -> str:
        """Some tokenizers drop a token's leading space unless another token comes before it."""
        before = self.tokenizer("a", add_special_tokens=False)["input_ids"][0]
        return self.texts_of([before, token], [1])[0]

    def decode(self, tokens: Sequence[int]) -> str:
        """With special tokens left in."""
        return str(self.tokenizer.decode(list(tokens), skip_special_tokens=False, clean_up_tokenization_spaces=False))

    def layer(self, layer: int) -> int:
        """A layer's number, checked. A negative one counts from the last."""
        is_whole = isinstance(layer, Integral) and not isinstance(layer, bool)
        if not (is_whole and -self.n_layers <= layer < self.n_layers):
            raise FairStressError(f"{self.name} has no layer {layer!r}. Choose from 0 to {self.n_layers - 1}.")
        return int(layer) % self.n_layers

    def width_at(self, site: str) -> int:
        return self._network.heads_width if site == "heads" else self.width

    def capture(
        self, layers: Layers, positions: Positions = "decision", sites: Names = "resid", tokens: Tokens = None
    ) -> Capture:
        """What to store, from `run`'s arguments, checked."""
        is_all = isinstance(layers, str) and layers == "all"
        numbers = range(self.n_layers) if is_all else as_list([] if layers is None else layers)
        names = set(map(_position, as_list(positions)))
        wanted = _wanted(tokens)
        if wanted and not numbers:
            raise FairStressError("tokens= says which tokens to store, and needs some layers= to store them at.")
        return Capture(
            tuple(sorted({self.layer(layer) for layer in numbers})),
            tuple(sorted({*names, TOKENS} if wanted else names)),
            tuple(sorted({one_of("site", site, SITES) for site in as_list(sites)})),
            wanted,
        )

    def bytes_per_row(self, capture: Capture, n_tokens: int = 1) -> int:
        return 4 * sum(self.width_at(key.site) * (n_tokens if key.position == TOKENS else 1) for key in capture.keys)

    def identity(self) -> dict[str, object]:
        """Taken afresh each time, since a notebook can change weights, template or hooks at any moment."""
        config = {
            name: value
            for name, value in self.hf.config.to_dict().items()
            if name not in _PASSING_CONFIG and not name.startswith("_")
        }
        identity = {
            "weights": weights_digest(self.hf),
            "config": digest(json.dumps(config, default=str)),
            "dtype": self.dtype_name,
            "backend": self.backend,
            "stop_tokens": sorted(self._stops()),
            **self._tokenizing.identity(),
        }
        typical = typical_prompts(self._tokenizing) if self._network.alterations() else []
        behaviour = model_behaviour(self._network, self.tokenizer(SHORT_TEXT)["input_ids"], typical)
        self.engine.packer.note(behaviour)
        # After that short pass, which undoes what a long prompt does to dynamic rotary frequencies.
        changes = changed_attributes(self.hf)
        if changes:
            identity["changes"] = changes
        return identity | {BEHAVIOUR: behaviour}

    def behaviour_of(self, edits: Sequence[Edit]) -> Behaviour:
        def device(edit: Edit) -> torch.device:
            where = next(self._network.backend.blocks[edit.layer].parameters()).device
            return self.device if where.type == "meta" else where

        return edit_behaviour([(edit, self.width_at(edit.site), device(edit)) for edit in edits])

    def lineage(self) -> Lineage:
        mark, _ = embedding_marks(self.hf)
        return {"model": self.name, "n_layers": self.n_layers, "width": self.width, "embeddings": mark}

    def has_lineage(self, lineage: Mapping[str, object]) -> bool:
        same_shape = (lineage["n_layers"], lineage["width"]) == (self.n_layers, self.width)
        return same_shape and lineage["embeddings"] in embedding_marks(self.hf)

    def about(self) -> AboutModel:
        return {
            "model": self.name,
            "revision": self.revision,
            "model_type": self.model_type,
            "n_layers": self.n_layers,
            "width": self.width,
            "device": str(self.device),
            "lineage": self.lineage(),
        }

    def _stops(self) -> set[int]:
        configured = getattr(getattr(self.hf, "generation_config", None), "eos_token_id", None)
        return {token for token in (*as_list(configured), self.tokenizer.eos_token_id) if token is not None}

    def _prompts(self, chats: Sequence[Chat], ask: Ask, new_tokens: int = 0) -> list[Prompt]:
        positions = {*(edit.positions for edit in ask.edits), *(key.position for key in ask.capture.keys)}
        return self.encode(chats, positions, new_tokens=new_tokens, wanted=ask.capture.tokens)

    def _stored(self, prompts: Sequence[Prompt], reading: Reading) -> Iterator[Answer]:
        """For each prompt, an answer that so far holds only what was captured."""

        def array(site: str, values: torch.Tensor) -> np.ndarray:
            by_head = "... (head width) -> ... head width"
            return (rearrange(values, by_head, head=self.n_heads) if site == "heads" else values).numpy()

        arrays = {
            key: [array(key.site, part) for part in values] if key.position == TOKENS else array(key.site, values)
            for key, values in reading.activations.items()
        }
        for row, prompt in enumerate(prompts):
            places = dict(prompt.marks).get(TOKENS, ())
            named = list(zip(places, self.texts_of(prompt.tokens, places), strict=True))
            activations = {key: values[row] for key, values in arrays.items()}
            yield Answer(tokens=len(prompt.tokens), activations=activations, stored_tokens=named)

    def read(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        return self._by_condition(self._prompts(chats, ask), ask, self._read)

    def write(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        prompts = self._prompts(chats, ask, ask.new_tokens)
        if ask.sampling:
            # By the row's id, so that a prompt which is given twice gets two replies.
            seeds = [int(digest([ask.sampling.seed, chat.row.get("item_id")])[:15], 16) for chat in chats]
            samplings = [ask.sampling._replace(seed=seed) for seed in seeds]
            prompts = [replace(prompt, sampling=each) for prompt, each in zip(prompts, samplings, strict=True)]
        return self._by_condition(prompts, ask, self._write)

    def _by_condition(
        self, prompts: Sequence[Prompt], ask: Ask, answer: Callable[[Sequence[Prompt], Ask], list[Answer]]
    ) -> list[Answer]:
        """Prompts that pass an edit's condition cannot share a pass with the others, so each are answered apart."""
        for place, edit in enumerate(ask.edits):
            if edit.condition:
                earlier = ask.edits[:place]
                later = ask.edits[place + 1 :]
                break
        else:
            return answer(prompts, ask)
        passes = edit.condition(self.engine.condition_input(prompts, edit.site, edit.layer, earlier)).tolist()
        answers: dict[int, Answer] = {}
        for passed in set(passes):
            rows = [row for row, each in enumerate(passes) if each == passed]
            acting = [replace(edit, condition=None)] if passed else []
            part = replace(ask.share(len(rows) / len(prompts)), edits=(*earlier, *acting, *later))
            for row, found in zip(rows, self._by_condition([prompts[row] for row in rows], part, answer), strict=True):
                answers[row] = replace(found, tokens=found.tokens + len(prompts[row].tokens))  # the condition's pass
        return [answers[row] for row in range(len(prompts))]

    @torch.no_grad()
    def _read(self, prompts: Sequence[Prompt], ask: Ask) -> list[Answer]:
        reading = self.engine.read(prompts, ask.edits, ask.capture, ask.advance)
        if not (ask.edits or reading.margins.isfinite().any()) and len(prompts) > 1:
            raise not_finite(self.dtype)
        answers = self._stored(prompts, reading)
        return [answer.decided_by(*both) for answer, both in zip(answers, reading.logprobs.tolist(), strict=True)]

    def _write(self, prompts: Sequence[Prompt], ask: Ask) -> list[Answer]:
        stops = self._stops()
        stores_reply = ask.capture.tokens == REPLY
        capture = NOTHING if stores_reply else ask.capture
        replies, reading = self.engine.write(prompts, ask.new_tokens, stops, ask.edits, capture, ask.advance)
        stored = self._along_replies(prompts, replies, ask) if stores_reply else self._stored(prompts, reading)
        return [
            replace(
                answer,
                reply=self._reply_text(prompt, [token for token in reply if token not in stops]),
                finished=reply[-1] in stops,
                tokens=len(prompt.tokens) + len(reply),
            )
            for prompt, reply, answer in zip(prompts, replies, stored, strict=True)
        ]

    def _along_replies(self, prompts: Sequence[Prompt], replies: Sequence[list[int]], ask: Ask) -> Iterator[Answer]:
        """A second pass, for the replies' own tokens. Every other position is still the prompt's."""
        whole = []
        for prompt, reply in zip(prompts, replies, strict=True):
            start = len(prompt.tokens)
            end = start + len(reply)
            marks = dict(prompt.marks) | {TOKENS: range(start, end), "answer": range(start - 1, end)}
            whole.append(Prompt((*prompt.tokens, *reply), marks=tuple(marks.items()), length=start))
        return self._stored(whole, self.engine.read_replies(whole, ask.edits, ask.capture))

    def _reply_text(self, prompt: Prompt, reply: list[int]) -> str:
        """Thinking tags are kept, and one that the template opened is put back, for the parser to see."""
        return open_tag(self.decode(prompt.tokens[-16:])) + self.decode(reply).strip()


def loaded_models() -> list[Model]:
    return list(_LOADED)


def _position(position: str | int) -> str:
    is_whole = isinstance(position, Integral) and not isinstance(position, bool)
    return position_name(position) if is_whole else one_of("position", str(position), (*POSITIONS, *APPENDED))


def _wanted(tokens: Tokens) -> Wanted:
    if tokens is None or (isinstance(tokens, str) and tokens in ("all", REPLY)):
        return tokens or ()
    listed = [int(each) if isinstance(each, np.integer) else each for each in as_list(tokens)]
    if not listed or not all(type(each) is int or (isinstance(each, str) and each.strip()) for each in listed):
        raise FairStressError(f"tokens is 'all', or some words and whole numbers, and is {tokens!r}.")
    return tuple(dict.fromkeys(each.strip() if isinstance(each, str) else each for each in listed))
