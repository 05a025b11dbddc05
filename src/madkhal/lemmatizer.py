"""The public class."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import batched, chain
from typing import Any

from madkhal.errors import MadkhalError
from madkhal.model.manifest import BUILT_IN_DIRECTORY, open_model
from madkhal.morphology.generation import check_features
from madkhal.morphology.user_entries import Overrides, parse_overrides
from madkhal.pipeline import Pipeline
from madkhal.results import Reading, Token
from madkhal.runtime import batching
from madkhal.runtime.result_builder import Task
from madkhal.search import StopWords
from madkhal.search.checksum import compute_checksum
from madkhal.search.highlighting import find_matching_spans
from madkhal.search.indexer import TermIndexer
from madkhal.search.records import TermOptions
from madkhal.text.tokenizer import MAX_CHUNK_CHARACTERS, tokenize

SENTENCE_BATCH_SIZE = 500


class Lemmatizer:
    """The built-in model or a trained one. One instance may serve many threads.

    It pickles as its directory's path and its overrides.

    Args:
        model_directory: A trained model. By default, the built-in one.
        overrides: Your own words, each mapped to its lemma, to an `Entry`, or to a dict of an Entry's fields.
    """

    def __init__(
        self, model_directory: str | os.PathLike[str] | None = None, *, overrides: Overrides | None = None
    ) -> None:
        self.model = open_model(model_directory)
        self.overrides = parse_overrides({} if overrides is None else overrides)
        self._pipeline = Pipeline(self.model, self.overrides)

    def __reduce__(self) -> tuple[Any, ...]:
        directory = None if self.model.directory == BUILT_IN_DIRECTORY else str(self.model.directory)
        return partial(type(self), overrides=self.overrides), (directory,)

    @cached_property
    def checksum(self) -> str:
        """A hash of the model, the overrides and the rules for terms. When it changes, rebuild an index."""
        return compute_checksum(self.model, self.overrides)

    @cached_property
    def _indexer(self) -> TermIndexer:
        return TermIndexer(self._pipeline, self.overrides)

    def lemmatize(self, text: str, vowels: bool = True) -> list[str]:
        """Return the lemma of each word of `text`, with or without `vowels`. Other tokens are unchanged."""
        return self._run_one(Task.LEMMAS if vowels else Task.LETTERS, text, "lemmatize")

    def stem(self, text: str) -> list[str]:
        """Return the light stem of each word of `text`."""
        return self._run_one(Task.STEMS, text, "stem")

    def analyze(self, text: str) -> list[Token]:
        """Return a Token, with everything about it, for each word of `text`."""
        return self._run_one(Task.TOKENS, text, "analyze")

    def segment(self, text: str) -> str:
        """Return `text` as AraBERTv2 expects it: ل+ ال+ حكوم +ة."""
        return " ".join(self._run_one(Task.SEGMENTS, text, "segment"))

    def lemmatize_many(
        self, texts: Iterable[str], workers: int = 1, vowels: bool = True
    ) -> Iterator[list[str]]:
        """Like `lemmatize` for each of `texts`, lazily and in order, in up to `workers` processes."""
        return self._run_many(Task.LEMMAS if vowels else Task.LETTERS, texts, workers, "lemmatize")

    def stem_many(self, texts: Iterable[str], workers: int = 1) -> Iterator[list[str]]:
        """Like `stem` for each of `texts`, lazily and in order, in up to `workers` processes."""
        return self._run_many(Task.STEMS, texts, workers, "stem")

    def analyze_many(self, texts: Iterable[str], workers: int = 1) -> Iterator[list[Token]]:
        """Like `analyze` for each of `texts`, lazily and in order, in up to `workers` processes."""
        return self._run_many(Task.TOKENS, texts, workers, "analyze")

    def segment_many(self, texts: Iterable[str], workers: int = 1) -> Iterator[str]:
        """Like `segment` for each of `texts`, lazily and in order, in up to `workers` processes."""
        return map(" ".join, self._run_many(Task.SEGMENTS, texts, workers, "segment"))

    def terms(
        self, text: str, *, offsets: bool = False, stop_words: StopWords = False, roots: bool = True
    ) -> list[Any]:
        """Return the index terms of `text`, a document or a query.

        Args:
            offsets: Return each as a Term, with its word's offsets, instead of a str.
            stop_words: True to leave out function words, or the words to leave out.
            roots: Follow each lemma's term with that of its root.
        """
        _check_text(text, "terms")
        options = self._indexer.create_options(offsets=offsets, stop_words=stop_words, roots=roots)
        if len(text) > MAX_CHUNK_CHARACTERS:
            return next(self._index_many([text], 1, options))
        return self._indexer.run([text], [0], options)[0]

    def terms_many(
        self,
        texts: Iterable[str],
        workers: int = 1,
        *,
        offsets: bool = False,
        stop_words: StopWords = False,
        roots: bool = True,
    ) -> Iterator[list[Any]]:
        """Like `terms` for each of `texts`, lazily and in order, in up to `workers` processes."""
        _check_texts(texts, "terms")
        _check_count("workers", workers)
        options = self._indexer.create_options(offsets=offsets, stop_words=stop_words, roots=roots)
        return self._index_many(texts, workers, options)

    def highlight(
        self, text: str, query: str, *, stop_words: StopWords = False, roots: bool = False
    ) -> list[tuple[int, int]]:
        """Return the start and end of each word of `text` that is a form of a word of `query`, in order.

        Args:
            stop_words: As for `terms`: the words of `query` to ignore.
            roots: Include the words that share only a root with one of them.
        """
        for name, value in ("text", text), ("query", query):
            if not isinstance(value, str):
                raise TypeError(f"highlight takes its {name} as a str, not a {type(value).__name__}")
        query_terms = set(self.terms(query, stop_words=stop_words, roots=roots))
        return find_matching_spans(self.terms(text, offsets=True, roots=roots), query_terms)

    def analyze_words(self, words: Iterable[str]) -> list[Token]:
        """Return exactly one Token for each of `words`, a sentence that is tokenized already."""
        return self._pipeline.run_sentences([_check_words(words)])[0]

    def analyze_sentences(self, sentences: Iterable[Iterable[str]]) -> Iterator[list[Token]]:
        """Like `analyze_words` for each of `sentences`, lazily and in order."""
        batches = batched(map(_check_words, sentences), SENTENCE_BATCH_SIZE, strict=False)
        return chain.from_iterable(self._pipeline.run_sentences(list(batch)) for batch in batches)

    def readings(self, word: str) -> list[Reading]:
        """Return every reading of one `word` out of context, likeliest first."""
        if not isinstance(word, str):
            raise TypeError(f"readings takes one word as a str, not a {type(word).__name__}")
        if len(word.split()) > 1:
            raise MadkhalError("readings takes one word: use analyze for a text")
        return self._pipeline.get_readings(word.strip()) if tokenize(word) else []

    def inflect(self, lemma: str, features: Mapping[str, str]) -> list[str]:
        """Return the vowelled forms of `lemma` that have `features`, likeliest first."""
        if not isinstance(lemma, str):
            raise TypeError(f"inflect takes one lemma as a str, not a {type(lemma).__name__}")
        if len(lemma.split()) > 1:
            raise MadkhalError(f"inflect takes one lemma, not {len(lemma.split())} words")
        return self._pipeline.generate_forms(lemma.strip(), check_features(features))

    def remember_at_most(self, words: int) -> None:
        """Trade speed for memory in this process, by caching at most this many rare `words`."""
        _check_count("words", words)
        self._pipeline.cache.max_words = int(words)

    def _run_one(self, task: Task, text: str, method_name: str) -> list[Any]:
        _check_text(text, method_name)
        if len(text) > MAX_CHUNK_CHARACTERS:
            return next(self._run_many(task, [text], 1, method_name))
        return self._pipeline.run(task, [text], [0])[0]

    def _run_many(
        self, task: Task, texts: Iterable[str], workers: int, method_name: str
    ) -> Iterator[list[Any]]:
        _check_texts(texts, method_name)
        _check_count("workers", workers)
        max_characters = batching.TOKEN_BATCH_CHARACTERS if task is Task.TOKENS else batching.BATCH_CHARACTERS
        batches = batching.create_batches(iter(texts), max_characters)
        return _map_batches(partial(Pipeline.run_batch, task=task), self._pipeline, batches, workers)

    def _index_many(self, texts: Iterable[str], workers: int, options: TermOptions) -> Iterator[list[Any]]:
        batches = batching.create_batches(iter(texts), batching.BATCH_CHARACTERS)
        return _map_batches(partial(TermIndexer.run_batch, options=options), self._indexer, batches, workers)


def get_pipeline(lemmatizer: Lemmatizer) -> Pipeline:
    """For the package's own writers. It is no method, so that it stays out of the public interface."""
    return lemmatizer._pipeline


def _map_batches[State](
    run_batch: Callable[[State, batching.Batch], batching.BatchResults],
    state: State,
    batches: Iterable[batching.Batch],
    workers: int,
) -> Iterator[list[Any]]:
    if workers == 1:
        return batching.join_chunks(run_batch(state, batch) for batch in batches)
    from madkhal.runtime.process_pool import map_in_processes

    return batching.join_chunks(map_in_processes(run_batch, state, batches, workers))


def _check_count(name: str, count: int) -> None:
    if isinstance(count, bool) or not hasattr(count, "__index__") or count < 1:
        raise MadkhalError(f"{name} must be a whole number, 1 or more, not {count!r}")


def _check_text(text: str, method_name: str) -> None:
    if not isinstance(text, str):
        hint = f"use {method_name}_many for several texts, or analyze_words for split words"
        if isinstance(text, bytes | bytearray):
            hint = "decode it first"
        raise TypeError(f"expected one text as a str, not a {type(text).__name__}: {hint}")


def _check_texts(texts: Iterable[str], method_name: str) -> None:
    if isinstance(texts, str | bytes):
        raise TypeError(f"expected several texts, not one {type(texts).__name__}: use {method_name}")


def _check_words(sentence: Iterable[str]) -> list[str]:
    if isinstance(sentence, str | bytes):
        raise TypeError("expected a sentence as a list of words, not as one text: use analyze")
    words = list(sentence)
    for word in words:
        if not isinstance(word, str):
            raise TypeError(f"each word must be a str, not a {type(word).__name__}: {word!r}")
    return words
