"""Reading the dialects' tables and texts."""

import csv
import gzip
from collections.abc import Iterator
from pathlib import Path

from madkhal.errors import MadkhalError
from madkhal.training.sources.tables import Row, read_project_table


def read_package_table(file_name: str) -> Iterator[Row]:
    return read_project_table(f"dialect/{file_name}")


def read_compressed_table(path: Path) -> Iterator[Row]:
    lines = read_compressed_text(path).split("\n")
    return csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def read_compressed_text(path: Path) -> str:
    if not path.is_file():
        raise MadkhalError(f"the dialect file {path} does not exist")
    return gzip.decompress(path.read_bytes()).decode("utf-8")
