"""The text around a word in its sentence."""

from typing import Final, final

from madkhal.io.sentences import Spans

ELLIPSIS: Final = "…"
MAX_CONTEXT_CHARACTERS: Final = 1000  # on each side, so that a row always fits a spreadsheet's cells


@final
class Context:
    """The token at `index` in `spans`, with up to `radius` tokens of its `sentence` on each side.

    `sentence` is a start and an end index. An ellipsis marks a truncation.
    """

    def __init__(self, spans: Spans, sentence: tuple[int, int], index: int, radius: int) -> None:
        sentence_start, sentence_end = sentence
        start = max(sentence_start, index - radius)
        while spans.starts[index] - spans.starts[start] > MAX_CONTEXT_CHARACTERS:
            start += 1
        end = min(sentence_end, index + radius + 1)
        while spans.get_end(end - 1) - spans.get_end(index) > MAX_CONTEXT_CHARACTERS:
            end -= 1
        self._spans = spans
        self._index = index
        self._start = start
        self._end = end
        self._opening = ELLIPSIS + " " if start > sentence_start else ""
        self._closing = " " + ELLIPSIS if end < sentence_end else ""

    def format_text(self) -> str:
        return f"{self._opening}{self._spans.join_tokens(self._start, self._end)}{self._closing}"

    def format_before(self) -> str:
        return (self._opening + self._spans.join_tokens(self._start, self._index)).strip()

    def format_after(self) -> str:
        return (self._spans.join_tokens(self._index + 1, self._end) + self._closing).strip()
