"""Training text, labelled or not, held as the ids of its distinct tokens."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from madkhal.corpora import GoldToken, Sentence
from madkhal.runtime.arrays import Array
from madkhal.text.tokenizer import tokenize

LINE_END = GoldToken(word=" ")
LINE_END_ID = 0


class Text(NamedTuple):
    tokens: list[GoldToken]  # distinct; the first is LINE_END
    token_ids: Array  # each line is followed by LINE_END_ID

    def count_tokens(self) -> dict[GoldToken, int]:
        counts = np.bincount(self.token_ids, minlength=len(self.tokens)).tolist()
        return dict(zip(self.tokens[1:], counts[1:], strict=True))

    def take_first(self, fraction: float) -> Text:
        """Return the beginning of the text, with only the tokens that occur there."""
        beginning = np.append(self.token_ids[: int(len(self.token_ids) * fraction)], np.int32(LINE_END_ID))
        used_ids, token_ids = np.unique(beginning, return_inverse=True)
        return Text(tokens=[self.tokens[index] for index in used_ids.tolist()], token_ids=token_ids)


def encode_lines(lines: Iterable[str]) -> Text:
    """Tokenize unlabelled `lines`."""
    words, token_ids = _assign_ids(map(tokenize, lines), LINE_END.word)
    return Text(tokens=[GoldToken(word=word) for word in words], token_ids=token_ids)


def encode_sentences(sentences: Iterable[Sentence]) -> Text:
    tokens, token_ids = _assign_ids(sentences, LINE_END)
    return Text(tokens=tokens, token_ids=token_ids)


def _assign_ids[Item](lines: Iterable[list[Item]], line_end: Item) -> tuple[list[Item], Array]:
    ids: dict[Item, int] = defaultdict(count(LINE_END_ID + 1).__next__, {line_end: LINE_END_ID})
    get_id: Callable[[Item], int] = ids.__getitem__
    token_ids: list[int] = []
    for line in lines:
        token_ids += map(get_id, line)
        token_ids.append(LINE_END_ID)
    return list(ids), np.array(token_ids, np.int32)
