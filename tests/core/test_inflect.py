import random
from unicodedata import normalize

import pytest

import madkhal
from madkhal.errors import MadkhalError
from madkhal.model.components import load_components
from madkhal.model.manifest import open_model
from madkhal.morphology.analyzer import UNLIMITED_BEAM
from madkhal.morphology.diacritization import get_vowelled_form
from madkhal.morphology.feature_sets import get_features
from madkhal.morphology.types import Variety
from madkhal.text.orthography import remove_diacritics

SAMPLED_STEM_COUNT = 300
NOMINAL_FEATURES = ["Number=Plur", "Number=Dual", "Gender=Fem|Number=Sing", "Definite=Def|Number=Plur"]
VERBAL_FEATURES = [
    "Aspect=Perf|Number=Sing|Person=1|Voice=Act",
    "Aspect=Perf|Gender=Fem|Number=Plur|Person=3|Voice=Pass",
    "Aspect=Imp|Gender=Masc|Number=Plur|Person=3|Voice=Act",
    "Aspect=Imp|Gender=Fem|Number=Sing|Person=2",
    "Aspect=Imp|Number=Sing|Person=1",
    "Mood=Imp|Number=Dual",
]


@pytest.mark.parametrize(
    ("lemma", "features", "expected"),
    [
        ("قَلَم", "Number=Plur", "أَقْلَام"),
        ("قلم", "Number=Plur", "أَقْلَام"),
        ("قَلَمٌ", "Number=Dual", "قَلَمَانِ قَلَمَيْنِ"),
        ("مُعَلِّم", "Number=Plur", "مُعَلِّمُونَ مُعَلِّمِينَ مُعَلِّمَات"),
        ("كبير", "Gender=Fem|Number=Sing", "كَبِيرَة"),
        ("أَحْمَر", "Gender=Fem|Number=Sing", "حَمْرَاء"),
        ("شَمْس", "Definite=Def|Number=Sing", "الشَّمْس"),
        ("الذي", "Gender=Fem|Number=Sing", "الَّتِي"),
        ("قَالَ", "Aspect=Imp|Gender=Masc|Number=Sing|Person=3", "يَقُول يُقَال"),
        ("وَعَدَ", "Aspect=Imp|Gender=Masc|Number=Plur|Person=3", "يَعِدُونَ يُوعَدُونَ"),
        ("رمى", "Aspect=Perf|Gender=Fem|Number=Sing|Person=1|Voice=Act", "رَمَيْتُ"),
        ("كَتَبَ", "Gender=Fem|Mood=Imp|Number=Sing", "اُكْتُبِي"),
        ("قَلَم", "Mood=Imp|Person=1", ""),
        ("زززز", "Number=Plur", ""),
        ("pen", "Number=Plur", ""),
        ("", "", ""),
    ],
)
def test_inflect(lemma, features, expected):
    assert madkhal.inflect(lemma, dict(get_features(features))) == normalize("NFC", expected).split()


def test_vowels_select_the_lemma():
    assert madkhal.inflect("عَلَم", {"Number": "Plur"})[0] == "أَعْلَام"
    assert madkhal.inflect("عِلْم", {"Number": "Plur"})[0] == "عُلُوم"


@pytest.mark.parametrize(
    ("lemma", "features", "error_type", "message"),
    [
        ("قلم", {"number": "Plur"}, MadkhalError, "unknown feature 'number'.*Number"),
        ("قلم", {"Number": "Plural"}, MadkhalError, "'Plural'.*Sing, Dual, Plur"),
        ("قلم", "Number=Plur", TypeError, "mapping"),
        (["قلم"], {}, TypeError, "one lemma as a str"),
        ("قلم رصاص", {}, MadkhalError, "one lemma"),
    ],
)
def test_bad_arguments_are_named(lemma, features, error_type, message):
    with pytest.raises(error_type, match=message):
        madkhal.inflect(lemma, features)


def has_features(features, expected):
    """The first person has no gender, and serves both."""
    names = expected.keys() - {"Gender"} if features.get("Person") == "1" else expected.keys()
    return all(features.get(name) == expected[name] for name in names)


def test_analyzing_a_generated_form_offers_its_lemma_and_features():
    components = load_components(open_model())
    analyzer = components.analyzer
    stems = [
        stem
        for stem in analyzer.lexicon.list_stored_stems()
        if stem.paradigm.pos in ("NOUN", "ADJ", "VERB")
        and stem.paradigm.variety is Variety.STANDARD
        and not stem.lemma.isalpha()
    ]

    def list_offers(form):
        return [
            (analysis.stem.lemma, inflection.features)
            for analysis in analyzer.find_analyses(remove_diacritics(form), UNLIMITED_BEAM)
            for inflection in components.inflection_model.finder.find_inflections(
                analysis, analysis.stem.paradigm.pos
            )
            if get_vowelled_form(inflection) == form
        ]

    form_count = 0
    failures = []
    for stem in random.Random(0).sample(stems, SAMPLED_STEM_COUNT):
        for text in VERBAL_FEATURES if stem.paradigm.pos == "VERB" else NOMINAL_FEATURES:
            expected = get_features(text)
            for form in madkhal.inflect(stem.lemma, expected):
                form_count += 1
                offers = list_offers(form)
                if not any(
                    lemma == stem.lemma and has_features(actual, expected) for lemma, actual in offers
                ):
                    failures.append((stem.lemma, text, form))
    assert form_count > 3 * SAMPLED_STEM_COUNT
    assert failures == []
