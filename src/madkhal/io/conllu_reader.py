"""Reading CoNLL-U input without loss, so that it can be written again."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from madkhal.io.lines import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG, split_raw_lines
from madkhal.io.source import Source
from madkhal.text.tokenizer import ARABIC_WORD

UNSPECIFIED = "_"
NO_SPACE_AFTER = "SpaceAfter=No"
_ID = re.compile(r"(?P<first>[0-9]{1,9})(?:(?P<separator>[-.])(?P<last>[0-9]{1,9}))?")
_ARABIC_WORD = re.compile(ARABIC_WORD)


class Column(IntEnum):
    """The index of each field in a row."""

    ID = 0
    FORM = 1
    LEMMA = 2
    UPOS = 3
    XPOS = 4
    FEATS = 5
    HEAD = 6
    DEPREL = 7
    DEPS = 8
    MISC = 9


@dataclass(slots=True)
class SurfaceToken:
    """A token as it is written in the text, and the `rows` of its syntactic words."""

    form: str
    has_space_after: bool
    rows: list[list[str]]


@dataclass(slots=True)
class Sentence:
    """A sentence's `comments`, all of its `rows`, and its `tokens`, which share the words' rows."""

    character_count: int = 0
    comments: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    tokens: list[SurfaceToken] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The tokens, with the spaces between them."""
        parts = [token.form + " " if token.has_space_after else token.form for token in self.tokens]
        return "".join(parts).rstrip()


def read_sentences(source: Source, chunks: Iterable[str]) -> Iterator[Sentence | None]:
    """Yield the sentences in the text `chunks` of `source`. None marks idle input."""
    builder = _SentenceBuilder(source)
    line_number = 0
    for line in split_raw_lines(source, chunks):
        if not line:
            yield None
            continue
        line_number += 1
        if line.strip():
            builder.add_line(line, line_number)
        elif builder.sentence.rows:
            yield builder.finish(line_number)
            builder = _SentenceBuilder(source)
    if builder.sentence.rows:
        yield builder.finish(line_number)
    elif builder.sentence.comments:
        raise source.create_error("the CoNLL-U ends with a comment that has no sentence", line_number)


class _SentenceBuilder:
    def __init__(self, source: Source) -> None:
        self.sentence = Sentence()
        self._source = source
        self._word_count = 0
        self._multiword_last_id = 0

    def add_line(self, line: str, line_number: int) -> None:
        self.sentence.character_count += len(line)
        if self.sentence.character_count > MAX_RECORD_CHARACTERS:
            raise self._source.create_error(RECORD_TOO_LONG, line_number)
        line = line.strip().lstrip("\ufeff")  # concatenated files may each have a BOM
        if line.startswith("#"):
            self.sentence.comments.append(line)
            return
        row = [" ".join(cell.split()) or UNSPECIFIED for cell in line.split("\t")]
        if len(row) != len(Column):
            cause = f"a CoNLL-U line has {len(Column)} tab-separated fields, but this has {len(row)}"
            raise self._source.create_error(cause, line_number)
        self._add_row(row, line_number)

    def finish(self, line_number: int) -> Sentence:
        if self._word_count < self._multiword_last_id:
            cause = f"the sentence ends before word {self._multiword_last_id} of its last multiword token"
            raise self._source.create_error(cause, line_number)
        return self.sentence

    def _add_row(self, row: list[str], line_number: int) -> None:
        self.sentence.rows.append(row)
        row_id = _ID.fullmatch(row[Column.ID])
        if row_id and row_id["separator"] == ".":  # an empty node is not in the text
            return
        expected_id = self._word_count + 1
        if not row_id or int(row_id["first"]) != expected_id:
            hint = ": is a blank line missing?" if row_id and row_id["first"] == "1" else ""
            cause = f"expected the CoNLL-U word ID {expected_id}, not {row[Column.ID][:20]!r}{hint}"
            raise self._source.create_error(cause, line_number)
        is_in_multiword_token = expected_id <= self._multiword_last_id
        if not is_in_multiword_token:
            self._add_token(row)
        if not row_id["separator"]:
            self.sentence.tokens[-1].rows.append(row)
            self._word_count += 1
        elif is_in_multiword_token or int(row_id["last"]) < expected_id:
            raise self._source.create_error(
                f"the range {row_id[0]} is empty or overlaps another", line_number
            )
        else:
            self._multiword_last_id = int(row_id["last"])

    def _add_token(self, row: list[str]) -> None:
        """Some treebanks have no multiword tokens, and attach a clitic to its host with SpaceAfter=No."""
        tokens = self.sentence.tokens
        form = row[Column.FORM]
        has_space_after = NO_SPACE_AFTER not in row[Column.MISC].split("|")
        is_attached = tokens and not tokens[-1].has_space_after and _ARABIC_WORD.match(form)
        if is_attached and _ARABIC_WORD.fullmatch(tokens[-1].form):
            tokens[-1].form += form
            tokens[-1].has_space_after = has_space_after
        else:
            tokens.append(SurfaceToken(form=form, has_space_after=has_space_after, rows=[]))
