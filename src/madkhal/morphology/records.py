"""The parts of a word, and an analysis made of them.

The analyzer creates millions: so they are plain classes, and `acyclic` exempts them from garbage collection.
"""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import mypyc_attr

from madkhal.morphology.types import AffixVariant, Host, Origin, Variety

NO_ID: Final = -1
INFINITE_COST: Final = float("inf")
_NATIVE_INT_MASK: Final = (1 << 62) - 1  # compiled code allocates an object for any greater int


@final
class Paradigm:
    """A class of stems that take the same affixes."""

    def __init__(
        self, *, index: int, name: str, host: Host, pos: str, origin: Origin, variety: Variety, has_root: bool
    ) -> None:
        self.index = index
        self.name = name
        self.host = host
        self.pos = pos
        self.origin = origin
        self.variety = variety
        self.has_root = has_root  # False for a particle, which may share its lemma with a word that has one


@final
class Affix:
    """The prefixes, or the suffixes, of one paradigm that are written with the same letters."""

    def __init__(
        self,
        *,
        index: int,
        feature_id: int,
        letters: str,
        category_mask: int,
        forbidden_diacritics: int,
        load_variants: Callable[[], list[AffixVariant]],
    ) -> None:
        self.index = index
        self.feature_id = feature_id  # its embedding's row in the word network
        self.letters = letters
        self.category_mask = category_mask  # a prefix and a suffix combine if their masks share a bit
        self.forbidden_diacritics = forbidden_diacritics  # see diacritics.py
        self._low_category_mask = category_mask & _NATIVE_INT_MASK
        self._load_variants = load_variants
        self._variants: list[AffixVariant] | None = None

    def combines_with(self, other: Affix) -> bool:
        if self._low_category_mask & other._low_category_mask:
            return True
        return self.category_mask & other.category_mask != 0

    @property
    def variants(self) -> list[AffixVariant]:
        """The likeliest first. They are loaded when they are first read, since a lemma needs none."""
        if self._variants is None:
            self._variants = self._load_variants()
        return self._variants


@final
@mypyc_attr(acyclic=True)
class Stem:
    """One stem of a lemma."""

    __slots__ = (
        "cost",
        "evidence",
        "features",
        "forbidden_diacritics",
        "form",
        "gloss_id",
        "lemma",
        "lemma_id",
        "letters",
        "paradigm",
        "root",
        "row",
    )

    def __init__(
        self,
        *,
        letters: str,
        form: str,
        paradigm: Paradigm,
        lemma: str,
        cost: float,
        lemma_id: int = NO_ID,
        row: int = NO_ID,
        gloss_id: int = NO_ID,
        root: str | None = None,
        features: str = "",
        evidence: bytes | None = None,
        forbidden_diacritics: int | None = None,
    ) -> None:
        self.letters = letters
        self.form = form  # vowelled, as far as its source knows
        self.paradigm = paradigm
        self.lemma = lemma
        self.cost = cost  # its negative log probability
        self.lemma_id = lemma_id  # NO_ID if no dictionary has the lemma
        self.row = row  # among the stems of all stored layers
        self.gloss_id = gloss_id
        self.root = root  # only where there is no lemma_id to look it up by
        self.features = features
        self.evidence = evidence  # the bytes of features.STEM_EVIDENCE
        self.forbidden_diacritics = forbidden_diacritics  # None until it is derived from the form


@final
@mypyc_attr(acyclic=True)
class Split:
    """One way to cut a word's letters into a prefix, a stem and a suffix."""

    __slots__ = (
        "end",
        "frequency_row",
        "key",
        "key_hash",
        "min_literal_cost",
        "prefix_id",
        "start",
        "suffix_id",
    )

    def __init__(
        self, *, prefix_id: int, suffix_id: int, start: int, end: int, key: str, key_hash: int
    ) -> None:
        self.prefix_id = prefix_id  # the ids of the two written forms, in their AffixTables
        self.suffix_id = suffix_id
        self.start = start
        self.end = end
        self.key = key  # the stem's folded letters
        self.key_hash = key_hash
        self.frequency_row = NO_ID  # of the key, once it has been looked up
        self.min_literal_cost = INFINITE_COST  # of the dictionary analyses that need no spelling edit


@final
@mypyc_attr(acyclic=True)
class Spelling:
    """A normal form of a written word."""

    __slots__ = ("diacritics", "key", "letters", "text", "vowel_count")

    def __init__(
        self, *, text: str, letters: str, key: str, diacritics: int = 0, vowel_count: int = 0
    ) -> None:
        self.text = text
        self.letters = letters
        self.key = key  # the folded letters
        self.diacritics = diacritics  # see diacritics.py
        self.vowel_count = vowel_count  # sukuns included


@final
@mypyc_attr(acyclic=True)
class Analysis:
    """One way to read a word: a prefix, a stem and a suffix that combine."""

    __slots__ = ("cost", "prefix", "spelling", "spelling_edit", "split", "stem", "suffix")

    def __init__(
        self,
        *,
        spelling: Spelling,
        split: Split,
        prefix: Affix,
        stem: Stem,
        suffix: Affix,
        spelling_edit: int,
        cost: float,
    ) -> None:
        self.spelling = spelling
        self.split = split
        self.prefix = prefix
        self.stem = stem
        self.suffix = suffix
        self.spelling_edit = spelling_edit  # an index into SPELLING_EDITS
        self.cost = cost  # the negative log probability of the whole

    def is_dialect(self) -> bool:
        """Return whether only a dialect has one of the three parts."""
        return (
            self.stem.paradigm.variety is Variety.DIALECT
            or self.prefix.variants[0].variety is Variety.DIALECT
            or self.suffix.variants[0].variety is Variety.DIALECT
        )
