"""The letters that a Char Stemmer knows, and their IDs."""

from collections.abc import Iterable

END_ID = 0  # terminates a word and a stem, and is the decoder's first input
MAX_WORD_LETTERS = 40  # Arabic words have at most about 15


class Alphabet:
    """Maps `letters` to IDs from 1, in their order."""

    def __init__(self, letters: Iterable[str]) -> None:
        self.letters = ["", *letters]
        self._ids = {letter: letter_id for letter_id, letter in enumerate(self.letters)}

    def can_encode(self, word: str) -> bool:
        """Return whether every letter of `word` has an ID."""
        return self._ids.keys() >= set(word)

    def encode(self, word: str) -> list[int]:
        """Return the IDs of the letters of `word`, followed by `END_ID`."""
        return [*map(self._ids.__getitem__, word), END_ID]

    def decode(self, letter_ids: Iterable[int]) -> str:
        """Return the letters of `letter_ids`. `END_ID` has none."""
        return "".join(map(self.letters.__getitem__, letter_ids))
