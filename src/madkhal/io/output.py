"""Writing results to standard output, or atomically to a file."""

import errno
import gzip
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from madkhal.errors import MadkhalError, ModelError
from madkhal.io import STANDARD_STREAM
from madkhal.model.manifest import MANIFEST_FILE, open_model

GZIP_LEVEL = 4


def write_text(output: BinaryIO, texts: Iterable[str]) -> None:
    """Write each of `texts` to `output` as UTF-8, and flush. A lone surrogate is written as an escape."""
    write_bytes(output, (text.encode("utf-8", "backslashreplace") for text in texts))


def write_bytes(output: BinaryIO, chunks: Iterable[bytes]) -> None:
    """Write each of `chunks` to `output`, and flush."""
    for chunk in chunks:
        output.write(chunk)
        output.flush()


def check_output_path(path: str, input_paths: Iterable[str]) -> None:
    """Raise MadkhalError if writing `path` would overwrite one of `input_paths`, or a file of a model."""
    output_status = _get_file_status(path, sys.stdout)
    if not output_status or not stat.S_ISREG(output_status.st_mode):
        return
    for input_path in input_paths:
        input_status = _get_file_status(input_path, sys.stdin)
        if input_status and os.path.samestat(output_status, input_status):
            name = "the file on standard input" if input_path == STANDARD_STREAM else input_path
            raise MadkhalError(f"the output would overwrite {name}, an input: choose another file")
    if path != STANDARD_STREAM and _is_model_file(Path(path).resolve()):
        raise MadkhalError(f"the output would overwrite {path}, a file of a model: choose another file")


@contextmanager
def open_output(path: str, input_paths: Iterable[str]) -> Iterator[BinaryIO]:
    """Open `path` after `check_output_path`. A name that ends in .gz is compressed."""
    check_output_path(path, input_paths)
    status = _get_file_status(path, sys.stdout)
    stdout_status = _get_file_status(STANDARD_STREAM, sys.stdout)
    if path == STANDARD_STREAM or (status and stdout_status and os.path.samestat(status, stdout_status)):
        yield sys.stdout.buffer
        return
    is_special_file = status and not stat.S_ISREG(status.st_mode)  # a device or a pipe is never replaced
    with open(path, "wb") if is_special_file else _open_atomically(path, status) as file:
        if path.lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", compresslevel=GZIP_LEVEL, fileobj=file, mtime=0) as archive:
                yield cast(BinaryIO, archive)
        else:
            yield file


def _is_model_file(path: Path) -> bool:
    try:
        model = open_model(path.parent)
    except ModelError:
        return False
    model_paths = (path.parent / name for name in (MANIFEST_FILE, *model.checksums))
    return any(model_path.exists() and path.samefile(model_path) for model_path in model_paths)


def _get_file_status(path: str, standard_stream: TextIO) -> os.stat_result | None:
    with suppress(OSError):
        return os.stat(standard_stream.fileno() if path == STANDARD_STREAM else path)
    return None


@contextmanager
def _open_atomically(path: str, status: os.stat_result | None) -> Iterator[BinaryIO]:
    if not os.path.basename(path):
        raise MadkhalError(f"-o needs the name of a file, not {path!r}")
    if status and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target_path = os.path.realpath(path)
    temporary_path = os.path.join(os.path.dirname(target_path), f".madkhal-{os.urandom(6).hex()}.partial")
    try:
        with open(temporary_path, "xb") as file:
            if status:
                os.chmod(temporary_path, stat.S_IMODE(status.st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary_path, target_path)
    except OSError as error:
        if error.filename == temporary_path or error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise OSError(error.errno, error.strerror, path) from None
        raise
    finally:
        with suppress(OSError):
            os.unlink(temporary_path)
