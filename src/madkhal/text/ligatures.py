"""Reversed ligatures. Text extracted from a PDF often has the two letters of each ligature swapped."""

import re
from typing import Final

from madkhal.text.characters import LETTER_ID_COUNT, get_letter_id

MAX_LIGATURES: Final = 4  # in one word, each of which doubles its candidates

# Every Arabic font joins lam and alef, and many join lam to these other letters.
_LAM_LIGATURES: Final = "لا لأ لإ لآ لم لج لح لخ له لى"
_OTHER_LIGATURES: Final = """
    لي في بي تي ني بر تر ثر نر ير يز ين بم تم نم يم جم حم خم سم مج مح مخ
    بج بح بخ تج تح تخ نج نح يج يح يخ به ته نه يه
"""
_ALEFS: Final = frozenset(map(ord, "اأإآ"))
_IMPOSSIBLE_PAIR: Final = re.compile("((?<=ا)[اأإآ]|ى)ل")


def _get_pair_id(letters: str, index: int) -> int:
    return get_letter_id(letters, index) * LETTER_ID_COUNT + get_letter_id(letters, index + 1)


def _tabulate_reversals(ligatures: str) -> bytes:
    """Return a flag for each pair id: whether that pair is one of `ligatures`, reversed."""
    flags = bytearray(LETTER_ID_COUNT * LETTER_ID_COUNT)
    for pair in ligatures.split():
        flags[_get_pair_id(pair[::-1], 0)] = 1
    return bytes(flags)


_IS_REVERSED_LAM_PAIR: Final = _tabulate_reversals(_LAM_LIGATURES)
_IS_REVERSED_PAIR: Final = _tabulate_reversals(_LAM_LIGATURES + _OTHER_LIGATURES)


def has_impossible_sequence(letters: str) -> bool:
    """Return whether `letters` have a reversed ligature that makes a sequence which no word has."""
    for index in range(2, len(letters)):
        if ord(letters[index]) == ord("ل"):  # code points, unlike substrings, are not allocated
            previous = ord(letters[index - 1])
            if previous == ord("ى") or (previous in _ALEFS and ord(letters[index - 2]) == ord("ا")):
                return True
    return False


def swap_impossible_sequences(letters: str) -> str:
    return _IMPOSSIBLE_PAIR.sub(r"ل\1", letters)


def find_reversed_lam_ligatures(letters: str, start: int) -> list[int]:
    """Return the index, from `start` on, of each pair of `letters` that is a reversed ligature of lam."""
    indexes = []
    for index in range(start, len(letters) - 1):
        if ord(letters[index + 1]) == ord("ل") and _IS_REVERSED_LAM_PAIR[_get_pair_id(letters, index)]:
            indexes.append(index)
    return indexes


def find_reversed_ligatures(letters: str) -> list[int]:
    """Return the index of each pair of `letters` that is any reversed ligature."""
    return [index for index in range(len(letters) - 1) if _IS_REVERSED_PAIR[_get_pair_id(letters, index)]]


def swap_pairs(letters: str, indexes: list[int]) -> list[str]:
    """Return every other spelling of `letters` in which some of the pairs at `indexes` are swapped."""
    spellings = [letters]
    for index in indexes[:MAX_LIGATURES]:
        pair = letters[index : index + 2]
        swapped = pair[1] + pair[0]
        spellings += [
            text[:index] + swapped + text[index + 2 :] for text in spellings if text[index] == pair[0]
        ]
    return spellings[1:]
