"""Paradigms, which say what a stem combines with, and the grammar that a set of them defines."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from madkhal.morphology.types import Host
from madkhal.text.orthography import FATHA, SHADDA, SUKUN, remove_diacritics
from madkhal.training.sources.enclitics import Enclitic
from madkhal.training.sources.entries import AffixEntry, Grammar
from madkhal.training.sources.prefixes import LI_ELIDED_ARTICLE, build_prefixes

_INITIAL_LAM_MARKER = "-initial-lam"
_FEMININE_DUALS = frozenset(["تان", "تين", "تا", "تي"])
_NO_ENCLITIC = Enclitic(form="", clitics=(), segments=())


class Ending(NamedTuple):
    """An inflection, either at the end of the word or before any of `enclitics`."""

    host: Host
    form: str
    inflection: str
    features: str
    enclitics: tuple[Enclitic, ...]
    prefix_categories: frozenset[str]


class Paradigm(NamedTuple):
    """The prefixes and the endings of a stem."""

    host: Host
    prefix_categories: frozenset[str]
    endings: frozenset[Ending]


def select_category(category: str, form: str) -> str:
    """The variant of a nominal `category` that fits the first letter of the stem `form`."""
    category = category.removesuffix(_INITIAL_LAM_MARKER)
    return category + _INITIAL_LAM_MARKER if form.startswith("ل") else category


class GrammarBuilder:
    """Gives each distinct paradigm one stem category, and builds the tables of them all."""

    def __init__(self) -> None:
        self._paradigms: dict[str, Paradigm] = {}
        self._categories: dict[Paradigm, str] = {}

    def add_paradigm(self, paradigm: Paradigm, category: str | None = None) -> str:
        """Return the stem category of `paradigm`. Without `category`, an equal paradigm's is reused."""
        if category is None:
            if paradigm in self._categories:
                return self._categories[paradigm]
            category = f"{paradigm.host}-{len(self._categories)}"
        self._categories.setdefault(paradigm, category)
        self._paradigms[category] = paradigm
        return category

    def get_paradigm(self, category: str) -> Paradigm:
        return self._paradigms[category.removesuffix(_INITIAL_LAM_MARKER)]

    def build_grammar(self) -> Grammar:
        """Endings that combine with the same stems and prefixes share a suffix category."""
        grammar = Grammar(prefixes=build_prefixes())
        stem_categories: dict[Ending, set[str]] = defaultdict(set)
        for category, paradigm in self._generate_variants():
            grammar.prefix_stem.update((prefix, category) for prefix in paradigm.prefix_categories)
            for ending in paradigm.endings:
                stem_categories[ending].add(category)
        suffix_categories: dict[tuple[frozenset[str], frozenset[str]], str] = {}
        for ending in sorted(stem_categories, key=_get_sort_key):
            signature = (ending.prefix_categories, frozenset(stem_categories[ending]))
            category = suffix_categories.setdefault(signature, f"suffix-{len(suffix_categories)}")
            grammar.prefix_suffix.update((prefix, category) for prefix in ending.prefix_categories)
            grammar.stem_suffix.update((stem, category) for stem in stem_categories[ending])
            grammar.suffixes.extend(_generate_suffixes(ending, category))
        return grammar

    def _generate_variants(self) -> Iterator[tuple[str, Paradigm]]:
        for category, paradigm in self._paradigms.items():
            prefixes = paradigm.prefix_categories
            yield category, paradigm._replace(prefix_categories=prefixes - {LI_ELIDED_ARTICLE})
            if paradigm.host is Host.NOUN:
                yield category + _INITIAL_LAM_MARKER, paradigm


def _get_sort_key(ending: Ending) -> tuple[object, ...]:
    """Endings without a pronoun come first. Sets are sorted, as their order varies between processes."""
    return (
        ending.enclitics,
        ending.form,
        ending.host,
        ending.features,
        ending.inflection,
        sorted(ending.prefix_categories),
    )


def _generate_suffixes(ending: Ending, category: str) -> Iterator[AffixEntry]:
    letters = remove_diacritics(ending.form)
    segments: tuple[str, ...] = (letters,) if letters else ()
    if ending.host is Host.NOUN and ending.inflection in _FEMININE_DUALS:
        segments = (letters[0], letters[1:])
    for enclitic in ending.enclitics or [_NO_ENCLITIC]:
        yield AffixEntry(
            form=(ending.form + enclitic.form).replace(SUKUN + FATHA + SHADDA, FATHA + SHADDA),
            category=category,
            features=ending.features,
            inflection=ending.inflection,
            clitics=enclitic.clitics,
            segments=segments + enclitic.segments,
        )
