"""The review table: the least confident words of a text, each with its sentence."""

import heapq
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from madkhal.io.batches import Batch
from madkhal.io.running_text import Position
from madkhal.io.sentences import join_tokens, split_sentences
from madkhal.results import Token

type AnalyzedBatches = Iterable[tuple[Batch[Position], list[list[Token]]]]

MAX_CONTEXT_CHARACTERS = 500  # on each side of the word
CONFIDENCE_DIGITS = 3
_ARABIC_WORD_START = re.compile("\u0640*[\u0621-\u063a\u0641-\u064a\u0671]")
_WIDE_COLUMN_WIDTHS = {"word": 16, "lemma": 16, "alternatives": 32, "sentence": 100}
_DEFAULT_COLUMN_WIDTH = 11


class ReviewRow(NamedTuple):
    """One row of the table. The field names are its header.

    Attributes:
        word: The word as written.
        lemma: The model's lemma, which the user corrects.
        alternatives: The other candidate lemmas, separated by `|`.
        sentence: The word's sentence.
        pos: Empty, for the user to fill in. The model's tag would be wrong for a corrected lemma.
        root: Empty, likewise.
        confidence: The probability of `lemma`.
        line: The number of the input line.
        offset: The zero-based position of `word` in `sentence`, in characters.
    """

    word: str
    lemma: str
    alternatives: str
    sentence: str
    pos: str
    root: str
    confidence: float
    line: int
    offset: int


COLUMN_WIDTHS = dict.fromkeys(ReviewRow._fields, _DEFAULT_COLUMN_WIDTH) | _WIDE_COLUMN_WIDTHS


def select_least_confident(batches: AnalyzedBatches, count: int) -> list[ReviewRow]:
    """Return the `count` least confident Arabic words in `batches`. A repeated sentence counts once."""
    heap: list[tuple[float, int, int, ReviewRow]] = []  # the most confident and latest word is at the top
    selected_keys: set[tuple[str, int]] = set()
    for line_number, line_offset, sentence in _iterate_sentences(batches):
        for index, token in enumerate(sentence):
            if (len(heap) == count and token.confidence >= heap[0][0]) or not _is_arabic_word(token):
                continue
            row = _build_row(sentence, index, line_number)
            if (row.sentence, row.offset) in selected_keys:
                continue
            selected_keys.add((row.sentence, row.offset))
            heapq.heappush_max(heap, (token.confidence, line_number, line_offset + token.start, row))
            if len(heap) > count:
                *_, evicted_row = heapq.heappop_max(heap)
                selected_keys.remove((evicted_row.sentence, evicted_row.offset))
    return [row for *_, row in sorted(heap)]


def _iterate_sentences(batches: AnalyzedBatches) -> Iterator[tuple[int, int, Sequence[Token]]]:
    for batch, analyses in batches:
        for line_number, tokens in enumerate(analyses, batch.context.line_number):
            for start, end in split_sentences(tokens):
                yield line_number, batch.context.offset, tokens[start:end]


def _is_arabic_word(token: Token) -> bool:
    return len(token.text) <= MAX_CONTEXT_CHARACTERS and _ARABIC_WORD_START.match(token.text) is not None


def _build_row(sentence: Sequence[Token], index: int, line_number: int) -> ReviewRow:
    token = sentence[index]
    start = bisect_left(sentence, token.start - MAX_CONTEXT_CHARACTERS, key=lambda other: other.start)
    end = bisect_right(sentence, token.end + MAX_CONTEXT_CHARACTERS, key=lambda other: other.end)
    return ReviewRow(
        word=token.text,
        lemma=token.lemma,
        alternatives=" | ".join(lemma for lemma, _ in token.alternatives),
        sentence=join_tokens(sentence[start:end]),
        pos="",
        root="",
        confidence=round(token.confidence, CONFIDENCE_DIGITS),
        line=line_number,
        offset=len(join_tokens(sentence[start : index + 1])) - len(token.text),
    )
