"""The text formats of an entry's features, gloss and form."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import zip_longest

from madkhal.text.orthography import DAMMA, FATHA, KASRA, SUKUN, normalize_lemma

MAX_SENSE_COUNT = 3
SENSE_SEPARATOR = "; "

_HAMZA_SEATS = str.maketrans("أإآؤئ", "ءءءءء")
_ROOT = re.compile("[ءبت-غف-وي]{3,5}")


@cache
def parse_features(features: str) -> Mapping[str, str]:
    """Parse `name=value|name=value`."""
    pairs = (pair.partition("=") for pair in features.split("|") if pair)
    return {name: value for name, _, value in pairs}


def format_features(**features: str | None) -> str:
    """Write the features that have a value, sorted by name."""
    return "|".join(f"{name}={value}" for name, value in sorted(features.items()) if value)


def merge_glosses(glosses: Iterable[str]) -> str:
    """Keep the first senses of `glosses`, one from each in turn, so that every homograph is represented."""
    sense_lists = [gloss.replace("_", " ").split(";") for gloss in glosses]
    senses = (sense.strip() for rank in zip_longest(*sense_lists, fillvalue="") for sense in rank)
    distinct_senses = list(dict.fromkeys(filter(None, senses)))
    return SENSE_SEPARATOR.join(distinct_senses[:MAX_SENSE_COUNT])


def normalize_form(form: str) -> str:
    """Write a form in NFC, with a plain alef for wasl and no sukun on a long vowel."""
    form = unicodedata.normalize("NFC", form.replace("ٱ", "ا"))
    return form.replace(f"{DAMMA}و{SUKUN}", f"{DAMMA}و").replace(f"{KASRA}ي{SUKUN}", f"{KASRA}ي")


@cache
def normalize_root(root: str) -> str | None:
    """Write a root as its letters alone, with every hamza as ء. Return None for what is no root."""
    letters = root.replace(".", "").translate(_HAMZA_SEATS)
    return letters if _ROOT.fullmatch(letters) else None


def spell_lemma(lemma: str, pos: str) -> str:
    """`normalize_lemma`, which also completes a verb whose only vowel is a madda: آن."""
    if pos == "VERB" and lemma.startswith("آ") and lemma.isalpha():
        lemma += FATHA
    return normalize_lemma(lemma, pos)
