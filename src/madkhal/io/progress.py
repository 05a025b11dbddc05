"""The progress bar, which appears only on a terminal."""

import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from madkhal.io import STANDARD_STREAM


@contextmanager
def show_progress(input_paths: Sequence[str], output: BinaryIO) -> Iterator[Callable[[int], object]]:
    """Yield a callback for the size in bytes of each read. A missing input raises an error immediately."""
    statuses = [os.stat(path) for path in input_paths if path != STANDARD_STREAM]
    is_interactive_input = STANDARD_STREAM in input_paths and sys.stdin.isatty()
    if not sys.stderr.isatty() or output.isatty() or is_interactive_input:
        yield lambda byte_count: None
        return
    from tqdm import tqdm

    if STANDARD_STREAM in input_paths:
        statuses.append(os.stat(sys.stdin.fileno()))
    is_size_known = all(stat.S_ISREG(status.st_mode) for status in statuses)
    total_bytes = sum(status.st_size for status in statuses) if is_size_known else None
    with tqdm(total=total_bytes, unit="B", unit_scale=True, leave=False) as progress_bar:
        yield progress_bar.update
