"""The fields of a Token that are computed on demand: features, gloss, pattern, vowels and syntactic words."""

import copy
import gc
import json
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import pytest

import madkhal
from madkhal import Entry, Lemmatizer, SyntacticWord, Token
from madkhal.lemmatizer import get_pipeline
from madkhal.morphology.inflections import InflectionFinder
from madkhal.runtime.analysis_references import MAX_RECENT_ANALYSES
from madkhal.text.orthography import remove_diacritics

TEXT = "وسيكتبونها غدا. كتبت الطالبة رسالة إلى معلمي المدرسة، وما قرأتها بعد! للغة العربية 28 حرفا"
ATTRIBUTE_NAMES = [
    "features",
    "gloss",
    "pattern",
    "diacritized",
    "syntactic_words",
    "syntactic_parts",
    "is_dialect",
]


def get_attributes(tokens):
    return [[getattr(token, name) for name in ATTRIBUTE_NAMES] for token in tokens]


def analyze_word(word):
    return madkhal.get_default_lemmatizer().analyze_words([word])[0]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("وسيكتبونها", "Aspect=Imp|Gender=Masc|Number=Plur|Person=3|Voice=Act"),
        ("كَتَبْتُ", "Aspect=Perf|Number=Sing|Person=1|Voice=Act"),
        ("كَتَبْتِ", "Aspect=Perf|Gender=Fem|Number=Sing|Person=2|Voice=Act"),
        ("كُتِبَتْ", "Aspect=Perf|Gender=Fem|Number=Sing|Person=3|Voice=Pass"),
        ("اُكْتُبِي", "Gender=Fem|Mood=Imp|Number=Sing|Person=2|Voice=Act"),
        ("بالمدارس", "Definite=Def|Gender=Fem|Number=Plur"),
        ("طالبتان", "Gender=Fem|Number=Dual"),
        ("مُعَلِّمَيْنِ", "Gender=Masc|Number=Dual"),
        ("لن", "Polarity=Neg"),
    ],
)
def test_features(word, expected):
    assert analyze_word(word).features.format() == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("وسيكتبونها", "وَسَيَكْتُبُونَهَا"),
        ("والشمس", "وَالشَّمْس"),
        ("بالاستقلال", "بِالِاسْتِقْلَال"),
        ("واستقلال", "وَاسْتِقْلَال"),
        ("المدرسةُ", "الْمَدْرَسَةُ"),
        ("الحكومه", "الْحُكُومَه"),
        ("حكـومة", "حُكُـومَة"),
        ("عربياً", "عَرَبِيّاً"),
        ("إلاّ", "إِلَاّ"),
        ("بيكتبوا", "بيكتبوا"),
        ("تشايكوفسكوف", "تشايكوفسكوف"),
    ],
)
def test_diacritized_adds_known_vowels_to_the_written_word(word, expected):
    assert analyze_word(word).diacritized == normalize("NFC", expected)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("للحكومة", "ل الحكومة"),
        ("ولحكومته", "و ل حكومة ه"),
        ("كتبوه", "كتبوا ه"),
        ("عليهم", "على هم"),
        ("مما", "من ما"),
        ("لله", "ل الله"),
        ("للذي", "ل الذي"),
        ("أصدقائهم", "أصدقاء هم"),
        ("المدرسة", "المدرسة"),
    ],
)
def test_syntactic_words(word, expected):
    token = analyze_word(word)
    assert token.syntactic_words == tuple(expected.split())
    assert tuple(part.text for part in token.syntactic_parts) == token.syntactic_words
    assert [(part.lemma, part.pos) for part in token.syntactic_parts if part.is_host] == [
        (token.lemma, token.pos)
    ]


def test_clitics_have_lemmas_and_tags():
    first, _, _, last = analyze_word("وسيكتبونها").syntactic_parts
    assert first == SyntacticWord(text="و", lemma="وَ", pos="CCONJ", is_host=False)
    assert last == SyntacticWord(text="ها", lemma="هِيَ", pos="PRON", is_host=False)


def test_only_a_verb_has_a_pattern_that_ends_in_fatha():
    assert [analyze_word(word).pattern for word in ("يقولون", "العصا", "الصلاة", "في")] == [
        "فَعَلَ",
        "فَعَل",
        "فَعَلَة",
        None,
    ]


def test_a_form_is_dialect_only_if_no_standard_analysis_has_its_lemma():
    assert [analyze_word(word).is_dialect for word in ("بيكتبوا", "يكتبوا")] == [True, False]


def test_diacritized_keeps_the_letters_of_every_token():
    for token in madkhal.analyze(TEXT + " جمييييل ٱلصَّلَوٰةَ ﻛﺘﺎﺏ لايعمل http://a.b/كتب"):
        assert remove_diacritics(token.diacritized) == remove_diacritics(token.text)


@pytest.mark.parametrize("text", ["12", "!", "Python", ""])
def test_a_non_word_has_empty_attributes(text):
    token = analyze_word(text)
    part = SyntacticWord(text=text, lemma=text, pos=token.pos, is_host=True)
    assert get_attributes([token]) == [[{}, None, None, text, (text,), (part,), False]]


def test_run_together_words_share_one_token_in_analyze_words():
    token = analyze_word("لايعمل")
    assert (token.text, token.end, token.syntactic_words) == ("لايعمل", 6, ("لا", "يعمل"))
    assert token.diacritized == "لَايَعْمَل"
    assert token.features["Aspect"] == "Imp"
    assert [part.is_host for part in token.syntactic_parts] == [False, True]


def test_a_user_entry_has_attributes():
    lemmatizer = Lemmatizer(overrides={"زربوط": Entry("زَرْبُوط", pos="NOUN")})
    (token,) = lemmatizer.analyze("وبالزربوطات")
    assert token.features == {"Definite": "Def", "Gender": "Masc", "Number": "Plur"}
    assert token.syntactic_parts[-1] == ("الزربوطات", "زَرْبُوط", "NOUN", True)
    assert token.diacritized == normalize("NFC", "وَبِالزَّرْبُوطَات")
    assert token.gloss is None


def test_readings_have_attributes():
    attributes = {
        (item.lemma, item.diacritized, item.features.get("Number")) for item in madkhal.readings("كتب")
    }
    assert {("كَتَبَ", "كَتَبَ", "Sing"), ("كِتَاب", "كُتُب", "Plur")} <= attributes


def test_features_are_interned_and_read_only():
    first, second = (analyze_word(word).features for word in ("الحكومة", "الشركة"))
    assert first is second is pickle.loads(pickle.dumps(first))
    assert json.loads(json.dumps(first)) == first
    assert {first: 1}[second] == 1
    with pytest.raises(TypeError, match="read-only"):
        first["Number"] = "Plur"
    with pytest.raises(TypeError, match="read-only"):
        first.update(Number="Plur")


def test_a_token_is_an_immutable_tuple_of_eleven_fields():
    token = madkhal.analyze(TEXT)[0]
    assert len(token) == len(token._asdict()) == 11
    assert token == Token(*token) == tuple(token)
    assert Token(*token).diacritized == token.text
    with pytest.raises(AttributeError, match="immutable"):
        token.gloss = "other"


@pytest.mark.parametrize(
    "clone",
    [
        copy.deepcopy,
        lambda token: pickle.loads(pickle.dumps(token)),
        lambda token: token._replace(start=0),
        lambda token: token._replace(end=0),
        lambda token: copy.replace(token, start=0),
    ],
)
def test_a_copy_keeps_the_attributes(clone):
    assert get_attributes(map(clone, Lemmatizer().analyze(TEXT))) == get_attributes(madkhal.analyze(TEXT))


def test_attributes_are_computed_only_when_read(monkeypatch):
    calls = []
    if not hasattr(InflectionFinder.find_inflections, "__code__"):
        pytest.skip("a compiled class cannot be patched")
    find_inflections = InflectionFinder.find_inflections
    monkeypatch.setattr(
        InflectionFinder, "find_inflections", lambda *args: calls.append(args) or find_inflections(*args)
    )
    tokens = Lemmatizer().analyze("ارتفعت أسعار النفط")
    assert not calls
    assert tokens[1].features["Number"] == "Plur"
    assert calls


def test_pending_attributes_survive_a_cleared_cache_and_racing_threads():
    lemmatizer = Lemmatizer()
    lemmatizer.remember_at_most(1)
    tokens = lemmatizer.analyze(TEXT)
    lemmatizer.analyze("نص آخر يملأ الذاكرة")
    with ThreadPoolExecutor(4) as executor:
        results = list(executor.map(get_attributes, [tokens] * 8))
    assert results == [get_attributes(madkhal.analyze(TEXT))] * 8


def test_attributes_survive_the_release_of_their_analyses():
    lemmatizer = Lemmatizer()
    tokens = lemmatizer.analyze(TEXT)
    lemmas = get_pipeline(lemmatizer).analyzer.lexicon.lemmas
    lemmatizer.analyze(" ".join(map(remove_diacritics, lemmas[: 2 * MAX_RECENT_ANALYSES])))
    assert get_attributes(tokens) == get_attributes(madkhal.analyze(TEXT))


def test_a_pending_token_keeps_only_its_own_sentence_alive():
    lemmatizer = Lemmatizer()
    (token, *_), _ = lemmatizer.analyze_many(["كتبت رسالة. قرأت الكتاب", "ذهبت هناك"])
    reference = weakref.ref(lemmatizer)
    del lemmatizer
    gc.collect()
    assert reference() is None
    assert [word.text for word in vars(token)["_source"].words] == ["كتبت", "رسالة", "."]
    assert token.features["Aspect"] == "Perf"


def test_attributes_do_not_depend_on_the_other_texts_of_a_batch():
    texts = TEXT.split(".")
    batch = madkhal.get_default_lemmatizer().analyze_many(texts)
    assert list(map(get_attributes, batch)) == [get_attributes(madkhal.analyze(text)) for text in texts]
