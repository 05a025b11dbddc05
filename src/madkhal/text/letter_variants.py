"""The code points that Arabic text uses in place of the alphabet's own.

They come from Persian and Urdu keyboards, Maghrebi type and editions of the Quran. A letter of the Arabic
script that is neither here nor in the alphabet belongs to another language.
"""

import re
import unicodedata
from typing import Final

_VARIANTS_BY_CHARACTER: Final = {
    "ا": "ٱ",
    "أ": "ٲ",
    "إ": "ٳ",
    "ة": "ۃ",
    "ف": "ڢ",
    "ق": "ڧ",
    "ك": "کڪ",
    "ن": "\u06e8",
    "ه": "ھہ",
    "ي": "ی\u06e7",
    "ڤ": "ڨ",
    "گ": "ݣ",
    "\u064b": "\u08f0",
    "\u064c": "\u08f1\u065e",
    "\u064d": "\u08f2",
    "\u0652": "\u06e1",
    "\u0653": "\u06e4\u089c",
    "": " ",  # which the decomposition of a ligature may contain
}
_TRANSLATION_TABLE: Final = {
    ord(variant): character for character, variants in _VARIANTS_BY_CHARACTER.items() for variant in variants
}
# These letters are Arabic only beside a vowel sign, as in the Quran: Warsh's ے is Urdu in any other word.
_VOWEL_SIGN: Final = "[\u064b-\u0657\u0670]"
_VOWELLED_YEH: Final = re.compile(f"(?<={_VOWEL_SIGN})ے|ے(?={_VOWEL_SIGN})")
_VOWELLED_HAMZA_SEAT: Final = re.compile(f"(?<={_VOWEL_SIGN})ۓ|ۓ(?={_VOWEL_SIGN})")
_DOTLESS_YEH: Final = re.compile(f"ٮ(?={_VOWEL_SIGN})|(?<=\u0670)ٮ")


def replace_letter_variants(word: str) -> str:
    """Return `word` in NFC, with the alphabet's own character for each variant."""
    word = word.translate(_TRANSLATION_TABLE)
    if not word.isalpha():
        word = _VOWELLED_YEH.sub("ي", word)
        word = _VOWELLED_HAMZA_SEAT.sub("ئ", word)
        word = _DOTLESS_YEH.sub("ى", word)
    return unicodedata.normalize("NFC", word)
