"""One root for each native lemma, and none for a foreign one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

from madkhal.morphology.patterns import WEAK_RADICALS, get_pattern
from madkhal.text.orthography import get_vowels_key, remove_diacritics
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import normalize_root
from madkhal.training.sources.root_references import RootReferences, read_root_references
from madkhal.training.sources.tables import read_project_table

_RADICAL_LETTERS = str.maketrans("أإآؤئ", "ءءءءء", "اىة")
_DERIVED_PATTERN = re.compile("[^ف]|فَاعِل|فَعِيل|فَعَّال|فُعُول|فُعَيْل|ف.عَالَة")
_INFERRED_POS = ("VERB", "NOUN", "ADJ")

type _LemmaKey = tuple[str, str]  # lemma and POS


def assign_roots(stems: list[StemEntry], data_directory: Path) -> list[StemEntry]:
    """Give all stems of a lemma the same root, or None.

    In order: the model-labelled list of loanwords and irregular words; the Quranic Arabic Corpus; a root of
    `stems` or of a dictionary under `data_directory` that fits a native pattern; a root read off the pattern.
    """
    references = read_root_references(data_directory)
    source_roots: dict[_LemmaKey, Counter[str]] = defaultdict(Counter)
    for stem in stems:
        source_roots[stem.lemma, stem.pos].update(filter(None, [normalize_root(stem.root or "")]))
    roots = {key: _choose_root(*key, counts, references) for key, counts in source_roots.items()}
    return [replace(stem, root=roots[stem.lemma, stem.pos]) for stem in stems]


def _choose_root(lemma: str, pos: str, source_roots: Counter[str], references: RootReferences) -> str | None:
    key = get_vowels_key(lemma)
    listed_roots = _read_listed_roots()
    if (listed_key := (key, _get_word_class(pos))) in listed_roots:
        return listed_roots[listed_key]
    if pos not in _INFERRED_POS and not source_roots:
        return None
    is_verb = pos == "VERB"
    roots = [root for root, _ in source_roots.most_common()]
    if is_verb:
        roots.sort(key=lambda root: -references.verb_counts[root])
    if roots or is_verb or key not in references.rootless:
        roots += references.dictionaries.get(key, [])
        if is_verb or not roots:
            roots += _infer_roots(lemma, is_verb, references.verb_counts)
    candidates = [references.quran.get((key, is_verb))]
    for root in roots:
        candidates += [references.quran_spellings.get(root), root, *_restore_hamza(lemma, root)]
    return next((root for root in candidates if get_pattern(lemma, root)), None)


def _restore_hamza(lemma: str, root: str) -> list[str]:
    """The root with ء for each weak radical in turn: a dictionary may file أَطْفَأَ under طفي."""
    if "ء" not in lemma.translate(_RADICAL_LETTERS):
        return []
    return [
        root[:index] + "ء" + root[index + 1 :] for index in range(len(root)) if root[index] in WEAK_RADICALS
    ]


def _infer_roots(lemma: str, is_verb: bool, verb_counts: Counter[str]) -> list[str]:
    """Candidate roots, that with the most verbs first.

    A noun's root must be a known verb's, and its pattern a derived one: loanwords fit the short patterns.
    """
    roots = sorted(_enumerate_roots(lemma), key=lambda root: -verb_counts[root])
    if is_verb:
        return roots
    return [
        root for root in roots if verb_counts[root] and _DERIVED_PATTERN.match(get_pattern(lemma, root) or "")
    ]


def _enumerate_roots(lemma: str) -> Iterator[str]:
    """Every three or four of the letters, and every two with a doubled or a weak radical added."""
    letters = remove_diacritics(lemma).translate(_RADICAL_LETTERS)
    yield from map("".join, combinations(letters, 3))
    for first, second in combinations(letters, 2):
        yield first + second + second
        for weak in WEAK_RADICALS:
            yield from (first + weak + second, first + second + weak, weak + first + second)
    yield from map("".join, combinations(letters, 4))


@cache
def _read_listed_roots() -> dict[_LemmaKey, str | None]:
    """The model-labelled exceptions: an empty root for a loanword that fits a pattern by chance."""
    return {
        (get_vowels_key(row["lemma"]), _get_word_class(row["pos"])): normalize_root(row["root"])
        for row in read_project_table("roots.tsv")
    }


def _get_word_class(pos: str) -> str:
    """Verbs, names and all other words: dictionaries disagree on finer tags."""
    return pos if pos in ("VERB", "PROPN") else "NOUN"
