"""The lemma of a dialect word: its standard cognate's, or else its own in one spelling."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from madkhal.morphology.types import Host
from madkhal.text.orthography import (
    DAMMA,
    FATHA,
    KASRA,
    SHADDA,
    get_letters_key,
    get_vowels_key,
    remove_diacritics,
)
from madkhal.training.sources.dialect.dictionaries import NOMINAL_TAGS, Headword
from madkhal.training.sources.dialect.lemma_spelling import standardize_lemma
from madkhal.training.sources.dialect.paradigms import Lexeme, get_lexeme
from madkhal.training.sources.dialect.spelling import fold_letters, remove_short_vowels
from madkhal.training.sources.dialect.stem_classes import parse_category
from madkhal.training.sources.dialect.tables import read_package_table
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import merge_glosses

_CITATION_ENDINGS = {"bare": "", "feminine": "ة", "perfect-bare": ""}
_GLOSS_WORD = re.compile("[a-z]{3,}")
_GLOSS_STOP_WORDS = frozenset({"the", "and", "for", "with", "make", "become", "get", "someone", "something"})
_GLOSS_PREFIX_LENGTH = 5  # so that "decorate" matches "decoration"
# From the letters of a dialect word to those that its standard cognate may have.
_COGNATE_CHANGES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("ت(?=.)|ت$", "ث"),
        ("س", "ث"),
        ("[دز]", "ذ"),
        ("[ضز]", "ظ"),
        ("ظ", "ض"),
        ("(?<=.)ي", "ئ"),
        ("(?<=[اوي])$", "ء"),
        ("ا$", "ى"),
        ("[ىا]$", "أ"),
        ("[ىا]$", "اء"),
        ("^و", "أ"),
    )
]
_TRILITERAL_LENGTH = 3
_VOWELLED_STEM = re.compile(f".+[{FATHA}{DAMMA}{KASRA}{SHADDA}].")

type LemmaKey = tuple[str, str]  # a word class, and letters


def read_lemma_variants() -> dict[str, str]:
    """Return the lexicon's lemma for each other spelling that labels and dictionaries give it."""
    return {
        variant: row["lemma"]
        for row in read_package_table("lemma_variants.tsv")
        for variant in row["variants"].split()
    }


class LemmaIndex:
    """The standard lexemes, and the dialect lexemes seen so far, by their letters."""

    def __init__(self, standard_stems: Iterable[StemEntry]) -> None:
        """`standard_stems` have dialect categories."""
        self._standard: dict[LemmaKey, list[Lexeme]] = defaultdict(list)
        self._dialect: dict[LemmaKey, list[Lexeme]] = defaultdict(list)
        self._variants = read_lemma_variants()
        self._inflected: dict[str, list[Lexeme]] = defaultdict(list)
        self._listed: dict[LemmaKey, list[Lexeme]] = defaultdict(list)
        lexemes: dict[Lexeme, None] = {}
        for stem in standard_stems:
            lexeme = get_lexeme(stem)
            lexemes[lexeme] = None
            if stem.host is Host.NOUN and stem.pos != "PROPN":
                for form in _get_citation_forms(stem):
                    self._inflected[fold_letters(form)].append(lexeme)
        for lexeme in lexemes:
            self._standard[_get_key(lexeme.lemma, lexeme.pos)].append(lexeme)

    def add_listed_forms(self, stems: Iterable[StemEntry]) -> None:
        """Record the word lists' forms, so that a dictionary's entry for one gets the same lemma."""
        for stem in stems:
            for form in _get_citation_forms(stem):
                self._listed[_get_key(form, stem.pos)].append(get_lexeme(stem))

    def resolve_lexeme(self, lexeme: Lexeme) -> Lexeme:
        """Return the standard lexeme with the vowels of `lexeme`, or else record `lexeme` as a dialect's."""
        key = _get_key(lexeme.lemma, lexeme.pos)
        vowels_key = get_vowels_key(lexeme.lemma)
        for index in (self._standard, self._dialect):
            matches = [other for other in index.get(key, ()) if get_vowels_key(other.lemma) == vowels_key]
            if matches:
                return max(matches, key=lambda other: other.pos == lexeme.pos)
        self._dialect[key].append(lexeme)
        return lexeme

    def resolve_headword(self, headword: Headword) -> Lexeme | None:
        """Return the lexeme of a dictionary's word. The first spelling of a dialect lemma is kept.

        A headword without a gloss comes from automatic tagging, and is too unreliable to be a new lemma.
        """
        lemma = standardize_lemma(headword.form, headword.pos)
        key = _get_key(lemma, headword.pos)
        if lemma in self._variants:
            return self.resolve_lexeme(Lexeme(lemma=self._variants[lemma], pos=headword.pos))
        homographs = [other for other in self._standard.get(key, ()) if _is_homograph(other, lemma)]
        known_lexemes = [other for other in self._dialect.get(key, ()) if _is_homograph(other, lemma)]
        # A standard word with the same letters is preferred even if no gloss confirms it.
        candidates = (
            [other for other in homographs if _has_same_meaning(other, headword)]
            or [other for other in self._listed.get(key, ()) if _has_same_meaning(other, headword)]
            or known_lexemes
            or list(self._find_cognates(lemma, headword, has_homograph=bool(homographs)))
            or homographs
        )
        if candidates:
            lexeme = max(candidates, key=lambda other: _rank_candidate(other, lemma, headword))
            if lexeme not in homographs + known_lexemes:
                self._dialect[key].append(lexeme)  # for the dictionaries that have no glosses
            return lexeme
        if not headword.gloss:
            return None
        gloss = merge_glosses([headword.gloss.replace(",", ";")])
        lexeme = Lexeme(lemma=lemma, pos=headword.pos, root=headword.root, gloss=gloss)
        self._dialect[key].append(lexeme)
        return lexeme

    def _find_cognates(self, lemma: str, headword: Headword, *, has_homograph: bool) -> Iterator[Lexeme]:
        """Yield the standard lexemes, one sound change from `lemma`, that share its meaning or its root."""
        skeleton = remove_short_vowels(lemma)
        spellings = [
            skeleton[: match.start()] + replacement + skeleton[match.end() :]
            for pattern, replacement in _COGNATE_CHANGES
            for match in pattern.finditer(skeleton)
        ]
        if headword.pos == "VERB" and not has_homograph:
            spellings.append("أ" + skeleton)  # the dialects have merged form IV into form I
        for spelling in (skeleton, *spellings) if headword.pos in NOMINAL_TAGS else ():
            # A dictionary may list a plural or a feminine as a word of its own.
            lexemes = self._inflected.get(fold_letters(spelling), ())
            yield from (lexeme for lexeme in lexemes if _has_same_meaning(lexeme, headword))
        for spelling in spellings:
            for lexeme in self._standard.get(_get_key(spelling, headword.pos), ()):
                is_same_pattern = (SHADDA in lexeme.lemma) == (SHADDA in spelling)
                is_same_root = not has_homograph and _may_share_root(lexeme, headword)
                if is_same_pattern and (is_same_root or _has_same_meaning(lexeme, headword)):
                    yield lexeme


def _get_citation_forms(stem: StemEntry) -> list[str]:
    """Return the forms of `stem` that a dictionary might give as a headword."""
    stem_classes = parse_category(stem.category)
    return [stem.form + ending for name, ending in _CITATION_ENDINGS.items() if name in stem_classes]


def _get_key(lemma: str, pos: str) -> LemmaKey:
    letters = get_letters_key(lemma)
    if pos == "VERB":
        return pos, re.sub("[اي]$", "ى", letters)
    if pos == "PROPN":
        return pos, letters
    return "nominal" if pos in NOMINAL_TAGS else "function word", letters


def _is_homograph(lexeme: Lexeme, lemma: str) -> bool:
    """Whether a lexeme with the letters of `lemma` can be the same word: a shadda tells form II from I."""
    is_triliteral = len(remove_diacritics(lemma)) <= _TRILITERAL_LENGTH
    if lexeme.pos != "VERB" or not is_triliteral or not _VOWELLED_STEM.match(lemma):
        return True
    return (SHADDA in lexeme.lemma) == (SHADDA in lemma)


def _has_same_meaning(lexeme: Lexeme, headword: Headword) -> bool:
    if fold_letters(headword.standard_equivalent) == fold_letters(lexeme.lemma):
        return True
    if not headword.gloss:
        return False
    return not _extract_gloss_terms(lexeme.gloss).isdisjoint(_extract_gloss_terms(headword.gloss))


def _may_share_root(lexeme: Lexeme, headword: Headword) -> bool:
    """A headword with neither a root nor a gloss has nothing to rule a cognate out."""
    return headword.root == lexeme.root if headword.root else not headword.gloss


def _rank_candidate(lexeme: Lexeme, lemma: str, headword: Headword) -> tuple[bool, int, bool, bool]:
    shared_terms = _extract_gloss_terms(lexeme.gloss) & _extract_gloss_terms(headword.gloss)
    return (
        get_vowels_key(lexeme.lemma) == get_vowels_key(lemma),
        len(shared_terms),
        lexeme.pos == headword.pos,
        remove_diacritics(lexeme.lemma) == remove_diacritics(lemma),
    )


@cache
def _extract_gloss_terms(gloss: str) -> frozenset[str]:
    words = set(_GLOSS_WORD.findall(gloss.lower())) - _GLOSS_STOP_WORDS
    return frozenset(word[:_GLOSS_PREFIX_LENGTH] for word in words)
