"""Listing a corpus's files and reading their lines."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from madkhal.errors import MadkhalError
from madkhal.io.lines import read_lines
from madkhal.io.source import Source

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
NumberedLine = tuple[int, str]

_IGNORED_FILE_NAME = re.compile(
    r"[.~]|__MACOSX$|(readme|licen[cs]e)(\.|$)|(thumbs\.db|desktop\.ini|stats\.xml)$", re.I
)


class CorpusError(MadkhalError):
    """The corpus file `path` is malformed at `line_number`, for the reason `cause`."""

    def __init__(self, path: Path, line_number: int, cause: str) -> None:
        super().__init__(path, line_number, cause)
        self.path = path
        self.line_number = line_number
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}, line {self.line_number}: {self.cause}"


def list_corpus_files(paths: Paths) -> list[Path]:
    """Return `paths` with each directory replaced by its files, except hidden files, READMEs and licences."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    files: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            files += _list_directory(path)
        elif path.exists():
            files.append(path)
        else:
            raise MadkhalError(f"{path}: no such file or directory")
    return files


def _list_directory(directory: Path) -> list[Path]:
    files = [
        file
        for file in sorted(directory.rglob("*"))
        if file.is_file() and not any(map(_IGNORED_FILE_NAME.match, file.relative_to(directory).parts))
    ]
    if not files:
        raise MadkhalError(f"the directory {directory} contains no corpus file")
    return files


def read_numbered_lines(path: Path) -> Iterator[NumberedLine]:
    """Yield the decoded lines of the plain or gzipped file `path`, numbered from 1, without terminators."""
    return enumerate(read_lines(Source(str(path))), 1)
