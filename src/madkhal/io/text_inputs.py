"""The inputs of the text commands, each either running text or CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from madkhal.io.batches import Batch
from madkhal.io.conllu_reader import read_sentences
from madkhal.io.lines import read_text_chunks
from madkhal.io.running_text import Position, batch_text_chunks
from madkhal.io.source import CHUNK_BYTES, Source, get_format_suffix

CONLLU_SUFFIX = ".conllu"
MAX_SAMPLE_CHARACTERS = CHUNK_BYTES
_LEADING_COMMENTS = re.compile(r"(?:[ \t]*+(?:#.*+)?\n)*+")
_CONLLU_COMMENT = re.compile(r"^[ \t]*# *(?:sent_id *=|text *=|global\.columns *=|newdoc\b|newpar\b)", re.M)
_FIRST_ID = re.compile(r" *(?:1|1-\d+|0\.1)\s")
# The ID, FORM and LEMMA, then UPOS, XPOS and FEATS, and then HEAD and the last three fields.
_FIRST_ROW = re.compile(
    _FIRST_ID.pattern + r"(?:[^\t\n]*\t){2}[A-Z_]*\t(?:[^\t\n]*\t){2}[\d_]*(?:\t[^\t\n]*){3}\s*?\n"
)


class TextInput(NamedTuple):
    """A `source`, whether it `is_conllu`, and its text `chunks`, of which an empty one marks idle input."""

    source: Source
    is_conllu: bool
    chunks: Iterator[str]


def open_text_input(source: Source) -> TextInput:
    """Detect the format of `source`, by its name or by its text up to the first line that is no comment."""
    chunks = read_text_chunks(source)
    if get_format_suffix(source.path) == CONLLU_SUFFIX:
        return TextInput(source=source, is_conllu=True, chunks=chunks)
    sample_chunks = []
    sample = ""
    body = ""
    has_conllu_comment = False
    for chunk in chunks:
        sample_chunks.append(chunk)
        sample += chunk
        body = _LEADING_COMMENTS.sub("", sample, count=1)
        has_conllu_comment = _CONLLU_COMMENT.search(sample, 0, len(sample) - len(body)) is not None
        is_awaiting_output = not chunk and sample.endswith("\n") and not has_conllu_comment
        if "\n" in body or is_awaiting_output or len(sample) > MAX_SAMPLE_CHARACTERS:
            break
    is_conllu = (_FIRST_ID if has_conllu_comment else _FIRST_ROW).match(body) is not None
    return TextInput(source=source, is_conllu=is_conllu, chunks=chain(sample_chunks, chunks))


def read_input_batches(inputs: Iterable[TextInput]) -> Iterator[Batch[Position] | None]:
    """Yield the lines of `inputs`, where each CoNLL-U sentence is one line. None marks idle input."""
    return batch_text_chunks(chain.from_iterable(map(_read_running_text, inputs)))


def _read_running_text(text_input: TextInput) -> Iterator[str]:
    if not text_input.is_conllu:
        return text_input.chunks
    sentences = read_sentences(text_input.source, text_input.chunks)
    return ("" if sentence is None else sentence.text + "\n" for sentence in sentences)
