"""The word cache changes no result: not when it is cleared, precomputed or interrupted."""

import shutil

import pytest

import madkhal
from madkhal import pipeline
from madkhal.errors import MadkhalError
from madkhal.model.components import load_components
from madkhal.model.manifest import BUILT_IN_DIRECTORY, open_model
from madkhal.runtime import word_cache
from madkhal.runtime.precomputed import PRECOMPUTED_FILE, list_words

TEXT = "وذهب الطلاب إلى مدارسهم، فسيكاتبونهما وبزرافاتهن (2024) OPEC."
OTHER_TEXT = "ولمستشفياتكما أفتستخرجونها 77 وزيلينسكي"


def list_cached_words(lemmatizer):
    cache = lemmatizer._pipeline.cache
    return list(map(cache.get_word, range(cache.table.count_words())))


def test_a_full_cache_is_cleared_and_gives_the_same_results():
    lemmatizer = madkhal.Lemmatizer()
    lemmatizer.remember_at_most(1)
    for _ in range(3):
        assert lemmatizer.analyze(TEXT) == madkhal.analyze(TEXT)
        assert "ولمستشفياتكما" not in list_cached_words(lemmatizer)
        assert lemmatizer.stem(OTHER_TEXT) == madkhal.stem(OTHER_TEXT)
        assert "فسيكاتبونهما" not in list_cached_words(lemmatizer)


def test_dropping_the_rarer_forms_changes_no_result():
    lemmatizer = madkhal.Lemmatizer()
    lemmatizer.remember_at_most(12)  # room for these texts' new words, but not for all their forms
    for text in (TEXT, OTHER_TEXT, TEXT, OTHER_TEXT):
        tokens = lemmatizer.analyze(text)
        expected_tokens = madkhal.analyze(text)
        assert tokens == expected_tokens
        assert [token.diacritized for token in tokens] == [token.diacritized for token in expected_tokens]
    assert "فسيكاتبونهما" in list_cached_words(lemmatizer)


def test_a_loaded_model_does_not_depend_on_its_precomputed_file(tmp_path):
    directory = shutil.copytree(BUILT_IN_DIRECTORY, tmp_path / "model")
    lemmatizer = madkhal.Lemmatizer(directory)
    path = directory / PRECOMPUTED_FILE
    path.write_bytes(bytes(path.stat().st_size))
    assert lemmatizer.analyze(TEXT) == madkhal.analyze(TEXT)


def test_a_word_is_cached_once():
    lemmatizer = madkhal.Lemmatizer()
    for text in (TEXT, "«فسيكاتبونهما»", TEXT):
        lemmatizer.lemmatize(text)
    lemmatizer.analyze_words(["فسيكاتبونهما"])
    assert list_cached_words(lemmatizer).count("فسيكاتبونهما") == 1


def test_long_tokens_fill_the_cache_by_their_characters():
    lemmatizer = madkhal.Lemmatizer()
    long_token = "x" * (word_cache.MAX_CHARACTERS + 1)
    lemmatizer.analyze_words([long_token])
    assert lemmatizer.analyze(TEXT) == madkhal.analyze(TEXT)
    assert long_token not in list_cached_words(lemmatizer)


@pytest.mark.parametrize("limit", [0, 1.5, True, "10"])
def test_an_invalid_limit_is_refused(limit):
    with pytest.raises(MadkhalError, match="words must be a whole number"):
        madkhal.get_default_lemmatizer().remember_at_most(limit)


@pytest.mark.parametrize("error_type", [KeyboardInterrupt, MemoryError])
@pytest.mark.parametrize("network_index", [0, 1])
def test_an_exception_in_a_network_leaves_later_results_correct(monkeypatch, error_type, network_index):
    from onnxruntime import InferenceSession

    lemmatizer = madkhal.Lemmatizer()
    run = InferenceSession.run
    sessions = []

    def run_or_fail(session, *arguments):
        if session not in sessions:
            sessions.append(session)
        if sessions.index(session) == network_index:
            raise error_type
        return run(session, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(InferenceSession, "run", run_or_fail)
        with pytest.raises(error_type):
            lemmatizer.analyze(TEXT)
    for text in (OTHER_TEXT, TEXT):
        assert lemmatizer.analyze(text) == madkhal.analyze(text)


def test_precomputed_words_give_what_analyzing_them_would(monkeypatch):
    text = "كتب الوزير في العام الماضي عن علم المدينة، وقال إن لندن بعيدة."
    expected_tokens = madkhal.analyze(text)
    monkeypatch.setattr(
        pipeline, "load_components", lambda model: load_components(model)._replace(precomputed=None)
    )
    for token, expected in zip(madkhal.Lemmatizer().analyze(text), expected_tokens, strict=True):
        for field in ("text", "lemma", "pos", "stem", "root", "segments", "known"):
            assert getattr(token, field) == getattr(expected, field)
        assert token.confidence == pytest.approx(expected.confidence, abs=0.03)


def test_the_precomputed_analysis_indexes_fit_the_analyzer():
    """After a change to the analyzer's results, the built-in model's words must be precomputed again."""
    components = load_components(open_model())
    analyzer, disambiguator = components.analyzer, components.disambiguator
    table = word_cache.WordCache(
        analyzer=analyzer, disambiguator=disambiguator, precomputed=components.precomputed
    ).table
    for word_id, word in enumerate(list_words(components.precomputed), 1):
        if word_id % 10 == 0 or not word.isalpha():
            analyses = analyzer.analyze(word, disambiguator.beam)
            for row in range(table.get_first_row(word_id), table.get_first_row(word_id + 1)):
                assert analyses[table.analysis_indexes[row]].stem.lemma == table.get_lemma(row), word
