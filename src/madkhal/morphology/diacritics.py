"""Whether the diacritics that a writer supplied fit an analysis.

A word's diacritics are one integer with a byte of flags for each letter, the first letter's lowest. A stem or
an affix has a like integer of the flags that exclude it. A stem's and a suffix's begin one letter early.
"""

import re
from typing import Final

from librt.strings import StringWriter

from madkhal.morphology.records import Analysis, Stem
from madkhal.morphology.types import Host
from madkhal.text.characters import FIRST_DIACRITIC, get_letter_id, is_diacritic, tabulate_letters
from madkhal.text.orthography import DAGGER, FATHA, KASRA

BITS_PER_LETTER: Final = 8
A_FLAG: Final = 1
U_FLAG: Final = 2
I_FLAG: Final = 4
SUKUN_FLAG: Final = 8
SHADDA_FLAG: Final = 16
TANWIN_FLAG: Final = 32
NO_SHADDA_FLAG: Final = 64  # a short vowel without a shadda beside it
SHORT_VOWEL_FLAGS: Final = A_FLAG | U_FLAG | I_FLAG
VOWEL_FLAGS: Final = SHORT_VOWEL_FLAGS | SUKUN_FLAG
FLAGS_BY_DIACRITIC: Final = {
    "\u064e": A_FLAG,
    "\u064f": U_FLAG,
    "\u0650": I_FLAG,
    "\u0652": SUKUN_FLAG,
    "\u0651": SHADDA_FLAG,
    "\u064b": A_FLAG | TANWIN_FLAG,
    "\u064c": U_FLAG | TANWIN_FLAG,
    "\u064d": I_FLAG | TANWIN_FLAG,
}
_FLAGS: Final = bytes([FLAGS_BY_DIACRITIC[diacritic] for diacritic in sorted(FLAGS_BY_DIACRITIC)])
_IS_ALEF: Final = tabulate_letters("اآإى")
_IS_LONG_A: Final = tabulate_letters("اى")
_GLIDE: Final = re.compile("(?<=.).(?=ي[او])")


def pack_flags(flags_by_letter: list[int]) -> int:
    packed = 0
    for flags in reversed(flags_by_letter):
        packed = packed << BITS_PER_LETTER | flags
    return packed


def _split_flags(word: str) -> tuple[str, list[int]]:
    """Return the letters of `word`, and the flags of the diacritics that follow each."""
    letters = StringWriter()
    flags: list[int] = []
    for index in range(len(word)):
        code_point = ord(word[index])
        if not is_diacritic(code_point):
            letters.append(code_point)
            flags.append(0)
        elif flags:
            flag: int = _FLAGS[code_point - FIRST_DIACRITIC]
            flags[-1] = flags[-1] | flag
    return letters.getvalue(), flags


def encode_diacritics(word: str) -> int:
    """Return the flags of `word`, which is in the normal form."""
    letters, flags = _split_flags(word)
    for index in range(len(letters)):
        # A tanwin or shadda typed on an alef belongs to the letter before it.
        has_tanwin = flags[index] & TANWIN_FLAG != 0 and _IS_LONG_A[get_letter_id(letters, index)] != 0
        if has_tanwin or (flags[index] & SHADDA_FLAG and ord(letters[index]) == ord("ا")):
            if index:
                flags[index - 1] = flags[index - 1] | flags[index] & (A_FLAG | TANWIN_FLAG | SHADDA_FLAG)
            flags[index] = 0
    for index, flag in enumerate(flags):
        if flag & SHORT_VOWEL_FLAGS and not flag & (SHADDA_FLAG | TANWIN_FLAG):
            flags[index] = flag | NO_SHADDA_FLAG
    return pack_flags(flags)


def count_vowels(diacritics: int, letter_count: int) -> int:
    """Return how many vowels and sukuns the first `letter_count` letters have."""
    count = 0
    for _ in range(letter_count):
        flags = diacritics & VOWEL_FLAGS
        while flags:
            flags &= flags - 1
            count += 1
        diacritics >>= BITS_PER_LETTER
    return count


def fits_diacritics(analysis: Analysis) -> bool:
    """Return whether no written diacritic contradicts `analysis`."""
    stem = analysis.stem
    if stem.forbidden_diacritics is None:
        stem.forbidden_diacritics = derive_stem_flags(stem, stem.paradigm.pos != "PROPN")
    forbidden = analysis.prefix.forbidden_diacritics
    forbidden |= stem.forbidden_diacritics << BITS_PER_LETTER * analysis.split.start >> BITS_PER_LETTER
    forbidden |= analysis.suffix.forbidden_diacritics << BITS_PER_LETTER * (analysis.split.end - 1)
    return not forbidden & analysis.spelling.diacritics


def derive_forbidden_flags(form: str, is_complete: bool) -> list[int]:
    """Return the flags that contradict each letter of `form`. If `is_complete`, a bare letter has sukun."""
    letters, flags_by_letter = _split_flags(form.replace(DAGGER, FATHA))
    forbidden = []
    for index, flags in enumerate(flags_by_letter):
        allowed = VOWEL_FLAGS
        if _IS_ALEF[get_letter_id(letters, index)]:
            pass
        elif flags & VOWEL_FLAGS:
            allowed = flags & VOWEL_FLAGS
        elif _IS_LONG_A[get_letter_id(letters, index + 1)]:
            allowed = A_FLAG
        elif is_complete and not flags and index > 0:
            allowed = SUKUN_FLAG
        gemination = NO_SHADDA_FLAG if flags & SHADDA_FLAG else SHADDA_FLAG
        forbidden.append(VOWEL_FLAGS & ~allowed | gemination | TANWIN_FLAG & ~flags)
    return forbidden


def derive_stem_flags(stem: Stem, is_complete: bool) -> int:
    """Return the flags that contradict the form of `stem`. If it `is_complete`, a bare letter has sukun."""
    letters = stem.letters
    host = stem.paradigm.host
    if stem.form == letters and not (len(letters) > 1 and ord(letters[1]) == ord("ا")):
        return 0
    forbidden = derive_forbidden_flags(stem.form, is_complete)
    if stem.paradigm.pos == "PROPN" and "ي" in letters:
        for glide in _GLIDE.finditer(letters):  # written with either vowel: سُورِيَا and سُورْيَا
            forbidden[glide.start()] &= ~(I_FLAG | SUKUN_FLAG)
    if len(letters) > 1:  # doubled after the article, or by the word before
        forbidden[0] &= ~SHADDA_FLAG
    if letters.startswith("ال") and len(letters) > 2:
        forbidden[1] = 0
        forbidden[2] &= ~SHADDA_FLAG
    # The last letter's vowel depends on the suffix, except where it tells two pronouns apart.
    is_pronoun = stem.paradigm.pos == "PRON" and stem.form.endswith((FATHA, KASRA))
    final_flags = SHADDA_FLAG | NO_SHADDA_FLAG | (SHORT_VOWEL_FLAGS if is_pronoun else 0)
    if stem.paradigm.pos == "VERB":  # no verb has a tanwin
        final_flags |= TANWIN_FLAG
    forbidden[-1] &= final_flags
    # These last letters merge with a suffix's first, or with "my".
    is_nominal = host is Host.NOUN or host is Host.PARTICLE
    if letters.endswith("ي") or (not is_nominal and letters.endswith(("ن", "ت"))):
        forbidden[-1] &= ~SHADDA_FLAG
    if is_nominal and len(letters) > 1 and _IS_LONG_A[get_letter_id(letters, len(letters) - 1)]:
        forbidden[-2] &= ~TANWIN_FLAG
    return pack_flags(forbidden) << BITS_PER_LETTER
