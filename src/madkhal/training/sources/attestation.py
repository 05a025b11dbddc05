"""Evidence from the plain and vowelled texts that a word is in use."""

import gzip
import re
import unicodedata
from collections import Counter
from pathlib import Path

from madkhal.text.orthography import FATHA, KASRA, KASRATAN, SHADDA, SUKUN, remove_diacritics

MIN_VOWELLED_COUNT = 2
MIN_DEFINITE_COUNT = 3

# A line of "token count", where the token is one word between any punctuation.
_WORD = re.compile("^[^\u0621-\u0652\n]*([\u0621-\u0652]+)[^\u0621-\u0652\n]* (\\d+)$", re.MULTILINE)
_ARTICLE = "[وف]?(?:[بك]?ال|لل)"
_DEFINITE_WORD = re.compile(f"{_ARTICLE}(...+)")
_VOWELLED_PREFIX = re.compile(f"(?:[وف]{FATHA}(?=ا|لِل|بِال))?(?:(?:بِ|كَ)?ا{FATHA}?ل{SUKUN}?|لِل{SUKUN}?)")
_CASE_ENDING = re.compile(f"(?:[\u064b-\u0650](?={SHADDA}?$)|\u064b(?={SHADDA}?ا$)|ا?\u064b$)")
_SOUND_ENDING = re.compile(f"[\u064e-\u0650]({SHADDA}?)(?:ون|ين|ات|ة)$")
_IMPLIED_DIACRITICS = re.compile(f"{SUKUN}|(?<=[اإ]){KASRA}|(?<=^..){SHADDA}(?=.)")
_CHUNK_SIZE_BYTES = 1 << 20
_UNVOWELLED_TEXTS = ("barec", "common-voice", "ntrex", "wikipedia")
_VOWELLED_TEXTS = ("barec", "classical", "modern")


def _count_words(paths: list[Path]) -> Counter[str]:
    """A text that does not exist attests nothing."""
    tokens: Counter[bytes] = Counter()
    for path in filter(Path.is_file, paths):
        with gzip.open(path) as file:
            while lines := file.readlines(_CHUNK_SIZE_BYTES):
                tokens.update(b"".join(lines).split())
    listing = b"\n".join(b"%s %d" % item for item in tokens.items()).decode("utf-8", "replace")
    words: Counter[str] = Counter()
    for word, count in _WORD.findall(listing):
        words[word] += int(count)
    return words


def _remove_implied_diacritics(form: str) -> str:
    """Remove sukun, the kasra of an alef, and the shadda that the article puts on a sun letter."""
    return _IMPLIED_DIACRITICS.sub("", form)


def _get_citation_forms(word: str) -> set[str]:
    """The vowelled `word` without its article and case ending; also without a sound plural's ending or ة."""
    word = unicodedata.normalize("NFC", word)
    if word.endswith(SUKUN):
        return set()
    prefix = _VOWELLED_PREFIX.match(word)
    if prefix:
        word = word[prefix.end() :]
    form = _CASE_ENDING.sub("", word)
    if "\u064b" in word:
        form = form.removesuffix("ا")
    forms = {form, _SOUND_ENDING.sub(r"\1", form)}
    if word.endswith(KASRATAN):
        forms.add(form + KASRA + "ي")
    return {_remove_implied_diacritics(form) for form in forms}


class Attestation:
    """How often the texts under `data_directory` have each nominal, by its vowels and by its letters."""

    def __init__(self, data_directory: Path) -> None:
        plain_paths = [data_directory / "plain" / f"{name}.txt.gz" for name in _UNVOWELLED_TEXTS]
        vowelled_paths = [data_directory / "vowelled" / f"{name}.txt.gz" for name in _VOWELLED_TEXTS]
        vowelled_words = _count_words(vowelled_paths)
        self._vowelled_counts: Counter[str] = Counter()
        for word, count in vowelled_words.items():
            for form in _get_citation_forms(word):
                self._vowelled_counts[form] += count
        self._definite_counts: Counter[str] = Counter()
        for word, count in (_count_words(plain_paths) + vowelled_words).items():
            match = _DEFINITE_WORD.fullmatch(remove_diacritics(word))
            if match:
                self._definite_counts[match[1]] += count

    def has_vowelled_form(self, form: str) -> bool:
        """Whether the citation form `form` occurs with exactly these vowels."""
        return self._vowelled_counts[_remove_implied_diacritics(form)] >= MIN_VOWELLED_COUNT

    def has_definite_form(self, letters: str, endings: tuple[str, ...] = ("",)) -> bool:
        """Whether `letters` occur between the article and any of `endings`."""
        return sum(self._definite_counts[letters + ending] for ending in endings) >= MIN_DEFINITE_COUNT
