"""The built-in model's networks, trained on a user's corpus and by a whole recipe."""

from unicodedata import normalize

import pytest
import torch
from sources.miniature_data import write_data_directory

import madkhal
from madkhal import Lemmatizer
from madkhal.cli import main
from madkhal.model.components import load_components
from madkhal.model.manifest import open_model
from madkhal.training import build, built_in
from madkhal.training.ranker import training
from madkhal.training.recipe import BUILT_IN_RECIPE, Corpus, CorpusType, InflectionCorpus
from madkhal.training.supervision import Register

CORPUS = """\
ثم/ثُمَّ ذهب/ذَهَبَ الولد/وَلَد إلى/إِلَى المدرسة/مَدْرَسَة ./.
اشترى/اِشْتَرَى خاتم/خَاتَم ذهب/ذَهَب من/مِنْ السوق/سُوق ./.
هذه/ذَا خوارزميات/خَوَارِزْم جديدة/جَدِيد ./.
"""
SENTENCES = [[pair.split("/") for pair in line.split()] for line in CORPUS.splitlines()]
GOLD_TABLE = "word\tlemma\tpos\n" + "هو\tهُوَ\tPRON\nكتب\tكَتَبَ\tVERB\n\nفي\tفِي\tADP\nكتب\tكِتَاب\tNOUN\n\n" * 30
MINIATURE_RECIPE = BUILT_IN_RECIPE._replace(
    corpora=(
        Corpus("gold/own.tsv", CorpusType.GOLD, Register.MODERN, 2.0, 3.0, 4.0),
        Corpus("vowelled/barec.txt.gz", CorpusType.VOWELLED, Register.MODERN, 1.0, 1.0, 1.0),
        Corpus("plain/barec.txt.gz", CorpusType.PLAIN, Register.MODERN, 1.0, 1.0, 1.0),
    ),
    inflection_corpora=(InflectionCorpus("vowelled/barec.txt.gz", False, 1.0, 1.0, False),),
    has_dialects=False,
    epochs=8,
    batch_size=128,
)


@pytest.mark.parametrize("options", [[], ["--fine-tune"]])
def test_a_user_model_learns_context_and_the_corpus_convention(tmp_path, device, options):
    (tmp_path / "corpus.txt").write_text(CORPUS * 20, "utf-8")
    command = ["train", "default", tmp_path / "corpus.txt", "--out", tmp_path / "model", *options]
    assert main([*map(str, command), "--device", device]) == 0
    lemmatizer = Lemmatizer(tmp_path / "model")
    for sentence in SENTENCES:
        words, lemmas = zip(*sentence, strict=True)
        assert lemmatizer.lemmatize(" ".join(words)) == [normalize("NFC", lemma) for lemma in lemmas]
    if options:
        assert lemmatizer.lemmatize("ارتفعت أسعار النفط") == madkhal.lemmatize("ارتفعت أسعار النفط")


def test_weights_read_from_the_exported_graph_give_its_probabilities():
    model = open_model()
    analyzer, disambiguator, *_ = load_components(model)
    networks = training.load_networks(analyzer.lexicon, model, seed=0).eval()
    analyses = analyzer.analyze("علم", disambiguator.beam)
    inputs = {
        name: torch.tensor(array) for name, array in disambiguator._extractor.extract([analyses]).items()
    }
    outputs = networks.words(
        inputs["ids"], inputs["dense-features"].float(), inputs["pooled-rows"], inputs["absent-scores"]
    )
    expected = disambiguator.get_probabilities(analyses)
    assert outputs.scores.softmax(0).tolist() == pytest.approx(expected, abs=0.02)


@pytest.fixture
def data_directory(tmp_path):
    directory = write_data_directory(tmp_path / "data")
    (directory / "gold").mkdir()
    (directory / "gold" / "own.tsv").write_text(GOLD_TABLE, "utf-8")
    return directory


def test_the_recipe_resumes_after_an_interruption_and_records_its_data(
    data_directory, tmp_path, device, monkeypatch
):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(built_in, "save_model", interrupt)
        built_in.build_model(MINIATURE_RECIPE, data_directory, tmp_path / "model", device, overwrite=False)
    monkeypatch.setattr(built_in, "compile_built_in_lexicon", interrupt)
    built_in.build_model(MINIATURE_RECIPE, data_directory, tmp_path / "model", device, overwrite=False)

    lemmatizer = Lemmatizer(tmp_path / "model")
    assert [lemmatizer.lemmatize(text)[1] for text in ("هو كتب", "في كتب")] == ["كَتَبَ", "كِتَاب"]
    assert "inflections.json" in lemmatizer.model.checksums
    assert lemmatizer.model.settings["epochs"] == MINIATURE_RECIPE.epochs
    assert {"gold/own.tsv", "lexicon/camel-morph/stems.tsv.xz"} <= lemmatizer.model.provenance[
        "data-sha256"
    ].keys()


def test_a_lemma_without_a_letter_is_reported_by_file_and_line(data_directory, tmp_path):
    (data_directory / "gold" / "own.tsv").write_text("word\tlemma\nكتب\tـ\n", "utf-8")
    with pytest.raises(madkhal.errors.MadkhalError, match=r"own\.tsv, line 2"):
        built_in.build_model(MINIATURE_RECIPE, data_directory, tmp_path / "model", "cpu", overwrite=False)


def test_a_missing_data_file_is_named(tmp_path, capsys):
    assert build.main([str(tmp_path), "--out", str(tmp_path / "model")]) == 1
    assert str(tmp_path) in capsys.readouterr().err


def test_the_built_in_model_has_no_non_commercial_or_copyleft_dictionary():
    model = open_model()
    assert [source.name for source in model.sources if "GPL" in source.terms] == ["Tashkeela"]
    assert not [source for source in model.sources if "NC" in source.terms]
    assert not [
        path
        for path in model.provenance["data-sha256"]
        if "-dev" in path or "padt" in path or "zaebuc" in path
    ]
