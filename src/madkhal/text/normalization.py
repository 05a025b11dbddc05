"""The five normalization steps of the Char Stemmer paper, each on its own switch."""

import re
import unicodedata
from functools import cache

_VOWELS = re.compile(
    "[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u08ca-\u08e1\u08e3-\u08ff]+"
)
# A letter, any vowels on it, and a madda or hamza written as a mark. Those that do not compose are vowels.
_LOOSE_HAMZA = re.compile("[اويى][\u064b-\u0652\u0670]{0,3}[\u0653-\u0655]")
_HAMZA_ON_TATWEEL = re.compile("\u0640([\u064b-\u0652]{0,2})\u0654")
_SHAPED = re.compile("[\ufb50-\ufdff\ufe70-\ufefc]")
_LETTERS = {
    "ٱ": "ا",
    "ٲٵ": "أ",
    "ٳ": "إ",
    "یێېۍ": "ي",
    "کڪ": "ك",
    "ھہە": "ه",
    "ۃ": "ة",
    # Direction marks, the soft hyphen and the byte order mark, which are invisible.
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u00ad\ufeff": "",
}
_ALPHABET = {ord(variant): letter for variants, letter in _LETTERS.items() for variant in variants}
# Joiners hold emoji and other scripts together, so only those that touch an Arabic letter go.
_JOINERS = re.compile("(?<=[\u0621-\u06d3])[\u200c\u200d]+|[\u200c\u200d](?=[\u0621-\u06d3])")
_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹٫٬", "01234567890123456789.,")
_PUNCTUATION = str.maketrans("،؛؟٪٭۔«»“”„‘’‐‑–—", ',;?%*."""""\'\'----')
_SPACES = re.compile("[\\s\u200b]+")


def normalize(
    text: str,
    *,
    alphabet: bool = True,
    digits: bool = True,
    punctuation: bool = True,
    vowels: bool = True,
    spaces: bool = True,
) -> str:
    """Write a text in one consistent form. Pass False to skip a step.

    - `alphabet`: one code point for each letter. Presentation forms, Persian and Urdu look-alikes and wasla
      become the ordinary letters; tatweel and direction marks go. أ إ آ ى ة stay, as they tell words apart.
    - `digits`: Arabic-Indic and Persian digits, and their separators, become ASCII.
    - `punctuation`: Arabic and typographic marks become ASCII. None is removed.
    - `vowels`: short vowels, tanwin, shadda, sukun and Quranic signs go.
    - `spaces`: each run of spaces becomes one, and none is left at either end of a line. Lines stay lines.
    """
    if not isinstance(text, str):
        hint = "; for several, call it on each" if isinstance(text, list | tuple) else ""
        raise TypeError(f"normalize takes one str, not {type(text).__name__}{hint}")
    if alphabet:
        text = _JOINERS.sub("", _SHAPED.sub(lambda shape: _unshape(shape[0]), text).translate(_ALPHABET))
        text = _seat_hamzas(_HAMZA_ON_TATWEEL.sub(r"ئ\1", text).replace("\u0640", ""))
    if digits:
        text = text.translate(_DIGITS)
    if punctuation:
        text = text.translate(_PUNCTUATION).replace("…", "...")
    if vowels:
        text = _VOWELS.sub("", _seat_hamzas(text))
    if spaces:
        # The added letter makes splitlines keep the empty line after a final line break.
        lines = (text + "x").splitlines()
        lines[-1] = lines[-1][:-1]
        text = "\n".join(_SPACES.sub(" ", line).strip() for line in lines)
    return text


@cache
def _unshape(shape: str) -> str:
    """The letters of a presentation form. A vowel's isolated form decomposes to a space and the vowel."""
    return unicodedata.normalize("NFKC", shape).lstrip(" ")


def _seat_hamzas(text: str) -> str:
    return _LOOSE_HAMZA.sub(
        lambda match: unicodedata.normalize(
            "NFC", match[0].replace("ى", "ي") if match[0].endswith("\u0654") else match[0]
        ),
        text,
    )
