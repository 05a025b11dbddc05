"""The Arabic alphabet and its diacritics."""

from typing import Final

# A letter's index is its id in a model's tables. Index 0 stands for the edge of a word.
ALPHABET: Final = "\nابتثجحخدذرزسشصضطظعغفقكلمنهويپچڤگژأإآءؤئةى"
OTHER_LETTER_ID: Final = len(ALPHABET)
LETTER_ID_COUNT: Final = OTHER_LETTER_ID + 1
MAX_WORD_LETTERS: Final = 64
DIACRITICS: Final = "\u064e\u064f\u0650\u0652\u0651\u064b\u064c\u064d"

_ARABIC_BLOCK_END: Final = 0x700
_LETTER_IDS: Final = bytes(
    [
        ALPHABET.index(chr(code_point)) if chr(code_point) in ALPHABET else OTHER_LETTER_ID
        for code_point in range(_ARABIC_BLOCK_END)
    ]
)
FIRST_DIACRITIC: Final = 0x64B
_LAST_DIACRITIC: Final = 0x652


def get_letter_id(letters: str, index: int) -> int:
    """Return the id of `letters[index]`, or 0 if `index` is outside the word."""
    if index < 0 or index >= len(letters):
        return 0
    code_point = ord(letters[index])
    if code_point >= _ARABIC_BLOCK_END:
        return OTHER_LETTER_ID
    return _LETTER_IDS[code_point]


def tabulate_letters(letters: str) -> bytes:
    """Return a flag for each letter id: whether it is that of one of `letters`."""
    return bytes([letter in letters for letter in ALPHABET]) + b"\0"


def is_diacritic(code_point: int) -> bool:
    """Return whether `code_point` is one of DIACRITICS."""
    return FIRST_DIACRITIC <= code_point <= _LAST_DIACRITIC


def fold_letters(letters: str) -> str:
    """Return the lookup key of `letters`, in which the letters that writers confuse are equal."""
    key = letters
    for index in range(len(letters)):
        code_point = ord(letters[index])
        if ord("ء") <= code_point <= ord("ئ"):  # the six hamzas
            key = key.replace(letters[index], "ا")
        elif code_point == ord("ة"):
            key = key.replace("ة", "ه")
        elif code_point == ord("ى"):
            key = key.replace("ى", "ي")
    return key
