"""One spelling for each lemma, and the keys under which dictionaries' spellings of it are equal."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from librt.strings import StringWriter

from madkhal.text.characters import is_diacritic

FATHA: Final = "\u064e"
DAMMA: Final = "\u064f"
KASRA: Final = "\u0650"
SHADDA: Final = "\u0651"
SUKUN: Final = "\u0652"
DAGGER: Final = "\u0670"
FATHATAN: Final = "\u064b"
KASRATAN: Final = "\u064d"
_SHORT = "[\u064b-\u0650]"
_BARE_ALEF = str.maketrans("ٱأإآ", "اااا")
_LETTER = re.compile("([^\u064b-\u0652\u0670])([\u064b-\u0652\u0670]*)")
_ARABIC_LEMMA = re.compile("[\u0621-\u0652\u0670\u0671\u067e\u0686\u06a4\u06af]+")

# Words that dictionaries write with different letters: قاضٍ, مسئول, مائة, رحمان.
_VARIANTS = [
    (re.compile(f"(?<![ذة]){KASRATAN}$"), KASRA + "ي"),
    (re.compile(f"ئ(?={DAMMA}?و)"), "ؤ"),
    (re.compile(f"(?<=م)({KASRA}?)ا(?=ئ{FATHA}?ة)"), r"\1"),
    (re.compile(f"^(ر{FATHA}?ح{SUKUN}?م{FATHA}?)ا(?=ن$)"), r"\1"),
]
# Marks that one dictionary writes and another leaves to the reader.
_OPTIONAL_DIACRITICS = [
    (re.compile(f"[{SUKUN}\u0640]"), ""),
    (re.compile(f"({_SHORT}+){SHADDA}"), SHADDA + r"\1"),
    (re.compile(f"{FATHA}?{DAGGER}"), FATHA),
    (re.compile(f"{FATHA}(?=[اىة])|{DAMMA}(?=و)|{KASRA}(?=ي)"), ""),
    (re.compile(f"(?<=[اآإ]){_SHORT}|{FATHATAN}(?=[اى]$)"), ""),
    (re.compile(f"^((?:ال)?.){SHADDA}"), r"\1"),
    (re.compile(f"{_SHORT}+$"), ""),
]


def remove_diacritics(text: str) -> str:
    """Return `text` without its diacritics, dagger alefs and tatweels."""
    if text.isalpha() and "\u0640" not in text:
        return text
    letters = StringWriter()
    for index in range(len(text)):
        code_point = ord(text[index])
        if not is_diacritic(code_point) and code_point != ord("\u0670") and code_point != ord("\u0640"):
            letters.append(code_point)
    return letters.getvalue()


def remove_last_fatha(word: str) -> str:
    """Return the NFC `word` without the fatha of its last letter."""
    return word[:-2] + SHADDA if word.endswith(FATHA + SHADDA) else word.removesuffix(FATHA)


def split_diacritics(word: str) -> list[tuple[str, str]]:
    """Each letter of a word with the marks that it carries."""
    return _LETTER.findall(word)


def _one_variant(lemma: str) -> str:
    lemma = unicodedata.normalize("NFC", lemma)
    for pattern, replacement in _VARIANTS:
        lemma = pattern.sub(replacement, lemma)
    return lemma


@lru_cache(1 << 17)
def get_letters_key(lemma: str) -> str:
    """Equal for lemmas with the same letters, whatever the hamza on an alef."""
    return remove_diacritics(_one_variant(lemma)).translate(_BARE_ALEF)


@lru_cache(1 << 17)
def get_vowels_key(lemma: str) -> str:
    """Equal for lemmas with the same letters, inner short vowels and shaddas."""
    key = _one_variant(lemma).replace("ٱ", "ا")
    for pattern, replacement in _OPTIONAL_DIACRITICS:
        key = pattern.sub(replacement, key)
    return "الله" if get_letters_key(key) == "الله" else key


@lru_cache(1 << 17)
def normalize_lemma(lemma: str, pos: str | None = None) -> str:
    """The project's spelling of a lemma: fully vowelled NFC, verbs as كَتَبَ, nouns with no case ending.

    A lemma without any vowel stays so, and one that is not Arabic comes back unchanged.
    """
    lemma = unicodedata.normalize("NFC", re.sub(r"(?<=[\u0621-\u0671])(-[aiu]+)?[_-]?\d*$", "", lemma))
    if not _ARABIC_LEMMA.fullmatch(lemma):
        return lemma
    lemma = _one_variant(lemma).replace("ٱ", "ا").replace("\u0640", "")
    pairs = split_diacritics(lemma)
    if not any(diacritics for _, diacritics in pairs) and "ا" not in lemma[1:3] * (pos == "VERB"):
        return lemma
    if get_letters_key(lemma) == "الله":
        return "اللّٰه"
    letters = [letter for letter, _ in pairs]
    diacritics = [diacritic.replace(FATHA + DAGGER, DAGGER) for _, diacritic in pairs]
    for i in range(len(pairs) - 1):
        diacritics[i] = _get_inner_diacritics(letters, diacritics, i)
    if pos == "VERB" and letters[-1] not in "اى":
        diacritics[-1] = FATHA + SHADDA * (SHADDA in diacritics[-1])
    elif letters[-1] in "اى" and diacritics[-1] == FATHATAN and len(pairs) > 1:
        diacritics[-2:] = FATHATAN + SHADDA * (SHADDA in diacritics[-2]), ""
    elif pos in ("NOUN", "ADJ", "PROPN"):
        diacritics[-1] = SHADDA * (SHADDA in diacritics[-1])
    if pos in ("NOUN", "ADJ") and letters[-1] == "ى" and len(pairs) > 1:
        diacritics[-2] = diacritics[-2].replace(FATHATAN, FATHA)
    return unicodedata.normalize("NFC", "".join(map(str.__add__, letters, diacritics, strict=False)))


def _get_inner_diacritics(letters: list[str], diacritics: list[str], i: int) -> str:
    """A letter's marks with what a dictionary leaves to the reader: the vowel before a long one, or sukun."""
    letter, written, after = letters[i], diacritics[i], letters[i + 1]
    if letter in "اآى":
        return written if i == 0 and letter == "ا" and written != FATHA else ""
    if letter in "وي" and i and written in ("", SUKUN) and after not in "اىة":
        long_vowel = DAMMA if letter == "و" else KASRA
        return "" if long_vowel in diacritics[i - 1] else SUKUN if FATHA in diacritics[i - 1] else written
    if written.replace(SHADDA, ""):
        return written
    if letter == "إ":
        return KASRA
    if after in "اىة":
        return written + FATHA
    if after in "وي" and diacritics[i + 1] in ("", SHADDA) and letters[i + 2 : i + 3] not in (["ا"], ["ى"]):
        return written + (DAMMA if after == "و" else KASRA)
    is_silent = letter == "ل" and SHADDA in diacritics[i + 1]
    return written if written or is_silent or i == 0 else SUKUN
