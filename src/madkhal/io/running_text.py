"""Reading running text as batches with a bounded number of tokens."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from madkhal.io.batches import Batch
from madkhal.io.lines import read_text_chunks
from madkhal.io.source import Source
from madkhal.text.tokenizer import MAX_CHUNK_CHARACTERS, split_chunks, tokenize

# Truncating a text can change how its last characters are tokenized, for example in an email address.
_UNSTABLE_TAIL_CHARACTERS = 1000


class Position(NamedTuple):
    """Where a batch starts. A batch contains either whole lines, or one chunk of a long line.

    Attributes:
        line_number: The number of its first line, counted from 1 through all inputs.
        offset: The chunk's offset in its line, in characters.
        is_partial: Whether the line continues in the next batch.
    """

    line_number: int
    offset: int = 0
    is_partial: bool = False


def read_text_batches(sources: Iterable[Source]) -> Iterator[Batch[Position] | None]:
    """Yield the lines of all `sources`, in bounded memory. None marks idle input."""
    return batch_text_chunks(chain.from_iterable(map(read_text_chunks, sources)))


def batch_text_chunks(chunks: Iterator[str]) -> Iterator[Batch[Position] | None]:
    """Like `read_text_batches`, for the `chunks` of `read_text_chunks`."""
    line_number = 1
    buffer = ""
    for chunk in chunks:
        if not chunk:
            yield None
            continue
        buffer += chunk
        if len(buffer) > MAX_CHUNK_CHARACTERS and "\n" not in buffer[:MAX_CHUNK_CHARACTERS]:
            buffer = yield from _read_long_line(line_number, chain([buffer], chunks))
            line_number += 1
        *lines, buffer = buffer.split("\n")
        if lines:
            yield Batch(texts=lines, context=Position(line_number), size=len(chunk))
            line_number += len(lines)


def split_bounded_chunks(text_parts: Iterable[str]) -> Iterator[str]:
    """Split the text in `text_parts` into chunks of at most `MAX_CHUNK_CHARACTERS` tokens."""
    for chunk in split_chunks(text_parts):
        start = 0
        while len(chunk) - start > MAX_CHUNK_CHARACTERS:  # a run without whitespace, such as !!!!
            end = _find_token_boundary(chunk, start)
            yield chunk[start:end]
            start = end
        if start < len(chunk):
            yield chunk[start:]


def _find_token_boundary(text: str, start: int) -> int:
    """Return the last token boundary in a window at `start`, or the end of a token that fills the window."""
    window = text[start : start + MAX_CHUNK_CHARACTERS]
    boundary = 0
    for token in tokenize(window):
        token_end = window.index(token, boundary) + len(token)
        if token_end > len(window) - _UNSTABLE_TAIL_CHARACTERS:
            break
        boundary = token_end
    if boundary > 0:
        return start + boundary
    tokens = tokenize(text[start:])
    return text.index(tokens[0], start) + len(tokens[0]) if tokens else len(text)


def _read_long_line(line_number: int, chunks: Iterator[str]) -> Generator[Batch[Position], None, str]:
    """Yield one line in chunks, and return the text that was read after its terminator."""
    remainder = ""

    def read_until_terminator() -> Iterator[str]:
        nonlocal remainder
        for chunk in chunks:
            line_part, terminator, remainder = chunk.partition("\n")
            yield line_part
            if terminator:
                return

    offset = 0
    for chunk in split_bounded_chunks(read_until_terminator()):
        position = Position(line_number=line_number, offset=offset, is_partial=True)
        yield Batch(texts=[chunk], context=position, size=len(chunk))
        offset += len(chunk)
    yield Batch(texts=[""], context=Position(line_number=line_number, offset=offset), size=0)
    return remainder
