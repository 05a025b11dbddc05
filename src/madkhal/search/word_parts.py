"""From distinct tokens to their parts."""

from collections.abc import Mapping
from typing import final

from madkhal.morphology.analyzer import DEFAULT_BEAM
from madkhal.morphology.user_entries import Entry
from madkhal.pipeline import Pipeline
from madkhal.runtime.isolated_words import IsolatedWord
from madkhal.search.encoding import FILLER, fold_characters, split_non_word
from madkhal.search.lemma_choice import LemmaChooser
from madkhal.search.lemma_terms import LemmaTerms, create_part, get_lemma_letters
from madkhal.search.names import find_compound_boundary, find_kunya_boundary
from madkhal.search.records import Part, Parts, embed_parts
from madkhal.text.orthography import remove_diacritics
from madkhal.text.spellings import get_spellings
from madkhal.text.tokenizer import tokenize


@final
class PartFinder:
    """Finds the parts of tokens, with the user's `entries` for single words."""

    def __init__(self, pipeline: Pipeline, entries: Mapping[str, Entry]) -> None:
        self.lemma_terms = LemmaTerms(pipeline.analyzer, entries.values())
        self._pipeline = pipeline
        self._entries = entries
        self._chooser = LemmaChooser(pipeline, frozenset(map(remove_diacritics, entries)))
        self._user_lemmas = {  # the names that the user has mapped to themselves
            letters
            for key, entry in entries.items()
            if (letters := fold_characters(key)) == fold_characters(entry.lemma)
        }
        self._entry_parts: dict[Entry, Parts] = {}

    def find_parts(self, tokens: list[str], with_entries: bool = True) -> list[Parts]:
        """Return the parts of each of `tokens`."""
        results: list[Parts] = []
        indexes = []  # of the Arabic words
        words = []
        for token in tokens:
            # An address may have Arabic words inside it.
            spellings = get_spellings(token) if not token[0].isascii() else []
            if spellings:
                indexes.append(len(results))
                words.append(self._choose_spelling(token, spellings))
                results.append(())
            elif with_entries and token in self._entries:
                results.append(self.get_entry_parts(self._entries[token]))
            else:
                results.append(_split_non_word(token))
        for position, reading in enumerate(self._chooser.choose_lemmas(words)):
            index = indexes[position]
            if with_entries and reading.entry is not None:
                results[index] = self.get_entry_parts(reading.entry)
            elif inner_words := self._split_compound(words[position], reading) or reading.joined_words:
                results[index] = self._find_inner_parts(tokens[index], inner_words, with_entries)
            else:
                results[index] = self.lemma_terms.get_parts(reading.lemma)
        return results

    def get_entry_parts(self, entry: Entry) -> Parts:
        """A lemma without vowels, or of several words, has the terms that it would have in a text."""
        parts = self._entry_parts.get(entry)
        if parts is None:
            tokens = tokenize(entry.lemma)
            is_vowelled_word = len(tokens) == 1 and remove_diacritics(entry.lemma) != entry.lemma
            if is_vowelled_word or fold_characters(entry.lemma) in self._user_lemmas:
                parts = self.lemma_terms.get_parts(entry.lemma)
            else:
                parts = _span_whole_word(self.find_parts(tokens, with_entries=False))
            self._entry_parts[entry] = parts
        return parts

    def _choose_spelling(self, token: str, spellings: list[str]) -> str:
        """Queries have no diacritics, so they must not change a word's terms."""
        if len(spellings) == 1:
            return remove_diacritics(spellings[0])
        return self._pipeline.analyzer.analyze(token, DEFAULT_BEAM)[0].spelling.letters

    def _split_compound(self, word: str, reading: IsolatedWord) -> tuple[str, ...]:
        """Return the two words of a compound name, or none if `word` is not one."""
        boundary = find_compound_boundary(word)
        if not boundary:
            boundary = find_kunya_boundary(word)
            if not boundary or not self.lemma_terms.is_in_dictionary(get_lemma_letters(word[boundary:])):
                return ()
        letters = get_lemma_letters(reading.lemma)
        is_compound = find_compound_boundary(letters) or letters.startswith("ابو")
        if self.lemma_terms.is_in_dictionary(letters) and not is_compound:
            return ()
        return word[:boundary], word[boundary:]

    def _find_inner_parts(self, token: str, words: tuple[str, ...], with_entries: bool) -> Parts:
        """Return the parts of the `words` of `token`. If their letters differ, each spans all of `token`."""
        all_parts = self.find_parts(list(words), with_entries)
        offsets = [index for index, letter in enumerate(token) if letter.isalpha() and letter != FILLER]
        if len(offsets) != sum(map(len, words)):
            return _span_whole_word(all_parts)
        offsets.append(len(token))
        results: Parts = ()
        start = 0
        for word, parts in zip(words, all_parts, strict=True):
            end = start + len(word)
            results += embed_parts(parts, offsets[start], offsets[end], len(token))
            start = end
        return results


def _span_whole_word(all_parts: list[Parts]) -> Parts:
    return tuple(
        [Part(lemma_term=part.lemma_term, terms=part.terms) for parts in all_parts for part in parts]
    )


def _split_non_word(token: str) -> Parts:
    parts: Parts = ()
    for letters, start, end in split_non_word(token):
        parts += embed_parts((create_part(letters, None),), start, end, len(token))
    return parts
