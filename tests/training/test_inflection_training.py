"""Training the weights that choose among one lemma's inflections."""

import pytest

from madkhal import Lemmatizer
from madkhal.disambiguation.inflection_weights import INFLECTION_WEIGHTS_FILE
from madkhal.model.manifest import open_model, write_manifest
from madkhal.training.inflection_labels import is_fully_vowelled
from madkhal.training.inflections import train_inflection_weights
from madkhal.training.log_linear import Example, Option, fit_weights
from madkhal.training.recipe import InflectionCorpus

VOWELLED_TEXT = "لَيْتَنِي كَتَبْتُ الرِّسَالَةَ\nلَيْتَكَ كَتَبْتَ الرِّسَالَةَ\nالرِّسَالَةُ كُتِبَتْ أَمْسِ\n"
LABELLED_TEXT = """\
هل\t_\t_\t_
تكتب\tكَتَب\tVERB\tpos=verb|asp=i|vox=a|per=2|gen=m|num=s

هي\t_\t_\t_
تكتب\tكَتَب\tVERB\tAspect=Imp|Gender=Fem|Number=Sing|Person=3|Voice=Act

ما\tمَا\tPART\t_
رأيته\t_\t_\t_

هذا\t_\t_\t_
ما\tمَا\tPRON\t_
أريد\t_\t_\t_

"""
REPETITIONS = 300


def rewrite_manifest(directory):
    model = open_model()
    write_manifest(directory, model.method, model.settings, model.sources, model.parameters)


@pytest.fixture
def model_directory(tmp_path):
    """The built-in model without its inflection weights."""
    model = open_model()
    directory = tmp_path / "model"
    directory.mkdir()
    for name in model.checksums.keys() - {INFLECTION_WEIGHTS_FILE}:
        (directory / name).write_bytes(model.read(name))
    rewrite_manifest(directory)
    return directory


@pytest.mark.parametrize(
    ("text", "person"), [("ثم كتبت", "3"), ("أنا كتبت", "1"), ("أنت لا تكتب", "2"), ("أنا هنا وهي تكتب", "3")]
)
def test_without_weights_a_verb_is_active_and_agrees_with_its_pronoun(model_directory, text, person):
    features = Lemmatizer(model_directory).analyze(text)[-1].features
    assert (features["Person"], features["Voice"]) == (person, "Act")


def test_context_is_learned_from_vowels_features_and_tags(model_directory, tmp_path):
    (tmp_path / "vowelled.txt").write_text(VOWELLED_TEXT * REPETITIONS, "utf-8")
    (tmp_path / "gold.tsv").write_text("word\tlemma\tpos\tfeatures\n" + LABELLED_TEXT * REPETITIONS, "utf-8")
    corpora = [
        InflectionCorpus(
            path=path, is_labelled=is_labelled, fraction=1.0, loss_weight=1.0, has_corpus_bias=False
        )
        for path, is_labelled in [("vowelled.txt", False), ("gold.tsv", True)]
    ]
    train_inflection_weights(model_directory, tmp_path, corpora)
    rewrite_manifest(model_directory)

    analyze = Lemmatizer(model_directory).analyze
    texts = ["ليتني كتبت الرسالة", "ليتك كتبت الرسالة", "الرسالة كتبت أمس"]
    assert [analyze(text)[1].diacritized for text in texts] == ["كَتَبْتُ", "كَتَبْتَ", "كُتِبَتْ"]
    assert [analyze(text)[1].features["Person"] for text in ("هل تكتب", "هي تكتب")] == ["2", "3"]
    negation = analyze("ما رأيته")[0]
    assert (negation.pos, negation.features, negation.gloss) == ("PART", {"Polarity": "Neg"}, "not")
    assert analyze("هذا ما أريد")[1].pos == "PRON"


def test_text_that_vowels_only_its_passives_is_not_fully_vowelled():
    assert is_fully_vowelled(VOWELLED_TEXT)
    assert not is_fully_vowelled("يُذكر أن الكاتب وُلِد في القاهرة")


def test_an_example_with_several_gold_options_penalizes_only_the_others():
    options = [
        Option(labels=[label], bias_label="bias", prior_score=0.0, is_gold=label != "c") for label in "abc"
    ]
    examples = [Example(predicates=["predicate"], options=options, weight=1.0)] * 10
    weights = {label: weight for label, _, weight in fit_weights(examples, seed=0)}
    assert weights["c"] < 0 < weights["a"] == pytest.approx(weights["b"])
