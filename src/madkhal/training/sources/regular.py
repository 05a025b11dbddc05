"""The named paradigms of nominal stems that Camel Morph does not supply."""

from collections.abc import Iterator
from typing import NamedTuple

from madkhal.morphology import types
from madkhal.morphology.types import Host
from madkhal.text.orthography import KASRA
from madkhal.training.sources.enclitics import FIRST_PLURAL, FIRST_SINGULAR, get_second_and_third_person
from madkhal.training.sources.endings import TANWIN_ALEF, create_nominal_ending
from madkhal.training.sources.paradigms import Ending, GrammarBuilder, Paradigm
from madkhal.training.sources.prefixes import ARTICLE_CATEGORIES, NOMINAL_CATEGORIES


class _Inflection(NamedTuple):
    free_forms: tuple[str, ...] = ()
    bound_forms: tuple[str, ...] = ()
    features: str = ""


_FREE = _Inflection(free_forms=("",))
_BOUND = _Inflection(bound_forms=("",))
_TANWIN = _Inflection(free_forms=(TANWIN_ALEF,))
_DUAL = _Inflection(("َانِ", "َيْنِ", "َا", "َيْ"), ("َا", "َيْ"), "Number=Dual")
_MASCULINE_PLURAL = _Inflection(("ُونَ", "ِينَ", "ُو", "ِي"), ("ُو", "ِي"), "Number=Plur")
_ABSOLUTE_PLURAL = _Inflection(free_forms=("ُونَ", "ِينَ"), features="Number=Plur")
_PLURAL_AFTER_FATHA = _Inflection(("َوْنَ", "َيْنَ"), ("َوْ",), "Number=Plur")
_TA_MARBUTA = _Inflection(("َة",), ("َت",))
_FEMININE = _TA_MARBUTA._replace(features="Gender=Fem")
_FEMININE_DUAL = _Inflection(("َتَانِ", "َتَيْنِ", "َتَا", "َتَيْ"), ("َتَا", "َتَيْ"), "Gender=Fem|Number=Dual")
_FEMININE_PLURAL = _Inflection(("َات",), ("َات",), "Gender=Fem|Number=Plur")
_AT_PLURAL = _FEMININE_PLURAL._replace(features="Number=Plur")

_SINGULAR = (_FREE, _BOUND, _TANWIN)
_ALL_FEMININE = (_FEMININE, _FEMININE_DUAL, _FEMININE_PLURAL)
_BOTH_GENDERS = (*_SINGULAR, _DUAL, _MASCULINE_PLURAL, *_ALL_FEMININE)

# Each category's inflections, and the vowel in which its stems end.
_NOMINAL_PARADIGMS: dict[str, tuple[tuple[_Inflection, ...], str]] = {
    types.REGULAR_NAME: ((_FREE, _TANWIN), ""),
    types.REGULAR_NOUN: ((*_SINGULAR, _DUAL, _MASCULINE_PLURAL, _AT_PLURAL), ""),
    types.REGULAR_FEMININE: (_ALL_FEMININE, ""),
    types.REGULAR_ADJECTIVE: (_BOTH_GENDERS, ""),
    types.BACKOFF_NAME: ((_FREE, _TANWIN), ""),
    types.BACKOFF_NOUN: ((*_SINGULAR, _DUAL, _ABSOLUTE_PLURAL, _AT_PLURAL, _FEMININE), ""),
    types.BACKOFF_FEMININE: ((_FEMININE._replace(free_forms=()), _FEMININE_DUAL, _FEMININE_PLURAL), ""),
    "free": ((_FREE,), ""),
    "bound": ((_BOUND,), ""),
    "singular": (_SINGULAR, ""),
    "inanimate": ((*_SINGULAR, _DUAL, _AT_PLURAL), ""),
    "dual-and-plural": ((_DUAL, _AT_PLURAL), ""),
    "masculine-plural": ((_MASCULINE_PLURAL,), ""),
    "plural-after-fatha": ((_PLURAL_AFTER_FATHA,), ""),
    "at-plural": ((_AT_PLURAL,), ""),
    "ta-marbuta": ((_TA_MARBUTA,), ""),
    "final-alef": ((_FREE, _BOUND), "ا"),
    "bound-after-alef": ((_BOUND,), "ا"),
    "feminine-after-alef": ((_FEMININE, _FEMININE_DUAL), "ا"),
    "ta-marbuta-after-alef": ((_TA_MARBUTA,), "ا"),
    "final-ya": (_SINGULAR, KASRA + "ي"),
    "final-ya-inflected": ((*_SINGULAR, _DUAL, *_ALL_FEMININE), KASRA + "ي"),
    "open-ta": ((_Inflection(free_forms=("َت",)),), ""),
    "unit": ((*_SINGULAR, _FEMININE), ""),
    "ten": ((_ABSOLUTE_PLURAL,), ""),
    "two": ((_DUAL._replace(bound_forms=()), _FEMININE_DUAL._replace(bound_forms=())), ""),
}
NOMINAL_CATEGORY_NAMES = frozenset([*_NOMINAL_PARADIGMS, "indefinite"])

_BARE_ENDING = create_nominal_ending("", "", stem_tail="", is_bound=False)
INDEFINITE_PARADIGM = Paradigm(
    host=Host.NOUN,
    prefix_categories=NOMINAL_CATEGORIES - ARTICLE_CATEGORIES,
    endings=frozenset([_BARE_ENDING]),
)


def _generate_endings(inflections: tuple[_Inflection, ...], stem_tail: str) -> Iterator[Ending]:
    for inflection in inflections:
        for form in inflection.free_forms:
            yield create_nominal_ending(form, inflection.features, stem_tail=stem_tail, is_bound=False)
        for form in inflection.bound_forms:
            yield create_nominal_ending(form, inflection.features, stem_tail=stem_tail, is_bound=True)


def add_regular_paradigms(builder: GrammarBuilder) -> None:
    """Define the categories of `NOMINAL_CATEGORY_NAMES`, and `REGULAR_PARTICLE`."""
    for category, (inflections, stem_tail) in _NOMINAL_PARADIGMS.items():
        endings = frozenset(_generate_endings(inflections, stem_tail))
        paradigm = Paradigm(host=Host.NOUN, prefix_categories=NOMINAL_CATEGORIES, endings=endings)
        builder.add_paradigm(paradigm, category)
    builder.add_paradigm(INDEFINITE_PARADIGM, "indefinite")
    bound = _BARE_ENDING._replace(enclitics=(*get_second_and_third_person(""), FIRST_PLURAL, FIRST_SINGULAR))
    particle = INDEFINITE_PARADIGM._replace(host=Host.PARTICLE, endings=frozenset([_BARE_ENDING, bound]))
    builder.add_paradigm(particle, types.REGULAR_PARTICLE)
