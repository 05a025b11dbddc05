"""The project's tables that list a word's forms: the function words, and the irregular forms.

The `inflection` column names a nominal category of `regular.py`, or the proclitics of a particle.
A particle's form is written `stem` when free, `stem+` before any pronoun of the second or third person,
and `stem+suffix` before the one enclitic that `_ENCLITICS` has under `suffix`.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from madkhal.morphology.types import Host
from madkhal.text.orthography import normalize_lemma
from madkhal.training.sources import enclitics
from madkhal.training.sources.enclitics import Enclitic, create_enclitic
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import normalize_form
from madkhal.training.sources.paradigms import Ending, GrammarBuilder, Paradigm, select_category
from madkhal.training.sources.prefixes import (
    BI,
    CONJUNCTION,
    EMPHATIC,
    KA,
    LI,
    NOMINAL_CATEGORIES,
    OATH,
    QUESTION,
)
from madkhal.training.sources.regular import NOMINAL_CATEGORY_NAMES
from madkhal.training.sources.tables import Row, read_project_table

_PROCLITICS = {
    "conjunction": frozenset([CONJUNCTION]),
    "question": frozenset([CONJUNCTION, QUESTION]),
    "emphatic": frozenset([CONJUNCTION, QUESTION, EMPHATIC]),
    "preposition": frozenset([CONJUNCTION, QUESTION, BI, KA, LI]),
    "any": frozenset([CONJUNCTION, QUESTION, EMPHATIC, BI, KA, LI]),
    "except-li": frozenset([CONJUNCTION, QUESTION, BI, KA, OATH]),
    "also-li": frozenset([CONJUNCTION, LI]),
    "only-bi": frozenset([BI]),
    "only-li": frozenset([LI]),
    "only-emphatic": frozenset([EMPHATIC]),
}
_WRITTEN_ENCLITICS = [
    enclitics.FIRST_SINGULAR,
    enclitics.FIRST_SINGULAR_AFTER_VOWEL,
    enclitics.FIRST_SINGULAR_AFTER_YA,
    enclitics.FIRST_SINGULAR_OBJECT,
    enclitics.FIRST_PLURAL,
    enclitics.FIRST_PLURAL_AFTER_NUN,
    create_enclitic("مَا", "مَا"),
    create_enclitic("مَ", "مَا"),
    create_enclitic("مَنْ", "مَنْ"),
]
# An enclitic in parentheses has merged with the stem, whose form includes it: مِمَّا+(مَا).
_ENCLITICS = {enclitic.form: enclitic for enclitic in _WRITTEN_ENCLITICS} | {
    "(مَا)": create_enclitic("", "مَا", text="ما"),
    "(مَنْ)": create_enclitic("", "مَنْ", text="من"),
}


def read_listed_forms(file_name: str, builder: GrammarBuilder) -> list[StemEntry]:
    """The stems of the table `file_name`."""
    return [stem for row in read_project_table(file_name) for stem in _convert_row(row, builder)]


def _convert_row(row: Row, builder: GrammarBuilder) -> Iterator[StemEntry]:
    forms = unicodedata.normalize("NFC", row["forms"] or row["lemma"]).split()
    if row["inflection"] in NOMINAL_CATEGORY_NAMES:
        categories = {form: select_category(row["inflection"], form) for form in forms}
    else:
        paradigms = _build_particle_paradigms(forms, _PROCLITICS[row["inflection"]])
        categories = {form: builder.add_paradigm(paradigm) for form, paradigm in paradigms.items()}
    for form, category in categories.items():
        yield StemEntry(
            form=normalize_form(form),
            category=category,
            host=builder.get_paradigm(category).host,
            lemma=normalize_lemma(row["lemma"]),
            pos=row["pos"],
            root=row["root"] or None,
            gloss=row["gloss"],
            features=row["features"],
        )


def _build_particle_paradigms(forms: list[str], prefix_categories: frozenset[str]) -> dict[str, Paradigm]:
    endings: dict[str, set[Ending]] = defaultdict(set)
    for form in forms:
        stem, separator, suffix = form.partition("+")
        allowed: tuple[Enclitic, ...] = ()
        if suffix:
            allowed = (_ENCLITICS[suffix],)
        elif separator:
            allowed = enclitics.get_second_and_third_person(stem)
        ending = Ending(
            host=Host.PARTICLE,
            form="",
            inflection="",
            features="",
            enclitics=allowed,
            prefix_categories=NOMINAL_CATEGORIES,
        )
        endings[stem].add(ending)
    return {
        stem: Paradigm(host=Host.PARTICLE, prefix_categories=prefix_categories, endings=frozenset(group))
        for stem, group in endings.items()
    }
