"""One spelling for a dialect lemma that the dictionaries vowel each in its own dialect."""

import re
import unicodedata

from madkhal.text.orthography import DAMMA, FATHA, KASRA, SHADDA, SUKUN, normalize_lemma, remove_diacritics
from madkhal.training.sources.dialect.spelling import remove_short_vowels

# From a dialect's vowels to those of the standard pattern. In NFC, a vowel precedes a shadda.
_NOMINAL_CHANGES = [
    (re.compile(f"[{KASRA}{DAMMA}](?={SHADDA}?ة)"), FATHA),  # زَلَمِة
    (re.compile(f"^م{KASRA}ت{SUKUN}?(?=.{FATHA})"), "مُتَ"),  # مِتْحَمِّل
    (re.compile(f"^م[{SUKUN}{KASRA}]?(?=.{FATHA}|س{SUKUN}?ت{FATHA})"), "مُ"),  # مْكَسِّل, مِسْتَنِّي
]
_VERB_CHANGES = [
    (re.compile(f"(?<![اإ])[{KASRA}{DAMMA}]"), FATHA),  # كَنْسِل
    (re.compile("ي$"), "ى"),  # فِضِي
    (re.compile(f"^ا{KASRA}?(.){FATHA}{SHADDA}(?=.{FATHA}{SHADDA})"), rf"ت{FATHA}\1{FATHA}"),  # اِدَّرَّس
]
_REFLEXIVE_PREFIX = re.compile(f"^(?:[اإ]{KASRA}?ت{SUKUN}?|ت{SUKUN})(?=[ء-ي])")
_SIMPLE_VERB = re.compile(f"[^{SHADDA}]{{3}}|..{SHADDA}")
_MIN_BASE_LENGTH = 3  # letters and shaddas after a reflexive prefix


def standardize_lemma(form: str, pos: str) -> str:
    """Spell a headword as a standard dictionary would: تَفَعَّلَ for اِتْفَعِّل."""
    form = unicodedata.normalize("NFC", form)
    for pattern, replacement in _VERB_CHANGES if pos == "VERB" else _NOMINAL_CHANGES:
        form = pattern.sub(replacement, form)
    if pos == "VERB" and (match := _REFLEXIVE_PREFIX.match(form)):
        base = form[match.end() :]
        skeleton = remove_short_vowels(base)
        # The passive of form I has no standard counterpart. An unvowelled form may be hiding a shadda.
        if _SIMPLE_VERB.fullmatch(skeleton) and form != remove_diacritics(form):
            form = f"ا{KASRA}ت{SUKUN}{base}"
        elif len(skeleton) >= _MIN_BASE_LENGTH:
            form = f"ت{FATHA}{base}"
    return normalize_lemma(form, pos)
