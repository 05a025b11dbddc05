"""A model directory of format 1 gives the results that it gave in its own release."""

from pathlib import Path

import pytest

from madkhal import Lemmatizer

PROBABILITY_TOLERANCE = 0.03
EXACT_FIELDS = ["text", "start", "end", "lemma", "pos", "stem", "root", "known"]
MODEL_NAMES = ["built-in", "default", "fine-tuned", "hmm", "hmm-alkhalil"]
MODEL_NAMES += ["bilstm", "filtered-bilstm", "hmm-filtered-bilstm", "bert"]


def analyze_texts(model_directory, texts):
    lemmatizer = Lemmatizer(model_directory)
    assert lemmatizer.model.format_version == 1
    return [token for tokens in lemmatizer.analyze_many(texts) for token in tokens]


def assert_tokens_equal(tokens, snapshot):
    for token, expected in zip(tokens, snapshot, strict=True):
        assert [getattr(token, field) for field in EXACT_FIELDS] == [
            expected[field] for field in EXACT_FIELDS
        ]
        assert list(token.segments) == expected["segments"]
        assert token.confidence == pytest.approx(expected["confidence"], abs=PROBABILITY_TOLERANCE)
        expected_alternatives = dict(expected["alternatives"])
        assert dict(token.alternatives) == pytest.approx(expected_alternatives, abs=PROBABILITY_TOLERANCE)


@pytest.mark.parametrize("name", MODEL_NAMES)
def test_every_field_of_every_token_is_unchanged(artifact_directory, read_snapshot, texts, name):
    assert_tokens_equal(analyze_texts(artifact_directory / name, texts), read_snapshot(name))


def test_ligatures_quranic_marks_and_foreign_letters_are_read_as_before(artifact_directory, read_snapshot):
    text = Path(__file__).with_name("irregular_spellings.txt").read_text("utf-8")
    tokens = analyze_texts(artifact_directory / "built-in", [text])
    assert_tokens_equal(tokens, read_snapshot("irregular-spellings"))


def test_a_char_stemmer_gives_the_same_stems(artifact_directory, read_snapshot, texts):
    """Its other fields come from the built-in model, which changes between releases."""
    tokens = analyze_texts(artifact_directory / "char-stemmer", texts)
    assert [token.stem for token in tokens] == [token["stem"] for token in read_snapshot("char-stemmer")]


def test_opening_a_model_changes_none_of_its_files(artifact_directory, texts):
    directory = artifact_directory / "hmm"
    expected = {path: path.read_bytes() for path in directory.iterdir()}
    analyze_texts(directory, texts)
    assert {path: path.read_bytes() for path in directory.iterdir()} == expected
