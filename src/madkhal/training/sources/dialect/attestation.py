"""Counting how often the plain dialect texts attest each candidate stem and each affix."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from madkhal.text.orthography import remove_diacritics
from madkhal.training.sources.dialect.affixes import AffixClass, AffixTable
from madkhal.training.sources.dialect.spelling import fold_hamza_seats
from madkhal.training.sources.dialect.stem_classes import parse_category
from madkhal.training.sources.dialect.tables import read_compressed_text
from madkhal.training.sources.entries import StemEntry

# A known stem this short matches by chance (ل+زيز), so a longer candidate may be the right one.
MAX_SHORT_STEM_LENGTH = 3
_WORD = re.compile("[\u0621-\u064a\u0686\u06af]+")
_JOINED_PARTICLE = re.compile("و?(ما|لا|يا)")

type Split = tuple[str, str, str]  # the folded letters of a prefix, a stem and a suffix


class UnknownWord(NamedTuple):
    """A word that may attest a candidate stem."""

    letters: str
    token_count: int
    min_stem_length: int


@dataclass(slots=True, kw_only=True)
class TextCounts:
    """What the texts hold, by the known stems. Affix spellings count word types; the others count tokens."""

    lemmas: Counter[str] = field(default_factory=Counter)
    prefixes: Counter[str] = field(default_factory=Counter)
    suffixes: Counter[str] = field(default_factory=Counter)
    unknown_words: list[UnknownWord] = field(default_factory=list)


def count_words(directory: Path) -> Counter[str]:
    """Count the folded words of every plain text in `directory`."""
    written_counts: Counter[str] = Counter()
    for path in sorted(directory.glob("*.txt.gz")):
        written_counts.update(read_compressed_text(path).split())
    counts: Counter[str] = Counter()
    for token, count in written_counts.items():
        for word in _WORD.findall(remove_diacritics(token)):
            counts[fold_hamza_seats(word)] += count
    return counts


class StemMatcher:
    """Finds stems in a folded word, under the affixes of `sequences.tsv`."""

    def __init__(self, stems: Iterable[StemEntry], prefixes: AffixTable, suffixes: AffixTable) -> None:
        self._stems: dict[str, list[StemEntry]] = defaultdict(list)
        for stem in stems:
            self._stems[fold_hamza_seats(stem.form)].append(stem)
        self._prefixes = _index_affixes(prefixes)
        self._suffixes = _index_affixes(suffixes)
        self._compatibility: dict[tuple[str, str, str], bool] = {}

    def match_longest_stems(self, word: str) -> list[tuple[Split, StemEntry]]:
        matches: list[tuple[Split, StemEntry]] = []
        for split in self._split_word(word):
            prefix, letters, suffix = split
            if matches and len(letters) < len(matches[0][0][1]):
                break
            for stem in self._stems[letters]:
                key = (prefix, stem.category, suffix)
                if key not in self._compatibility:
                    self._compatibility[key] = self._is_compatible(*key)
                if self._compatibility[key]:
                    matches.append((split, stem))
        return matches

    def _split_word(self, word: str) -> list[Split]:
        """Return the splits whose three parts exist, the longest stem first."""
        starts = [index for index in range(len(word)) if word[:index] in self._prefixes]
        ends = [index for index in range(1, len(word) + 1) if word[index:] in self._suffixes]
        splits = [
            (word[:start], word[start:end], word[end:])
            for start in starts
            for end in ends
            if word[start:end] in self._stems
        ]
        return sorted(splits, key=lambda split: -len(split[1]))

    def _is_compatible(self, prefix: str, category: str, suffix: str) -> bool:
        stem_classes = parse_category(category)
        return any(
            prefix_class.agreements[0] in suffix_class.agreements
            for prefix_class in self._prefixes[prefix]
            if prefix_class.stem_class in stem_classes
            for suffix_class in self._suffixes[suffix]
            if suffix_class.stem_class in stem_classes
        )


def count_known_parts(word_counts: Counter[str], matcher: StemMatcher, names: Iterable[str]) -> TextCounts:
    """Count the parts that `matcher` finds. A word in `names`, or two run together, is never unknown."""
    name_spellings = set(map(fold_hamza_seats, names))
    counts = TextCounts()
    for word, count in word_counts.items():
        min_stem_length = 0
        if matches := matcher.match_longest_stems(word):
            (prefix, letters, suffix), _ = matches[0]
            counts.prefixes[prefix] += 1
            counts.suffixes[suffix] += 1
            for lemma in {stem.lemma for _, stem in matches}:
                counts.lemmas[lemma] += count
            if len(letters) > MAX_SHORT_STEM_LENGTH:
                continue
            min_stem_length = MAX_SHORT_STEM_LENGTH + 1
        if len(word) >= min_stem_length and word not in name_spellings and not _is_joined(word, matcher):
            counts.unknown_words.append(UnknownWord(word, count, min_stem_length))
    return counts


def count_stems(words: Iterable[UnknownWord], matcher: StemMatcher) -> Counter[StemEntry]:
    """Count the tokens in which each stem of `matcher` is the longest."""
    counts: Counter[StemEntry] = Counter()
    for word in words:
        matches = matcher.match_longest_stems(word.letters)
        for stem in {stem for (_, letters, _), stem in matches if len(letters) >= word.min_stem_length}:
            counts[stem] += word.token_count
    return counts


def _is_joined(word: str, matcher: StemMatcher) -> bool:
    particle = _JOINED_PARTICLE.match(word)
    return bool(particle and matcher.match_longest_stems(word[particle.end() :]))


def _index_affixes(table: AffixTable) -> dict[str, set[AffixClass]]:
    index = defaultdict(set)
    for affix_class, affixes in table.items():
        for affix in affixes:
            index[fold_hamza_seats(affix.form)].add(affix_class)
    return dict(index)
