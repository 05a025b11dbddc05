"""The rules that complete an inflection: its name, its pronouns and the prefixes that it allows."""

import re
from collections.abc import Iterable

from madkhal.morphology.types import Host
from madkhal.text.orthography import DAMMA, FATHA, FATHATAN, KASRA, SHADDA, SUKUN, remove_diacritics
from madkhal.training.sources.enclitics import get_objects, get_possessives
from madkhal.training.sources.paradigms import Ending
from madkhal.training.sources.prefixes import ARTICLE_CATEGORIES, NOMINAL_CATEGORIES, PREPOSITION_CATEGORIES

TANWIN_ALEF = FATHATAN + "ا"

_TANWIN_INFLECTION = "اً"
_NEVER_GENITIVE = frozenset([_TANWIN_INFLECTION, "ا", "ان", "ن", "تا", "تان", "و"])
_NEVER_DEFINITE = frozenset([_TANWIN_INFLECTION, "ا", "ي", "و", "تا", "تي"])
# The name of an inflection that is spelled differently before a pronoun.
_NOMINAL_NAMES = {"ت": "ة"}
_VERBAL_NAMES = {"و": "وا", "تمو": "تم", "مو": "م"}
_FINAL_VOWEL = re.compile(f"(?:[اآى{FATHA}{DAMMA}{KASRA}{SUKUN}]|{KASRA}ي|{DAMMA}و)$")
_ALEFS_AND_VOWELS = ("ا", "آ", FATHA, DAMMA, KASRA, SUKUN)


def get_stem_tail(form: str) -> str:
    """The final vowel of a stem, on which its endings' forms depend; empty after a consonant."""
    match = _FINAL_VOWEL.search(form)
    return match[0] if match else ""


def _attach_form(form: str, stem_tail: str) -> str:
    """Drop the linking vowel of the ending `form` where the stem supplies its own."""
    if stem_tail in _ALEFS_AND_VOWELS:
        return form.lstrip(FATHA + DAMMA + KASRA + SUKUN)
    return form


def create_nominal_ending(form: str, features: str, *, stem_tail: str, is_bound: bool) -> Ending:
    """The ending of a noun or adjective; `is_bound` means that a pronoun follows."""
    letters = remove_diacritics(form)
    inflection = _TANWIN_INFLECTION if form == TANWIN_ALEF else _NOMINAL_NAMES.get(letters, letters)
    prefix_categories = NOMINAL_CATEGORIES
    if inflection in _NEVER_GENITIVE:
        prefix_categories -= PREPOSITION_CATEGORIES
    if is_bound or inflection in _NEVER_DEFINITE:
        prefix_categories -= ARTICLE_CATEGORIES
    form = _attach_form(form, stem_tail)
    return Ending(
        host=Host.NOUN,
        form=form,
        inflection=inflection,
        features=features,
        enclitics=get_possessives(stem_tail, form) if is_bound else (),
        prefix_categories=prefix_categories,
    )


def create_verbal_ending(
    form: str, features: str, *, host: Host, stem_tail: str, is_bound: bool, prefix_categories: Iterable[str]
) -> Ending:
    """The ending of a verb. One that merged with the stem's last letter is named by its shadda."""
    letters = remove_diacritics(form)
    inflection = SHADDA if SHADDA in form and not letters else _VERBAL_NAMES.get(letters, letters)
    allows_short_object = host is Host.IMPERATIVE and inflection == "وا"
    form = _attach_form(form, stem_tail)
    return Ending(
        host=host,
        form=form,
        inflection=inflection,
        features=features,
        enclitics=get_objects(stem_tail, form, allows_short_object=allows_short_object) if is_bound else (),
        prefix_categories=frozenset(prefix_categories),
    )
