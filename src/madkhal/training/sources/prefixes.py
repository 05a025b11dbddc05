"""The prefixes of Standard Arabic: proclitics, the article and the imperfect's person letter."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import product

from madkhal.morphology.types import Clitic
from madkhal.text.orthography import DAMMA, FATHA
from madkhal.training.sources.entries import AffixEntry

# Prefix categories. Each but CONJUNCTION may begin with the question alef, and each with a conjunction.
CONJUNCTION = "conjunction"  # also the empty prefix
QUESTION = "question"
EMPHATIC = "emphatic"
BI = "bi"
KA = "ka"
LI = "li"
OATH = "oath"  # the و of an oath, after ف
ARTICLE = "article"
PREPOSITION_ARTICLE = "preposition-article"
LI_ELIDED_ARTICLE = "li-elided-article"  # before a stem whose first ل also stands for the article's: للغة

PLAIN_CATEGORIES = frozenset([CONJUNCTION, QUESTION, EMPHATIC])
PREPOSITION_CATEGORIES = frozenset([BI, KA, LI, OATH, PREPOSITION_ARTICLE, LI_ELIDED_ARTICLE])
ARTICLE_CATEGORIES = frozenset([ARTICLE, PREPOSITION_ARTICLE, LI_ELIDED_ARTICLE])
NOMINAL_CATEGORIES = PLAIN_CATEGORIES | PREPOSITION_CATEGORIES | ARTICLE_CATEGORIES

MADDA = "آ"  # the first person's أ, merged with the stem's first radical: آكل
PERSON_LETTERS = "يتنأ"
PERSON_FORMS = (*map("".join, product(PERSON_LETTERS, (FATHA, DAMMA))), MADDA)
PERSON_FORM_LENGTH = 2  # a letter and its vowel


class VerbParticle(StrEnum):
    """The proclitic before an imperfect's person letter."""

    NONE = "none"
    FUTURE = "future"
    EMPHATIC = "emphatic"
    LI = "li"


_WA = Clitic(text="و", lemma="وَ", pos="CCONJ")
_FA = Clitic(text="ف", lemma="فَ", pos="CCONJ")
_QUESTION_ALEF = Clitic(text="أ", lemma="أَ", pos="PART")
_LA = Clitic(text="ل", lemma="لَ", pos="PART")
_BI = Clitic(text="ب", lemma="بِ", pos="ADP")
_KA = Clitic(text="ك", lemma="كَ", pos="ADP")
_LI = Clitic(text="ل", lemma="لِ", pos="ADP")
_AL = Clitic(text="ال", lemma="ال", pos="DET")

type Clitics = tuple[Clitic, ...]

_CONJUNCTIONS: list[Clitics] = [(), (_WA,), (_FA,)]
_QUESTIONS: list[Clitics] = [(_QUESTION_ALEF, *conjunction) for conjunction in _CONJUNCTIONS]
_NOMINAL_CLITICS: list[tuple[str, str, Clitics]] = [
    (EMPHATIC, "لَ", (_LA,)),
    (BI, "بِ", (_BI,)),
    (KA, "كَ", (_KA,)),
    (LI, "لِ", (_LI,)),
    (ARTICLE, "الْ", (_AL,)),
    (PREPOSITION_ARTICLE, "بِالْ", (_BI, _AL)),
    (PREPOSITION_ARTICLE, "كَالْ", (_KA, _AL)),
    (PREPOSITION_ARTICLE, "لِلْ", (_LI, _AL)),
    (PREPOSITION_ARTICLE, "لَبِالْ", (_LA, _BI, _AL)),
    (LI_ELIDED_ARTICLE, "لِ", (_LI, _AL)),
]
# The question alef merges with the article into a madda. With the emphatic ل it is very rare, and would be a
# false reading of every word with the article.
_EXCLUDED_SEQUENCES = [(_QUESTION_ALEF, _AL), (_QUESTION_ALEF, _LA)]
_VERB_CLITICS: dict[VerbParticle, Clitics] = {
    VerbParticle.NONE: (),
    VerbParticle.FUTURE: (Clitic(text="س", lemma="سَ", pos="PART"),),
    VerbParticle.EMPHATIC: (_LA,),
    VerbParticle.LI: (Clitic(text="ل", lemma="لِ", pos="SCONJ"),),
}


def get_imperfect_categories(
    particles: Iterable[VerbParticle], person_forms: Iterable[str]
) -> frozenset[str]:
    """The categories of the prefixes that consist of one of `particles` and one of `person_forms`."""
    return frozenset(f"imperfect-{particle}-{form}" for particle, form in product(particles, person_forms))


def build_prefixes() -> list[AffixEntry]:
    """Every prefix, the empty one first."""
    prefixes = [_create_prefix(CONJUNCTION, leading) for leading in _CONJUNCTIONS]
    prefixes += [_create_prefix(QUESTION, leading) for leading in _QUESTIONS]
    prefixes.append(_create_prefix(OATH, (_FA, _WA._replace(pos="ADP"))))
    for leading in _CONJUNCTIONS + _QUESTIONS:
        for category, form, clitics in _NOMINAL_CLITICS:
            if (*leading, *clitics) not in _EXCLUDED_SEQUENCES:
                prefixes.append(_create_prefix(category, leading, form=form, clitics=clitics))
        prefixes.extend(_generate_imperfect_prefixes(leading))
    return prefixes


def _generate_imperfect_prefixes(leading: Clitics) -> Iterator[AffixEntry]:
    for (particle, clitics), person_form in product(_VERB_CLITICS.items(), PERSON_FORMS):
        (category,) = get_imperfect_categories([particle], [person_form])
        yield _create_prefix(category, (*leading, *clitics), form=person_form, inflection=person_form[0])


def _create_prefix(
    category: str, leading: Clitics, *, form: str = "", clitics: Clitics = (), inflection: str = ""
) -> AffixEntry:
    """`leading` clitics are written as their lemmas; `form` follows them, and contains `clitics`."""
    all_clitics = (*leading, *clitics)
    return AffixEntry(
        form="".join(clitic.lemma for clitic in leading) + form,
        category=category,
        features="Definite=Def" if _AL in clitics else "",
        inflection=inflection,
        clitics=all_clitics,
        segments=tuple(clitic.text for clitic in all_clitics),
    )
