"""What every dictionary is read into: prefixes, stems, suffixes, and which of their categories combine.

A vowelled word is the concatenation of three forms. An affix holds no letter of the stem.
"""

from dataclasses import dataclass, field

from madkhal.morphology.types import Clitic, Host, Variety


@dataclass(frozen=True, slots=True, kw_only=True)
class AffixEntry:
    """One vowelled prefix or suffix with one set of features. Its form may be empty."""

    form: str  # as written; a suffix begins with the vowel of the stem's last letter
    category: str
    features: str = ""  # Universal Dependencies, sorted: "Gender=Masc|Number=Plur"; they overrule the stem's
    inflection: str = ""  # the letters that are no clitic: the person's ي; ون, ات, and ة also where written ت
    clitics: tuple[Clitic, ...] = ()  # in written order, the article included
    segments: tuple[str, ...] = ()  # Farasa's: ("ل", "ال") for لل, without a person's letter; ("ت", "هم")
    variety: Variety = Variety.STANDARD


@dataclass(frozen=True, slots=True, kw_only=True)
class StemEntry:
    """One vowelled stem of a lemma, without the vowel of its last letter where a suffix supplies that."""

    form: str
    category: str
    host: Host
    lemma: str  # as `normalize_lemma` spells it
    pos: str  # Universal POS
    root: str | None = None  # letters alone, every hamza as ء
    gloss: str = ""
    features: str = ""
    variety: Variety = Variety.STANDARD
    is_lenient: bool = (
        False  # the form's vowels are missing or unreliable, so written vowels never exclude it
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class StemTemplate:
    """A regular pattern, which analyzes words that no dictionary has. Digits 1 to 4 stand for radicals."""

    form: str  # "تَ1َ2َّ3"
    category: str
    host: Host
    lemma: str  # "تَ1َ2َّ3َ"
    pos: str
    root: str  # "123", or "1و3" for a hollow verb
    features: str = ""
    lemma_count: int = 1  # how many of the dictionary's lemmas follow it


@dataclass(slots=True, kw_only=True)
class Grammar:
    """The affixes, and the three tables of compatible categories."""

    prefixes: list[AffixEntry] = field(default_factory=list)
    suffixes: list[AffixEntry] = field(default_factory=list)
    prefix_stem: set[tuple[str, str]] = field(default_factory=set)
    stem_suffix: set[tuple[str, str]] = field(default_factory=set)
    prefix_suffix: set[tuple[str, str]] = field(default_factory=set)


@dataclass(slots=True, kw_only=True)
class SourceLexicon:
    """A grammar, and the stems of each layer by the layer's name."""

    grammar: Grammar
    layers: dict[str, list[StemEntry]]
    templates: list[StemTemplate] = field(default_factory=list)
