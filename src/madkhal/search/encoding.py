"""How a term is written, so that the default tokenizer of a search engine keeps it whole."""

import re
import unicodedata
import zlib
from typing import Final

from madkhal.text.normalization import normalize

# Two letters, as Unicode classes them, that are removed from the words themselves.
ROOT_PREFIX: Final = "\u0692"  # ڒ
FILLER: Final = "\u0640"  # tatweel
MAX_TERM_BYTES: Final = 39  # Tantivy drops longer tokens
_HASH_BYTES: Final = len(f"{FILLER}{0:08x}".encode())
_EXPONENT: Final = re.compile(r"^\d+(?=e\d)")  # PostgreSQL ends a token after 1e5
_NUMBER: Final = re.compile(r"\d+(?:[.,\u066b\u066c]\d+)+")
_THOUSANDS_SEPARATOR: Final = re.compile(r",(?=\d{3}(?!\d))")
_NON_ALPHANUMERIC: Final = re.compile(r"[\W_]+")


def encode_term(letters: str) -> str:
    """Return a term of two or more characters and at most MAX_TERM_BYTES, which only `letters` gives."""
    if len(letters) == 1:
        return letters + FILLER  # scikit-learn drops single characters
    if letters[0].isdigit():
        letters = _EXPONENT.sub(r"\g<0>" + FILLER, letters)
    data = letters.encode()
    if len(data) <= MAX_TERM_BYTES:
        return letters
    head = data[: MAX_TERM_BYTES - _HASH_BYTES].decode(errors="ignore")
    return f"{head}{FILLER}{zlib.crc32(data):08x}"


def fold_alefs(letters: str) -> str:
    return letters.replace("أ", "ا").replace("إ", "ا").replace("آ", "ا")


def fold_characters(text: str) -> str:
    """Return the letters and digits of `text`, in lower case and without accents or vowels."""
    if text.isascii() and text.isalnum():
        return text.lower()
    text = normalize(unicodedata.normalize("NFKC", text)).replace(ROOT_PREFIX, "ر")
    text = _NON_ALPHANUMERIC.sub("", unicodedata.normalize("NFD", text.casefold().lower()))
    return unicodedata.normalize("NFC", text)


def split_non_word(token: str) -> list[tuple[str, int, int]]:
    """Return the letters and offsets of each word in `token`, such as a URL, a date or a foreign word."""
    if _NUMBER.fullmatch(token):
        digits = _THOUSANDS_SEPARATOR.sub("", normalize(token))
        return [(_NON_ALPHANUMERIC.sub(FILLER, digits), 0, len(token))]
    words = []
    start = 0
    for index, character in enumerate(token + " "):
        if character.isalnum() or unicodedata.category(character).startswith("M"):
            continue
        if letters := fold_characters(token[start:index]):
            words.append((letters, start, index))
        start = index + 1
    return words
