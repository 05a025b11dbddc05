"""The vowelled form of an inflection, and the written word with those vowels."""

import re
import unicodedata
from typing import Final

from madkhal.morphology.diacritics import (
    BITS_PER_LETTER,
    I_FLAG,
    NO_SHADDA_FLAG,
    SHADDA_FLAG,
    SHORT_VOWEL_FLAGS,
    SUKUN_FLAG,
    TANWIN_FLAG,
    U_FLAG,
    VOWEL_FLAGS,
    encode_diacritics,
)
from madkhal.morphology.inflections import AffixPair, Inflection
from madkhal.morphology.records import Stem
from madkhal.morphology.types import Origin
from madkhal.text.characters import ALPHABET, fold_letters, is_diacritic
from madkhal.text.letter_variants import replace_letter_variants
from madkhal.text.orthography import (
    DAGGER,
    DAMMA,
    FATHA,
    FATHATAN,
    KASRA,
    SHADDA,
    SUKUN,
    remove_diacritics,
    remove_last_fatha,
    split_diacritics,
)

_SUN_LETTERS: Final = "تثدذرزسشصضطظلن"
_WASL_FORMS: Final = ("ا" + KASRA, "ا" + DAMMA)
_LONG_U: Final = DAMMA + "و"
_LONG_I: Final = KASRA + "ي"
_LONG_U_WITH_SUKUN: Final = _LONG_U + SUKUN
_LONG_I_WITH_SUKUN: Final = _LONG_I + SUKUN
_normalize: Final = unicodedata.normalize
_LETTER_FLAGS: Final = (1 << BITS_PER_LETTER) - 1
_CHARACTER_WITH_DIACRITICS: Final = re.compile(
    "(.)([\u064b-\u065f\u0670\u06d6-\u06ed\u08d3-\u08ff]*)", re.DOTALL
)


def join_forms(stem_form: str, affixes: AffixPair) -> str:
    """Return the vowelled word, without a case or mood vowel, that `affixes` make of `stem_form`."""
    prefix_form = affixes.prefix_form
    if prefix_form and stem_form.startswith(_WASL_FORMS):
        if affixes.has_article:
            prefix_form = prefix_form.removesuffix(SUKUN) + stem_form[1]
        stem_form = "ا" + stem_form[2:]
    elif affixes.has_article and stem_form[0] in _SUN_LETTERS:
        prefix_form = prefix_form.removesuffix(SUKUN)
        stem_form = _double_first_letter(stem_form)
    form = _normalize("NFC", f"{prefix_form}{stem_form}{affixes.suffix_form}")
    return form.replace(_LONG_U_WITH_SUKUN, _LONG_U).replace(_LONG_I_WITH_SUKUN, _LONG_I)


def _double_first_letter(form: str) -> str:
    """The shadda goes after the vowel, as in NFC, since normalizing a string that is not in NFC is slow."""
    end = 1
    while end < len(form) and (is_diacritic(ord(form[end])) or form[end] == DAGGER):
        end += 1
    head = form[:end]
    return form if SHADDA in head else head + SHADDA + form[end:]


def get_vowelled_form(inflection: Inflection) -> str:
    """Return `inflection` in the dictionary's spelling."""
    return join_forms(_get_stem_form(inflection.analysis.stem), inflection.affixes)


def _get_stem_form(stem: Stem) -> str:
    """A stem that no dictionary has takes the vowels of its lemma, if that has any."""
    if stem.paradigm.origin is not Origin.BACKOFF or stem.lemma.isalpha():
        return stem.form
    pairs = split_diacritics(stem.lemma)[: len(stem.letters)]
    form = "".join([letter + pair[1] for letter, pair in zip(stem.letters, pairs, strict=True)])
    return form if len(remove_diacritics(stem.lemma)) == len(stem.letters) else remove_last_fatha(form)


def diacritize_word(text: str, inflection: Inflection) -> str:
    """Return `text` with the diacritics of `inflection` on each letter that the writer gave no vowel.

    A dialect word stays as it is, since the dictionaries' vowels are those of one dialect among many.
    """
    if inflection.is_dialect:
        return text
    form = get_vowelled_form(inflection)
    if remove_diacritics(form) == text:
        return form
    pairs = split_diacritics(form)
    key = inflection.analysis.spelling.key
    if len(pairs) != len(key):
        return text
    index = 0
    characters = []
    written_pairs = _CHARACTER_WITH_DIACRITICS.findall(text)
    for position, (character, diacritics) in enumerate(written_pairs):
        if index < len(key) and _fold_character(character) == key[index]:
            expected_diacritics = pairs[index][1]
            if position + 1 < len(written_pairs) and written_pairs[position + 1][0] in "اى":
                expected_diacritics = _remove_displaced_diacritics(
                    expected_diacritics, written_pairs[position + 1][1]
                )
            diacritics = _merge_diacritics(diacritics, expected_diacritics)
            index += 1
        characters.append(character + diacritics)
    return _normalize("NFC", "".join(characters)) if index == len(key) else text


def _remove_displaced_diacritics(diacritics: str, alef_diacritics: str) -> str:
    """Return a letter's `diacritics`, less those that the writer put on the alef after it: جداً, إلاّ."""
    if SHADDA in alef_diacritics:
        diacritics = diacritics.replace(SHADDA, "")
    if FATHA in alef_diacritics or FATHATAN in alef_diacritics:
        diacritics = diacritics.replace(FATHA, "").replace(FATHATAN, "")
    return diacritics


def _merge_diacritics(written: str, expected: str) -> str:
    """Return one letter's `written` diacritics with the `expected` vowel or shadda that they lack."""
    written_vowel = written.replace(SHADDA, "")
    expected_vowel = expected.replace(SHADDA, "")
    if written_vowel and expected_vowel and written_vowel != expected_vowel:
        return written
    has_shadda = SHADDA in written or (SHADDA in expected and SUKUN not in written)
    return (written_vowel or expected_vowel) + (SHADDA if has_shadda else "")


def _fold_character(character: str) -> str:
    if character in ALPHABET:
        return fold_letters(character)
    return fold_letters(replace_letter_variants(_normalize("NFKC", character)))


def count_conflicts(written_diacritics: int, inflection: Inflection) -> int:
    """Return how many letters' `written_diacritics` contradict the vowels of `inflection`."""
    expected_diacritics = encode_diacritics(get_vowelled_form(inflection).replace(DAGGER, FATHA))
    letters = inflection.analysis.spelling.letters
    conflict_count = 0
    for index in range(len(letters)):
        written = written_diacritics >> BITS_PER_LETTER * index & _LETTER_FLAGS
        expected = expected_diacritics >> BITS_PER_LETTER * index & _LETTER_FLAGS
        if index == len(letters) - 1 and expected & SUKUN_FLAG:  # before a wasl: قَالَتِ, عَلَيْكُمُ
            expected |= I_FLAG if letters[index] == "ت" else I_FLAG | U_FLAG
        if _contradicts(written, expected):
            conflict_count += 1
    return conflict_count


def _contradicts(written: int, expected: int) -> bool:
    if written & SHADDA_FLAG and not expected & SHADDA_FLAG:
        return True
    if written & NO_SHADDA_FLAG and expected & SHADDA_FLAG:
        return True
    if not written & VOWEL_FLAGS or not expected & VOWEL_FLAGS:
        return False
    if written & SHORT_VOWEL_FLAGS and (written ^ expected) & TANWIN_FLAG:
        return True
    return not written & expected & VOWEL_FLAGS


def filter_by_diacritics(inflections: list[Inflection], written_diacritics: int) -> list[Inflection]:
    """Return those of `inflections` that contradict the fewest `written_diacritics`."""
    counts = [count_conflicts(written_diacritics, inflection) for inflection in inflections]
    min_count = min(counts)
    return [inflection for index, inflection in enumerate(inflections) if counts[index] == min_count]
