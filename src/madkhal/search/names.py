"""The rules that give a name the same terms however it is written."""

import re
from typing import Final

# Consonants are counted with a vowel at either end of the name: أوروبا has four.
MIN_CONSONANTS_FOR_LATER_VOWELS: Final = 4  # in shorter names vowels are distinctive: إيران, إيرين
MIN_CONSONANTS_FOR_FIRST_VOWEL: Final = 5
MIN_NAME_LETTERS: Final = 3
_LONG_VOWELS: Final = "اوي"
_FOREIGN_LETTERS: Final = str.maketrans("پڤچگ", "بفجج")
_ENDING: Final = re.compile("(?<=...)[يا]$")
_PROCLITICS: Final = "[وف]?[بلك]?"
# The first group is the head of a name that standard spelling writes as two words.
_COMPOUNDS: Final = [
    re.compile(f"({_PROCLITICS}عبد)(?:ال..+|ربه)"),
    re.compile("(..+?)(?:الله|الدين)"),
]
# The last letter of أبي connects to the next, so writers do not miss the space after it.
_KUNYA: Final = re.compile(f"({_PROCLITICS}[أا]ب[وا])(...+)")
FATHER: Final = "أَب"
FATHER_FORMS: Final = re.compile("[أا]ب[واي]|[وف]?[بلك]?(?:أب[واي]|ابو)")


def fold_name(letters: str) -> str:
    """Return the same letters for the usual transliterations of a name: امريكا and اميركا."""
    if not letters.isascii():
        letters = letters.translate(_FOREIGN_LETTERS)
    if len(letters) < MIN_NAME_LETTERS:
        return letters
    letters = fold_name_ending(letters)
    skeleton = letters[0] + _remove_long_vowels(letters[1:-1]) + letters[-1]
    if len(skeleton) < MIN_CONSONANTS_FOR_LATER_VOWELS:
        return letters
    has_first_vowel = letters[0] != "ا" and letters[1] in _LONG_VOWELS
    if has_first_vowel and len(skeleton) < MIN_CONSONANTS_FOR_FIRST_VOWEL:
        skeleton = letters[:2] + skeleton[1:]
    return skeleton.replace("غ", "ج")


def fold_name_ending(letters: str) -> str:
    """A final ا, ة and ه are one. After ي they go, because سورية is also the feminine of سوري."""
    if letters[-1] not in "اةه":
        return letters
    if letters[-2] == "ي" and len(letters) > MIN_NAME_LETTERS:
        return letters[:-1]
    return letters[:-1] + "ا"


def _remove_long_vowels(letters: str) -> str:
    return letters.replace("ا", "").replace("و", "").replace("ي", "")


def remove_name_ending(letters: str) -> str:
    """Return what a result of `fold_name` shares with that of its nisba: امركا with امركي."""
    return _ENDING.sub("", letters)


def find_compound_boundary(letters: str) -> int:
    """Return where the second word of a name such as عبدالله or نورالدين begins, or 0."""
    if "ال" in letters or letters.endswith("ربه"):
        for pattern in _COMPOUNDS:
            if match := pattern.fullmatch(letters):
                return match.end(1)
    return 0


def find_kunya_boundary(letters: str) -> int:
    """Return where the second word of أبوبكر begins, or 0. Not every word with such letters is a name."""
    match = _KUNYA.fullmatch(letters) if "ب" in letters else None
    return match.end(1) if match else 0
