"""The four stages: tokenize, analyze each distinct word, disambiguate in context, build the results."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from madkhal.disambiguation.protocol import Choices, TokenSequence
from madkhal.model.components import load_components
from madkhal.model.manifest import Model
from madkhal.morphology.analyzer import UNLIMITED_BEAM, Analyzer
from madkhal.morphology.feature_sets import Features
from madkhal.morphology.generation import FormGenerator
from madkhal.morphology.joined_words import WordSplitter
from madkhal.morphology.user_dictionary import UserDictionary
from madkhal.morphology.user_entries import Entry, is_phrase
from madkhal.results import Reading, Token
from madkhal.runtime.attribute_sources import TaggedSentence
from madkhal.runtime.batching import TOKEN_BATCH_CHARACTERS, Batch, BatchResults, create_batches, join_chunks
from madkhal.runtime.isolated_words import IsolatedWord, read_isolated_words
from madkhal.runtime.locks import create_fork_safe_lock
from madkhal.runtime.readings import create_readings
from madkhal.runtime.result_builder import ResultBuilder, Task
from madkhal.runtime.token_builder import TokenBuilder
from madkhal.runtime.word_cache import WordCache
from madkhal.runtime.word_forms import WordFormFactory
from madkhal.text import arabert


class Pipeline:
    """A loaded `model` with the user's `entries`. It serves one thread at a time."""

    def __init__(self, model: Model, entries: Mapping[str, Entry]) -> None:
        self._arguments = (model, entries)
        components = load_components(model)
        self._analyzer = components.analyzer
        self._disambiguator = components.disambiguator
        word_entries = {key: entry for key, entry in entries.items() if not is_phrase(key)}
        user_dictionary = UserDictionary(self._analyzer, word_entries) if word_entries else None
        self._factory = WordFormFactory(
            analyzer=self._analyzer,
            user_dictionary=user_dictionary,
            stemmer=components.stemmer,
            inflection_model=components.inflection_model,
        )
        self._splitter = (
            WordSplitter(self._analyzer, user_dictionary) if components.splits_joined_words else None
        )
        self.cache = WordCache(
            analyzer=self._analyzer,
            disambiguator=self._disambiguator,
            precomputed=components.precomputed,
            splitter=self._splitter,
        )
        self._builder = ResultBuilder(cache=self.cache, factory=self._factory)
        self._token_builder = TokenBuilder(builder=self._builder, cache=self.cache, factory=self._factory)
        self._generator = (
            FormGenerator(self._analyzer) if components.inflection_model.finder.has_features else None
        )
        self._lock = create_fork_safe_lock()
        self._is_consistent = True

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipeline, self._arguments

    @property
    def analyzer(self) -> Analyzer:
        return self._analyzer

    def run(self, task: Task, texts: list[str], start_offsets: list[int]) -> list[list[Any]]:
        """Return the results of `task` for each of `texts`, whose Tokens count from `start_offsets`."""
        with self._lock:
            encode = self._encode_for_arabert if task is Task.SEGMENTS else self.cache.encode_texts
            sequence, choices = self._read(encode, texts, for_tokens=task is Task.TOKENS)
            if task is Task.TOKENS:
                return self._token_builder.build_tokens(sequence, choices, texts, start_offsets)
            return self._builder.build_strings(task, sequence, choices)

    def run_batch(self, batch: Batch, task: Task) -> BatchResults:
        results = self.run(task, batch.texts, batch.start_offsets)
        return BatchResults(results=results, unfinished_indexes=batch.unfinished_indexes)

    def tag_texts(self, texts: Iterable[str]) -> Iterator[list[TaggedSentence]]:
        """Yield the sentences of each of `texts`, for the writers, which need no Tokens."""
        return join_chunks(map(self._tag_batch, create_batches(texts, TOKEN_BATCH_CHARACTERS)))

    def _tag_batch(self, batch: Batch) -> BatchResults:
        with self._lock:
            sequence, choices = self._read(self.cache.encode_texts, batch.texts, for_tokens=True)
            results = self._token_builder.build_sentences(sequence, choices, batch.texts, batch.start_offsets)
        return BatchResults(results=results, unfinished_indexes=batch.unfinished_indexes)

    def run_sentences(self, sentences: list[list[str]]) -> list[list[Token]]:
        """Return one Token for each word of `sentences`, which are tokenized already."""
        with self._lock:
            sequence, choices = self._read(self.cache.encode_sentences, sentences, for_tokens=True)
            return self._token_builder.build_sentence_tokens(sequence, choices, sentences)

    def tag_sentences(self, sentences: list[list[str]]) -> list[list[TaggedSentence]]:
        """Like `run_sentences`, but return the contexts in which inflections are chosen, for training."""
        with self._lock:
            sequence, choices = self._read(self.cache.encode_sentences, sentences, for_tokens=True)
            return self._token_builder.build_contexts(sequence, choices)

    def generate_forms(self, lemma: str, features: Features) -> list[str]:
        """Return the forms of `lemma` that have `features`; none if the model's lexicon has no features."""
        return [] if self._generator is None else self._generator.generate_forms(lemma, features)

    def split_token(self, token: str) -> tuple[str, ...]:
        """Return the words of `token`: itself, unless they were run together. No part splits again."""
        return (token,) if self._splitter is None else self._splitter.split_token(token)

    def read_isolated_words(self, words: list[str]) -> list[IsolatedWord]:
        """Return the likeliest lemma of each of `words` out of context."""
        if not words:
            return []
        with self._lock:
            self._begin_batch()
            results = read_isolated_words(
                words,
                cache=self.cache,
                disambiguator=self._disambiguator,
                user_dictionary=self._factory.user_dictionary,
            )
            self._is_consistent = True
            return results

    def get_readings(self, word: str) -> list[Reading]:
        """Return every reading of `word` out of context, likeliest first."""
        analyses = self._analyzer.analyze(word, UNLIMITED_BEAM)
        forms = self._factory.create_forms([word] * len(analyses), analyses)
        return create_readings(forms, self._disambiguator.get_probabilities(analyses), self._factory)

    def _read[Text](
        self, encode: Callable[[list[Text]], TokenSequence], texts: list[Text], for_tokens: bool
    ) -> tuple[TokenSequence, Choices]:
        """Run the first three stages on `texts`. The caller holds the lock."""
        self._begin_batch()
        sequence = encode(texts)  # tokenize, and analyze each new word
        choices = self._disambiguator.choose(sequence, self.cache.table, for_tokens)
        self._is_consistent = True
        return sequence, choices

    def _encode_for_arabert(self, texts: list[str]) -> TokenSequence:
        """AraBERTv2 has its own cleaning and tokenization."""
        return self.cache.encode_sentences([arabert.split_words(text) for text in texts])

    def _begin_batch(self) -> None:
        """Clear the caches if they are full, or if an exception left the last batch's words half added."""
        if not self._is_consistent or self.cache.is_full():
            self._is_consistent = False
            self._builder.clear()
            self.cache.clear()
        self._builder.enforce_limits()
        self._is_consistent = False
