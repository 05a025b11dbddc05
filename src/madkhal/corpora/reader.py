"""Detecting a corpus file's format from its first lines."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from madkhal.corpora.conllu import WORD_ID, read_conllu
from madkhal.corpora.files import CorpusError, NumberedLine, Paths, list_corpus_files, read_numbered_lines
from madkhal.corpora.gold import Sentence
from madkhal.corpora.nemlar import read_nemlar
from madkhal.corpora.rows import (
    MAX_HEADER_ROW,
    find_header_delimiter,
    is_workbook,
    read_text_table,
    read_workbook,
)
from madkhal.corpora.slashed import read_slashed
from madkhal.corpora.table import read_table
from madkhal.errors import MadkhalError

_MIN_CONLLU_TABS = 4


def read_corpus(paths: Paths) -> list[Sentence]:
    """Return the sentences in `paths`, which are files or directories, with a GoldToken for each word.

    Raises:
        MadkhalError: A file is missing, empty or malformed. The message names the file and the line.
    """
    sentences: list[Sentence] = []
    for path in list_corpus_files(paths):
        file_sentences = [sentence for sentence in _read_file(path) if sentence]
        if not file_sentences:
            raise MadkhalError(f"{path} contains no sentences")
        sentences += file_sentences
    return sentences


def _read_file(path: Path) -> Iterator[Sentence]:
    if is_workbook(path):
        return chain.from_iterable(read_table(path, table) for table in read_workbook(path))
    remaining_lines = read_numbered_lines(path)
    leading_lines: list[NumberedLine] = []
    content_lines: list[NumberedLine] = []
    for line_number, line in remaining_lines:
        leading_lines.append((line_number, line))
        if line.strip() and not line.lstrip().startswith("#"):
            content_lines.append((line_number, line.strip()))
        if len(content_lines) == MAX_HEADER_ROW:
            break
    if not content_lines:
        return iter(())
    lines = chain(leading_lines, remaining_lines)
    line_number, first_line = content_lines[0]
    if first_line.startswith("<") and not first_line.startswith("</"):
        return read_nemlar(path, lines)
    if any(find_header_delimiter(line) for _, line in content_lines):
        return read_table(path, read_text_table(path, lines))
    if WORD_ID.match(first_line) and first_line.count("\t") >= _MIN_CONLLU_TABS:
        return read_conllu(path, lines)
    if "/" in first_line:
        return read_slashed(path, lines)
    cause = (
        "this is not CoNLL-U, NEMLAR's XML, word/lemma pairs, or a table whose header names word and lemma"
    )
    raise CorpusError(path, line_number, cause)
