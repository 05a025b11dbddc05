"""The stems of Camel Morph's open word classes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from madkhal.morphology.types import Host
from madkhal.text.orthography import KASRA, SHADDA
from madkhal.training.sources.camel_affixes import GENDERS, NUMBERS, VERB_HOSTS, CamelAffixes, StemVariant
from madkhal.training.sources.enclitics import get_objects
from madkhal.training.sources.endings import TANWIN_ALEF, create_nominal_ending, get_stem_tail
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import (
    format_features,
    merge_glosses,
    normalize_form,
    normalize_root,
    parse_features,
    spell_lemma,
)
from madkhal.training.sources.paradigms import Ending, GrammarBuilder, Paradigm, select_category
from madkhal.training.sources.regular import INDEFINITE_PARADIGM
from madkhal.training.sources.tables import Row, read_dictionary_table

# The project's own table of function words supplies every other class.
_NOMINAL_POS = {
    "noun": "NOUN",
    "noun_quant": "NOUN",
    "noun_prop": "PROPN",
    "noun_num": "NUM",
    "adj": "ADJ",
    "adj_comp": "ADJ",
    "adj_num": "ADJ",
}
_ABBREVIATION = "abbrev"
_ASPECTS = {Host.PERFECT: "Perf", Host.IMPERFECT: "Imp"}
_VOICES = {"a": "Act", "p": "Pass"}
_NEGATIVE_COPULA = "لَيْسَ"
_TENS_AND_HUNDREDS = re.compile("(?:.{4}مِا?ئَة|[^ي]ُون)$")
_LONG_I = KASRA + "ي"
_TANWIN_ENDING = create_nominal_ending(TANWIN_ALEF, "", stem_tail="", is_bound=False)
_LETTERS_WITHOUT_TANWIN_ALEF = tuple("اآىةءأو")


class _StemKey(NamedTuple):
    form: str
    lemma: str
    pos: str
    features: str
    host: Host
    prefix_categories: frozenset[str]


class _Reading(NamedTuple):
    paradigm: Paradigm
    root: str | None
    gloss: str


def read_camel_stems(directory: Path, builder: GrammarBuilder) -> list[StemEntry]:
    """Rows with the same form, lemma and features become one stem, with the endings of them all."""
    converter = _RowConverter(CamelAffixes(directory))
    readings: dict[_StemKey, list[_Reading]] = defaultdict(list)
    for row in read_dictionary_table(directory / "stems.tsv.xz"):
        for key, reading in converter.convert_row(row):
            readings[key].append(reading)
            for form, paradigm in _generate_missing_variants(key, reading.paradigm):
                variant_key = key._replace(form=form, prefix_categories=paradigm.prefix_categories)
                readings[variant_key].append(reading._replace(paradigm=paradigm))
    return [_merge_readings(key, group, builder) for key, group in readings.items()]


def _generate_missing_variants(key: _StemKey, paradigm: Paradigm) -> Iterator[tuple[str, Paradigm]]:
    """The forms of a final weak letter that Camel Morph often lacks: ينهاكم, and the plural ثوانٍ."""
    if key.form.endswith("ى") and "Voice=Act" in key.features:
        yield key.form.removesuffix("ى") + "ا", _bind_final_alef(paradigm)
    is_defective_plural = key.form.endswith(_LONG_I) and "Number=Plur" in key.features
    if is_defective_plural and any(not ending.form for ending in paradigm.endings):
        yield key.form.removesuffix(_LONG_I), INDEFINITE_PARADIGM


def _merge_readings(key: _StemKey, readings: list[_Reading], builder: GrammarBuilder) -> StemEntry:
    paradigm = readings[0].paradigm
    for reading in readings[1:]:
        paradigm = _merge_paradigms(paradigm, reading.paradigm)
    category = builder.add_paradigm(paradigm)
    return StemEntry(
        form=key.form,
        category=select_category(category, key.form) if key.host is Host.NOUN else category,
        host=key.host,
        lemma=key.lemma,
        pos=key.pos,
        root=next((reading.root for reading in readings if reading.root), None),
        gloss=merge_glosses(reading.gloss for reading in readings),
        features=key.features,
    )


@cache
def _merge_paradigms(first: Paradigm, second: Paradigm) -> Paradigm:
    """Endings that differ only in the prefixes that they allow become one."""
    prefix_categories = defaultdict[Ending, frozenset[str]](frozenset)
    for ending in first.endings | second.endings:
        prefix_categories[ending._replace(prefix_categories=frozenset())] |= ending.prefix_categories
    endings = (ending._replace(prefix_categories=allowed) for ending, allowed in prefix_categories.items())
    return first._replace(endings=frozenset(endings))


@cache
def _bind_final_alef(paradigm: Paradigm) -> Paradigm:
    """The paradigm of a verb stem whose ى is written ا before an object."""
    objects = get_objects("ا", "")
    return paradigm._replace(
        endings=frozenset(ending._replace(enclitics=objects) for ending in paradigm.endings)
    )


@cache
def _adapt_to_name(paradigm: Paradigm, takes_tanwin_alef: bool) -> Paradigm:
    """A name takes no pronoun."""
    endings = {ending for ending in paradigm.endings if not ending.enclitics}
    if takes_tanwin_alef and any(not ending.form for ending in endings):
        endings.add(_TANWIN_ENDING)
    return paradigm._replace(endings=frozenset(endings))


class _RowConverter:
    def __init__(self, affixes: CamelAffixes) -> None:
        self._get_nominal_variants = cache(affixes.get_nominal_variants)
        self._get_verbal_variants = cache(affixes.get_verbal_variants)

    def convert_row(self, row: Row) -> Iterator[tuple[_StemKey, _Reading]]:
        source_features = parse_features(row["features"])
        form = normalize_form(row["form"])
        stem_tail = get_stem_tail(form)
        if row["pos"] == "verb":
            pos = "VERB"
            host = VERB_HOSTS[source_features["asp"]]
            is_active = source_features["vox"] == "a" and row["lemma"] != _NEGATIVE_COPULA
            variants = self._get_verbal_variants(
                row["category"],
                host=host,
                stem_tail=stem_tail,
                is_active=is_active,
                is_split_geminate=row["lemma"].endswith(SHADDA) and not form.endswith(SHADDA),
            )
            features = _get_verbal_features(host, source_features["vox"], row["lemma"] == _NEGATIVE_COPULA)
        elif row["pos"] == _ABBREVIATION:
            pos = "X"
            variants = [StemVariant(head="", tail="", paradigm=INDEFINITE_PARADIGM)]
            features = ""
        elif _is_open_class_nominal(row):
            pos = _NOMINAL_POS[row["pos"]]
            is_masculine = source_features.get("gen") == "m"
            variants = self._get_nominal_variants(
                row["category"], stem_tail=stem_tail, is_masculine=is_masculine
            )
            features = _get_nominal_features(source_features)
        else:
            return
        for head, tail, paradigm in variants:
            if pos == "PROPN":
                paradigm = _adapt_to_name(paradigm, not form.endswith(_LETTERS_WITHOUT_TANWIN_ALEF))
            if not paradigm.endings:
                continue
            key = _StemKey(
                form=head + form + tail,
                lemma=spell_lemma(row["lemma"], pos),
                pos=pos,
                features=features,
                host=paradigm.host,
                prefix_categories=paradigm.prefix_categories,
            )
            yield key, _Reading(paradigm=paradigm, root=normalize_root(row["root"]), gloss=row["gloss"])


def _is_open_class_nominal(row: Row) -> bool:
    """The tens and hundreds, and forms with a built-in clitic, are in the table of function words."""
    if row["pos"] not in _NOMINAL_POS or "prc" in row["features"] or "enc" in row["features"]:
        return False
    return not (row["pos"].endswith("_num") and _TENS_AND_HUNDREDS.search(row["lemma"]))


@cache
def _get_verbal_features(host: Host, voice: str, is_negative: bool) -> str:
    return format_features(
        Aspect=_ASPECTS.get(host),
        Mood="Imp" if host is Host.IMPERATIVE else None,
        Polarity="Neg" if is_negative else None,
        Voice=_VOICES[voice],
    )


def _get_nominal_features(source_features: Mapping[str, str]) -> str:
    return format_features(
        Gender=GENDERS.get(source_features.get("gen", "m")),
        Number=NUMBERS.get(source_features.get("num", "s")),
    )
