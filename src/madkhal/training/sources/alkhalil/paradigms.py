"""The spellings of a stem, each with the paradigm that its inflections define."""

import re
from collections.abc import Iterator
from functools import cache

from madkhal.morphology.types import Host
from madkhal.text.orthography import DAMMA, FATHA, SUKUN
from madkhal.training.sources import prefixes
from madkhal.training.sources.alkhalil.inflections import Inflection, Stem
from madkhal.training.sources.endings import (
    TANWIN_ALEF,
    create_nominal_ending,
    create_verbal_ending,
    get_stem_tail,
)
from madkhal.training.sources.paradigms import Ending, Paradigm

_FINAL_NUN = re.compile("ن[\u064b-\u0650]?$")
_HAMZAS = ("ء", "أ")
_OTHER_HAMZA_SEATS = "ءؤئ"


def generate_spellings(stem: Stem, inflections: frozenset[Inflection]) -> Iterator[tuple[str, Paradigm]]:
    """Yield the stem's own form, and those in which an ending or a pronoun changes its last letter."""
    takes_pronoun = stem.pos != "PROPN" and "Voice=Pass" not in stem.features
    paradigm = _build_paradigm(stem.host, inflections, get_stem_tail(stem.form), takes_pronoun)
    head, last_letter = stem.form[:-1], stem.form[-1]
    if last_letter == "ى":  # مستوى, مستواه
        yield stem.form, _select_endings(paradigm, is_bound=False)
        yield head + "ا", _select_endings(paradigm, is_bound=True)
        return
    yield stem.form, paradigm
    if head and last_letter in _HAMZAS:  # ماؤه, قرؤوا
        for seat in _OTHER_HAMZA_SEATS.replace(last_letter, ""):
            yield head + seat, _select_hamza_endings(paradigm)


@cache
def _build_paradigm(
    host: Host, inflections: frozenset[Inflection], stem_tail: str, takes_pronoun: bool
) -> Paradigm:
    generate_endings = _generate_nominal_endings if host is Host.NOUN else _generate_verbal_endings
    endings = frozenset(
        ending
        for inflection in inflections
        for ending in generate_endings(inflection, host, stem_tail)
        if takes_pronoun or not ending.enclitics
    )
    categories = frozenset[str]().union(*(ending.prefix_categories for ending in endings))
    return Paradigm(host=host, prefix_categories=categories, endings=endings)


def _generate_nominal_endings(inflection: Inflection, host: Host, stem_tail: str) -> Iterator[Ending]:
    construct_form = _FINAL_NUN.sub("", inflection.form)
    forms = [(inflection.form, False), (construct_form, False)]
    if inflection.form != TANWIN_ALEF:
        forms.append((construct_form.replace("ة", "ت"), True))
    for form, is_bound in forms:
        yield create_nominal_ending(form, inflection.features, stem_tail=stem_tail, is_bound=is_bound)


def _generate_verbal_endings(inflection: Inflection, host: Host, stem_tail: str) -> Iterator[Ending]:
    categories = prefixes.PLAIN_CATEGORIES if host is Host.PERFECT else frozenset([prefixes.CONJUNCTION])
    if inflection.person_form:
        categories = prefixes.get_imperfect_categories(prefixes.VerbParticle, [inflection.person_form])
    bound_form = re.sub(f"(?<=م){SUKUN}$", DAMMA + "و", re.sub(f"(و{SUKUN}?)ا$", r"\1", inflection.form))
    for form, is_bound in ((inflection.form, False), (bound_form, True)):
        yield create_verbal_ending(
            form,
            inflection.features,
            host=host,
            stem_tail=stem_tail,
            is_bound=is_bound,
            prefix_categories=categories,
        )


@cache
def _select_endings(paradigm: Paradigm, *, is_bound: bool) -> Paradigm:
    endings = (ending for ending in paradigm.endings if bool(ending.enclitics) == is_bound)
    return paradigm._replace(endings=frozenset(endings))


@cache
def _select_hamza_endings(paradigm: Paradigm) -> Paradigm:
    """The endings before which a hamza may change its seat: those that add letters, but not after a fatha."""
    endings = (
        ending
        for ending in paradigm.endings
        if (ending.form or ending.enclitics) and not ending.form.startswith(FATHA)
    )
    return paradigm._replace(endings=frozenset(endings))
