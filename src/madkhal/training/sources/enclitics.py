"""The pronoun suffixes, in the allomorph that the preceding sound selects."""

from functools import cache
from typing import NamedTuple

from madkhal.morphology.types import Clitic
from madkhal.text.orthography import DAMMA, FATHA, KASRA, SHADDA, SUKUN, remove_diacritics


class Enclitic(NamedTuple):
    """What follows a word's inflection: one pronoun, or a verb's two objects."""

    form: str
    clitics: tuple[Clitic, ...]
    segments: tuple[str, ...]


def create_enclitic(form: str, lemma: str, *, text: str = "", pos: str = "PRON") -> Enclitic:
    """`text` is the clitic's letters where `form` has lost one to assimilation."""
    letters = remove_diacritics(form)
    clitic = Clitic(text=text or letters, lemma=lemma, pos=pos)
    return Enclitic(form=form, clitics=(clitic,), segments=(clitic.text,) if letters else ())


FIRST_SINGULAR = create_enclitic(KASRA + "ي", "أَنَا")
FIRST_SINGULAR_AFTER_VOWEL = create_enclitic("يَ", "أَنَا")
FIRST_SINGULAR_AFTER_YA = create_enclitic(FATHA + SHADDA, "أَنَا", text="ي")
FIRST_SINGULAR_OBJECT = create_enclitic("نِي", "أَنَا")
FIRST_PLURAL = create_enclitic("نَا", "نَحْنُ")
FIRST_PLURAL_AFTER_NUN = create_enclitic(FATHA + SHADDA + "ا", "نَحْنُ", text="نا")

_SHORT_FIRST_SINGULAR_OBJECT = create_enclitic("نِ", "أَنَا")  # at the end of a verse: فاتقونِ
_SECOND_MASCULINE = create_enclitic("كَ", "أَنْتَ")
_SECOND_PERSON = (
    _SECOND_MASCULINE,
    create_enclitic("كِ", "أَنْتِ"),
    create_enclitic("كُمَا", "أَنْتُمَا"),
    create_enclitic("كُمْ", "أَنْتُمْ"),
    create_enclitic("كُنَّ", "أَنْتُنَّ"),
)
_THIRD_FEMININE = create_enclitic("هَا", "هِيَ")
_FIRST_OF_TWO_OBJECTS = (
    FIRST_SINGULAR_OBJECT,
    FIRST_PLURAL,
    _SECOND_MASCULINE,
    create_enclitic("كُمُو", "أَنْتُمْ"),
)
_LONG_A = ("ا", "آ")


def _select_harmony_vowel(preceding: str) -> str:
    """The vowel of the third person's ه. It is empty where it depends on an omitted case or mood vowel."""
    if preceding.endswith((KASRA, KASRA + SHADDA, KASRA + "ي", "ي" + SUKUN)):
        return KASRA
    if preceding.endswith((FATHA, DAMMA, SUKUN, FATHA + SHADDA, DAMMA + SHADDA, DAMMA + "و", *_LONG_A)):
        return DAMMA
    return ""


@cache
def _create_third_person(vowel: str) -> tuple[Enclitic, ...]:
    return (
        create_enclitic(f"ه{vowel}", "هُوَ"),
        _THIRD_FEMININE,
        create_enclitic(f"ه{vowel}مَا", "هُمَا"),
        create_enclitic(f"ه{vowel}مْ", "هُمْ"),
        create_enclitic(f"ه{vowel}نَّ", "هُنَّ"),
    )


def get_second_and_third_person(preceding: str) -> tuple[Enclitic, ...]:
    """The pronouns that every host takes, as they are written after the text `preceding`."""
    return (*_create_third_person(_select_harmony_vowel(preceding)), *_SECOND_PERSON)


def get_possessives(stem_tail: str, ending_form: str) -> tuple[Enclitic, ...]:
    """The pronouns of a noun whose stem ends in `stem_tail`, after the inflection `ending_form`."""
    preceding = stem_tail + ending_form
    # After a stem's own ي, the accusative's fatha may intervene.
    pronouns = (
        *get_second_and_third_person(ending_form or stem_tail.removesuffix(KASRA + "ي")),
        FIRST_PLURAL,
    )
    if ending_form.endswith(("و", "و" + SUKUN)):
        return pronouns
    if preceding.endswith((KASRA + "ي", "ي" + SUKUN)):
        return (*pronouns, FIRST_SINGULAR_AFTER_YA)
    if preceding.endswith((DAMMA + "و", *_LONG_A)):
        return (*pronouns, FIRST_SINGULAR_AFTER_VOWEL)
    return (*pronouns, FIRST_SINGULAR)


def get_objects(
    stem_tail: str, ending_form: str, *, allows_short_object: bool = False
) -> tuple[Enclitic, ...]:
    """The pronouns of a verb whose stem ends in `stem_tail`, after the inflection `ending_form`."""
    preceding = ending_form or stem_tail.removesuffix(KASRA + "ي")
    objects = (*get_second_and_third_person(preceding), FIRST_PLURAL, FIRST_SINGULAR_OBJECT, *_TWO_OBJECTS)
    return (*objects, _SHORT_FIRST_SINGULAR_OBJECT) if allows_short_object else objects


_TWO_OBJECTS = tuple(
    Enclitic(
        form=first.form + second.form,
        clitics=first.clitics + second.clitics,
        segments=first.segments + second.segments,
    )
    for first in _FIRST_OF_TWO_OBJECTS
    for second in (_create_third_person(_select_harmony_vowel(first.form))[0], _THIRD_FEMININE)
)
