"""The stems of a new noun or adjective, which depend only on how it ends."""

import re
from typing import NamedTuple

from madkhal.morphology.types import REGULAR_ADJECTIVE, REGULAR_FEMININE, REGULAR_NOUN
from madkhal.training.sources.paradigms import select_category


class _Rule(NamedTuple):
    """What replaces the end of a word that matches `pattern`, and the category of each result."""

    pattern: str
    stems: tuple[tuple[str, str], ...]


_DEFAULT = "default"  # stands for the category of a word that ends in a consonant
_LONG_I = "(?:(?<=\u0650)|(?<=\u0650\u0651))ي"
_HAMZA_RULES = (
    _Rule("(?<=ا)ء", (("ء", _DEFAULT), ("ؤ", "bound"), ("ئ", "bound"))),
    _Rule("أ", (("أ", _DEFAULT), ("ؤ", "bound"), ("ئ", "bound"))),
    _Rule("(?:(?<=ي)|(?<=يْ))ء", (("ء", "free"), ("ئ", _DEFAULT))),
)
_SINGULAR_RULES = (
    _Rule("(?<=ا)ة", (("", "feminine-after-alef"),)),
    _Rule("ة", (("", REGULAR_FEMININE),)),
    _Rule("ى", (("ى", "free"), ("ا", "bound-after-alef"), ("ي", "dual-and-plural"))),
    _Rule("ا", (("ا", "final-alef"), ("", "at-plural"))),
    _Rule(_LONG_I, (("ي", "final-ya-inflected"), ("", "indefinite"), ("", "masculine-plural"))),
    *_HAMZA_RULES,
    _Rule("", (("", _DEFAULT),)),
)
_PLURAL_RULES = (
    _Rule("(?<=ا)ة", (("", "ta-marbuta-after-alef"),)),
    _Rule("ة", (("", "ta-marbuta"),)),
    _Rule("ى", (("ى", "free"), ("ا", "bound-after-alef"))),
    _Rule("ا", (("ا", "final-alef"),)),
    _Rule(_LONG_I, (("ي", "final-ya"), ("", "indefinite"))),
    *_HAMZA_RULES,
    _Rule("", (("", _DEFAULT),)),
)
_FINAL_VOWEL = re.compile("[\u064b-\u0650](?=\u0651?$)")


class NominalStem(NamedTuple):
    form: str
    category: str


def derive_singular_stems(lemma: str, pos: str) -> list[NominalStem]:
    """The stems of `lemma`, a NOUN or an ADJ."""
    return _apply_rules(lemma, _SINGULAR_RULES, REGULAR_ADJECTIVE if pos == "ADJ" else REGULAR_NOUN)


def derive_plural_stems(plural: str) -> list[NominalStem]:
    """The stems of the broken plural `plural`."""
    return _apply_rules(plural, _PLURAL_RULES, "singular")


def _apply_rules(word: str, rules: tuple[_Rule, ...], default_category: str) -> list[NominalStem]:
    """The last rule matches every word. A stem loses the vowel that its suffix supplies."""
    start, rule = next(
        (match.start(), rule) for rule in rules if (match := re.search(rule.pattern + "$", word))
    )
    stems = []
    for replacement, category in rule.stems:
        form = _FINAL_VOWEL.sub("", word[:start] + replacement)
        category = default_category if category == _DEFAULT else category
        stems.append(NominalStem(form=form, category=select_category(category, form)))
    return stems
