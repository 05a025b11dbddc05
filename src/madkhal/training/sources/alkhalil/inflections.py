"""Splitting AlKhalil's inflected words and patterns into a stem and an inflection."""

import unicodedata
from collections.abc import Container, Mapping
from typing import NamedTuple

from madkhal.morphology.types import Host
from madkhal.text.orthography import (
    FATHA,
    FATHATAN,
    SHADDA,
    get_vowels_key,
    remove_diacritics,
    split_diacritics,
)
from madkhal.training.sources.endings import TANWIN_ALEF
from madkhal.training.sources.fields import format_features
from madkhal.training.sources.prefixes import PERSON_FORMS

_HOSTS = {"ماض": Host.PERFECT, "مضارع": Host.IMPERFECT, "أمر": Host.IMPERATIVE}
_ASPECTS = {Host.PERFECT: "Perf", Host.IMPERFECT: "Imp"}
_VOICES = {"معلوم": "Act", "مجهول": "Pass"}
_ENERGETIC = "مؤكد"
# Each subject's features, the letters of its perfect ending, and those of its other endings.
_SUBJECTS = {
    "أنا": ("Number=Sing|Person=1", "ت", ""),
    "نحن": ("Number=Plur|Person=1", "نا", ""),
    "أنتَ": ("Gender=Masc|Number=Sing|Person=2", "ت", ""),
    "أنتِ": ("Gender=Fem|Number=Sing|Person=2", "ت", "ين ي"),
    "أنتما": ("Number=Dual|Person=2", "تما", "ان ا"),
    "أنتم": ("Gender=Masc|Number=Plur|Person=2", "تم", "ون وا"),
    "أنتن": ("Gender=Fem|Number=Plur|Person=2", "تن", "ن"),
    "هو": ("Gender=Masc|Number=Sing|Person=3", "", ""),
    "هي": ("Gender=Fem|Number=Sing|Person=3", "ت", ""),
    "هما": ("Gender=Masc|Number=Dual|Person=3", "ا", "ان ا"),
    "هما(ة)": ("Gender=Fem|Number=Dual|Person=3", "تا", "ان ا"),
    "هم": ("Gender=Masc|Number=Plur|Person=3", "وا", "ون وا"),
    "هن": ("Gender=Fem|Number=Plur|Person=3", "ن", "ن"),
}
_DUAL, _PLURAL = "مثنى", "جمع"
_NOMINAL_ENDINGS = {_DUAL: "تان تين ان ين", _PLURAL: "ات ون ين ة"}
_NUMBERS = {_DUAL: "Dual", _PLURAL: "Plur"}
_ADJECTIVE_TYPES = ("اسم فاعل", "اسم مفعول", "اسم تفضيل", "نسبة", "صفة مشبهة", "مبالغة اسم الفاعل")
_NOMINAL_POS = {"اسم علم": "PROPN", **dict.fromkeys(_ADJECTIVE_TYPES, "ADJ")}
_SHORT_VOWELS = "\u064b\u064c\u064d\u064e\u064f\u0650"


class Stem(NamedTuple):
    """A stem and its lemma, as patterns or as words."""

    form: str
    lemma: str
    host: Host
    pos: str
    features: str
    person_form: str = ""  # an imperfect's prefix with the person's letter as ي, or آ


class Inflection(NamedTuple):
    """An ending as it is written before no pronoun, and an imperfect's prefix."""

    form: str
    features: str
    person_form: str = ""


def split_nominal(
    word: str, lemma: str, *, noun_type: str, number: str, all_words: Container[str]
) -> tuple[Stem, Inflection] | None:
    """Return None for a construct dual or plural, which follows from its absolute form in `all_words`."""
    is_construct_plural = word[-1] in "وي" and word + "ن" + FATHA in all_words
    if is_construct_plural or (number == _DUAL and not remove_diacritics(word).endswith("ن")):
        return None
    if word.endswith(TANWIN_ALEF) and not lemma.endswith(("ا", "ى")):
        form, ending = _split_ending(word, "ا")[0], TANWIN_ALEF
    else:
        form, ending = _split_ending(word.replace(FATHATAN, FATHA), _NOMINAL_ENDINGS.get(number, "ة"))
    is_broken_plural = number == _PLURAL and get_vowels_key(form) != get_vowels_key(lemma).removesuffix("ة")
    letters = remove_diacritics(ending)
    if is_broken_plural and letters == "ات" and word.endswith(FATHA):  # أصوات, not a sound plural
        form, letters = _split_ending(word, "")[0], ""
    if letters in ("", "ة", "ات"):
        ending = ending.rstrip(_SHORT_VOWELS) if letters else ""
    stem = Stem(
        form=form,
        lemma=lemma,
        host=Host.NOUN,
        pos=_NOMINAL_POS.get(noun_type, "NOUN"),
        features="Number=Plur" if is_broken_plural else "Number=Sing",
    )
    is_feminine = not is_broken_plural and letters in ("ة", "ات", "تان", "تين")
    features = format_features(Gender="Fem" if is_feminine else None, Number=_NUMBERS.get(number))
    return stem, Inflection(form=ending, features=features)


def split_verb(word: str, lemma: str, labels: Mapping[str, str]) -> tuple[Stem, Inflection] | None:
    """`labels` are AlKhalil's decoded features. Return None for the energetic mood."""
    host = _HOSTS[labels["Type"]]
    person_form = ""
    if host is Host.IMPERFECT:
        person_form = "".join(split_diacritics(word)[0])
        word = word.removeprefix(person_form)
    if labels["Emphasized"] == _ENERGETIC or person_form not in ("", *PERSON_FORMS):
        return None
    features, perfect_endings, other_endings = _SUBJECTS[labels["Person2"]]
    endings = perfect_endings if host is Host.PERFECT else other_endings
    form, ending = _split_ending(word, endings)
    if endings and not remove_diacritics(word).endswith(tuple(endings.split())):
        return None
    stem = Stem(
        form=form,
        lemma=lemma,
        host=host,
        pos="VERB",
        features=format_features(
            Aspect=_ASPECTS.get(host),
            Mood="Imp" if host is Host.IMPERATIVE else None,
            Voice=_VOICES[labels["Voice"]],
        ),
        person_form=person_form.translate(str.maketrans("تنأ", "ييي")),
    )
    has_mood_vowel_only = host is not Host.PERFECT and not endings
    return stem, Inflection(
        form="" if has_mood_vowel_only else ending, features=features, person_form=person_form
    )


def _split_ending(word: str, endings: str) -> tuple[str, str]:
    """Split off the first of the space-separated `endings` that `word` has, with the vowel before it."""
    pairs = split_diacritics(word)
    letters = remove_diacritics(word)
    length = next((len(ending) for ending in endings.split() if letters[1:].endswith(ending)), 0)
    index = len(pairs) - length
    # A doubled first letter of the ending is also the stem's last: ثَبَتُّ.
    is_merged = length > 0 and SHADDA in pairs[index][1]
    if is_merged:
        index += 1
    *head, (last_letter, diacritics) = pairs[:index]
    stem_diacritics = SHADDA if SHADDA in diacritics and not is_merged else ""
    ending = diacritics.replace(stem_diacritics, "") + "".join(map("".join, pairs[index:]))
    return "".join(map("".join, head)) + last_letter + stem_diacritics, unicodedata.normalize("NFC", ending)
