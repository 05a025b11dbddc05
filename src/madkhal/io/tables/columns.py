"""Finding the input column, and the header row that names it."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from madkhal.errors import MadkhalError
from madkhal.io.batches import Task
from madkhal.io.source import Source

MAX_HEADER_ROW = 50
MAX_LISTED_NAMES = 50
MAX_LISTED_NAME_CHARACTERS = 60
MAX_COMPARED_NAME_CHARACTERS = 200


class Header(NamedTuple):
    """The zero-based `row_index` of a table's header, and its column `names`."""

    row_index: int
    names: Sequence[str]


@dataclass(frozen=True)
class ColumnJob:
    """The computation of a new column from an existing one.

    Attributes:
        input_name: The existing column's name.
        output_suffix: What the new column's name adds to it.
        task: Computes the new cells.
        set_cache_size: Limits the number of words in the lemmatizer's cache.
    """

    input_name: str
    output_suffix: str
    task: Task[str]
    set_cache_size: Callable[[int], None]

    def find_matches(self, names: Sequence[str]) -> list[int]:
        """Return the indices of `input_name` in `names`. Without an exact match, ignore case and spacing."""
        exact_matches = [index for index, name in enumerate(names) if name == self.input_name]
        key = _normalize_name(self.input_name)
        return exact_matches or [index for index, name in enumerate(names) if _normalize_name(name) == key]

    def resolve_column(self, source: Source, names: Sequence[str]) -> tuple[int, str]:
        """Return the index of the input column in `names`, and the new column's name."""
        matches = self.find_matches(names)
        if not matches:
            raise self.create_missing_column_error(source, names)
        if len(matches) > 1:
            cause = f"{len(matches)} columns are named {self.input_name!r}: rename all but one"
            raise source.create_error(cause)
        output_name = f"{' '.join(names[matches[0]].split())}_{self.output_suffix}"
        if output_name in names:
            raise source.create_error(f"there is already a column {output_name!r}: remove or rename it")
        return matches[0], output_name

    def create_missing_column_error(self, source: Source, names: Iterable[str]) -> MadkhalError:
        """Return an error that lists the `names` of the columns in `source`."""
        quoted_names = [
            repr(name[:MAX_LISTED_NAME_CHARACTERS]) for name in dict.fromkeys(names) if name.strip()
        ]
        listing = ", ".join(quoted_names[:MAX_LISTED_NAMES]) or "none"
        if len(quoted_names) > MAX_LISTED_NAMES:
            listing += " and more"
        return source.create_error(f"no column {self.input_name!r}; the columns are: {listing}")

    def find_header(self, rows: Iterable[Sequence[str]]) -> Header:
        """Return the widest header candidate in `rows` that names the input column, or else the widest.

        Unlike a record, a header is wider or has far more filled cells than the title rows above it.
        """
        candidates = [Header(row_index=0, names=[])]
        max_width = 0
        max_filled_count = 0
        for row_index, row in enumerate(rows):
            width = _get_row_width(row)
            filled_count = len([cell for cell in row if cell.strip()])
            if width > max_width or width == max_width == 1 or filled_count > max_filled_count + 1:
                candidates.append(Header(row_index=row_index, names=row))
            max_width = max(max_width, width) if width else 0
            max_filled_count = max(max_filled_count, filled_count) if width else 0
        matching_candidates = [header for header in candidates if self.find_matches(header.names)]
        return max(matching_candidates or candidates, key=lambda header: _get_row_width(header.names))


def _get_row_width(row: Sequence[str]) -> int:
    return max((column_number for column_number, cell in enumerate(row, 1) if cell.strip()), default=0)


def _normalize_name(name: str) -> str:
    characters = name[:MAX_COMPARED_NAME_CHARACTERS]
    visible_name = "".join(character for character in characters if unicodedata.category(character) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible_name).casefold().split())
