"""Which inflections of a word agree with a corpus's vowels and features."""

from madkhal.corpora import GoldToken
from madkhal.corpora.gold import ARABIC_LETTER
from madkhal.morphology.analyzer import create_spelling
from madkhal.morphology.diacritization import count_conflicts, get_vowelled_form
from madkhal.morphology.feature_sets import Features, get_features
from madkhal.morphology.inflections import Inflection
from madkhal.morphology.records import Spelling
from madkhal.morphology.types import Host
from madkhal.text.orthography import SHADDA, get_letters_key, remove_diacritics, split_diacritics
from madkhal.text.spellings import get_spellings

VOWELLED_COLUMN = "vowelled"
FEATURES_COLUMN = "features"
# A writer who vowels only some words picks the unexpected readings, so such text would teach those.
MIN_DIACRITICS_PER_LETTER = 0.6
_CAMEL_FEATURES = {
    "asp=p": "Aspect=Perf",
    "asp=i": "Aspect=Imp",
    "asp=c": "Mood=Imp",
    "vox=a": "Voice=Act",
    "vox=p": "Voice=Pass",
    "per=1": "Person=1",
    "per=2": "Person=2",
    "per=3": "Person=3",
    "gen=m": "Gender=Masc",
    "gen=f": "Gender=Fem",
    "num=s": "Number=Sing",
    "num=d": "Number=Dual",
    "num=p": "Number=Plur",
}


def get_vowelled_word(token: GoldToken) -> str:
    return dict(token.columns).get(VOWELLED_COLUMN, "")


def is_fully_vowelled(text: str) -> bool:
    diacritic_count = len(text) - len(remove_diacritics(text))
    return diacritic_count > MIN_DIACRITICS_PER_LETTER * len(ARABIC_LETTER.findall(text))


def mark_gold_inflections(token: GoldToken, inflections: list[Inflection], has_vowels: bool) -> list[bool]:
    """Return whether each of `inflections`, which have one lemma, may be that of `token`.

    The token's vowels count only if its sentence `has_vowels` throughout.
    """
    lemma_key = get_letters_key(inflections[0].analysis.stem.lemma)
    if token.lemmas and lemma_key not in map(get_letters_key, token.lemmas):
        return [False] * len(inflections)
    annotation = dict(token.columns).get(FEATURES_COLUMN, "")
    gold_mask = [_fits_annotation(inflection, token.tags, annotation) for inflection in inflections]
    spellings = get_spellings(get_vowelled_word(token)) if has_vowels else []
    if not spellings:
        return gold_mask
    spelling = create_spelling(spellings[0])
    return [
        is_gold and _fits_vowels(inflection, spelling)
        for inflection, is_gold in zip(inflections, gold_mask, strict=True)
    ]


def _fits_vowels(inflection: Inflection, spelling: Spelling) -> bool:
    """In fully vowelled text, the lack of a shadda on the last letter tells فِي from فِيَّ."""
    expected_diacritics = split_diacritics(get_vowelled_form(inflection))[-1][1]
    if SHADDA in expected_diacritics and SHADDA not in split_diacritics(spelling.text)[-1][1]:
        return False
    return count_conflicts(spelling.diacritics, inflection) == 0


def _fits_annotation(inflection: Inflection, tags: tuple[str, ...], annotation: str) -> bool:
    """`annotation` has features in the scheme of Universal Dependencies or, with `pos=`, of CAMeL Tools."""
    paradigm = inflection.analysis.stem.paradigm
    if paradigm.host is Host.PARTICLE:
        return not tags or paradigm.pos in tags
    if annotation.startswith("pos="):
        affixes = inflection.affixes
        if ("enc0=" in annotation) != bool(affixes.enclitics):
            return False
        if ("prc0=Al_det" in annotation) != affixes.has_article:
            return False
        annotation = "|".join([_CAMEL_FEATURES.get(item, "") for item in annotation.split("|")])
    return _fits_features(inflection.features, get_features(annotation), paradigm.host)


def _fits_features(features: Features, gold: Features, host: Host) -> bool:
    if host is Host.NOUN:
        return features.get("Number") == gold.get("Number", features.get("Number"))
    if ("Aspect" in gold or "Mood" in gold) and features.get("Aspect") != gold.get("Aspect"):
        return False
    return all(features.get(name, value) == value for name, value in gold.items())
