import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import madkhal
from madkhal.model.components import load_components
from madkhal.model.manifest import open_model
from madkhal.papers.words import describe_words
from madkhal.text.arabert import PREFIXES, SUFFIXES, format_word, split_words


@pytest.mark.parametrize(
    ("proclitics", "stem", "suffixes", "expected"),
    [
        ("ل ال", "حكوم", "ة", "ل+ ال+ حكوم +ة"),
        ("و س", "يكتب", "ون ها", "و+ س+ يكتب +ون +ها"),
        ("", "أعجب", "ني", "أعجبني"),
        ("ف", "كتب", "تم", "ف+ كتبتم"),
        ("", "جمع", "و ها", "جمعو +ها"),
        ("", "سأل", "ت ني", "سألتني"),
        ("أ ف", "لا", "", "أفلا"),
        ("و ما", "زال", "ت", "و+ مازال +ت"),
        ("", "جمييييل", "", "جمييل"),
    ],
)
def test_only_farasas_affixes_are_split_off(proclitics, stem, suffixes, expected):
    text = (proclitics + stem + suffixes).replace(" ", "")
    assert format_word(text, proclitics.split(), stem, suffixes.split()) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://t.co/AbC", "[رابط]"),
        ("www.example.org/a?b=1", "[رابط]"),
        ("name@example.com", "[رابط]"),
        ("x@y", "[بريد]"),
        ("@user_1", "[مستخدم]"),
        ("١٩٩٥/٣", "1995 - 3"),
        ("3.5", "3 . 5"),
        ("OPEC", "OPEC"),
        (".....", ". ."),
        ("😀", ""),
        ("+", ""),
        ("[رابط]", "[رابط]"),
    ],
)
def test_a_token_that_is_not_an_arabic_word(text, expected):
    assert format_word(text, (), text, ()) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<b>كَتَبَ</b>&nbsp;الـولد&quot;", 'كتب الولد "'),
        ("رائع!!!!! @أحمد", "رائع ! ! [مستخدم]"),
        ("عام2020م في example.com.", "عام 2020 م في [رابط]"),
        ("#يوم_جميل [1000]", "# يوم _ جميل 1000"),
        ("کتاب ﻻ", "كتاب لا"),
    ],
)
def test_cleaning_that_spans_tokens(text, expected):
    assert split_words(text) == expected.split()


@seed(0)
@settings(max_examples=100, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(["و", "ب", "ال", "أ", "ما"]), max_size=3, unique=True),
    st.lists(st.sampled_from(["ت", "ها", "ني", "تم", "و"]), max_size=3, unique=True),
)
def test_every_marked_affix_is_in_the_vocabulary_and_no_letter_is_lost(proclitics, suffixes):
    text = "".join([*proclitics, "درس", *suffixes])
    parts = format_word(text, proclitics, "درس", suffixes).split()
    assert "".join(parts).replace("+", "") == text
    assert {part[:-1] for part in parts if part.endswith("+")} <= PREFIXES
    assert {part[1:] for part in parts if part.startswith("+")} <= SUFFIXES


def test_segment_cleans_the_text_and_splits_only_known_affixes():
    text = "<b>أعجبني</b> الكِتَابُ 😀 @أحمد https://t.co/AbC ١٩٩٥!!!!"
    expected = "أعجبني ال+ كتاب [مستخدم] [رابط] 1995 ! !"
    assert madkhal.segment(text) == expected
    assert list(madkhal.Lemmatizer().segment_many([text, "😀", ""])) == [expected, "", ""]


def test_the_encoders_of_the_papers_keep_every_affix_marked():
    words = describe_words(load_components(open_model(None)).analyzer, ["أعجبني", "😀"])
    assert [word.segmented for word in words] == ["أعجب +ني", "😀"]
