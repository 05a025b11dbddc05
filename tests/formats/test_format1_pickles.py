"""Pickles and spaCy pipelines that were saved with format 1 still open, and give the same results."""

import json
import pickle

import pytest
import spacy

import madkhal

OVERRIDES = {"نفط": "بِتْرُول", "OPEC": "أوبك"}


@pytest.fixture
def load_pickle(artifact_directory):
    return lambda name: pickle.loads((artifact_directory / f"{name}.pickle").read_bytes())


def test_a_lemmatizer_keeps_its_model_and_overrides(load_pickle, read_snapshot, texts):
    assert list(load_pickle("lemmatizer").lemmatize_many(texts)) == read_snapshot("lemmatizer")


def test_a_built_in_lemmatizer_gets_the_current_model(load_pickle, texts):
    expected = list(madkhal.Lemmatizer(overrides=OVERRIDES).analyze_many(texts))
    assert list(load_pickle("built-in-lemmatizer").analyze_many(texts)) == expected


@pytest.mark.parametrize(
    ("name", "record_type"),
    [("tokens", madkhal.Token), ("readings", madkhal.Reading), ("terms", madkhal.Term)],
)
def test_results_keep_their_type_and_fields(load_pickle, read_snapshot, name, record_type):
    for record, expected in zip(load_pickle(name), read_snapshot(name), strict=True):
        assert type(record) is record_type
        assert json.loads(json.dumps({field: getattr(record, field) for field in expected})) == expected


@pytest.mark.parametrize("name", ["sklearn-analyzer", "sklearn-transformer"])
def test_a_fitted_sklearn_pipeline_gives_the_same_scores(load_pickle, read_snapshot, texts, name):
    assert load_pickle(name).decision_function(texts).tolist() == pytest.approx(read_snapshot(name))


def load_spacy_bytes(artifact_directory):
    config = spacy.util.load_config(artifact_directory / "spacy/config.cfg")
    nlp = spacy.util.get_lang_class("ar").from_config(config)
    return nlp.from_bytes((artifact_directory / "spacy.bytes").read_bytes())


@pytest.mark.parametrize(
    "load_pipeline",
    [
        pytest.param(lambda directory: spacy.load(directory / "spacy"), id="disk"),
        pytest.param(load_spacy_bytes, id="bytes"),
        pytest.param(lambda directory: pickle.loads((directory / "spacy.pickle").read_bytes()), id="pickle"),
    ],
)
def test_a_spacy_pipeline_gives_the_same_lemmas(artifact_directory, read_snapshot, texts, load_pipeline):
    docs = load_pipeline(artifact_directory).pipe(texts)
    assert [[token.lemma_ for token in doc] for doc in docs] == read_snapshot("spacy")
