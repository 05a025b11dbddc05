"""The paradigms of Camel Morph's stem categories, read from its affixes and compatibility tables.

Only the inflections are taken from Camel Morph. The clitics around them are the project's own.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from madkhal.morphology.types import Host
from madkhal.text.orthography import DAMMA, FATHA, SUKUN, remove_diacritics
from madkhal.training.sources import prefixes
from madkhal.training.sources.endings import TANWIN_ALEF, create_nominal_ending, create_verbal_ending
from madkhal.training.sources.fields import format_features, parse_features
from madkhal.training.sources.paradigms import Ending, Paradigm
from madkhal.training.sources.prefixes import MADDA, PERSON_FORMS, VerbParticle, get_imperfect_categories
from madkhal.training.sources.tables import Row, read_dictionary_table

GENDERS = {"m": "Masc", "f": "Fem"}
NUMBERS = {"s": "Sing", "d": "Dual", "p": "Plur"}
VERB_HOSTS = {"p": Host.PERFECT, "i": Host.IMPERFECT, "c": Host.IMPERATIVE}

# The suffixes with this one pronoun show how each inflection is written before any.
_SAMPLE_PRONOUN = "هَا"
_MOOD_PARTICLES = {
    "i": (VerbParticle.NONE, VerbParticle.FUTURE, VerbParticle.EMPHATIC),
    "s": (VerbParticle.NONE, VerbParticle.LI),
    "j": (VerbParticle.NONE, VerbParticle.LI),
    "x": (VerbParticle.NONE, VerbParticle.EMPHATIC, VerbParticle.LI),
}
_VERB_PREFIX_CATEGORIES = {
    Host.PERFECT: prefixes.PLAIN_CATEGORIES,
    Host.IMPERATIVE: frozenset([prefixes.CONJUNCTION]),
}
_JUSSIVE_AGREEMENTS: dict[Host, list[tuple[str, str | None, str]]] = {
    Host.IMPERATIVE: [("2", "Masc", "Sing")],
    Host.IMPERFECT: [
        ("1", None, "Sing"),
        ("1", None, "Plur"),
        ("2", "Masc", "Sing"),
        ("3", "Masc", "Sing"),
        ("3", "Fem", "Sing"),
    ],
}
_CASE_VOWEL = re.compile("(?:^|(?<=[ةت]))[\u064b-\u0650]$")
_MOOD_VOWEL = re.compile("^[\u064e-\u0650\u0652]$")


class _Suffix(NamedTuple):
    host: Host
    stem_letters: str  # what Camel Morph's suffix holds of the stem
    form: str
    is_bound: bool
    person: str | None
    gender: str | None
    number: str | None
    particles: tuple[VerbParticle, ...] = ()


class StemVariant(NamedTuple):
    """A paradigm of a stem, which applies once `head` and `tail` are moved to the stem from its affixes."""

    head: str
    tail: str
    paradigm: Paradigm


class CamelAffixes:
    """Camel Morph's affixes, by the stem categories that take them."""

    def __init__(self, directory: Path) -> None:
        suffixes: dict[str, set[_Suffix]] = defaultdict(set)
        for row in read_dictionary_table(directory / "suffixes.tsv.xz"):
            suffixes[row["category"]].update(_parse_suffix(row))
        self._suffixes: dict[str, set[_Suffix]] = defaultdict(set)
        for row in read_dictionary_table(directory / "stem-suffix.tsv.xz"):
            self._suffixes[row["stem"]] |= suffixes[row["suffix"]]

        person_prefixes: dict[str, set[str]] = defaultdict(set)
        article_categories: set[str] = set()
        for row in read_dictionary_table(directory / "prefixes.tsv.xz"):
            features = parse_features(row["features"])
            if features.get("prc0") == "Al_det":
                article_categories.add(row["category"])
            elif "asp" in features and not any(name.startswith("prc") for name in features):
                person_prefixes[row["category"]].add(row["form"])
        self._person_prefixes: dict[str, set[str]] = defaultdict(set)
        self._definite_categories: set[str] = set()
        for row in read_dictionary_table(directory / "prefix-stem.tsv.xz"):
            self._person_prefixes[row["stem"]] |= person_prefixes[row["prefix"]]
            if row["prefix"] in article_categories:
                self._definite_categories.add(row["stem"])

    def get_nominal_variants(self, category: str, *, stem_tail: str, is_masculine: bool) -> list[StemVariant]:
        """With `is_masculine`, the stem keeps its gender before ة and ات: قضاة, اجتماعات."""
        endings: dict[str, set[Ending]] = defaultdict(set)
        for suffix in self._suffixes[category]:
            if suffix.host is not Host.NOUN:
                continue
            features = format_features(Gender=None if is_masculine else suffix.gender, Number=suffix.number)
            tail = suffix.stem_letters[-1:] or stem_tail
            ending = create_nominal_ending(suffix.form, features, stem_tail=tail, is_bound=suffix.is_bound)
            endings[suffix.stem_letters].add(ending)
        prefix_categories = prefixes.NOMINAL_CATEGORIES
        if category not in self._definite_categories:
            prefix_categories -= prefixes.ARTICLE_CATEGORIES
        return [
            StemVariant(head="", tail=tail, paradigm=Paradigm(Host.NOUN, prefix_categories, frozenset(group)))
            for tail, group in sorted(endings.items())
        ]

    def get_verbal_variants(
        self, category: str, *, host: Host, stem_tail: str, is_active: bool, is_split_geminate: bool
    ) -> list[StemVariant]:
        """Every active stem takes objects, since Camel Morph files many transitive verbs as intransitive.

        `is_split_geminate` marks a stem such as the ردد of يرددن, which is also a jussive and an imperative.
        """
        suffixes = {suffix for suffix in self._suffixes[category] if suffix.host is host}
        if is_split_geminate:
            suffixes.update(
                _create_jussive(host, *agreement) for agreement in _JUSSIVE_AGREEMENTS.get(host, ())
            )
        if is_active and stem_tail != "ى":
            suffixes |= {_bind_suffix(suffix) for suffix in suffixes}
        endings = frozenset(_generate_verbal_endings(suffixes, host, stem_tail))
        if host is not Host.IMPERFECT:
            return [
                StemVariant(head="", tail="", paradigm=Paradigm(host, _VERB_PREFIX_CATEGORIES[host], endings))
            ]
        person_forms: dict[str, set[str]] = defaultdict(set)
        prefix_forms = self._person_prefixes[category]
        if is_split_geminate:
            prefix_forms = {letter + form[1:] for form in prefix_forms for letter in prefixes.PERSON_LETTERS}
        for form in prefix_forms:
            person_forms[form[prefixes.PERSON_FORM_LENGTH :]].add(form[: prefixes.PERSON_FORM_LENGTH])
        return [
            StemVariant(
                head=head,
                tail="",
                paradigm=Paradigm(host, get_imperfect_categories(VerbParticle, forms), endings),
            )
            for head, forms in sorted(person_forms.items())
        ]


def _create_jussive(host: Host, person: str, gender: str | None, number: str) -> _Suffix:
    return _Suffix(
        host=host,
        stem_letters="",
        form="",
        is_bound=False,
        person=person,
        gender=gender,
        number=number,
        particles=_MOOD_PARTICLES["j"],
    )


def _bind_suffix(suffix: _Suffix) -> _Suffix:
    """The same inflection before a pronoun."""
    form = suffix.form.replace("وا", "و").replace(f"و{SUKUN}ا", f"و{SUKUN}")
    if form.endswith("م" + SUKUN):
        form = form.removesuffix(SUKUN) + DAMMA + "و"
    return suffix._replace(form=form, is_bound=True)


def _generate_verbal_endings(suffixes: set[_Suffix], host: Host, stem_tail: str) -> Iterator[Ending]:
    """Yield one ending for all the moods that differ only in their vowel."""
    particles: dict[_Suffix, set[VerbParticle]] = defaultdict(set)
    for suffix in suffixes:
        particles[suffix._replace(particles=())].update(suffix.particles)
    for suffix, allowed_particles in particles.items():
        prefix_categories = _VERB_PREFIX_CATEGORIES.get(host) or get_imperfect_categories(
            allowed_particles, _select_person_forms(suffix)
        )
        yield create_verbal_ending(
            suffix.form,
            format_features(Person=suffix.person, Gender=suffix.gender, Number=suffix.number),
            host=host,
            stem_tail=stem_tail,
            is_bound=suffix.is_bound,
            prefix_categories=prefix_categories,
        )


def _select_person_forms(suffix: _Suffix) -> list[str]:
    letters = "ت"
    if suffix.person == "1":
        letters = "أ" + MADDA if suffix.number == "Sing" else "ن"
    elif suffix.person == "3" and (suffix.gender == "Masc" or suffix.number == "Plur"):
        letters = "ي"
    return [form for form in PERSON_FORMS if form[0] in letters]


def _parse_suffix(row: Row) -> Iterator[_Suffix]:
    """Yield the inflection of `row`, unless it repeats another row's or is very rare."""
    features = parse_features(row["features"])
    is_bound = "enc0" in features
    if "enc1" in features or features.get("correctness") == "n":
        return
    if is_bound and not features["enc0"].startswith("3fs"):
        return
    form = unicodedata.normalize("NFC", row["form"])
    if is_bound:
        form = form.removesuffix(_SAMPLE_PRONOUN)
    if "asp" in features:
        yield from _parse_verbal_suffix(form, features, is_bound)
    elif features.get("cas", "u") != "u":
        yield from _parse_nominal_suffix(form, features, is_bound)


def _parse_verbal_suffix(form: str, features: Mapping[str, str], is_bound: bool) -> Iterator[_Suffix]:
    """Of the energetic moods, keep the imperfect's heavy one, without its dual and feminine plural."""
    host = VERB_HOSTS[features["asp"]]
    mood = features.get("mod", "i")
    if mood not in _MOOD_PARTICLES:
        return
    if mood == "x" and (host is Host.IMPERATIVE or features["num"] == "d" or "ا" in form):
        return
    if host is not Host.PERFECT:
        form = _MOOD_VOWEL.sub("", form)
    yield _Suffix(
        host=host,
        stem_letters="",
        form=form.replace("ا" + SUKUN, "ا"),
        is_bound=is_bound,
        person=features["per"],
        gender=GENDERS.get(features["gen"]),
        number=NUMBERS[features["num"]],
        particles=_MOOD_PARTICLES[mood],
    )


def _parse_nominal_suffix(form: str, features: Mapping[str, str], is_bound: bool) -> Iterator[_Suffix]:
    """The masculine and the singular are the stem's defaults, so the suffix does not state them."""
    if is_bound and remove_diacritics(form).endswith("ن"):
        return
    form = TANWIN_ALEF if form == TANWIN_ALEF[::-1] else _CASE_VOWEL.sub("", form)
    is_merged_dual = features["form_num"] == "d" and form.startswith(FATHA + MADDA)
    stem_letters = FATHA + MADDA if is_merged_dual else ""
    yield _Suffix(
        host=Host.NOUN,
        stem_letters=stem_letters,
        form=form.removeprefix(stem_letters),
        is_bound=is_bound,
        person=None,
        gender=GENDERS["f"] if features["form_gen"] == "f" else None,
        number=None if features["form_num"] == "s" else NUMBERS[features["form_num"]],
    )
