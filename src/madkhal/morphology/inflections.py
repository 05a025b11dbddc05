"""The inflections of a word under one lemma: its analyses, each with one variant of each affix."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.feature_sets import Features, get_features
from madkhal.morphology.records import Affix, Analysis
from madkhal.morphology.spelling_edits import IMPOSSIBLE_EDIT, find_spelling_edit
from madkhal.morphology.types import AffixVariant, Clitic, Host, Origin, SyntacticWord, Variety
from madkhal.text.orthography import remove_diacritics

MAX_CACHED_AFFIX_PAIRS: Final = 10_000
_MASCULINE_SINGULAR: Final = "Gender=Masc|Number=Sing"
_FEMININE_SINGULAR: Final = "Gender=Fem|Number=Sing"


@final
class AffixPair:
    """A prefix variant and a suffix variant that combine."""

    def __init__(self, prefix: AffixVariant, suffix: AffixVariant) -> None:
        self.prefix = prefix
        self.suffix = suffix
        self.prefix_form: str = prefix.form
        self.suffix_form: str = suffix.form
        self.prefix_features: str = prefix.features
        self.suffix_features: str = suffix.features
        self.letters = remove_diacritics(prefix.form) + remove_diacritics(suffix.form)
        self.is_dialect: bool = Variety.DIALECT in (prefix.variety, suffix.variety)
        self.has_article: bool = any(clitic.pos == "DET" for clitic in prefix.clitics)
        self.proclitics = _convert_clitics(tuple([item for item in prefix.clitics if item.pos != "DET"]))
        self.enclitics = _convert_clitics(suffix.clitics)
        self.has_clitics = len(self.proclitics) + len(self.enclitics) > 0
        self._types: dict[tuple[str, Host], InflectionType] = {}  # by a stem's features and host

    def get_type(self, stem_features: str, host: Host) -> InflectionType:
        """Return the type of the inflections that these affixes make of a stem."""
        inflection_type = self._types.get((stem_features, host))
        if inflection_type is None:
            features = get_features(stem_features, self.suffix_features, self.prefix_features)
            inflection_type = InflectionType(affixes=self, features=features, host=host)
            self._types[stem_features, host] = inflection_type
        return inflection_type


@final
class InflectionType:
    """An inflection less its stem. A text has few types, so what depends only on one is computed once."""

    def __init__(self, *, affixes: AffixPair, features: Features, host: Host) -> None:
        self.affixes = affixes
        self.features = features
        self.host = host


@final
@mypyc_attr(acyclic=True)
class Inflection:
    """An analysis in full: with the vowels, features and clitics of one pair of affix variants."""

    __slots__ = ("affixes", "analysis", "cost", "features", "is_dialect", "type")

    def __init__(self, *, analysis: Analysis, inflection_type: InflectionType, cost: float) -> None:
        self.analysis = analysis
        self.type = inflection_type
        self.affixes: AffixPair = inflection_type.affixes
        self.features = inflection_type.features
        self.cost = cost
        self.is_dialect = self.affixes.is_dialect or analysis.stem.paradigm.variety is Variety.DIALECT


def _convert_clitics(clitics: tuple[Clitic, ...]) -> tuple[SyntacticWord, ...]:
    words = [SyntacticWord(text=item.text, lemma=item.lemma, pos=item.pos, is_host=False) for item in clitics]
    return tuple(words)


def combine_variants(prefix: Affix, suffix: Affix) -> list[AffixPair]:
    """Return the distinct pairs of the variants of `prefix` and `suffix` that combine."""
    pairs: dict[object, AffixPair] = {}
    for first in prefix.variants:
        for last in suffix.variants:
            if first.category_mask & last.category_mask:
                features = get_features(last.features, first.features)
                key = (first.form, first.clitics, last.form, last.clitics, features)
                if key not in pairs:
                    pairs[key] = AffixPair(first, last)
    return list(pairs.values())


@final
class InflectionFinder:
    """Threads may share it. Without `has_features`, as in format 1, the lexicon has no features or vowels."""

    def __init__(self, analyzer: Analyzer, has_features: bool) -> None:
        self.lexicon = analyzer.lexicon
        self.has_features = has_features
        self.analyzer = analyzer
        self._edit_costs = analyzer.lexicon.grammar.edit_costs
        self._affix_pairs: dict[int, list[AffixPair]] = {}

    def find_inflections(self, chosen: Analysis, pos: str) -> list[Inflection]:
        """Return the inflections that have the lemma of `chosen` and, as far as possible, the tag `pos`.

        There is at least one. Those of a dialect are returned only if none is standard.
        """
        analyses = self.analyzer.find_lemma_analyses(chosen) if self.has_features else [chosen]
        inflections: list[Inflection] = []
        for analysis in analyses:
            self._append_inflections(analysis, pos, inflections)
        if len(inflections) == 1:
            return inflections
        standard = [inflection for inflection in inflections if not inflection.is_dialect]
        return _filter_by_class(standard or inflections, chosen.stem.paradigm.host, pos)

    def get_affix_pairs(self, prefix: Affix, suffix: Affix) -> list[AffixPair]:
        key = prefix.index << 16 | suffix.index
        pairs = self._affix_pairs.get(key)
        if pairs is None:
            pairs = combine_variants(prefix, suffix)
            if len(self._affix_pairs) >= MAX_CACHED_AFFIX_PAIRS:
                self._affix_pairs.clear()
            self._affix_pairs[key] = pairs
        return pairs

    def _append_inflections(self, analysis: Analysis, pos: str, inflections: list[Inflection]) -> None:
        """Of an affix's variants, take those whose letters are nearest to the written ones: ال, not أَلِ."""
        letters = analysis.spelling.letters
        written = letters[: analysis.split.start] + letters[analysis.split.end :]
        pairs = self.get_affix_pairs(analysis.prefix, analysis.suffix)
        literal_pairs = [pair for pair in pairs if pair.letters == written]
        stem_features = analysis.stem.features or self._get_default_features(analysis, pos)
        for pair in literal_pairs or pairs:
            cost = analysis.cost
            if not literal_pairs:
                cost += self._get_edit_cost(written, pair.letters)
                cost -= self._get_edit_cost(written, pairs[0].letters)
            inflection_type = pair.get_type(stem_features, analysis.stem.paradigm.host)
            inflections.append(Inflection(analysis=analysis, inflection_type=inflection_type, cost=cost))

    def _get_edit_cost(self, written: str, expected: str) -> float:
        edit = find_spelling_edit(written, expected) if len(written) == len(expected) else IMPOSSIBLE_EDIT
        return self._edit_costs[edit]

    def _get_default_features(self, analysis: Analysis, pos: str) -> str:
        """A noun or adjective that no dictionary has is singular, and has the gender of its ending."""
        paradigm = analysis.stem.paradigm
        is_new_nominal = paradigm.host is Host.NOUN and (pos == "NOUN" or pos == "ADJ")
        if not self.has_features or not is_new_nominal or paradigm.origin is Origin.WORD_LIST:
            return ""
        return _FEMININE_SINGULAR if analysis.stem.lemma.endswith("ة") else _MASCULINE_SINGULAR


def _filter_by_class(inflections: list[Inflection], host: Host, pos: str) -> list[Inflection]:
    """A particle keeps all its uses, among which context chooses. Another word keeps those tagged `pos`."""
    if host is Host.PARTICLE:
        matches = [item for item in inflections if item.analysis.stem.paradigm.host is Host.PARTICLE]
    else:
        matches = [item for item in inflections if item.analysis.stem.paradigm.pos == pos]
    return matches or inflections
