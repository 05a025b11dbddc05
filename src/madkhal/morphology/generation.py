"""Generation: the forms of a lemma, from the tables that the analyzer reads."""

import unicodedata
from collections.abc import Mapping
from typing import Final, final

from madkhal.errors import MadkhalError
from madkhal.morphology.analyzer import UNLIMITED_BEAM, Analyzer, create_spelling
from madkhal.morphology.diacritics import derive_forbidden_flags, pack_flags
from madkhal.morphology.diacritization import join_forms
from madkhal.morphology.feature_sets import FEATURE_VALUES, Features, get_features
from madkhal.morphology.grammar import AffixTable
from madkhal.morphology.inflections import AffixPair, combine_variants
from madkhal.morphology.records import NO_ID, Affix, Analysis, Paradigm, Spelling, Stem
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.types import Host, Variety
from madkhal.text.orthography import get_letters_key, remove_diacritics
from madkhal.text.spellings import get_spellings

MAX_PREFIX_LETTERS: Final = 2
MAX_SUFFIX_LETTERS: Final = 4
MAX_CACHED_SELECTIONS: Final = 10_000
# A noun outside a construct has the endings that the article allows, and an indicative those that س allows.
_TEST_CLITICS: Final = {Host.NOUN: ARTICLE, Host.IMPERFECT: "سَ"}
_CITATION_FEATURES: Final = get_features("Aspect=Perf|Gender=Masc|Number=Sing|Person=3|Voice=Act")
_OBLIQUE_INFLECTIONS: Final = ("ين", "تين")
_SOUND_PLURAL_ENDINGS: Final = ("ون", "ين")


@final
class _Ending:
    """The affixes of one inflection, without clitics."""

    def __init__(self, *, affixes: AffixPair, definite_affixes: AffixPair | None, is_basic: bool) -> None:
        self.affixes = affixes
        self.definite_affixes = definite_affixes  # with the article
        self.is_basic = is_basic  # not a construct, an accusative, a subjunctive or a jussive


@final
class _Cell:
    """One inflection of a paradigm's stems: an `ending`, and the `affixes` of it that were asked for."""

    def __init__(
        self, *, ending: _Ending, affixes: AffixPair, features: Features, suffix_cost: float
    ) -> None:
        self.ending = ending
        self.affixes = affixes
        self.features = features
        self.suffix_cost = suffix_cost
        self.is_oblique = ending.affixes.suffix.inflection in _OBLIQUE_INFLECTIONS
        self.citation_distance = len(_CITATION_FEATURES.items() - features.items())


@final
class _Selection:
    """The `cells` that have some features, and whether any cell of their paradigm is basic."""

    def __init__(self) -> None:
        self.cells: list[_Cell] = []
        self.has_basic_ending = False


@final
class _Form:
    def __init__(self, stem: Stem, cell: _Cell) -> None:
        self.stem = stem
        self.cell = cell


def check_features(features: Mapping[str, str]) -> Features:
    """Return `features`, or raise an error that names an unknown feature or value."""
    if not isinstance(features, Mapping):
        raise TypeError(f"features must be a mapping such as {{'Number': 'Plur'}}, not {features!r}")
    for name, value in features.items():
        if name not in FEATURE_VALUES:
            raise MadkhalError(f"unknown feature {name!r}: expected one of {', '.join(FEATURE_VALUES)}")
        if str(value) not in FEATURE_VALUES[name]:
            expected = ", ".join(FEATURE_VALUES[name])
            raise MadkhalError(f"unknown value {value!r} of the feature {name}: expected one of {expected}")
    return get_features(*[f"{name}={value}" for name, value in features.items()])


@final
class FormGenerator:
    """Threads may share it."""

    def __init__(self, analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        self._lexicon = analyzer.lexicon
        self._endings: dict[int, list[tuple[_Ending, float]]] = {}  # by paradigm, each with its suffix's cost
        self._suffix_endings: dict[object, list[_Ending]] = {}  # by host, prefixes and suffix
        self._selections: dict[object, _Selection] = {}  # by paradigm, stem features and expected features

    def generate_forms(self, lemma: str, features: Features) -> list[str]:
        """Return the vowelled forms of `lemma` that have `features`, the likeliest first.

        Of the lemmas that `lemma` may spell, the likeliest that has such a form is taken.
        """
        for lemma_id in self._find_lemma_ids(lemma):
            if forms := self._find_forms(lemma_id, features):
                if len(forms) > 1:
                    forms = sorted(self._drop_unattested(forms), key=_get_sort_key)
                return list(dict.fromkeys([_spell_form(form) for form in forms]))
        return []

    def _find_lemma_ids(self, lemma: str) -> list[int]:
        """Return the lemmas that `lemma`, with any number of its vowels, spells; the likeliest first."""
        texts = get_spellings(lemma)
        if not texts:
            return []
        spelling = create_spelling(texts[0])
        analyses = self._analyzer.find_analyses(spelling.letters, UNLIMITED_BEAM)
        analyses.sort(key=_get_cost)
        stems = [analysis.stem for analysis in analyses if analysis.stem.lemma_id != NO_ID]
        normal_lemma = unicodedata.normalize("NFC", lemma)
        exact_stems = [stem for stem in stems if stem.lemma == normal_lemma] if spelling.diacritics else []
        stems = _filter_by_spelling(exact_stems, spelling) or _filter_by_spelling(stems, spelling)
        stems = [stem for stem in stems if remove_diacritics(stem.lemma) == spelling.letters] or stems
        return list(dict.fromkeys([stem.lemma_id for stem in _prefer_standard(stems)]))

    def _find_forms(self, lemma_id: int, features: Features) -> list[_Form]:
        """Of a host class that has basic endings, return only the forms with those."""
        forms = []
        basic_hosts = []
        stems = _prefer_standard(self._lexicon.find_lemma_stems(lemma_id))
        for stem in [stem for stem in stems if stem.paradigm.pos != "PROPN"] or stems:
            selection = self._get_selection(stem, features)
            if selection.has_basic_ending:
                basic_hosts.append(stem.paradigm.host)
            for cell in selection.cells:
                forms.append(_Form(stem, cell))
        return [
            form for form in forms if form.cell.ending.is_basic or form.stem.paradigm.host not in basic_hosts
        ]

    def _get_selection(self, stem: Stem, expected: Features) -> _Selection:
        key: object = (stem.paradigm.index, stem.features, expected.format())
        selection = self._selections.get(key)
        if selection is None:
            if len(self._selections) >= MAX_CACHED_SELECTIONS:
                self._selections.clear()
            selection = self._select_cells(stem, expected)
            self._selections[key] = selection
        return selection

    def _select_cells(self, stem: Stem, expected: Features) -> _Selection:
        selection = _Selection()
        for ending, suffix_cost in self._get_endings(stem.paradigm):
            affixes = ending.definite_affixes if "Definite" in expected else ending.affixes
            if affixes is None:
                continue
            selection.has_basic_ending = selection.has_basic_ending or ending.is_basic
            features = affixes.get_type(stem.features, stem.paradigm.host).features
            if _has_features(features, expected):
                cell = _Cell(ending=ending, affixes=affixes, features=features, suffix_cost=suffix_cost)
                selection.cells.append(cell)
        return selection

    def _get_endings(self, paradigm: Paradigm) -> list[tuple[_Ending, float]]:
        endings = self._endings.get(paradigm.index)
        if endings is None:
            grammar = self._lexicon.grammar
            prefixes = [prefix for prefix, _ in _list_affixes(grammar.prefixes, paradigm, MAX_PREFIX_LETTERS)]
            endings = [
                (ending, cost)
                for suffix, cost in _list_affixes(grammar.suffixes, paradigm, MAX_SUFFIX_LETTERS)
                if not suffix.variants[0].clitics
                for ending in self._get_suffix_endings(paradigm.host, prefixes, suffix)
            ]
            self._endings[paradigm.index] = endings
        return endings

    def _get_suffix_endings(self, host: Host, prefixes: list[Affix], suffix: Affix) -> list[_Ending]:
        key: object = (host, tuple(prefixes), suffix)
        endings = self._suffix_endings.get(key)
        if endings is None:
            endings = _create_endings(host, prefixes, suffix)
            self._suffix_endings[key] = endings
        return endings

    def _drop_unattested(self, forms: list[_Form]) -> list[_Form]:
        """Most paradigms allow a sound plural. Drop one that no text has, if another plural is attested."""
        plurals = [form for form in forms if _is_nominal_plural(form)]
        unattested = [form for form in plurals if not self._is_attested(form)]
        attested_genders = {form.cell.features.get("Gender") for form in plurals if form not in unattested}
        return [
            form
            for form in forms
            if form not in unattested
            or not form.cell.ending.affixes.suffix.inflection
            or form.cell.features.get("Gender") not in attested_genders
        ]

    def _is_attested(self, form: _Form) -> bool:
        letters = form.stem.letters + form.cell.ending.affixes.letters
        if letters.endswith(_SOUND_PLURAL_ENDINGS):  # the oblique is also the dual's
            letters = letters[:-2] + _SOUND_PLURAL_ENDINGS[0]
        return self._lexicon.get_log_count(letters) > 0 or self._lexicon.get_log_count(ARTICLE + letters) > 0


def _list_affixes(table: AffixTable, paradigm: Paradigm, max_letters: int) -> list[tuple[Affix, float]]:
    return [
        (table.find_affix(paradigm, surface_id), table.get_cost(paradigm, surface_id))
        for surface_id, length in enumerate(table.lengths)
        if length <= max_letters and table.allows(paradigm.index, surface_id)
    ]


def _create_endings(host: Host, prefixes: list[Affix], suffix: Affix) -> list[_Ending]:
    pairs = [pair for prefix in prefixes for pair in combine_variants(prefix, suffix)]
    pairs = [pair for pair in pairs if not pair.is_dialect and not pair.enclitics]
    test_pairs = {
        (pair.prefix.inflection, pair.suffix_form, pair.suffix_features): pair
        for pair in pairs
        if [clitic.lemma for clitic in pair.prefix.clitics] == [_TEST_CLITICS.get(host)]
    }
    endings = []
    for pair in pairs:
        if not pair.prefix.clitics:
            test_pair = test_pairs.get((pair.prefix.inflection, pair.suffix_form, pair.suffix_features))
            ending = _Ending(
                affixes=pair,
                definite_affixes=test_pair if host is Host.NOUN else None,
                is_basic=test_pair is not None,
            )
            endings.append(ending)
    return endings


def _spell_form(form: _Form) -> str:
    text = join_forms(form.stem.form, form.cell.affixes)
    return remove_diacritics(text) if form.stem.paradigm.variety is Variety.DIALECT else text


def _get_cost(analysis: Analysis) -> float:
    return analysis.cost


def _filter_by_spelling(stems: list[Stem], spelling: Spelling) -> list[Stem]:
    """Return the `stems` whose lemmas `spelling` spells, with any number of their vowels."""
    lemmas = {stem.lemma for stem in stems}
    fitting = [lemma for lemma in lemmas if _spells_lemma(spelling, lemma)]
    return [stem for stem in stems if stem.lemma in fitting]


def _spells_lemma(spelling: Spelling, lemma: str) -> bool:
    if get_letters_key(lemma) != get_letters_key(spelling.letters):
        return False
    return not spelling.diacritics or not _get_forbidden_diacritics(lemma) & spelling.diacritics


def _get_forbidden_diacritics(lemma: str) -> int:
    """The last letter may have any, since a caller may add a case ending."""
    return pack_flags(derive_forbidden_flags(lemma, is_complete=True)[:-1])


def _prefer_standard(stems: list[Stem]) -> list[Stem]:
    return [stem for stem in stems if stem.paradigm.variety is Variety.STANDARD] or stems


def _has_features(features: Features, expected: Features) -> bool:
    """A form with a person and a number but no gender, such as the first person's, serves both genders."""
    if "Person" in features and "Gender" not in features:
        features = get_features(f"Gender={expected.get('Gender')}", features.format())
    return expected.items() <= features.items()


def _is_nominal_plural(form: _Form) -> bool:
    return form.stem.paradigm.host is Host.NOUN and form.cell.features.get("Number") == "Plur"


def _get_sort_key(form: _Form) -> tuple[int, bool, float]:
    """Order by the distance from the citation form, then by cost, with a nominative before its oblique."""
    cell = form.cell
    return cell.citation_distance, cell.is_oblique, form.stem.cost + cell.suffix_cost
