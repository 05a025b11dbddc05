"""What gold labels, model labels and weak labels say about a word's analyses."""

import gzip
from importlib.resources import files
from unicodedata import normalize

import pytest

from madkhal.corpora import GoldToken
from madkhal.errors import MadkhalError
from madkhal.model.components import load_analyzer
from madkhal.model.manifest import open_model
from madkhal.morphology.analyzer import UNLIMITED_BEAM
from madkhal.training import model_labels
from madkhal.training.gold import find_gold_indexes
from madkhal.training.supervision import Register, find_allowed_indexes
from madkhal.training.texts import encode_lines
from madkhal.training.weak_labels import apply_collocation_rules


@pytest.fixture(scope="module")
def analyzer():
    return load_analyzer(open_model())


def get_allowed_lemmas(analyzer, word, register):
    analyses = analyzer.analyze(word, UNLIMITED_BEAM)
    indexes = find_allowed_indexes(analyzer, analyses, GoldToken(word=word), register)
    return {analyses[index].stem.lemma for index in indexes}


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        (GoldToken(word="ذهب", lemmas=("ذَهَب",), tags=("VERB",)), "ذَهَبَ"),
        (GoldToken(word="ذهب", lemmas=("ذَهَب",), tags=("NOUN",)), "ذَهَب"),
        (GoldToken(word="أنت", lemmas=("أَنْتِ",), tags=("PRON",)), "أَنْتِ"),
        (GoldToken(word="وزمبريقا", lemmas=("زمبريقا",), tags=("PROPN",)), "زمبريقا"),
    ],
)
def test_a_gold_label_selects_its_analysis(analyzer, token, expected):
    analyses = analyzer.analyze(token.word, UNLIMITED_BEAM)
    assert [analyses[index].stem.lemma for index in find_gold_indexes(analyses, token)] == [expected]


def test_a_priority_holds_for_its_stems_with_any_clitics_and_for_no_other(analyzer):
    assert "خِطَابَة" in get_allowed_lemmas(analyzer, "ولخطاباتهم", Register.CLASSICAL)
    assert "خِطَابَة" not in get_allowed_lemmas(analyzer, "ولخطاباتهم", Register.MODERN)
    assert "خِطَابَة" in get_allowed_lemmas(analyzer, "الخطابة", Register.MODERN)


def test_standard_text_excludes_dialect_analyses_and_a_name_with_its_article(analyzer):
    assert "كَثِير" in get_allowed_lemmas(analyzer, "كتير", Register.DIALECT)
    assert "كَثِير" not in get_allowed_lemmas(analyzer, "كتير", Register.MODERN)
    assert "الزمبريقا" not in get_allowed_lemmas(analyzer, "الزمبريقا", Register.MODERN)


def test_a_collocation_rule_labels_a_word_by_its_neighbour():
    text = apply_collocation_rules(encode_lines(["كرة قدم", "قدم استقالته"]))
    tokens = [text.tokens[token_id] for token_id in text.token_ids]
    assert [token.lemmas for token in tokens if token.word == "قدم"] == [("قَدَم",), (normalize("NFC", "قَدَّمَ"),)]


def test_labels_are_given_for_every_word_or_by_index():
    every = model_labels.parse_labels("شفت 3 كتب!", "شَافَ/V* كِتَاب/N", {})
    assert [(token.word, token.tags) for token in every] == [
        ("شفت", ("VERB",)),
        ("3", ()),
        ("كتب", ("NOUN",)),
        ("!", ()),
    ]
    assert every[0].columns == (model_labels.DIALECT_COLUMN,)
    assert model_labels.parse_labels("شفت 3 كتب!", "1=كِتَاب/N", {})[1:] == every[1:]


def test_labels_that_do_not_fit_the_data_are_reported_by_file_and_line(tmp_path):
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain" / "common-voice.txt.gz").write_bytes(gzip.compress(b""))
    with pytest.raises(MadkhalError, match=r"everyday\.tsv, line 2"):
        model_labels.read_model_labels("everyday.tsv", tmp_path, {})


def test_every_label_file_is_marked_as_model_labelled():
    paths = list(files("madkhal.training").joinpath("data", "labels").iterdir())
    assert paths
    assert all(path.read_text("utf-8").startswith("# Model-labelled") for path in paths)
