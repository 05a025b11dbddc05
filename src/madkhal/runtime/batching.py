"""Gathering a stream of texts into batches of bounded size, and handing their results back text by text."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from madkhal.text.tokenizer import MAX_CHUNK_CHARACTERS, split_chunks

BATCH_CHARACTERS = 100_000
TOKEN_BATCH_CHARACTERS = 20_000  # Tokens take far more memory than lemmas
TEXT_OVERHEAD_CHARACTERS = 16  # that a text counts as besides its own, so that empty ones fill a batch too


class Batch(NamedTuple):
    texts: list[str]  # a long text comes as several chunks
    start_offsets: list[int]  # of each chunk in its text
    unfinished_indexes: list[int]  # of the chunks that are not the last of their text


class BatchResults(NamedTuple):
    results: list[list[Any]]  # one list for each chunk
    unfinished_indexes: list[int]


def create_batches(texts: Iterable[str], max_characters: int) -> Iterator[Batch]:
    """Group `texts`. If reading them fails, those read so far still come out, before the error."""
    batch = Batch(texts=[], start_offsets=[], unfinished_indexes=[])
    size = 0
    try:
        for index, text in enumerate(texts):
            if not isinstance(text, str):
                hint = ": pass split words to analyze_sentences" if isinstance(text, list | tuple) else ""
                raise TypeError(f"text {index} is a {type(text).__name__}, not a str{hint}")
            offset = 0
            for chunk in split_chunks([text]) if len(text) > MAX_CHUNK_CHARACTERS else (text,):
                batch.start_offsets.append(offset)
                offset += len(chunk)
                if offset < len(text):
                    batch.unfinished_indexes.append(len(batch.texts))
                batch.texts.append(chunk)
                size += len(chunk) + TEXT_OVERHEAD_CHARACTERS
                if size >= max_characters:
                    yield batch
                    batch = Batch(texts=[], start_offsets=[], unfinished_indexes=[])
                    size = 0
    except Exception:
        if batch.texts:
            yield batch
        raise
    if batch.texts:
        yield batch


def join_chunks(batches: Iterable[BatchResults]) -> Iterator[list[Any]]:
    """Yield one list for each text, joining those of its chunks."""
    partial_result: list[Any] = []
    for results, unfinished_indexes in batches:
        if not partial_result and not unfinished_indexes:
            yield from results
            continue
        for index, result in enumerate(results):
            partial_result += result
            if index not in unfinished_indexes:
                yield partial_result
                partial_result = []
