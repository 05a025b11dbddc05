"""The model-labelled corrections that give each lemma one spelling, and make it a dictionary form."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from madkhal.morphology.types import REGULAR_FEMININE
from madkhal.text.orthography import get_vowels_key, remove_diacritics
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import format_features, parse_features
from madkhal.training.sources.paradigms import select_category
from madkhal.training.sources.tables import read_project_table

_FEMININE_AFTER_ALEF = "feminine-after-alef"  # a category of regular.py, whose endings have no fatha: فَتَاة
_LEMMA_ENDING = re.compile("\u064e?ة$")


class CorrectionType(StrEnum):
    """What a row of `lemma_corrections.tsv` does to the stems of its lemma."""

    PLURAL = "plural"  # they become plurals of the corrected lemma
    VARIANT = "variant"  # they become other spellings of the corrected lemma
    VOWELS = "vowels"  # as VARIANT, and the stem that has the lemma's wrong vowels is corrected too
    DELETE = "delete"
    FEMININE = "feminine"  # they stay, and the corrected lemma, a feminine noun, gets a copy of its stem


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """One row of `lemma_corrections.tsv`."""

    type: CorrectionType
    corrected_lemma: str
    stem: str  # the only stem to which it applies; empty for all, or for a feminine's regular stem

    def applies_to(self, form: str) -> bool:
        stem = self.stem
        if not stem and self.type is CorrectionType.FEMININE:
            stem = _get_stem(self.corrected_lemma)
        return not stem or get_vowels_key(stem) == get_vowels_key(form)


def apply_corrections(stems: list[StemEntry]) -> list[StemEntry]:
    """Return `stems` with their lemmas corrected and the feminine nouns added, without duplicates."""
    return list(dict.fromkeys(corrected for stem in stems for corrected in _correct_stem(stem)))


def correct_label(word: str, lemma: str, pos: str) -> str:
    """The lemma that `apply_corrections` leaves for a corpus's `word`, which is labelled `lemma` and `pos`.

    A feminine noun is recognized by its ending, and only where the corpus tags the word as a noun.
    """
    for correction in _get_corrections(lemma, pos):
        if correction.type is CorrectionType.FEMININE:
            stem = remove_diacritics(correction.stem or _get_stem(correction.corrected_lemma))
            if pos == "NOUN" and re.search(f"{stem}(ة|ا?ت)", remove_diacritics(word)):
                return correction.corrected_lemma
        elif correction.corrected_lemma and not correction.stem:
            return correction.corrected_lemma
    return lemma


def _correct_stem(stem: StemEntry) -> Iterator[StemEntry]:
    corrected: StemEntry | None = stem
    for correction in _get_corrections(stem.lemma, stem.pos):
        if not correction.applies_to(stem.form):
            continue
        renamed = replace(stem, lemma=correction.corrected_lemma)
        match correction.type:
            case CorrectionType.FEMININE:
                category = _FEMININE_AFTER_ALEF if stem.form.endswith("ا") else REGULAR_FEMININE
                category = select_category(category, stem.form)
                yield replace(renamed, category=category, pos="NOUN", features="Gender=Fem|Number=Sing")
            case CorrectionType.PLURAL:
                features = format_features(**{**parse_features(stem.features), "Number": "Plur"})
                corrected = replace(renamed, features=features)
            case CorrectionType.VOWELS if get_vowels_key(stem.form) == get_vowels_key(_get_stem(stem.lemma)):
                corrected = replace(renamed, form=_get_stem(renamed.lemma))
            case CorrectionType.VARIANT | CorrectionType.VOWELS:
                corrected = renamed
            case CorrectionType.DELETE:
                corrected = None
    if corrected is not None:
        yield corrected


def _get_stem(lemma: str) -> str:
    return _LEMMA_ENDING.sub("", lemma)


def _get_corrections(lemma: str, pos: str) -> list[Correction]:
    return _read_corrections().get((get_vowels_key(lemma), pos), [])


@cache
def _read_corrections() -> dict[tuple[str, str], list[Correction]]:
    corrections = defaultdict(list)
    for row in read_project_table("lemma_corrections.tsv"):
        correction = Correction(
            type=CorrectionType(row["type"]), corrected_lemma=row["corrected_lemma"], stem=row["stem"]
        )
        corrections[get_vowels_key(row["lemma"]), row["pos"]].append(correction)
    return dict(corrections)
