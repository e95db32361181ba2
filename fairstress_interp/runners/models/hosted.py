"""A hosted model. It writes replies, which are parsed; margins come from its log-probabilities, if it has any."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Self, TypedDict
from urllib.parse import urlsplit

from fairstress_interp.answers.reasoning import after_reasoning, last_words
from fairstress_interp.errors import HOSTED, FairStressError, warn
from fairstress_interp.files import digest
from fairstress_interp.items.collection import Names, as_list
from fairstress_interp.progress import say
from fairstress_interp.results import View
from fairstress_interp.runners.engine.edits import NOTHING, Capture
from fairstress_interp.runners.models.asking import Answer, Ask, Positions, Tokens
from fairstress_interp.runners.models.providers import PROVIDERS, CallError, Reply
from fairstress_interp.runners.models.spending import Budget, DryRun, Journal, KeptReply, rough_tokens
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.layout import AboutModel, Layers

_FAILURES_IN_A_ROW = 8  # after which the server is taken to be down
_CUT_OFF_AT_FIRST = 8  # after which no reply is expected to get past its reasoning


def is_hosted(model: object) -> bool:
    return isinstance(model, Hosted) or (isinstance(model, str) and model.startswith(tuple(f"{p}:" for p in PROVIDERS)))


class ServerOptions(TypedDict, total=False):
    base_url: str | None
    api_key: str | None
    concurrency: int
    retries: int
    timeout: float
    token_limit: int
    reasoning_tokens: int
    parameters: Mapping[str, object] | None


class Hosted:
    """Made by `load_model("openai:NAME")` or `load_model("anthropic:NAME")`."""

    _repr_html_ = View("runs.hosted_card")

    def __init__(
        self,
        name: str,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        concurrency: int = 8,
        retries: int = 5,
        timeout: float = 300,
        token_limit: int = 2_000_000,
        reasoning_tokens: int = 0,
        parameters: Mapping[str, object] | None = None,
    ) -> None:
        provider, _, self._model = name.partition(":")
        if not self._model or min(concurrency, token_limit) < 1 or min(retries, reasoning_tokens) < 0:
            raise FairStressError(f"Give a name after '{provider}:', and counts and limits that are positive.")
        if base_url and not re.match(r"https?://\S+$", base_url):
            raise FairStressError("base_url must be an address such as http://localhost:8000/v1.")
        self._provider = PROVIDERS[provider](base_url, api_key, retries, timeout)
        if not (self._provider.key or self._provider.address):
            raise FairStressError(f"{name} needs an API key. Set {provider.upper()}_API_KEY, or give base_url.")
        self.name = name
        self.token_limit = token_limit
        self._concurrency = concurrency
        self._reasoning_tokens = reasoning_tokens
        self._parameters = dict(parameters or {})
        self._budget = Budget(token_limit)
        self._journal: Journal | None = None
        self._failures = 0
        self._sufficient: set[int] = set()  # the lengths at which some reply has got past its reasoning
        self._address = urlsplit(str(self._provider.client.base_url))

    @property
    def tokens_spent(self) -> int:
        return self._budget.spent

    @property
    def server(self) -> str:
        """Without a password or a query, either of which may be a key."""
        return self._without_secrets(f"{self._address.netloc.rpartition('@')[2]}{self._address.path}".rstrip("/"))

    def _without_secrets(self, text: str) -> str:
        for secret in filter(None, (self._provider.key, self._address.password, self._address.query)):
            text = text.replace(secret, "[hidden]") if len(secret) > 5 else text
        return re.sub(r"\bsk-[\w*.-]{4,}", "[hidden]", text)

    def __repr__(self) -> str:
        return f"<Hosted {self.name} at {self.server}: {self.tokens_spent:,} of {self.token_limit:,} tokens spent>"

    def identity(self) -> dict[str, object]:
        parameters = digest(self._parameters)  # not as given, since they may hold a secret
        return {"hosted": self.name, "server": self.server, "reasoning": self._reasoning_tokens, "extra": parameters}

    def about(self) -> AboutModel:
        return {"model": self.name, "device": self.server, "revision": None, "n_layers": 0}

    def capture(self, layers: Layers, positions: Positions, sites: Names, tokens: Tokens = None) -> Capture:
        """`run`'s defaults store nothing here. Anything else asks for activations."""
        named = layers is not None and as_list(layers) not in ([], ["all"])
        if named or tokens is not None or (as_list(positions), as_list(sites)) != (["decision"], ["resid"]):
            raise FairStressError(HOSTED.format(self.name))
        return NOTHING

    def bytes_per_row(self, capture: Capture, n_tokens: int = 1) -> int:
        return 0

    def keeping_replies(self) -> AbstractContextManager[Self]:
        return nullcontext(self)

    def announce(self, dry: DryRun, factor: float) -> None:
        """State the cost of `factor` times the dry run, and refuse what the limit cannot cover."""
        sent = round(dry.sent * factor)
        received = round((dry.most_received + dry.calls * self._reasoning_tokens) * factor)
        estimate = f"About {round(dry.calls * factor):,} calls, {sent:,} tokens sent and at most {received:,} received"
        left = self.token_limit - self.tokens_spent
        if sent > left:
            raise FairStressError(f"{estimate}, and token_limit leaves {left:,}. Raise it, or use fewer rows.")
        say(f"{estimate}; token_limit leaves {left:,}.")

    @contextmanager
    def journalling(self, path: Path) -> Iterator[None]:
        self._journal = Journal(path)
        try:
            yield
        finally:
            self._journal = None

    def read(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        raise FairStressError(f"{self.name} is hosted, and its answers can only be generated.")

    def write(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        if ask.sampling:
            raise FairStressError("A hosted model's sampling cannot be repeated from a seed. Leave temperature at 0.")
        journal = self._journal or Journal()
        limit = ask.new_tokens + self._reasoning_tokens
        advice = (
            f"replies from {self.name} spent all {limit:,} tokens on reasoning, and gave no answer. "
            f"Raise reasoning_tokens= in load_model (--reasoning-tokens), to {max(4096, 4 * limit)} or more."
        )
        self._failures = 0
        cut_off = 0
        pool = ThreadPoolExecutor(self._concurrency)
        try:
            calls = {chat: pool.submit(self._answer, chat, limit, journal) for chat in dict.fromkeys(chats)}
            for call in as_completed(calls.values()):
                answer = call.result()
                ask.advance(1 / len(calls))
                if answer.is_settled:
                    continue
                if answer.finished or last_words(answer.reply or ""):
                    self._sufficient.add(limit)
                else:
                    cut_off += 1
                if cut_off >= _CUT_OFF_AT_FIRST and limit not in self._sufficient:
                    break
        finally:
            pool.shutdown(cancel_futures=True)  # calls under way are paid for, so they finish and are kept
        if cut_off and limit not in self._sufficient:
            raise FairStressError(f"Stopped, since the first {cut_off} {advice}")
        if cut_off:
            warn(f"Some {advice}")
        return [calls[chat].result() for chat in chats]

    def _answer(self, chat: Chat, limit: int, journal: Journal) -> Answer:
        messages = [turn._asdict() for turn in chat.as_turns()]
        request = WorkKey([messages, limit]).digest
        if request not in journal.replies:
            # Half as much again as the estimate, since tokenizers differ.
            with self._budget.allowing(rough_tokens(chat) * 3 // 2 + limit):
                try:
                    reply = self._provider.request(self._model, messages, limit, self._parameters)
                except CallError as error:
                    return self._failed(error)
                self._failures = 0
                tokens = reply.tokens or rough_tokens(chat) + len(reply.text) // 4
                self._budget.spend(tokens)
            text = reply.text.encode(errors="replace").decode()
            if len(self._provider.key) > 12:  # a shorter one is a placeholder, and may be an ordinary word
                text = text.replace(self._provider.key, "[hidden]")
            journal.add(request, KeptReply(text, reply.finished, reply.refused, tokens, _logprobs(reply, chat)))
        kept = journal.replies[request]
        logprobs = (kept.logprobs[0], kept.logprobs[1]) if kept.logprobs else None
        return Answer(None, "refused" if kept.refused else "unclear", logprobs, kept.text, kept.finished, kept.tokens)

    def _failed(self, error: CallError) -> Answer:
        cause = " ".join(self._without_secrets(str(error)).split())[:300].rstrip(".")
        self._failures += 1
        if error.advice:
            raise FairStressError(f"{self.server} refused {self.name} ({cause}). {error.advice}") from None
        if self._failures >= _FAILURES_IN_A_ROW:
            raise FairStressError(
                f"{_FAILURES_IN_A_ROW} calls in a row to {self.server} failed ({cause}). Every reply so far is kept: "
                "mend that and run again."
            ) from None
        if self._failures == 1:
            say(f"A call failed ({cause}). Running again retries it.")
        return Answer(status="failed")


def _logprobs(reply: Reply, chat: Chat) -> list[float] | None:
    """At the letter. None where a reply names both, or the other letter is not among the rivals offered."""
    whole = "".join(token for token, _ in reply.alternatives)
    # A server may keep the reasoning out of the text, and still list its tokens first, with no mark around them.
    answer = after_reasoning(whole) or ""
    start = max(len(whole) - len(answer), whole.rfind(last_words(reply.text)))
    found = []
    end = 0
    for token, rivals in reply.alternatives:
        letter = token.strip()
        follows_noun = whole[start:end].strip(" \n*\"'").lower().endswith(chat.noun.lower())
        stands_alone = letter in (whole[start:].strip(". \n"), reply.text.strip(". "))
        end += len(token)
        if end > start and letter in chat.labels and (follows_noun or stands_alone):
            found.append((letter, rivals))
    if len({letter for letter, _ in found}) != 1:
        return None
    _, rivals = found[0]
    masses = [sum(math.exp(p) for token, p in rivals.items() if token.strip() == label) for label in chat.labels]
    return [math.log(mass) for mass in masses] if all(masses) else None
