"""The stems that a dialect word has, derived from its dictionary forms."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from madkhal.morphology.types import Host, Variety
from madkhal.text.orthography import FATHA, KASRA, SHADDA, remove_diacritics, split_diacritics
from madkhal.training.sources.dialect.spelling import (
    join_diacritics,
    remove_final_vowel,
    remove_first_letter,
    remove_last_letter,
    remove_short_vowels,
)
from madkhal.training.sources.dialect.stem_classes import format_category
from madkhal.training.sources.dialect.tables import read_package_table
from madkhal.training.sources.entries import StemEntry

_HOST_FEATURES = {
    Host.PERFECT: "Aspect=Perf|Voice=Act",
    Host.IMPERFECT: "Aspect=Imp|Voice=Act",
    Host.IMPERATIVE: "Mood=Imp|Voice=Act",
}
# Patterns over a verb's letters and shaddas.
_DEFECTIVE = re.compile(".+[اىي]")
_DEFECTIVE_IMPERFECT = re.compile(".+[اىيو]")
_HOLLOW = re.compile(".+ا.")
_SIMPLE_HOLLOW = re.compile(".ا.")
_TAKES_IMPERATIVE_ALEF = re.compile(f"[^او][^ا][^{SHADDA}]|ا.{{4,}}|[أا].[^ا][^{SHADDA}]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Lexeme:
    """What the stems of one word share."""

    lemma: str
    pos: str
    root: str | None = None
    gloss: str = ""


class StemForm(NamedTuple):
    form: str
    paradigm: str  # a row of paradigms.tsv
    features: str = ""


def get_lexeme(stem: StemEntry) -> Lexeme:
    return Lexeme(lemma=stem.lemma, pos=stem.pos, root=stem.root, gloss=stem.gloss)


def build_stems(lexeme: Lexeme, stem_forms: Iterable[StemForm]) -> Iterator[StemEntry]:
    for form, paradigm, features in stem_forms:
        host, category = _read_paradigms()[paradigm]
        yield StemEntry(
            form=form,
            category=category,
            host=host,
            lemma=lexeme.lemma,
            pos=lexeme.pos,
            root=lexeme.root,
            gloss=lexeme.gloss,
            features=_HOST_FEATURES.get(host, features),
            variety=Variety.DIALECT,
            is_lenient=True,
        )


def derive_nominal_stem(form: str, paradigm: str) -> StemForm:
    """Return the stem of a noun or adjective. A final ة is a suffix, so it is removed."""
    is_feminine = remove_diacritics(form).endswith("ة")
    if paradigm == "plural":
        features = "Number=Plur"
    else:
        features = "Gender=Fem|Number=Sing" if is_feminine else "Gender=Masc|Number=Sing"
    if is_feminine:
        return StemForm(form=remove_last_letter(form), paradigm="feminine", features=features)
    return StemForm(form=remove_final_vowel(form), paradigm=paradigm, features=features)


def derive_verb_stems(perfect: str, imperfect_stems: Iterable[str]) -> Iterator[StemForm]:
    """Yield a verb's stems. Without `imperfect_stems`, they are predicted from `perfect` where possible."""
    perfect = remove_final_vowel(perfect)
    skeleton = remove_short_vowels(perfect)
    yield from _derive_perfect_stems(perfect, skeleton)
    for imperfect in list(imperfect_stems) or _predict_imperfect_stems(perfect, skeleton):
        imperfect = remove_final_vowel(imperfect)
        is_defective = bool(_DEFECTIVE.fullmatch(skeleton) and _DEFECTIVE_IMPERFECT.fullmatch(imperfect))
        yield from _derive_final_variants(imperfect, Host.IMPERFECT, is_defective=is_defective)
        imperative = "ا" + imperfect if _TAKES_IMPERATIVE_ALEF.fullmatch(skeleton) else imperfect
        yield from _derive_final_variants(imperative, Host.IMPERATIVE, is_defective=is_defective)
        if _SIMPLE_HOLLOW.fullmatch(skeleton):  # قولت, جيبت
            yield StemForm(imperfect, "perfect-consonant")


def _derive_perfect_stems(perfect: str, skeleton: str) -> Iterator[StemForm]:
    if _DEFECTIVE.fullmatch(skeleton):
        base = remove_last_letter(perfect)
        yield StemForm(base + FATHA + "ى", "perfect-bare")
        yield StemForm(base + FATHA + "ا", "perfect-third-person")
        yield StemForm(base + "ي", "perfect" if perfect.endswith("ي") else "perfect-consonant")
        yield StemForm(base, "perfect-vowel")
    elif skeleton.endswith(SHADDA):
        yield StemForm(perfect, "perfect-third-person")
        yield StemForm(perfect + FATHA + "يْ", "perfect-consonant")
    elif _HOLLOW.fullmatch(skeleton):
        *head, _, last = split_diacritics(perfect)
        short_stem = remove_final_vowel(join_diacritics(head)) + join_diacritics([last])
        yield StemForm(perfect, "perfect-third-person")
        yield StemForm(short_stem, "perfect-consonant")
    else:
        yield StemForm(perfect, "perfect")


def _predict_imperfect_stems(perfect: str, skeleton: str) -> list[str]:
    if _HOLLOW.fullmatch(skeleton) and not skeleton.startswith("ا"):
        return []  # the long vowel is unpredictable
    has_prefixed_alef = skeleton.startswith(("ا", "أ")) and _TAKES_IMPERATIVE_ALEF.fullmatch(skeleton)
    return [remove_first_letter(perfect) if has_prefixed_alef else perfect]


def _derive_final_variants(stem: str, host: Host, *, is_defective: bool) -> Iterator[StemForm]:
    """Yield an imperfect or imperative stem, and the variants of its final vowel if `is_defective`."""
    if not is_defective:
        yield StemForm(stem, host)
        return
    base = remove_last_letter(stem)
    if stem.endswith(tuple("اى")):
        yield StemForm(base + FATHA + "ى", f"{host}-bare")
        yield StemForm(base + FATHA + "ا", host)
    else:
        yield StemForm(base + KASRA + "ي", host)
    yield StemForm(base, f"{host}-vowel")


@cache
def _read_paradigms() -> dict[str, tuple[Host, str]]:
    """Return the host and the stem category of each paradigm."""
    return {
        row["paradigm"]: (Host(row["host"]), format_category(row["stem_classes"].split()))
        for row in read_package_table("paradigms.tsv")
    }
