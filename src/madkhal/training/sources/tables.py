"""Reading the tab-separated tables of the dictionaries and of the project's own lists."""

import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path

from madkhal.errors import MadkhalError

PROJECT_DATA_DIRECTORY = Path(__file__).parent.parent / "data"

type Row = dict[str, str]


def read_dictionary_table(path: Path) -> Iterator[Row]:
    """Yield the rows of an xz-compressed table, keyed by the names in its header."""
    if not path.is_file():
        raise MadkhalError(f"the dictionary file {path} does not exist")
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        yield from _parse_rows(lines, path)


def read_project_table(file_name: str) -> Iterator[Row]:
    """Yield the rows of one of the project's own lists."""
    path = PROJECT_DATA_DIRECTORY / file_name
    yield from _parse_rows(path.read_text(encoding="utf-8").splitlines(), path)


def _parse_rows(lines: Iterable[str], path: Path) -> Iterator[Row]:
    """Skip blank lines and comments. Cells that a row omits at its end are empty."""
    columns: list[str] = []
    for line_number, line in enumerate(lines, start=1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = line.rstrip("\n").split("\t")
        if not columns:
            columns = cells
            continue
        if len(cells) > len(columns):
            raise MadkhalError(f"{path}:{line_number} has {len(cells)} cells, expected {len(columns)}")
        cells += [""] * (len(columns) - len(cells))
        yield dict(zip(columns, cells, strict=True))
