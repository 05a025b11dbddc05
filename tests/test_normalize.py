import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from madkhal.text.normalization import normalize

STEPS = ["alphabet", "digits", "punctuation", "vowels", "spaces"]
OFF = dict.fromkeys(STEPS, False)
CASES = [
    ("alphabet", "ﺍﻟﻜﺘﺎﺏ ﻷن ﷲ", "الكتاب لأن الله"),
    ("alphabet", "کتابی ٱلبيت", "كتابي البيت"),
    ("alphabet", "كتـــاب", "كتاب"),
    ("alphabet", "\u200fكتا\u200cب\u202c", "كتاب"),
    ("alphabet", "سا\u0654ل", "سأل"),
    ("alphabet", "شاطی\u0654", "شاطئ"),
    ("alphabet", "شيـ\u064e\u0654ا", "شيئ\u064eا"),
    ("digits", "٢٠٢٤ ۱۲۳ ٣٫٥", "2024 123 3.5"),
    ("punctuation", "«نعم»،لا؛لم؟…", '"نعم",لا;لم?...'),
    ("vowels", "مُحَمَّدٌ هٰذَا رَيْبَۛ", "محمد هذا ريب"),
    ("vowels", "سَا\u064e\u0654ل", "سأل"),
    ("spaces", "  ذهب \t\u00a0الولد \r\n\n عاد \n", "ذهب الولد\n\nعاد\n"),
]


@pytest.mark.parametrize(("step", "text", "expected"), CASES)
def test_each_step_has_its_own_switch(step, text, expected):
    assert normalize(text, **{**OFF, step: True}) == expected
    assert normalize(text, **OFF) == text


def test_every_step_is_on_by_default():
    assert normalize(" کِتـاب  ٣، ") == "كتاب 3,"


@pytest.mark.parametrize(
    "text", ["", "أن إن آن على علي مدرسة مدرسه", "Café x² ﬁn 👩\u200d💻", "e\u0301", "\ud800"]
)
def test_distinct_letters_and_other_scripts_stay(text):
    assert normalize(text) == text


@settings(derandomize=True, deadline=None)
@given(st.text("اويىیکبﻷﹰﹱـ\u064e\u0651\u0653\u0654\u0655\u06d6\u200c\u200f\u200b ٣،\n\rx"))
def test_normalizing_twice_changes_nothing(text):
    assert normalize(normalize(text)) == normalize(text)


@pytest.mark.parametrize("value", [["كتاب"], None, b"x"])
def test_only_text_is_taken(value):
    with pytest.raises(TypeError, match="one str"):
        normalize(value)
