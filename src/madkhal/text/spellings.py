"""The normal form of a word as people write it, and the other spellings that it may stand for."""

import re
import unicodedata
from collections.abc import Callable
from typing import Final, NamedTuple

from madkhal.text.characters import ALPHABET, DIACRITICS, MAX_WORD_LETTERS
from madkhal.text.letter_variants import replace_letter_variants
from madkhal.text.orthography import DAGGER, remove_diacritics
from madkhal.text.quranic_marks import find_quranic_diacritics, resolve_quranic_marks
from madkhal.text.tokenizer import ARABIC_WORD, URL_PREFIX

MAX_WORD_CHARACTERS: Final = 512  # with marks, tatweel and stretched letters

# Matches most words, which are in the normal form already and have no other spelling.
is_normal_form: Final = re.compile(
    f"(?!.*?(?:(.)\\1\\1|اا))[{ALPHABET[1:]}][{ALPHABET[1:]}{DIACRITICS}]{{0,{MAX_WORD_LETTERS - 1}}}"
).fullmatch

_ARABIC_WORD: Final = re.compile(ARABIC_WORD)
_URL_PREFIX: Final = re.compile(URL_PREFIX)
_ONLY_LETTERS: Final = re.compile(f"[{ALPHABET[1:]}]*")
_FOREIGN_LETTER: Final = re.compile(f"[^{ALPHABET[1:]}{DIACRITICS}]")
_STRETCHED_LETTER: Final = re.compile(f"([^{DIACRITICS}])\\1{{2,}}|اا")
_VOCATIVE_SEGMENTS: Final = {"يا": ("يا",), "ويا": ("و", "يا")}


class SpellingRules(NamedTuple):
    """How an analyzer reads a written word. A model keeps the rules of its format."""

    get_spellings: Callable[[str], list[str]]
    allows_repairs: bool  # of reversed ligatures, of the rasm, and of a chance match with the vowels


def get_spellings(word: str) -> list[str]:
    """Return the normal forms to look `word` up under, likeliest first; none if it is not an Arabic word."""
    if is_normal_form(word) and (word.isalpha() or not find_quranic_diacritics(word)):
        return [word]
    word = extract_arabic_word(word)
    if not word:
        return []
    word = replace_letter_variants(word)
    letters = word.replace("\u0640", "")
    spellings = [letters] if _ONLY_LETTERS.fullmatch(letters) else resolve_quranic_marks(word)
    if _FOREIGN_LETTER.search(spellings[0]):
        return []
    return complete_spellings(spellings)


def extract_arabic_word(token: str) -> str:
    """Return the longest Arabic word in `token` in NFKC, or an empty string. A URL has none."""
    if len(token) > MAX_WORD_CHARACTERS or token.isascii() or _URL_PREFIX.match(token):
        return ""
    return unicodedata.normalize("NFKC", max(_ARABIC_WORD.findall(token), key=len, default=""))


def complete_spellings(spellings: list[str]) -> list[str]:
    """Return `spellings` after those without stretched letters, less duplicates and impossible lengths."""
    if _STRETCHED_LETTER.search(spellings[0]):
        spellings = [*_shorten_stretched_letters(spellings[0]), *spellings]
    return [text for text in dict.fromkeys(spellings) if 0 < len(remove_diacritics(text)) <= MAX_WORD_LETTERS]


SPELLING_RULES: Final = SpellingRules(get_spellings=get_spellings, allows_repairs=True)


def get_vocative_segments(word: str, letters: str) -> tuple[str, ...]:
    """Return the segments of a joined vocative in `word`, as in يَٰقَوْمِ, that its spelling `letters` omits."""
    spellings = get_spellings(word) if DAGGER in word else []
    if not spellings:
        return ()
    return _VOCATIVE_SEGMENTS.get(remove_diacritics(spellings[0]).removesuffix(letters), ())


def _shorten_stretched_letters(word: str) -> list[str]:
    """Return `word` with each stretched letter written once, then twice."""
    return [
        _STRETCHED_LETTER.sub(lambda run: run[0][0], word),
        _STRETCHED_LETTER.sub(lambda run: run[0][:2], word),
    ]
