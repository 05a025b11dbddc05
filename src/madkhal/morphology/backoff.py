"""Analyses of a word that no dictionary has, as a name or a noun."""

import unicodedata
from typing import Final, final

import numpy as np
from librt.strings import StringWriter
from librt.vecs import vec

from madkhal.morphology.lexicon import Lexicon
from madkhal.morphology.records import INFINITE_COST, Analysis, Paradigm, Spelling, Split, Stem
from madkhal.morphology.spelling_edits import NO_EDIT
from madkhal.morphology.types import BACKOFF_FEMININE, BACKOFF_NAME, BACKOFF_NOUN
from madkhal.runtime.arrays import Array
from madkhal.text.characters import LETTER_ID_COUNT, get_letter_id, tabulate_letters

MIN_STEM_LETTERS: Final = 3  # that must remain when affixes are removed
EDGE_WEIGHT: Final = 0.7  # of the cost of a stem's first and last two letters
COMMON_WORD_COST: Final = 12.5  # below it, a dictionary's word is too common to be taken for a new name

_normalize: Final = unicodedata.normalize
_RADICALS: Final = "بثجحخدذرزشصضطظعغفقكله"
_IS_INITIAL_RADICAL: Final = tabulate_letters(_RADICALS)
_IS_INNER_RADICAL: Final = tabulate_letters(_RADICALS + "متنس")


def mask_radicals(letters: str) -> str:
    """Return `letters` with ف for each that belongs to the root: مستفعل and مستخرج give the same."""
    formative_count = 3 if len(letters) > 5 else 1
    mask = StringWriter()
    for index in range(len(letters)):
        is_radical = _IS_INITIAL_RADICAL if index < formative_count else _IS_INNER_RADICAL
        mask.append(ord("ف") if is_radical[get_letter_id(letters, index)] else ord(letters[index]))
    return mask.getvalue()


@final
class NominalBackoff:
    """Reads the stem of any split as a name, a noun or a feminine noun.

    A stem costs less if it is common as a word of its own, and if it begins and ends as names do.
    """

    def __init__(
        self, *, lexicon: Lexicon, stem_costs: Array, edge_costs: Array, vowel_patterns: dict[str, str]
    ) -> None:
        """`stem_costs` is indexed by a stem's word count and length, `edge_costs` by side and two letters.

        `vowel_patterns` maps a result of `mask_radicals` to each letter's diacritics, joined by commas.
        """
        self._grammar = lexicon.grammar
        self._frequencies = lexicon.frequencies
        self._name = lexicon.grammar.get_paradigm(BACKOFF_NAME)
        self._feminine = lexicon.grammar.get_paradigm(BACKOFF_FEMININE)
        self._paradigms = [self._name, lexicon.grammar.get_paradigm(BACKOFF_NOUN), self._feminine]
        self._stem_costs = vec[float](stem_costs.astype(np.float64).ravel())
        self._length_count: int = stem_costs.shape[1]
        self._edge_costs = vec[float](edge_costs.astype(np.float64).ravel())
        self._vowel_patterns = vowel_patterns

    def find_analyses(
        self, spelling: Spelling, splits: list[Split], max_cost: float, beam: float
    ) -> list[Analysis]:
        """Return the analyses of `spelling` below `max_cost`, less some that are `beam` behind another."""
        analyses = []
        letters = spelling.letters
        for split in splits:
            if (
                len(split.key) < min(MIN_STEM_LETTERS, len(letters))
                or split.min_literal_cost < COMMON_WORD_COST
            ):
                continue
            stem_cost = INFINITE_COST
            for paradigm in self._paradigms:
                # Only a name may stand beside a dictionary's word that is split in the same way.
                if paradigm is not self._name and split.min_literal_cost < INFINITE_COST:
                    break
                if not self._grammar.allows(paradigm.index, split):
                    continue
                if stem_cost == INFINITE_COST:
                    stem_cost = self._get_stem_cost(letters, split)
                cost = stem_cost + self._grammar.get_affix_cost(paradigm, split)
                if cost >= max_cost:
                    continue
                prefix = self._grammar.prefixes.find_affix(paradigm, split.prefix_id)
                suffix = self._grammar.suffixes.find_affix(paradigm, split.suffix_id)
                if not prefix.combines_with(suffix):
                    continue
                if not letters.startswith(prefix.letters) or not letters.endswith(suffix.letters):
                    continue
                # ة comes off a nisba alone: بنيوية is an adjective, but برشلونة is a name.
                if suffix.letters == "ة" and ord(letters[split.end - 1]) != ord("ي"):
                    continue
                analysis = Analysis(
                    spelling=spelling,
                    split=split,
                    prefix=prefix,
                    stem=self._create_stem(letters, split, paradigm, stem_cost),
                    suffix=suffix,
                    spelling_edit=NO_EDIT,
                    cost=cost,
                )
                analyses.append(analysis)
                max_cost = min(max_cost, cost + beam)
        return analyses

    def _get_stem_cost(self, letters: str, split: Split) -> float:
        count = self._frequencies.counts.get_byte(self._frequencies.find_split_row(split), 0)
        length = min(len(split.key), self._length_count - 1)
        cost = self._stem_costs[count * self._length_count + length]
        edge_cost = self._get_edge_cost(0, letters, split.start) + self._get_edge_cost(
            1, letters, split.end - 2
        )
        return cost + EDGE_WEIGHT * edge_cost

    def _get_edge_cost(self, side: int, letters: str, index: int) -> float:
        row = side * LETTER_ID_COUNT + get_letter_id(letters, index)
        return self._edge_costs[row * LETTER_ID_COUNT + get_letter_id(letters, index + 1)]

    def _create_stem(self, word: str, split: Split, paradigm: Paradigm, cost: float) -> Stem:
        """A name keeps its letters. A noun gets vowels where its pattern leaves little doubt of them."""
        letters = word[split.start : split.end]
        lemma = letters
        if letters.endswith("ى") and len(letters) > MIN_STEM_LETTERS:
            lemma = letters[:-1] + "ي"  # the dictionaries have the names that truly end in ى
        elif (
            letters.endswith("ه")
            and split.end == len(word)
            and self._frequencies.is_feminine(self._frequencies.find_split_row(split))
        ):
            lemma = letters[:-1] + "ة"
        if paradigm is self._feminine:
            lemma += "ة"
        if paradigm is not self._name:
            lemma = self._add_vowels(lemma)
        return Stem(letters=letters, form=letters, paradigm=paradigm, lemma=lemma, cost=cost)

    def _add_vowels(self, letters: str) -> str:
        pattern = self._vowel_patterns.get(mask_radicals(letters))
        if pattern is None:
            return letters
        vowelled = StringWriter()
        vowelled.append(ord(letters[0]))
        letter_index = 0
        for index in range(len(pattern)):
            if ord(pattern[index]) == ord(","):
                letter_index += 1
                vowelled.append(ord(letters[letter_index]))
            else:
                vowelled.append(ord(pattern[index]))
        return _normalize("NFC", vowelled.getvalue())
