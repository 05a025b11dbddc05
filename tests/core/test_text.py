import unicodedata

import pytest

from madkhal.text.orthography import get_vowels_key, normalize_lemma
from madkhal.text.tokenizer import MAX_CHUNK_CHARACTERS, split_chunks, tokenize


@pytest.mark.parametrize(
    "tokens",
    [
        ["قال", ":", "«", "نعم", "»", "."],
        ["عام", "2024", "م"],
        ["٣٫٥", "٪"],
        ["3.14", "،"],
        ["#", "يوم", "_", "العلم"],
        ["@user_1", "،"],
        ["(", "https://example.org/a?b=1", ")", "."],
        ["a.b@example.org", "،"],
        ["mp3", "و", "don't"],
        ["حلو", "👍🏽", "👨‍👩‍👧", "🇲🇦"],
        ["ثم", "..."],
    ],
)
def test_tokens_need_no_spaces_between_them(tokens):
    assert tokenize("".join(tokens)) == tokenize(" ".join(tokens)) == tokens


@pytest.mark.parametrize(
    ("lemma", "pos", "expected"),
    [
        ("كِتاب", "NOUN", "كِتَاب"),
        ("كِتَابٌ", "NOUN", "كِتَاب"),
        ("قال", "VERB", "قَالَ"),
        ("كَتَب-u_1", "VERB", "كَتَبَ"),
        ("ٱِسْم", "NOUN", "اِسْم"),
        ("مَدرَسَة", "NOUN", "مَدْرَسَة"),
        ("قاضٍ", "NOUN", "قَاضِي"),
        ("اَلَّذِي", "DET", "الَّذِي"),
        ("أَيْضاً", "ADV", "أَيْضًا"),
        ("كتاب", "NOUN", "كتاب"),
        ("mp3", "X", "mp3"),
    ],
)
def test_a_lemma_has_one_spelling(lemma, pos, expected):
    assert normalize_lemma(lemma, pos) == unicodedata.normalize("NFC", expected)


def test_the_vowels_key_folds_conventions_but_not_vowels():
    assert get_vowels_key("قَالَ") == get_vowels_key("قال")
    assert len({*map(get_vowels_key, ["عَلَم", "عِلْم", "عَلَّمَ"])}) == 3


@pytest.mark.parametrize("unit", ["كلمة ", "جملة قصيرة. ", "سطر\n", "ا" * 70_000 + " "])
def test_chunks_do_not_depend_on_how_the_input_arrives(unit):
    text = unit * (3 * MAX_CHUNK_CHARACTERS // len(unit) + 1)
    chunks = list(split_chunks([text]))
    assert "".join(chunks) == text
    assert all(
        chunk.endswith(unit) and len(chunk) <= max(MAX_CHUNK_CHARACTERS, len(unit)) for chunk in chunks
    )
    assert list(split_chunks(text[start : start + 999] for start in range(0, len(text), 999))) == chunks
