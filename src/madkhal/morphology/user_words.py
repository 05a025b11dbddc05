"""An entry of the user dictionary, resolved against the lexicon: its dictionary word and its own stems."""

from typing import NamedTuple

from madkhal.morphology import types
from madkhal.morphology.analyzer import UNLIMITED_BEAM, Analyzer
from madkhal.morphology.diacritics import derive_stem_flags, fits_diacritics
from madkhal.morphology.grammar import Grammar
from madkhal.morphology.records import NO_ID, Analysis, Stem
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.spelling_edits import NO_EDIT
from madkhal.morphology.user_entries import Entry
from madkhal.text.orthography import FATHA, get_vowels_key, remove_diacritics
from madkhal.text.spellings import get_spellings

DEFAULT_POS = "PROPN"
MIN_STEM_LETTERS = 2  # that remain without the article, or without ة


class UserWord(NamedTuple):
    """One entry, and what the lexicon knows of it."""

    entry: Entry
    form: str  # the key, with the lemma's vowels if it has none and their letters are the same
    letters: str
    is_vowelled: bool  # whether the user wrote the key with diacritics
    dictionary_stems: list[Stem]  # of the analyses of the key, the closest to the entry first

    def find_dictionary_stem(self, is_nominal: bool = False) -> Stem | None:
        """Return the closest dictionary stem; if `is_nominal`, the closest that is not a verb's."""
        stems = (stem for stem in self.dictionary_stems if not is_nominal or stem.paradigm.pos != "VERB")
        return next(stems, None)


def create_user_word(analyzer: Analyzer, key: str, entry: Entry) -> UserWord:
    """Look `key`, which is in the normal form, up with `analyzer`."""
    letters = remove_diacritics(key)
    lemma_spellings = get_spellings(entry.lemma)
    form = key
    if key == letters and lemma_spellings and remove_diacritics(lemma_spellings[0]) == letters:
        form = lemma_spellings[0]

    def get_rank(analysis: Analysis) -> tuple[bool, bool, bool, float]:
        stem = analysis.stem
        return (
            entry.pos not in (None, stem.paradigm.pos),
            get_vowels_key(stem.lemma) != get_vowels_key(entry.lemma),
            remove_diacritics(stem.lemma) != letters,
            analysis.cost,
        )

    analyses = sorted(filter(_is_citation_form, analyzer.find_analyses(form, UNLIMITED_BEAM)), key=get_rank)
    stems = [analysis.stem for analysis in analyses]
    return UserWord(
        entry=entry, form=form, letters=letters, is_vowelled=key != letters, dictionary_stems=stems
    )


def create_user_stems(word: UserWord, grammar: Grammar, row: int) -> list[Stem]:
    """Return the stems that inflect `word` by the regular paradigms of `grammar`. Each gets this `row`."""
    stem = word.find_dictionary_stem(is_nominal=True)
    pos = word.entry.pos or (stem.paradigm.pos if stem else None)
    stems = [_create_stem(word.form, pos, grammar, row)]
    bare_letters = word.letters.removeprefix(ARTICLE)
    if bare_letters != word.letters and len(bare_letters) >= MIN_STEM_LETTERS:  # للرياض has lost the alef
        stems.append(_create_stem(bare_letters, DEFAULT_POS, grammar, row))
    return stems


def _is_citation_form(analysis: Analysis) -> bool:
    return (
        analysis.stem.lemma_id != NO_ID
        and analysis.spelling_edit == NO_EDIT
        and analysis.prefix.variants[0].segments in ((), (ARTICLE,))
        and not analysis.suffix.variants[0].clitics
        and fits_diacritics(analysis)
    )


def _create_stem(form: str, pos: str | None, grammar: Grammar, row: int) -> Stem:
    letters = remove_diacritics(form)
    if pos not in (None, "NOUN", "ADJ"):
        paradigm_name = types.REGULAR_NAME
    elif len(letters) > MIN_STEM_LETTERS and letters.endswith("ة"):
        paradigm_name = types.REGULAR_FEMININE
        form = form[: form.rindex("ة")].removesuffix(FATHA)
    elif pos == "ADJ" or (pos is None and letters.endswith("ي")):  # a nisba
        paradigm_name = types.REGULAR_ADJECTIVE
    else:
        paradigm_name = types.REGULAR_NOUN
    stem = Stem(
        letters=remove_diacritics(form),
        form=form,
        paradigm=grammar.get_paradigm(paradigm_name),
        lemma=letters,
        cost=0.0,
        row=row,
    )
    stem.forbidden_diacritics = derive_stem_flags(stem, is_complete=False)
    return stem
