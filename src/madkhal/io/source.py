"""One input, a file or standard input, as a stream of bytes."""

import gzip
import io
import select
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePath
from typing import cast

from madkhal.errors import MadkhalError
from madkhal.io import STANDARD_STREAM

EXCEL_SUFFIXES = (".xlsx", ".xlsm")
PARQUET_SUFFIXES = (".parquet", ".pq")
CHUNK_BYTES = 1 << 16
GZIP_SIGNATURE = b"\x1f\x8b"


@dataclass(frozen=True)
class Source:
    """An input and the settings for reading it.

    Attributes:
        path: The file's path, or `STANDARD_STREAM`.
        encoding: The text encoding, or None to detect it.
        encoding_hint: What an error message suggests if the input cannot be decoded.
        idle_timeout_seconds: How long a pipe must have no data to count as idle.
        report_progress: Called with the size in bytes of each read.
    """

    path: str
    encoding: str | None = None
    encoding_hint: str = "save it as UTF-8"
    idle_timeout_seconds: float = 0.0
    report_progress: Callable[[int], object] = lambda byte_count: None

    @property
    def name(self) -> str:
        """The input's name in messages."""
        return "standard input" if self.path == STANDARD_STREAM else self.path

    def create_error(self, cause: str, line_number: int | None = None) -> MadkhalError:
        """Return an error whose message names the input, `line_number` and `cause`."""
        location = f"{self.name}, line {line_number}" if line_number else self.name
        return MadkhalError(f"{location}: {cause}")

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        """Open the input in binary mode."""
        if self.path == STANDARD_STREAM:
            yield cast(io.BufferedReader, sys.stdin.buffer)
            return
        with open(self.path, "rb") as file:
            yield file

    def read_chunks(self, file: io.BufferedReader) -> Iterator[bytes]:
        """Yield the decompressed bytes of `file`. An empty chunk marks idle input: the next read blocks."""
        signature = file.peek(len(GZIP_SIGNATURE))
        if signature.startswith(GZIP_SIGNATURE):
            yield from self._decompress_chunks(file)
            return
        while signature and (chunk := file.read1(CHUNK_BYTES)):
            self.report_progress(len(chunk))
            yield chunk
            if not file.seekable() and self._is_idle(file, chunk):
                yield b""

    def _is_idle(self, file: io.BufferedReader, last_chunk: bytes) -> bool:
        if sys.platform == "win32":  # select() accepts only sockets on Windows
            return len(last_chunk) < io.DEFAULT_BUFFER_SIZE // 2
        return not select.select([file], [], [], self.idle_timeout_seconds)[0]

    def _decompress_chunks(self, file: io.BufferedReader) -> Iterator[bytes]:
        reported_position = 0
        try:
            with gzip.GzipFile(fileobj=file) as archive:
                while chunk := archive.read(CHUNK_BYTES):
                    position = file.tell() if file.seekable() else reported_position + len(chunk)
                    self.report_progress(position - reported_position)
                    reported_position = position
                    yield chunk
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise self.create_error(f"the gzip file is damaged or truncated ({error})") from None


def get_format_suffix(path: str) -> str:
    """Return the lowercase suffix of `path`, ignoring a final `.gz`."""
    return PurePath(path.lower().removesuffix(".gz")).suffix
