"""What holds for any str at all."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

import madkhal

WORDS = ["ذهب", "علم", "كتب", "الولد", "وفي", "من", "أن", "بالمدرسه"]
WORDS += ["عَلَّمَ", "ٱلسَّمَٰوَٰتِ", "جمييييل", "ﻛﺘﺎﺏ", "فيسبوك"]
FRAGMENTS = st.one_of(
    st.sampled_from([*WORDS, " ", " ", " ", ".", "\n", "\r\n", "\u200d", "\u0640", "\ud800", "\x00"]),
    st.characters(min_codepoint=0x600, max_codepoint=0x8FF),
    st.characters(min_codepoint=0x621, max_codepoint=0x655),
    st.characters(min_codepoint=0xFB50, max_codepoint=0xFEFF),
    st.characters(exclude_categories=()),
)
TEXTS = st.lists(FRAGMENTS, max_size=25).map("".join)


def create_settings(example_count):
    return settings(max_examples=example_count, derandomize=True, deadline=None, database=None)


def is_invisible(character):
    return character.isspace() or unicodedata.category(character) in ("Cc", "Cf") or character == "\u034f"


@create_settings(400)
@given(TEXTS)
def test_every_visible_character_is_in_exactly_one_token(text):
    tokens = madkhal.analyze(text)
    end = 0
    for token in tokens:
        assert text[token.start : token.end] == token.text != ""
        assert token.start >= end
        assert all(map(is_invisible, text[end : token.start]))
        assert token.lemma and token.stem and all(token.segments) and 0 <= token.confidence <= 1
        end = token.end
    assert all(map(is_invisible, text[end:]))
    assert madkhal.lemmatize(text) == [token.lemma for token in tokens]
    assert madkhal.stem(text) == [token.stem for token in tokens]


@create_settings(100)
@given(st.lists(TEXTS, max_size=6))
def test_any_words_get_one_token_each(words):
    assert [token.text for token in madkhal.get_default_lemmatizer().analyze_words(words)] == words


@create_settings(6)
@given(st.lists(TEXTS, min_size=30, max_size=30))
def test_the_same_results_alone_in_a_batch_with_workers_and_from_threads(texts):
    texts = [*texts, " ".join(WORDS) * 100]
    expected = [*map(madkhal.analyze, texts)]
    assert list(madkhal.Lemmatizer().analyze_many(texts)) == expected
    lemmas = [[token.lemma for token in tokens] for tokens in expected]
    lemmatizer = madkhal.Lemmatizer()
    with patch("madkhal.runtime.batching.BATCH_CHARACTERS", 1):  # so that most texts go to the other process
        assert list(lemmatizer.lemmatize_many(texts, workers=2)) == lemmas
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lemmatizer.lemmatize, texts)) == lemmas
