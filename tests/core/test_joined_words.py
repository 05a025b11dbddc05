"""Words that are typed without the space between them."""

import random

import pytest

from madkhal import Lemmatizer
from madkhal.text.tokenizer import tokenize


@pytest.fixture(scope="module")
def lemmatizer():
    return Lemmatizer()


@pytest.mark.parametrize(
    "words",
    [
        "لا يستطيع",
        "ولا يمكن",
        "فما وجدنا",
        "ما هو",
        "يا أستاذ",
        "يااا حبيبي",
        "لا يَسْمَحُ",
        "ﻻ ﻳﻤﻜﻦ",
        "وزير الداخلية",
        "هذا المشروع",
        "مجلس الوزراء",
        "جميلة والخدمة",
        "الكرة بعيدا عن",
    ],
)
def test_joined_words_give_the_results_of_separate_words(lemmatizer, words):
    joined = words.replace(" ", "")
    assert [token.text for token in lemmatizer.analyze(joined)] == words.split()
    assert lemmatizer.lemmatize(joined) == lemmatizer.lemmatize(words)
    assert lemmatizer.stem(joined) == lemmatizer.stem(words)
    assert lemmatizer.segment(joined) == lemmatizer.segment(words)


@pytest.mark.parametrize(
    "word",
    ["لاعبون", "ماليزيا", "مالك", "ياسر", "لاحقا", "عبدالله", "وعبدالرحمن", "أبوبكر", "ماعنديش", "يَٰقَوۡمِ"],
)
def test_single_words_and_names_stay_whole(lemmatizer, word):
    assert [token.text for token in lemmatizer.analyze(word)] == [word]


def test_parts_have_adjacent_offsets(lemmatizer):
    tokens = lemmatizer.analyze("إنه «لايستطيع»")
    assert [(token.start, token.end) for token in tokens] == [(0, 3), (4, 5), (5, 7), (7, 13), (13, 14)]


def test_analyze_words_gives_one_token_for_the_host(lemmatizer):
    words = ["نعم", ".", "لايستطيعون", "هذاالمشروع", "الآن"]
    tokens = lemmatizer.analyze_words(words)
    assert [token.text for token in tokens] == words
    assert [" ".join(words)[token.start : token.end] for token in tokens] == words
    assert [token.lemma for token in tokens[2:4]] == ["اِسْتَطَاعَ", "مَشْرُوع"]
    assert [token.segments for token in tokens[2:4]] == [("لا", "يستطيع", "ون"), ("هذا", "ال", "مشروع")]


def test_search_terms_keep_the_negation(lemmatizer):
    assert lemmatizer.terms("لايستطيع") == lemmatizer.terms("لا يستطيع")


def test_a_user_entry_is_not_split():
    lemmatizer = Lemmatizer(overrides={"لايستطيع": "لايستطيع"})
    assert lemmatizer.lemmatize("ولايستطيع لايمكن", vowels=False) == ["لايستطيع", "لا", "أمكن"]


def test_splits_cover_the_text_and_do_not_depend_on_the_cache(lemmatizer):
    rng = random.Random(0)
    words = ["لا", "ما", "يا", "هو", "كتاب", "المدرسة", "جديدة", "يعمل", "بعد", "الله", "ا", "ـ", " ", " "]
    texts = ["".join(rng.choices(words, k=10)) for _ in range(100)]
    forgetful = Lemmatizer()
    forgetful.remember_at_most(1)
    for text, tokens in zip(texts, lemmatizer.analyze_many(texts), strict=True):
        parts = [token.text for token in tokens]
        assert "".join(text[token.start : token.end] for token in tokens) == text.replace(" ", "")
        assert [token.text for token in forgetful.analyze(text)] == parts
        assert [token.text for token in lemmatizer.analyze(" ".join(parts))] == parts
        assert len(lemmatizer.analyze_words(tokenize(text))) == len(tokenize(text))
