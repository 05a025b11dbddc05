"""The user dictionary, which is looked up beside the lexicon and never changes it.

It applies after an analysis has been chosen, so an entry cannot change what its neighbours are read as.
"""

from collections.abc import Mapping
from typing import NamedTuple

from madkhal.morphology.analyzer import UNLIMITED_BEAM, Analyzer
from madkhal.morphology.diacritics import count_vowels, fits_diacritics
from madkhal.morphology.lexicon import MemoryLayer
from madkhal.morphology.records import NO_ID, Analysis, Stem
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.spelling_edits import MAX_TYPING_EDIT
from madkhal.morphology.types import Host, Origin
from madkhal.morphology.user_entries import Entry
from madkhal.morphology.user_words import DEFAULT_POS, UserWord, create_user_stems, create_user_word
from madkhal.text.orthography import remove_diacritics


class UserMatch(NamedTuple):
    """A token as a form of an entry."""

    entry: Entry  # with the dictionary's root and POS where the user gave none; no POS if context decides it
    analysis: Analysis  # which says how the word splits


class UserDictionary:
    """The user's `entries`, inflected by the grammar of `analyzer`."""

    def __init__(self, analyzer: Analyzer, entries: Mapping[str, Entry]) -> None:
        self._lexicon = analyzer.lexicon
        self._non_words: dict[str, Entry] = {}
        self._words: list[UserWord] = []  # by the `row` of their stems
        self._headwords: dict[int, UserWord] = {}  # by the dictionary's lemma id
        stems: list[Stem] = []
        for key, entry in entries.items():
            spellings = analyzer.spelling_rules.get_spellings(key)
            if not spellings:
                self._non_words[key] = entry
                continue
            word = create_user_word(analyzer, spellings[0], entry)
            stems += create_user_stems(word, self._lexicon.grammar, row=len(self._words))
            self._words.append(word)
            if headword_stem := _find_headword_stem(word):
                self._headwords.setdefault(headword_stem.lemma_id, word)
        self._user_analyzer = Analyzer(
            lexicon=self._lexicon.replace_layers([MemoryLayer(stems)]), spelling_rules=analyzer.spelling_rules
        )

    def has_form(self, token: str) -> bool:
        """Return whether `token` is an entry's word, with any affixes."""
        return bool(self._user_analyzer.find_analyses(token, UNLIMITED_BEAM))

    def find_match(self, token: str, chosen: Analysis) -> UserMatch | None:
        """Return the entry that `token` is a form of, given the analysis that was `chosen` for it."""
        if chosen.stem.paradigm.origin is Origin.NON_WORD:
            entry = self._non_words.get(token)
            return None if entry is None else UserMatch(entry=entry, analysis=chosen)
        headword = self._headwords.get(chosen.stem.lemma_id)
        if headword and not _is_same_class(headword, chosen.stem):
            headword = None
        analyses = self._user_analyzer.find_analyses(token, UNLIMITED_BEAM)
        matches = [analysis for analysis in analyses if self._overrules(analysis, chosen)]
        if not matches:
            return None if headword is None else self._create_match(headword, chosen, chosen)
        # The longest stem wins. Of two entries with the same letters, context decides.
        best = max(
            matches, key=lambda match: (len(match.stem.letters), self._words[match.stem.row] is headword)
        )
        return self._create_match(self._words[best.stem.row], best, chosen)

    def _create_match(self, word: UserWord, analysis: Analysis, chosen: Analysis) -> UserMatch:
        lemma, pos, root = word.entry
        stem = word.find_dictionary_stem()
        if stem is None or stem.lemma_id != chosen.stem.lemma_id:
            stem = word.find_dictionary_stem(is_nominal=pos is None and _has_nominal_affix(analysis))
        if stem is not None and stem.lemma_id == chosen.stem.lemma_id:
            analysis = chosen
        else:
            pos = pos or (stem.paradigm.pos if stem else DEFAULT_POS)
        root = root or (self._lexicon.get_root(stem) if stem else None)
        return UserMatch(entry=Entry(lemma=lemma, pos=pos, root=root), analysis=analysis)

    def _overrules(self, match: Analysis, chosen: Analysis) -> bool:
        """An entry for رد takes بالرد, but not فرد, whose stem is longer. One for علي does not take عليكم."""
        word = self._words[match.stem.row]
        if not _is_form_of(word, match):
            return False
        if chosen.stem.lemma_id == NO_ID:
            return True
        if _is_other_homograph(word, match, chosen):
            return False
        if match.spelling.letters == word.letters:
            return True
        covers_stem = match.split.start <= chosen.split.start and match.split.end >= chosen.split.end
        if not covers_stem or match.spelling_edit > chosen.spelling_edit:
            return False
        if match.suffix.letters in ("", "ة"):
            return True
        if chosen.stem.paradigm.host is not Host.NOUN:
            return False
        if remove_diacritics(chosen.stem.lemma) in (word.letters, word.letters.removesuffix("ة")):
            return True
        if chosen.stem.letters != word.letters:
            return False
        # The key may be a variant spelling of the lemma (هاشتاقات), or its broken plural (أطفالهم).
        is_key_lemma = any(stem.lemma_id == chosen.stem.lemma_id for stem in word.dictionary_stems)
        return is_key_lemma or not chosen.suffix.variants[0].inflection


def _find_headword_stem(word: UserWord) -> Stem | None:
    """Return the dictionary stem of `word` if the key is its lemma, so that all its forms are the entry's."""
    stem = word.find_dictionary_stem()
    return stem if stem and remove_diacritics(stem.lemma) == word.letters else None


def _is_same_class(word: UserWord, stem: Stem) -> bool:
    """A name does not take the plural of the adjective that shares its lemma, nor a verb that of a noun."""
    pos = word.entry.pos or word.dictionary_stems[0].paradigm.pos
    return all((pos == tag) == (stem.paradigm.pos == tag) for tag in ("PROPN", "VERB"))


def _is_form_of(word: UserWord, match: Analysis) -> bool:
    if match.spelling_edit > MAX_TYPING_EDIT or not fits_diacritics(match):
        return False
    if word.entry.pos == "VERB" and _has_nominal_affix(match):
        return False
    return match.stem.lemma == word.letters or ARTICLE in match.prefix.variants[0].segments


def _is_other_homograph(word: UserWord, match: Analysis, chosen: Analysis) -> bool:
    """A vowelled key names one dictionary word. Return whether context chose another for unvowelled text."""
    stem = _find_headword_stem(word) if word.is_vowelled else None
    if stem is None or not _is_same_class(word, stem) or stem.lemma_id == chosen.stem.lemma_id:
        return False
    return count_vowels(match.spelling.diacritics, len(match.spelling.letters) - 1) == 0


def _has_nominal_affix(match: Analysis) -> bool:
    """Return whether `match`, an analysis with a user's stem, has an affix that no verb takes."""
    has_nominal_proclitic = any(clitic.pos in ("DET", "ADP") for clitic in match.prefix.variants[0].clitics)
    return has_nominal_proclitic or bool(match.suffix.letters)
