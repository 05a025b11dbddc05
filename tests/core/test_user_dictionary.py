"""The user's entries, and their independence from all other words."""

import pickle
from functools import cache

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

import madkhal
from madkhal import Entry

SEEDED = settings(max_examples=150, derandomize=True, deadline=None, database=None)
OVERRIDES = {
    "مدى": "مدى",
    "علي": "عَلِيّ",
    "الرياض": "RIYADH",
    "رد": "REPLY",
    "نجمة": "STAR",
    "قلم": "PEN",
    "رجال": "MEN",
    "استخرج": "EXTRACT",
    "عُمَان": "OMAN",
    "عَمَّان": "AMMAN",
    "شِعْر": "POETRY",
    "زنغول": "NEW",
    "هشتوق": Entry("HASHTAG", pos="NOUN", root="هشتق"),
    "سمر": {"lemma": "SAMAR", "pos": "propn"},
    "درس": Entry("STUDY", pos="VERB"),
    "AI": "ai",
}
LEMMAS = {entry.lemma for entry in madkhal.Lemmatizer(overrides=OVERRIDES).overrides.values()}
RELATED_WORDS = ["بمدى", "علي", "للرياض", "بالرد", "أقلامهم", "عمان", "زنغول", "الهشتوقات", "AI"]
UNRELATED_WORDS = ["الامم", "الاطفال", "المدرسه", "الى", "اسعار", "مسئول", "كتب", "فى", "وزيلينسكي", "ذهب"]
UNRELATED_WORDS += ["عليكم", "عليها", "رياضة", "شَعْر", "علم", "من", "استخراج", "،", ".", "2024", "ai"]
DIACRITICS = st.sampled_from(["", "\u064e", "\u064f", "\u0650", "\u0652", "\u0651\u064e"])


@cache
def get_lemmatizer():
    return madkhal.Lemmatizer(overrides=OVERRIDES)


def analyze_last_word(text):
    return get_lemmatizer().analyze(text)[-1]


@pytest.mark.parametrize(
    ("words", "lemma"),
    [
        ("مدى وبمدى مداه", "مدى"),
        ("الرياض للرياض بالرياض", "RIYADH"),
        ("رد بالرد", "REPLY"),
        ("نجمة ونجمتهم النجمه نجمتان", "STAR"),
        ("قلم قلمان بقلمها الأقلام وأقلامهم", "PEN"),
        ("رجال الرجال برجالهم", "MEN"),
        ("استخرج يستخرجون واستخرجوها", "EXTRACT"),
        ("زنغول وبزنغول الزنغولات زنغولهم", "NEW"),
        ("هشتوق الهشتوقات بهشتوقهم هشتوقين", "HASHTAG"),
        ("عُمَان بِعُمَانَ عُمان", "OMAN"),
        ("عَمَّان وَعَمَّانُ عمّان", "AMMAN"),
        ("AI", "ai"),
    ],
)
def test_an_entry_takes_its_clitics_and_inflections(words, lemma):
    assert get_lemmatizer().lemmatize(words) == [lemma] * len(words.split())


@pytest.mark.parametrize("text", ["السلام عليكم", "فرد", "رياضة", "رجل", "شَعْر", "الدرس", "سمرة", "زنغولستان"])
def test_an_entry_does_not_take_a_similar_word(text):
    assert get_lemmatizer().analyze(text) == madkhal.analyze(text)


def test_an_entry_gives_its_pos_and_root():
    token = analyze_last_word("نشر الهشتوقات")
    assert (token.pos, token.root, token.stem, token.segments) == (
        "NOUN",
        "هشتق",
        "هشتوق",
        ("ال", "هشتوق", "ات"),
    )
    assert (token.known, token.confidence, token.alternatives) == (True, 1.0, ())
    assert analyze_last_word("ليلة سمر").pos == "PROPN"


@pytest.mark.parametrize("text", ["كتب بالأقلام", "قال عَلِيٌّ", "هم يستخرجون", "سافر إلى الرياض"])
def test_an_entry_otherwise_keeps_the_fields_of_the_dictionary_word(text):
    token = analyze_last_word(text)
    expected = madkhal.analyze(text)[-1]
    assert token.lemma in LEMMAS
    for field in ("pos", "root", "stem", "segments"):
        assert getattr(token, field) == getattr(expected, field)


def test_a_word_that_no_dictionary_has_is_a_name_without_a_root():
    token = analyze_last_word("زنغولات")
    assert (token.pos, token.root, token.stem, token.known) == ("PROPN", None, "زنغول", True)


@pytest.mark.parametrize("text", ["سلطنة عمان", "العاصمة الأردنية عمان", "قصيدة من الشعر", "لون الشعر"])
def test_context_decides_between_vowelled_keys_in_unvowelled_text(text):
    lemma = madkhal.lemmatize(text)[-1]
    assert analyze_last_word(text).lemma == OVERRIDES.get(lemma, lemma)


def test_readings_list_each_entry_once():
    lemmas = [reading.lemma for reading in get_lemmatizer().readings("عمان")]
    assert (lemmas.count("OMAN"), lemmas.count("AMMAN")) == (1, 1)


def test_entries_apply_in_a_long_text_and_survive_pickling():
    lemmatizer = pickle.loads(pickle.dumps(get_lemmatizer()))
    assert lemmatizer.overrides == get_lemmatizer().overrides
    assert set(lemmatizer.lemmatize("قلم والقلم للقلم، " * 200)) == {"PEN", "،"}


@pytest.mark.parametrize(
    ("overrides", "error_type", "cause"),
    [
        ({"كتاب!": "كتاب"}, ValueError, "neither one word"),
        ({"": "x"}, ValueError, "neither one word"),
        ({"كتاب": " "}, ValueError, "empty lemma"),
        ({"كتاب": Entry("x", pos="name")}, ValueError, "the pos 'name'"),
        ({"كتاب": {"lemma": "x", "tag": "NOUN"}}, TypeError, "lemma, pos and root"),
        ({"كتاب": 1}, TypeError, "must map str to str"),
        (["كتاب"], TypeError, "not be a list"),
    ],
)
def test_invalid_overrides_are_refused(overrides, error_type, cause):
    with pytest.raises(error_type, match=cause):
        madkhal.Lemmatizer(overrides=overrides)


@SEEDED
@given(st.lists(st.sampled_from(UNRELATED_WORDS) | st.sampled_from(RELATED_WORDS), max_size=8).map(" ".join))
def test_an_entry_changes_no_field_of_an_unrelated_token_even_beside_it(text):
    tokens = get_lemmatizer().analyze(text)
    for token, expected in zip(tokens, madkhal.analyze(text), strict=True):
        assert token == expected or token.text in RELATED_WORDS
    assert get_lemmatizer().lemmatize(text) == [token.lemma for token in tokens]
    assert get_lemmatizer().stem(text) == [token.stem for token in tokens]


@st.composite
def draw_vowelled_word(draw):
    letters = draw(st.sampled_from(["علي", "علية", "عليه", "بعلي", "على", "مدى", "مداه", "عمان", "للرياض"]))
    return "".join(letter + draw(DIACRITICS) for letter in letters)


@SEEDED
@given(draw_vowelled_word())
@example("عُلَيَّةَ")
def test_any_vowels_on_an_entry_leave_the_other_tokens_unchanged(word):
    text = f"{word} وبمكتباتهم 7"
    assert get_lemmatizer().analyze(text)[-2:] == madkhal.analyze(text)[-2:]


@settings(SEEDED, max_examples=5, phases=[Phase.generate])  # each example loads a model
@given(st.lists(st.text("ابةيىلءآمو", min_size=1, max_size=6), min_size=30, max_size=60, unique=True))
@example(["كِتَابٌ", "الْمَدْرَسَةِ", "ذَهَبُوا", "عَلَيْكُمْ", "هُدًى", "ٱلسَّمَٰوَٰتِ", "ﻛﺘﺐ", "قـلـم", "جمييييل"])
def test_any_word_may_be_a_key(keys):
    lemmatizer = madkhal.Lemmatizer(overrides=dict.fromkeys(keys, "ENTRY"))
    for key in keys:
        assert lemmatizer.lemmatize(key) == ["ENTRY"], key
