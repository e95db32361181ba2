"""Which tokens a position touches, as the model sees them."""

from __future__ import annotations

import html
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fairstress_interp.benchmark.loading import as_items, require_prompts
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.runners.chats import POSITIONS, Chat
from fairstress_interp.runners.loading import local

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class TokenView:
    tokens: list[str]
    touched: set[int]
    caption: str

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({"token": self.tokens, "touched": [i in self.touched for i in range(len(self.tokens))]})

    def __repr__(self) -> str:
        text = "".join(f"[[{token}]]" if i in self.touched else token for i, token in enumerate(self.tokens))
        return f"{self.caption}\n{text}"

    def _repr_html_(self) -> str:
        style = "background:#F0C36D;color:#000;border-right:1px solid #fff"
        parts = [
            f'<mark style="{style}">{html.escape(token)}</mark>' if index in self.touched else html.escape(token)
            for index, token in enumerate(self.tokens)
        ]
        return f'<p>{html.escape(self.caption)}</p><pre style="white-space:pre-wrap">{"".join(parts)}</pre>'


def show_tokens(model: Any, items: Any, positions: Any = "decision", *, row: int = 0) -> TokenView:
    """One row's tokens, with those at `positions` marked. An edit may stand in for its positions."""
    model, items = local(model), require_prompts(as_items(items))
    position = one_of("position", getattr(positions, "positions", positions), POSITIONS)
    if not 0 <= row < len(items):
        raise FairStressError(f"There is no row {row}: choose from 0 to {len(items) - 1:,}.")
    chat = Chat.of(next(item for index, item in enumerate(items) if index == row))
    (prompt,) = model._tokenizing.encode([chat], [position])
    # Decoding each token after the one before it keeps the spaces that some tokenizers drop at the start.
    decode = model.tokenizer.decode
    tokens = [
        decode(prompt.tokens[max(i - 1, 0) : i + 1]).removeprefix(decode(prompt.tokens[max(i - 1, 0) : i]))
        for i in range(len(prompt.tokens))
    ]
    touched = set(prompt.at(position))
    return TokenView(tokens, touched, f"{position}: {len(touched)} of {len(tokens)} tokens of {chat.row['item_id']}")
