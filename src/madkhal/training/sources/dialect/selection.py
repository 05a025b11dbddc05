"""Which candidate stems and affixes enter the lexicon."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from madkhal.morphology.types import Host
from madkhal.training.sources.dialect.affixes import AffixTable
from madkhal.training.sources.dialect.spelling import fold_letters
from madkhal.training.sources.dialect.stem_classes import PREFIX_CLASSES, format_category, parse_category
from madkhal.training.sources.entries import AffixEntry, StemEntry

MAX_NEW_AFFIX_SPELLINGS = 400
MIN_SOURCE_COUNT = 2  # a stem that this many dictionaries list needs no attestation
MIN_RESPELLING_COUNT = 2  # tokens; one may be a typo


class StemKey(NamedTuple):
    letters: str
    lemma: str
    is_name: bool  # a name may be spelled as a dialect lemma is: شُو


class StemCoverage:
    """The suffix classes that the lexicon already has for each spelling of each lemma."""

    def __init__(self, stems: Iterable[StemEntry]) -> None:
        self._classes: dict[StemKey, frozenset[str]] = defaultdict(frozenset)
        for stem in stems:
            self._classes[_get_stem_key(stem)] |= parse_category(stem.category)

    def remove_covered(self, stems: Iterable[StemEntry]) -> list[StemEntry]:
        """Return `stems` with only the suffix classes that the lexicon lacks."""
        return [new_stem for stem in stems if (new_stem := self._subtract_classes(stem))]

    def add_stems(self, stems: Iterable[StemEntry]) -> list[StemEntry]:
        """As `remove_covered`, but each stem is also recorded, so that no later one repeats it."""
        new_stems = []
        for stem in stems:
            if new_stem := self._subtract_classes(stem):
                self._classes[_get_stem_key(stem)] |= parse_category(stem.category)
                new_stems.append(new_stem)
        return new_stems

    def _subtract_classes(self, stem: StemEntry) -> StemEntry | None:
        covered_classes = self._classes.get(_get_stem_key(stem))
        if covered_classes is None:
            return stem
        stem_classes = parse_category(stem.category) - (covered_classes - PREFIX_CLASSES)
        if stem_classes <= PREFIX_CLASSES:
            return None
        return replace(stem, category=format_category(stem_classes))


def select_dictionary_stems(
    layers: dict[str, list[StemEntry]], stem_counts: Counter[StemEntry], standard_lemmas: set[str]
) -> dict[str, list[StemEntry]]:
    """Keep the stems that are attested or in several dictionaries, and all of an attested dialect lemma."""
    source_counts: Counter[StemKey] = Counter()
    attested_lemmas: set[str] = set()
    for stems in layers.values():
        source_counts.update({_get_stem_key(stem) for stem in stems})
        attested_lemmas.update(stem.lemma for stem in stems if stem in stem_counts)
    attested_lemmas -= standard_lemmas

    def is_selected(stem: StemEntry) -> bool:
        if stem in stem_counts:
            return True
        if stem.host is Host.PARTICLE:
            return False
        # Of a noun that the lexicon has, only a sound ending remains, which no dictionary vouches for.
        has_base_form = not parse_category(stem.category).isdisjoint({"bare", "feminine"})
        is_added_ending = stem.host is Host.NOUN and not has_base_form
        is_common = source_counts[_get_stem_key(stem)] >= MIN_SOURCE_COUNT
        return not is_added_ending and (is_common or stem.lemma in attested_lemmas)

    return {name: list(filter(is_selected, stems)) for name, stems in layers.items()}


def select_respellings(stems: list[StemEntry], stem_counts: Counter[StemEntry]) -> list[StemEntry]:
    return [stem for stem in stems if stem_counts[stem] >= MIN_RESPELLING_COUNT]


def select_affixes(table: AffixTable, counts: Counter[str], standard_affixes: list[AffixEntry]) -> AffixTable:
    """Keep the affixes with a standard spelling, and the best attested others, the shortest among equals."""
    spellings = {fold_letters(affix.form) for affix in standard_affixes}
    new_spellings = {fold_letters(affix.form) for affixes in table.values() for affix in affixes} - spellings
    ranking = sorted(new_spellings, key=lambda letters: (-counts[letters], len(letters), letters))
    spellings.update(ranking[:MAX_NEW_AFFIX_SPELLINGS])
    return {
        affix_class: [affix for affix in affixes if fold_letters(affix.form) in spellings]
        for affix_class, affixes in table.items()
    }


def _get_stem_key(stem: StemEntry) -> StemKey:
    return StemKey(letters=fold_letters(stem.form), lemma=stem.lemma, is_name=stem.pos == "PROPN")
