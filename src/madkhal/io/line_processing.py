"""Tagging batches of lines and processing them in the same worker, so that only the output is pickled."""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import Any, NamedTuple, Protocol

from madkhal.io.batches import Batch
from madkhal.io.running_text import Position
from madkhal.io.tagged_lines import TaggedLines
from madkhal.pipeline import Pipeline


class LineProcessor[Result](Protocol):
    """Each process has its own copy, and gives it batches in the order of the input."""

    def process_lines(self, lines: TaggedLines, first_line_number: int, offset: int) -> Result:
        """Return the result for one batch: whole `lines`, or the chunk at `offset` of one long line."""


class LineRunner(Protocol):
    """Applies a processor to a command's input, and yields each batch's position and result."""

    def __call__[Result](self, processor: LineProcessor[Result], /) -> Iterator[tuple[Position, Result]]: ...


class LineTask[Result](NamedTuple):
    """A `pipeline` that tags lines, the `processor` of each batch, and the number of processes."""

    pipeline: Pipeline
    processor: LineProcessor[Result]
    worker_count: int

    def process_batches(self, batches: Iterable[Batch[Position] | None]) -> Iterator[tuple[Position, Result]]:
        """Yield each batch's position and result. None marks idle input, and flushes pending batches."""
        stream = iter(batches)
        for first_batch in filter(None, stream):
            yield from self._map_batches(chain([first_batch], takewhile(bool, stream)))

    def _map_batches(self, batches: Iterable[Any]) -> Iterator[tuple[Position, Result]]:
        if self.worker_count == 1:
            return (_process_batch(self, batch) for batch in batches)
        from madkhal.runtime.process_pool import map_in_processes

        return map_in_processes(_process_batch, self, batches, self.worker_count)


def _process_batch[Result](task: LineTask[Result], batch: Batch[Position]) -> tuple[Position, Result]:
    position = batch.context
    lines = task.pipeline.tag_texts(batch.texts)
    return position, task.processor.process_lines(lines, position.line_number, position.offset)
