"""The spelling rules with which models of format 1 were trained."""

import re
import unicodedata
from itertools import product

from madkhal.text.characters import ALPHABET, DIACRITICS
from madkhal.text.orthography import DAGGER, FATHA
from madkhal.text.spellings import SpellingRules, complete_spellings, extract_arabic_word, is_normal_form
from madkhal.text.tokenizer import JOINERS, LETTERS, MARKS

_MAX_OPTIONAL_ALEFS = 3
_VOWELS = f"[{DIACRITICS}]*"
_ONLY_LETTERS = re.compile(f"[{ALPHABET[1:]}]*")
_LETTER_VARIANTS = str.maketrans(
    {
        **dict.fromkeys("یېےۍێ", "ي"),
        **dict.fromkeys("کڪګ", "ك"),
        **dict.fromkeys("ھہە", "ه"),
        **dict.fromkeys("ۃۀ", "ة"),
        **{"ٱ": "ا", "ٲ": "أ", "ٳ": "إ", "ڨ": "ڤ", "ۆ": "و", "ۇ": "و"},
        **{"\u06e1": "\u0652", "\u08f0": "\u064b", "\u08f1": "\u064c", "\u08f2": "\u064d"},
        **{"\u06e4": "\u0653", "\u06e7": "ي", "\u06e8": "ن", " ": None},
    }
)
# The Quran's script, and hamzas typed as marks. A madda there lengthens an alef; it is not a hamza.
_UTHMANI_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (f"[{JOINERS}]", ""),
        (f"(?<=[أء]){FATHA}?[ا{DAGGER}]\u0653?(?=.)", "\0"),
        (f"\u0640({_VOWELS})[\u0654\u0655]({_VOWELS})", r"ئ\1\2"),
        (f"ى({_VOWELS})\u0654", r"ئ\1"),
        (f"(?<={FATHA})(?:آ|ا\u0653)(?=ء|ئ|.{_VOWELS}\u0651|$)", "ا"),
        (f"^(ي|ه){FATHA}?\u0640?{DAGGER}\u0653(?=أ)", f"\\1{FATHA}{DAGGER}"),
        ("[\u0654\u0655]", "ء"),
        ("[أء]\0", "آ"),
        (f"و{DAGGER}(?=ة|ا\u06df)ا?", "ا"),
        (f"ى{DAGGER}\u0653?(?=[{LETTERS}])", "ا"),
        (f"ى{DAGGER}", "ى"),
        ("(?<!ه.)(?<!ه)\u06e6", "ي"),
        ("(?<!ه.)(?<!ه)\u06e5", "و"),
        (f"ى(?=[{DIACRITICS}\u0653]*[{LETTERS}])|(?<=\u0650)ى|ى(?=\u0651|[\u064c-\u0650])", "ي"),
        (f"(?<=ا)ل(?={_VOWELS}\u0651{_VOWELS}(?:ي\u0652?ل|{DAGGER}[تع]))", "لل"),
        (f"(?![{DIACRITICS}{DAGGER}])[{MARKS}\u0640]", ""),
        (f"^[{DIACRITICS}{DAGGER}]+", ""),
    ]
]


def _get_spellings(token: str) -> list[str]:
    if is_normal_form(token):
        return [token]
    word = unicodedata.normalize("NFC", extract_arabic_word(token).translate(_LETTER_VARIANTS))
    if not word:
        return []
    letters = word.replace("\u0640", "")
    if _ONLY_LETTERS.fullmatch(letters):
        return complete_spellings([letters])
    for pattern, replacement in _UTHMANI_RULES:
        word = pattern.sub(replacement, word)
    return complete_spellings(_expand_dagger_alefs(word))


def _expand_dagger_alefs(word: str) -> list[str]:
    """A dagger alef stands for an alef that today's spelling writes (كِتَٰب) or leaves out (هٰذا)."""
    first, *rest = word.split(DAGGER, _MAX_OPTIONAL_ALEFS)
    return [
        (first + "".join(map(str.__add__, alefs, rest, strict=False))).replace(DAGGER, "ا")
        for alefs in product(("ا", ""), repeat=len(rest))
    ]


FORMAT_1_SPELLING_RULES = SpellingRules(get_spellings=_get_spellings, allows_repairs=False)
