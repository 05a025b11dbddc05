"""The roots that the data files give, by the lemma's `get_vowels_key`. A missing file gives none."""

import csv
import gzip
import lzma
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from madkhal.text.orthography import get_vowels_key
from madkhal.training.sources.fields import normalize_root

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}


@dataclass(frozen=True, slots=True, kw_only=True)
class RootReferences:
    """Roots by lemma key, and the inventory of roots."""

    quran: dict[tuple[str, bool], str]  # the key's second item is whether the lemma is a verb
    quran_spellings: dict[str, str]  # a root with its weak radical as the Quran's corpus has it: سمي, سمو
    dictionaries: dict[str, list[str]]  # Camel Morph's, then WordNet's
    rootless: set[str]  # lemmas that Camel Morph lists without a root
    verb_counts: Counter[str]  # the number of verbs of each root


@cache
def read_root_references(data_directory: Path) -> RootReferences:
    """Read Camel Morph, WordNet and the Quran's training split under `data_directory`."""
    rows = {
        (row["lemma"], row["pos"] == "verb", row["root"]): None
        for row in _read_rows(data_directory / "lexicon/camel-morph/stems.tsv.xz")
    }
    rootless = {get_vowels_key(lemma) for lemma, _, root in rows if not root}
    rootless -= {get_vowels_key(lemma) for lemma, is_verb, root in rows if root and not is_verb}
    rows |= {
        (row["lemma"], row["pos"] == "v", row["root"]): None
        for row in _read_rows(data_directory / "lexicon/wordnet.tsv.xz")
    }
    dictionaries = defaultdict(list)
    verb_counts: Counter[str] = Counter()
    for lemma, is_verb, written_root in rows:
        if root := normalize_root(written_root):
            dictionaries[get_vowels_key(lemma)].append(root)
            if is_verb:
                verb_counts[root] += 1
    quran = _read_quran_roots(data_directory)
    return RootReferences(
        quran=quran,
        quran_spellings=_find_quran_spellings(quran, dictionaries),
        dictionaries=dict(dictionaries),
        rootless=rootless,
        verb_counts=verb_counts,
    )


def _read_quran_roots(data_directory: Path) -> dict[tuple[str, bool], str]:
    """Each MAQAM lemma's commonest root in the Quranic Arabic Corpus. The vowelled word joins the two."""
    word_roots: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for row in _read_rows(data_directory / "gold/quran-train.tsv"):
        if root := normalize_root(row["root"]):
            word_roots[get_vowels_key(row["vowelled"])][root] += 1
    lemma_roots: defaultdict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for row in _read_rows(data_directory / "gold/maqam-train.tsv.gz"):
        for root, _ in word_roots[get_vowels_key(row["vowelled"])].most_common(1):
            lemma_roots[get_vowels_key(row["lemma"]), row["pos"] == "VERB"][root] += 1
    return {key: counts.most_common(1)[0][0] for key, counts in lemma_roots.items()}


def _find_quran_spellings(
    quran: dict[tuple[str, bool], str], dictionaries: dict[str, list[str]]
) -> dict[str, str]:
    """Dictionary roots that the corpus lacks, where it gives their lemma the other weak radical."""
    quran_roots = set(quran.values())
    return {
        root: quran_root
        for (key, _), quran_root in quran.items()
        for root in dictionaries.get(key, [])
        if root not in quran_roots and root.replace("ي", "و") == quran_root.replace("ي", "و")
    }


def _read_rows(path: Path) -> Iterator[dict[str, str]]:
    if not path.exists():
        return
    with _OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
