import pickle
import shutil
import subprocess
import sys

import pytest

import madkhal
from madkhal.errors import ModelError
from madkhal.integrations import portable


@pytest.fixture
def spacy(import_library):
    return import_library("spacy")


@pytest.fixture
def create_pipeline(spacy):
    def create_with_config(**config):
        nlp = spacy.blank("ar")
        nlp.add_pipe("madkhal", config=config)
        return nlp

    return create_with_config


def get_annotations(doc):
    return [(token.text, token.lemma_, token.pos_) for token in doc]


def test_tokens_get_what_the_library_gives(create_pipeline, texts):
    nlp = create_pipeline()
    for text in texts:
        doc = nlp(text)
        assert doc.text == text
        words = [row for row in get_annotations(doc) if row[2] != "SPACE"]
        assert words == [(token.text, token.lemma, token.pos) for token in madkhal.analyze(text)]
    assert get_annotations(nlp(" \n")) == [(" \n", " \n", "SPACE")]


def test_the_tokens_stay_as_they_were_split(spacy, create_pipeline):
    nlp = create_pipeline(vowels=False)
    words = ["المدارس،", "New York", "و"]
    assert [token.lemma_ for token in nlp(spacy.tokens.Doc(nlp.vocab, words))] == ["مدرسة", "New York", "و"]


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe_equals_single_calls(create_pipeline, texts, processes):
    nlp = create_pipeline()
    docs = nlp.pipe(texts * 3, batch_size=5, n_process=processes)
    assert [*map(get_annotations, docs)] == [get_annotations(nlp(text)) for text in texts * 3]


def test_pipe_works_in_batches(create_pipeline, texts, monkeypatch):
    calls = []
    analyze = madkhal.Lemmatizer.analyze_sentences
    monkeypatch.setattr(madkhal.Lemmatizer, "analyze_sentences", lambda *a: calls.append(a) or analyze(*a))
    assert len(list(create_pipeline().pipe(texts * 10, batch_size=20))) == 40
    assert len(calls) == 2


def test_a_saved_pipeline_needs_neither_the_directory_nor_an_import(
    create_pipeline, model_directory, tmp_path
):
    nlp = create_pipeline(model=str(model_directory), overrides={"قلم": "يَرَاع"})
    shutil.rmtree(model_directory)
    nlp.to_disk(tmp_path / "saved")
    script = """if True:
        import multiprocessing, sys, spacy
        multiprocessing.set_start_method("spawn")
        nlp = spacy.load(sys.argv[1])
        nlp.to_disk(sys.argv[1])
        print(*(token.lemma_ for doc in nlp.pipe(sys.argv[2:], n_process=2) for token in doc))
    """
    command = [sys.executable, "-X", "utf8", "-c", script, tmp_path / "saved", "هذه مدرسة", "بالقلم"]
    assert subprocess.check_output(command, encoding="utf-8") == "ذَا دَرْس يَرَاع\n"


def test_bytes_and_pickles_hold_the_model(create_pipeline, model_directory):
    nlp = create_pipeline(model=str(model_directory))
    shutil.rmtree(model_directory)
    for restored in (
        create_pipeline(model=str(model_directory)).from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ):
        portable._cache.clear()
        assert [token.lemma_ for token in restored("هذه مدرسة")] == ["ذَا", "دَرْس"]
    # The lemmatizer reads nothing later from the temporary directory that it was loaded from.
    assert [nlp(f"{number} مدرسة")[0].pos_ for number in range(100)] == ["NUM"] * 100


def test_saving_over_another_pipeline_replaces_its_model(spacy, create_pipeline, model_directory, tmp_path):
    create_pipeline(model=str(model_directory)).to_disk(tmp_path / "saved")
    create_pipeline().to_disk(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved")("هذه مدرسة")[1].lemma_ == "مَدْرَسَة"


def test_a_wrong_directory_is_named(create_pipeline, tmp_path):
    nlp = create_pipeline(model=str(tmp_path / "nowhere"))
    for use in nlp, lambda text: list(nlp.pipe([text])), lambda _: nlp.to_disk(tmp_path / "saved"):
        with pytest.raises(ModelError, match="nowhere is not a model"):
            use("كتاب")


def test_the_docs(spacy, run_page):
    run_page("integrations.md", "spaCy")


@pytest.mark.parametrize(("overwrite", "expected"), [(True, ("طَالِب", "NOUN")), (False, ("earlier", "X"))])
def test_overwrite_decides_whether_earlier_annotations_stay(create_pipeline, overwrite, expected):
    nlp = create_pipeline(overwrite=overwrite)
    doc = nlp.make_doc("الطلاب بالمدارس")
    doc[0].lemma_ = "earlier"
    doc[0].pos_ = "X"
    assert [(token.lemma_, token.pos_) for token in nlp(doc)] == [expected, ("مَدْرَسَة", "NOUN")]


def test_evaluate_scores_lemmas_and_tags(spacy, create_pipeline):
    nlp = create_pipeline()
    gold = {"lemmas": ["طَالِب", "قَلَم"], "pos": ["NOUN", "NOUN"]}
    scores = nlp.evaluate([spacy.training.Example.from_dict(nlp.make_doc("الطلاب بالمدارس"), gold)])
    assert (scores["lemma_acc"], scores["pos_acc"]) == (0.5, 1)


def test_morph_and_the_extensions_survive_serialization(spacy, create_pipeline, texts):
    nlp = create_pipeline()
    doc = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(texts[0]).to_bytes())
    assert doc[1].morph.get("Number") == ["Plur"]
    for word, token in zip(doc, madkhal.analyze(texts[0]), strict=True):
        assert word.morph.to_dict() == token.features
        for name in ("root", "gloss", "pattern", "diacritized", "is_dialect"):
            assert word._.get(f"madkhal_{name}") == getattr(token, name)
        assert tuple(word._.madkhal_syntactic_words) == token.syntactic_words


def test_without_overwrite_earlier_features_stay(create_pipeline):
    nlp = create_pipeline(overwrite=False)
    doc = nlp.make_doc("الطلاب والمعلمون بالمدارس")
    doc[0].set_morph("Case=Nom")
    doc[1].pos_ = "X"
    nlp(doc)
    assert (str(doc[0].morph), str(doc[1].morph), doc[2].morph.get("Number")) == ("Case=Nom", "", ["Plur"])
