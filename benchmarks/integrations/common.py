"""What these benchmarks share: their argument, their text and their table."""

import argparse
import gzip
from collections.abc import Iterable, Sequence
from pathlib import Path

from madkhal.evaluation.report import format_markdown_table


def create_argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, metavar="DATA", help="the data directory")
    return parser


def read_paragraphs(data_directory: Path) -> list[str]:
    with gzip.open(data_directory / "plain" / "wikipedia-bench.txt.gz", "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(format_markdown_table(header, rows))
