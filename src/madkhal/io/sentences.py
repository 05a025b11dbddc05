"""Grouping the tokens of a line into sentences, and restoring their text."""

import unicodedata
from collections.abc import Sequence
from typing import Protocol, final

from madkhal.text.tokenizer import is_sentence_end


class Span(Protocol):
    """A token's text, and its offset in its line."""

    @property
    def text(self) -> str: ...

    @property
    def start(self) -> int: ...


@final
class Spans:
    """The `texts` of consecutive tokens, and their `starts` in their line."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.starts: list[int] = []

    def get_end(self, index: int) -> int:
        return self.starts[index] + len(self.texts[index])

    def has_space_after(self, index: int) -> bool:
        """Return whether whitespace or the end of the line follows the token at `index`."""
        return index + 1 == len(self.texts) or self.get_end(index) != self.starts[index + 1]

    def split_sentences(self) -> list[tuple[int, int]]:
        """Return the start and end index of each sentence.

        Further terminators, closing quotes and brackets belong to the sentence that they follow.
        """
        sentences = []
        start = 0
        is_terminated = False
        for index, text in enumerate(self.texts):
            if is_sentence_end(text):
                is_terminated = True
            elif is_terminated and (self.has_space_after(index - 1) or not _is_punctuation(text)):
                sentences.append((start, index))
                start = index
                is_terminated = False
        if self.texts:
            sentences.append((start, len(self.texts)))
        return sentences

    def join_tokens(self, start: int, end: int) -> str:
        """Return the tokens `start` to `end`, with one space wherever the input separated them."""
        parts = []
        for index in range(start, end):
            if index > start and self.has_space_after(index - 1):
                parts.append(" ")
            parts.append(self.texts[index])
        return "".join(parts)


def split_sentences(tokens: Sequence[Span]) -> list[tuple[int, int]]:
    """Return the start and end index of each sentence in `tokens`."""
    return _create_spans(tokens).split_sentences()


def join_tokens(tokens: Sequence[Span]) -> str:
    """Return the text of `tokens`, with one space wherever the input separated them."""
    return _create_spans(tokens).join_tokens(0, len(tokens))


def _create_spans(tokens: Sequence[Span]) -> Spans:
    spans = Spans()
    for token in tokens:
        spans.texts.append(token.text)
        spans.starts.append(token.start)
    return spans


def _is_punctuation(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text).startswith("P")
