"""The one lemma under which a word is indexed.

It is the word's likeliest out of context, unless another spelling of the word says more about it.
"""

from typing import Final, final

from madkhal.disambiguation.features import FREQUENCY_COLUMNS
from madkhal.morphology.analyzer import UNLIMITED_BEAM
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.spelling_edits import find_spelling_edit
from madkhal.pipeline import Pipeline
from madkhal.runtime.isolated_words import IsolatedWord
from madkhal.search.encoding import fold_alefs
from madkhal.search.lemma_terms import get_lemma_letters
from madkhal.search.names import FATHER, FATHER_FORMS
from madkhal.search.stop_words import STOP_WORDS
from madkhal.text.characters import fold_letters

MIN_CONTENT_WORD_PROBABILITY: Final = 0.03  # to outrank a stop word that can be written like it: علي, على
# Frequency counts are logarithms, in 8 steps for each factor of e.
MIN_DEFINITE_COUNT: Final = 8
MAX_DEFINITE_COUNT_GAP: Final = 16  # below the count of the bare word
_ALONE: Final = FREQUENCY_COLUMNS.index("alone")
_WITH_ARTICLE: Final = FREQUENCY_COLUMNS.index("with_article")
MAX_SPELLING_EDIT: Final = find_spelling_edit("ا", "أ")
_DEFINITE_PREFIXES: Final = (ARTICLE, "لل")
_PROCLITIC_LETTERS: Final = "وفبلك"
MAX_PROCLITIC_LETTERS: Final = 2
MIN_HOST_LETTERS: Final = 3


@final
class LemmaChooser:
    """Chooses for words that are in the normal form and have no diacritics."""

    def __init__(self, pipeline: Pipeline, fixed_words: frozenset[str]) -> None:
        """`fixed_words` are never read as another spelling."""
        self._pipeline = pipeline
        self._lexicon = pipeline.analyzer.lexicon
        self._fixed_words = fixed_words

    def choose_lemmas(self, words: list[str]) -> list[IsolatedWord]:
        """Return the reading under which each of `words` is indexed."""
        spellings = [self._restore_ta_marbuta(word) for word in words]
        readings = self._pipeline.read_isolated_words(spellings)
        hosts: dict[int, str] = {}  # by index into `words`
        for index, word in enumerate(spellings):
            reading = readings[index]
            if reading.joined_words or word in self._fixed_words:
                continue
            if "ب" in word and FATHER_FORMS.fullmatch(word):
                readings[index] = reading.replace_lemma(FATHER)
            elif get_lemma_letters(reading.lemma) in STOP_WORDS:
                readings[index] = self._prefer_content_word(word, reading)
            elif host := self._find_noun_host(word, reading):
                hosts[index] = host
        related = [prefix + host for host in hosts.values() for prefix in ("", ARTICLE)]
        related_readings = iter(self._pipeline.read_isolated_words(related))
        for index, host in hosts.items():
            bare = next(related_readings)
            definite = next(related_readings)
            lemma = readings[index].lemma
            if lemma != definite.lemma and lemma in bare.candidates and self._has_reading(host, definite):
                readings[index] = definite
        return readings

    def _restore_ta_marbuta(self, word: str) -> str:
        """Read a final ه as ة, where that is the commoner spelling: مدرسه, but not عليه."""
        if (
            word[-1] == "ه"
            and word not in self._fixed_words
            and self._lexicon.frequencies.is_feminine(self._find_row(word))
        ):
            return word[:-1] + "ة"
        return word

    def _find_noun_host(self, word: str, reading: IsolatedWord) -> str:
        """Return `word`, or else `word` less its proclitics, if it often takes the article; or "".

        The article rules out a verb and a preposition, so البطاقة tells what بطاقة and وبطاقة are.
        """
        if word.startswith(_DEFINITE_PREFIXES):
            return ""
        if len(reading.candidates) == 1 and get_lemma_letters(reading.lemma) == fold_alefs(word):
            return ""
        if self._takes_article(word):
            return word
        if len(reading.candidates) > 1:
            for start in range(1, min(MAX_PROCLITIC_LETTERS, len(word) - MIN_HOST_LETTERS) + 1):
                if word[start - 1] not in _PROCLITIC_LETTERS:
                    break
                host = self._restore_ta_marbuta(word[start:])
                if self._takes_article(host):
                    return host
        return ""

    def _takes_article(self, word: str) -> bool:
        counts = self._lexicon.frequencies.counts
        row = self._find_row(word)
        min_count = max(MIN_DEFINITE_COUNT, counts.get_byte(row, _ALONE) - MAX_DEFINITE_COUNT_GAP)
        return counts.get_byte(row, _WITH_ARTICLE) >= min_count

    def _find_row(self, word: str) -> int:
        return self._lexicon.frequencies.find_row(self._lexicon.hash_key(fold_letters(word)))

    def _has_reading(self, word: str, definite: IsolatedWord) -> bool:
        """`definite` is the reading of ال and `word`, which may be another word: ألمانيا, الذي, الرأي."""
        letters = get_lemma_letters(definite.lemma)
        if letters in STOP_WORDS or definite.joined_words:
            return False
        if letters == fold_alefs(word):
            return True
        for analysis in self._pipeline.analyzer.analyze(word, UNLIMITED_BEAM):
            if (
                analysis.spelling_edit <= MAX_SPELLING_EDIT
                and get_lemma_letters(analysis.stem.lemma) == letters
            ):
                return True
        return False

    def _prefer_content_word(self, word: str, reading: IsolatedWord) -> IsolatedWord:
        """`reading` is a stop word, which `word` may be only if it has the wrong dots: علي for على."""
        letters = get_lemma_letters(reading.lemma)
        if letters == fold_alefs(word) or fold_letters(letters) != fold_letters(word):
            return reading
        for other in self._pipeline.get_readings(word):
            is_plausible = other.known and other.probability >= MIN_CONTENT_WORD_PROBABILITY
            if is_plausible and get_lemma_letters(other.lemma) == fold_alefs(word):
                return reading.replace_lemma(other.lemma)
        return reading
