"""Analyzing many words on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

from madkhal.model.lexicon_files import LexiconFiles
from madkhal.morphology.analyzer import Analyzer
from madkhal.runtime.process_pool import map_in_processes

CHUNK_SIZE = 4000


class SharedAnalyzer:
    """An analyzer that travels to another process as its `files`."""

    def __init__(self, files: LexiconFiles) -> None:
        self.files = files

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedAnalyzer, (self.files,)

    @cached_property
    def analyzer(self) -> Analyzer:
        return self.files.create_analyzer()

    def map_chunks[Item, Result](
        self, function: Callable[[Analyzer, Sequence[Item]], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        """Yield `function(analyzer, chunk)` for consecutive chunks of `items`."""
        chunks = (items[start : start + CHUNK_SIZE] for start in range(0, len(items), CHUNK_SIZE))
        return map_in_processes(partial(_apply, function), self, chunks, os.process_cpu_count() or 1)


def _apply[Chunk, Result](
    function: Callable[[Analyzer, Chunk], Result], shared: SharedAnalyzer, chunk: Chunk
) -> Result:
    return function(shared.analyzer, chunk)
