"""From a lemma to its terms."""

from collections.abc import Iterable
from typing import Final, final

from madkhal.morphology.analyzer import DEFAULT_BEAM, Analyzer
from madkhal.morphology.records import NO_ID
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.user_entries import Entry
from madkhal.search.encoding import ROOT_PREFIX, encode_term, fold_alefs, fold_characters
from madkhal.search.names import MIN_NAME_LETTERS, fold_name, remove_name_ending
from madkhal.search.records import Part, Parts
from madkhal.search.stop_words import STOP_WORDS
from madkhal.text.characters import DIACRITICS
from madkhal.text.orthography import DAGGER, remove_diacritics
from madkhal.text.spellings import is_normal_form
from madkhal.text.tokenizer import starts_with_arabic_letter

_SEVERAL_ROOTS: Final = "*"


def get_lemma_letters(lemma: str) -> str:
    """Return the letters of `lemma`, with bare alefs and without a name's article."""
    letters = remove_diacritics(lemma)
    # A lemma that merely begins with these letters has a vowel between them: اِلْتِزَام.
    if lemma.startswith(ARTICLE) and len(letters) >= len(ARTICLE) + MIN_NAME_LETTERS:
        letters = letters.removeprefix(ARTICLE)
    return fold_alefs(letters)


@final
class LemmaTerms:
    """Lemmas with the same letters have the same terms. One that has no root is taken for a name."""

    def __init__(self, analyzer: Analyzer, entries: Iterable[Entry]) -> None:
        self._analyzer = analyzer
        self._roots = _index_roots(analyzer)  # by a dictionary lemma's letters
        for entry in entries:
            if root := fold_characters(entry.root or ""):
                self._roots[get_lemma_letters(entry.lemma)] = root
        self._parts: dict[str, Parts] = {}  # by lemma

    def clear(self) -> None:
        self._parts = {}

    def is_in_dictionary(self, letters: str) -> bool:
        return letters in self._roots

    def get_parts(self, lemma: str) -> Parts:
        """Return the one Part of `lemma`, or none if it has neither letters nor digits."""
        parts = self._parts.get(lemma)
        if parts is None:
            parts = self._create_parts(lemma)
            self._parts[lemma] = parts
        return parts

    def _create_parts(self, lemma: str) -> Parts:
        letters = get_lemma_letters(lemma)
        if not is_normal_form(letters):
            letters = fold_characters(letters)
        if not letters:
            return ()
        if letters in STOP_WORDS or not starts_with_arabic_letter(letters):
            return (create_part(letters, None),)
        root = self._find_root(letters)
        if not root:
            letters = fold_name(letters)
            if letters in STOP_WORDS:
                letters += "ه"  # which ends no other name
            root = self._find_root(letters) or remove_name_ending(letters)
        return (create_part(letters, root),)

    def _find_root(self, letters: str) -> str:
        root = self._roots.get(letters, "")
        if root != _SEVERAL_ROOTS:
            return root
        for analysis in self._analyzer.analyze(letters, DEFAULT_BEAM):
            stem = analysis.stem
            if stem.lemma_id != NO_ID and get_lemma_letters(stem.lemma) == letters:
                return self._analyzer.lexicon.get_root(stem) or ""
        return ""


def create_part(letters: str, root: str | None) -> Part:
    term = encode_term(letters)
    return Part(lemma_term=term, terms=(term, encode_term(ROOT_PREFIX + root)) if root else (term,))


def _index_roots(analyzer: Analyzer) -> dict[str, str]:
    """Map each lemma's letters to its root: "" if it has none, _SEVERAL_ROOTS if homographs differ."""
    lexicon = analyzer.lexicon
    lines = "\n".join(lexicon.lemmas)
    for diacritic in DIACRITICS + DAGGER:
        lines = lines.replace(diacritic, "")
    roots: dict[str, str] = {}
    for lemma_id, letters in enumerate(fold_alefs(lines).split("\n")):
        if letters.startswith(ARTICLE):
            letters = get_lemma_letters(lexicon.lemmas[lemma_id])
        root = lexicon.roots.get(lemma_id)
        previous = roots.get(letters)
        if not previous:
            roots[letters] = root
        elif root and root != previous:
            roots[letters] = _SEVERAL_ROOTS
    return roots
