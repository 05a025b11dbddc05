"""The setup that the commands on running text share: inputs, output, lemmatizer and signal handling."""

import argparse
import gc
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from madkhal.cli.options import load_lemmatizer
from madkhal.io import STANDARD_STREAM
from madkhal.io.batches import Batch, Task
from madkhal.io.line_processing import LineProcessor, LineTask
from madkhal.io.output import open_output
from madkhal.io.progress import show_progress
from madkhal.io.running_text import Position
from madkhal.io.source import Source
from madkhal.io.text_inputs import TextInput, open_text_input, read_input_batches
from madkhal.lemmatizer import Lemmatizer, get_pipeline
from madkhal.results import Token

IDLE_TIMEOUT_SECONDS = 0.002
MULTIPROCESS_IDLE_TIMEOUT_SECONDS = 0.5  # workers stop whenever the input is idle, and are slow to restart
GC_THRESHOLD_ALLOCATIONS = 500_000
SIGNAL_EXIT_STATUS_BASE = 128
MULTIPROCESS_CACHE_SIZE_WORDS = 10_000  # leaves memory for the tokens that the workers return
TEXT_ENCODING_HINT = "repair it, or name its encoding with --encoding"  # for a command without --column
ENCODING_HINT = "repair it, name its encoding with --encoding, or pass --column for an Excel or Parquet file"


class Session(NamedTuple):
    """A command's `lemmatizer`, its input `sources`, its open `output`, and its `worker_count`."""

    lemmatizer: Lemmatizer
    sources: list[Source]
    output: BinaryIO
    worker_count: int

    def open_inputs(self) -> Iterator[TextInput]:
        """Open each of `sources` when the one before it has been read."""
        return map(open_text_input, self.sources)

    def process_inputs[Result](
        self, inputs: Iterable[TextInput], processor: LineProcessor[Result]
    ) -> Iterator[tuple[Position, Result]]:
        """Yield the position of each batch of `inputs`, and the result of `processor` for it."""
        task = LineTask(get_pipeline(self.lemmatizer), processor, self.worker_count)
        return task.process_batches(read_input_batches(inputs))

    def analyze_inputs(
        self, inputs: Iterable[TextInput]
    ) -> Iterator[tuple[Batch[Position], list[list[Token]]]]:
        """Yield the batches of `inputs` with their tokens."""
        if self.worker_count > 1:
            self.lemmatizer.remember_at_most(MULTIPROCESS_CACHE_SIZE_WORDS)
        task = Task(process_texts=self.lemmatizer.analyze_many, worker_count=self.worker_count)
        return task.process_batches(read_input_batches(inputs))


@contextmanager
def open_session(arguments: argparse.Namespace, encoding_hint: str = ENCODING_HINT) -> Iterator[Session]:
    """Open what `arguments` name: `output`, and the options of `add_text_options`.

    `encoding_hint` ends the error message for an input that cannot be decoded.
    """
    text_paths = arguments.files or [STANDARD_STREAM]
    input_paths = [*text_paths, arguments.overrides] if arguments.overrides else text_paths
    idle_timeout = IDLE_TIMEOUT_SECONDS if arguments.workers == 1 else MULTIPROCESS_IDLE_TIMEOUT_SECONDS
    with (
        _exit_on_sigterm(),
        _reduce_garbage_collection(),
        open_output(arguments.output, input_paths) as output,
        show_progress(text_paths, output) as report_progress,
    ):
        sources = [
            Source(
                path=path,
                encoding=arguments.encoding,
                encoding_hint=encoding_hint,
                idle_timeout_seconds=idle_timeout,
                report_progress=report_progress,
            )
            for path in text_paths
        ]
        lemmatizer = load_lemmatizer(arguments)
        yield Session(lemmatizer=lemmatizer, sources=sources, output=output, worker_count=arguments.workers)
        if arguments.owns_process:
            _keep_until_exit(lemmatizer)


def _keep_until_exit(lemmatizer: Lemmatizer) -> None:
    """Leave the cached words to the operating system, since freeing each of them can take half a second.

    Nothing frees a reference cycle that the garbage collector ignores, not even the interpreter's shutdown.
    """
    cycle: list[object] = [lemmatizer]
    cycle.append(cycle)
    gc.freeze()


@contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """Unwind the stack on SIGTERM as on Ctrl-C, so that no temporary file is left."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def handle_signal(signal_number: int, _: object) -> None:
        sys.exit(SIGNAL_EXIT_STATUS_BASE + signal_number)

    previous_handler = signal.signal(signal.SIGTERM, handle_signal)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous_handler)


@contextmanager
def _reduce_garbage_collection() -> Iterator[None]:
    """Millions of tokens are allocated, and none is part of a reference cycle."""
    previous_thresholds = gc.get_threshold()
    gc.set_threshold(GC_THRESHOLD_ALLOCATIONS)
    try:
        yield
    finally:
        gc.set_threshold(*previous_thresholds)
