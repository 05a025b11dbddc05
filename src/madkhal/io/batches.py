"""Streaming texts through the lemmatizer, and pairing each batch with its results."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

BATCH_CHARACTERS = 1 << 16
MAX_PENDING_CHARACTERS_PER_WORKER = 1 << 23


@dataclass(slots=True)
class Batch[Context]:
    """One or more texts.

    Attributes:
        texts: The lemmatizer's inputs.
        context: The data that is needed to write their results.
        size: The approximate size of both, in characters.
    """

    texts: list[str]
    context: Context
    size: int


@dataclass(frozen=True)
class Task[Result]:
    """One of the lemmatizer's `_many` methods, which are lazy but read ahead.

    Attributes:
        process_texts: Maps texts and a worker count to one result for each text.
        worker_count: The number of processes.
    """

    process_texts: Callable[[Iterable[str], int], Iterable[Result]]
    worker_count: int = 1

    def process_batches[Context](
        self, batches: Iterable[Batch[Context] | None]
    ) -> Iterator[tuple[Batch[Context], list[Result]]]:
        """Yield each of `batches` with its results. None marks idle input, and flushes pending batches."""
        stream = iter(batches)
        pending_batches: deque[Batch[Context]] = deque()
        pending_size = 0
        max_pending_size = MAX_PENDING_CHARACTERS_PER_WORKER * self.worker_count

        def read_until_flush(batch: Batch[Context] | None) -> Iterator[list[str]]:
            nonlocal pending_size
            while batch:
                pending_batches.append(batch)
                pending_size += batch.size
                yield batch.texts
                # Large records with little text would accumulate while the lemmatizer reads ahead.
                batch = next(stream, None) if pending_size <= max_pending_size else None

        for first_batch in filter(None, stream):
            texts = chain.from_iterable(read_until_flush(first_batch))
            results = iter(self.process_texts(texts, self.worker_count))
            for first_result in results:
                batch = pending_batches.popleft()
                pending_size -= batch.size
                yield batch, [first_result, *islice(results, len(batch.texts) - 1)]


def group_into_batches[Context](
    records: Iterable[tuple[str, Context, int] | None],
) -> Iterator[Batch[list[Context]] | None]:
    """Group (text, context, size) `records` into batches. None marks idle input, and is forwarded."""
    batch: Batch[list[Context]] = Batch(texts=[], context=[], size=0)
    for record in chain(records, [None]):
        if record:
            text, context, size = record
            batch.texts.append(text)
            batch.context.append(context)
            batch.size += size
        if batch.texts and (record is None or batch.size >= BATCH_CHARACTERS):
            yield batch
            batch = Batch(texts=[], context=[], size=0)
        if record is None:
            yield None
