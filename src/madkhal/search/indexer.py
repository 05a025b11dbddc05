"""From texts to their terms, with each distinct run's parts cached. A run is the text between two spaces."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, final

from madkhal.morphology.user_entries import Entry, is_phrase
from madkhal.pipeline import Pipeline
from madkhal.runtime.batching import Batch, BatchResults
from madkhal.search.encoding import encode_term
from madkhal.search.phrases import PhraseTable
from madkhal.search.records import Occurrence, Part, Parts, StopWords, Term, TermOptions, embed_parts
from madkhal.search.stop_words import STOP_WORDS
from madkhal.search.word_parts import PartFinder
from madkhal.text.tokenizer import tokenize

RUNS_PER_CACHED_WORD: Final = 3  # unlike the pipeline's cache, this one has no precomputed words
MAX_CACHED_CHARACTERS: Final = 4_000_000
_STOP_TERMS: Final = frozenset(map(encode_term, STOP_WORDS))
_NO_TERMS: Final[frozenset[str]] = frozenset()


@final
class TermIndexer:
    """The terms of `pipeline`'s model, with the user's `entries`. Threads may share it."""

    def __init__(self, pipeline: Pipeline, entries: Mapping[str, Entry]) -> None:
        self._pipeline = pipeline
        self._entries = entries
        self._finder = PartFinder(pipeline, entries)
        self._parts: dict[str, Parts] = {}  # by run, and by token
        self._character_count = 0
        self._phrases = self._create_phrase_table()

    def __reduce__(self) -> tuple[Any, ...]:
        return TermIndexer, (self._pipeline, self._entries)

    def create_options(self, *, offsets: bool, stop_words: StopWords, roots: bool) -> TermOptions:
        if isinstance(stop_words, str | bytes):
            raise TypeError(f"stop_words takes True or a list of words, not one {type(stop_words).__name__}")
        if isinstance(stop_words, Iterable):
            options = TermOptions(offsets=False, roots=False, stop_terms=_NO_TERMS)
            stop_terms = frozenset(self.run([" ، ".join(stop_words)], [0], options)[0])
        else:
            stop_terms = _STOP_TERMS if stop_words else _NO_TERMS
        return TermOptions(offsets=bool(offsets), roots=bool(roots), stop_terms=stop_terms)

    def run_batch(self, batch: Batch, options: TermOptions) -> BatchResults:
        results = self.run(batch.texts, batch.start_offsets, options)
        return BatchResults(results=results, unfinished_indexes=batch.unfinished_indexes)

    def run(self, texts: list[str], start_offsets: list[int], options: TermOptions) -> list[list[Any]]:
        """Return the terms of each of `texts`, whose offsets count from `start_offsets`."""
        runs = [text.split() for text in texts]
        table = self._look_up(runs)
        if not options.offsets and self._phrases is None:
            return [_list_terms(text_runs, table, options) for text_runs in runs]
        results = []
        for index, text in enumerate(texts):
            occurrences = _locate_parts(text, runs[index], table)
            if self._phrases is not None:
                occurrences = self._phrases.replace_phrases(text, occurrences)
            results.append(_list_located_terms(occurrences, start_offsets[index], options))
        return results

    def _look_up(self, texts: list[list[str]]) -> dict[str, Parts]:
        """Return a table that has the runs of `texts`. One that is in use only grows, so it needs no lock."""
        max_runs = RUNS_PER_CACHED_WORD * self._pipeline.cache.max_words
        if len(self._parts) > max_runs or self._character_count > MAX_CACHED_CHARACTERS:
            self._parts = {}
            self._character_count = 0
            self._finder.lemma_terms.clear()
        table = self._parts
        new_tokens: dict[str, None] = {}
        compound_runs: dict[str, list[str]] = {}  # with their tokens
        for runs in texts:
            for run in runs:
                if run in table or run in new_tokens or run in compound_runs:
                    continue
                self._character_count += len(run)
                tokens = tokenize(run)
                if len(tokens) != 1 or tokens[0] != run:
                    compound_runs[run] = tokens
                for token in tokens:
                    if token not in table:
                        new_tokens[token] = None
        if new_tokens:
            table.update(zip(new_tokens, self._finder.find_parts(list(new_tokens)), strict=True))
        for run, tokens in compound_runs.items():
            table[run] = _join_parts(run, tokens, table)
        return table

    def _create_phrase_table(self) -> PhraseTable | None:
        keys = [key for key in self._entries if is_phrase(key)]
        if not keys:
            return None
        phrases = PhraseTable()
        table = self._look_up([key.split() for key in keys])
        for key in keys:
            parts = tuple([part for run in key.split() for part in table[run]])
            if parts:
                phrases.add_phrase(key, parts, self._finder.get_entry_parts(self._entries[key]))
        return phrases


def _join_parts(run: str, tokens: list[str], table: dict[str, Parts]) -> Parts:
    parts: list[Part] = []
    end = 0
    for token in tokens:
        start = run.index(token, end)
        end = start + len(token)
        if token_parts := table[token]:
            parts.extend(embed_parts(token_parts, start, end, len(run)))
    return tuple(parts)


def _list_terms(runs: list[str], table: dict[str, Parts], options: TermOptions) -> list[str]:
    terms: list[str] = []
    stop_terms = options.stop_terms
    if options.roots and not stop_terms:
        for run in runs:
            for part in table[run]:
                terms.extend(part.terms)
        return terms
    for run in runs:
        for part in table[run]:
            if part.lemma_term in stop_terms:
                continue
            if options.roots:
                terms.extend(part.terms)
            else:
                terms.append(part.lemma_term)
    return terms


def _locate_parts(text: str, runs: list[str], table: dict[str, Parts]) -> list[Occurrence]:
    occurrences = []
    end = 0
    for run in runs:
        start = text.index(run, end)
        end = start + len(run)
        for part in table[run]:
            occurrences.append(
                Occurrence(part=part, start=start + part.characters_before, end=end - part.characters_after)
            )
    return occurrences


def _list_located_terms(occurrences: list[Occurrence], start_offset: int, options: TermOptions) -> list[Any]:
    terms: list[Any] = []
    for part, start, end in occurrences:
        if part.lemma_term in options.stop_terms:
            continue
        for term in part.terms if options.roots else (part.lemma_term,):
            if options.offsets:
                terms.append(Term(term=term, start=start_offset + start, end=start_offset + end))
            else:
                terms.append(term)
    return terms
