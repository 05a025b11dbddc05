"""Operations on the letters of a vowelled form."""

from functools import lru_cache

from madkhal.text.orthography import DAMMA, FATHA, KASRA, SUKUN, remove_diacritics, split_diacritics

_FOLDED_LETTERS = str.maketrans("ٱأإآءؤئةى", "اااااااهي")
_SEATLESS_LETTERS = str.maketrans("ٱأإآؤئةى", "ااااءءهي")
_SHORT_VOWELS = dict.fromkeys(map(ord, FATHA + DAMMA + KASRA + SUKUN))


@lru_cache(1 << 18)
def fold_letters(form: str) -> str:
    """Return the letters of `form` as the analyzer compares them: one alef or hamza, ى as ي, ة as ه."""
    return remove_diacritics(form).translate(_FOLDED_LETTERS)


def fold_hamza_seats(form: str) -> str:
    """As `fold_letters`, but a hamza that is not on an alef stays apart from alef."""
    return remove_diacritics(form).translate(_SEATLESS_LETTERS)


def remove_short_vowels(form: str) -> str:
    """Return the letters and shaddas of `form`."""
    return form.translate(_SHORT_VOWELS)


def remove_final_vowel(form: str) -> str:
    """Remove the vowel of the last letter, and keep its shadda."""
    *pairs, (letter, diacritics) = split_diacritics(form)
    return join_diacritics(pairs) + letter + remove_short_vowels(diacritics)


def remove_first_letter(form: str) -> str:
    return join_diacritics(split_diacritics(form)[1:])


def remove_last_letter(form: str) -> str:
    """Remove the last letter, and the vowel before it."""
    return remove_final_vowel(join_diacritics(split_diacritics(form)[:-1]))


def join_diacritics(pairs: list[tuple[str, str]]) -> str:
    return "".join(letter + diacritics for letter, diacritics in pairs)
