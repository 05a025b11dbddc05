import gzip

import pytest

from madkhal.corpora.pairs import Pair, has_pairs_header, read_pairs, starts_with_unnamed_pair
from madkhal.errors import MadkhalError
from madkhal.evaluation.stems import compare_stems

CLEAN = "الكتاب\tكتاب\nبيوتهم\tبيوت\n"
PAIRS = [("الكتاب", "كتاب"), ("بيوتهم", "بيوت")]


@pytest.fixture
def save_pairs(tmp_path):
    def write_file(text):
        (tmp_path / "pairs.tsv").write_bytes(text.encode())
        return tmp_path / "pairs.tsv"

    return write_file


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Word\tStem\n" + CLEAN,
        "الكلمة\tالجذع\n" + CLEAN,
        "My pairs\n\nword;stem\n" + CLEAN.replace("\t", ";"),
        'note,stem,word\n"a, b",كتاب,الكتاب\n,بيوت,بيوتهم\n',
        "# pairs\n\n" + CLEAN.replace("\n", "\t\t\n\t\n"),
        '"الكتاب"\t"كتاب"\n بيوتهم \t بيوت',
        "الكِتَابُ\tکتـاب\n\u200fبيوتهم\tبيوت\n",
    ],
)
def test_header_quote_and_whitespace_variants(save_pairs, text):
    assert has_pairs_header(save_pairs(text)) != starts_with_unnamed_pair(save_pairs(text))
    assert read_pairs(save_pairs(text)) == PAIRS


def test_directories_and_gzip(tmp_path):
    (tmp_path / "a.tsv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    (tmp_path / "b.txt").write_bytes(CLEAN.encode())
    assert read_pairs(tmp_path) == PAIRS * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "القلم,قلم\n", "line 3: .*no stem after a tab"),
        (CLEAN + "القلم\tقلم\tاسم\n", "line 3: .*3 columns"),
        ("\tقلم\n", "line 1: the word is empty"),
        ("ب" * 41 + "\tب\n", "limit is 40"),
        ("word\tlemma\n" + CLEAN, "not word and lemma"),
        ("word,stem\nالقلم\n", "line 2: the stem is empty"),
        ("word\tstem\n", "contains no"),
        ("كتاب\tالكتاب\n" * 6, "word column first"),
    ],
)
def test_errors_name_their_cause(save_pairs, text, cause):
    with pytest.raises(MadkhalError, match=cause):
        read_pairs(save_pairs(text))


@pytest.mark.parametrize(
    "text", ["", "word\tlemma\tstem\n", "word\tlemma\n" + CLEAN, "1\tكتب\tكتب\tVERB\n", "ذهب الولد\n"]
)
def test_other_files_are_not_pairs(save_pairs, text):
    assert not has_pairs_header(save_pairs(text))
    assert not starts_with_unnamed_pair(save_pairs(text))


def test_metrics_of_a_worked_example():
    result = compare_stems([Pair("x", "اب"), Pair("y", "ابت"), Pair("z", "ب")], ["اَب", "اا", "بت"])
    # ا: 2 correct of 3 predicted and 2 gold. ب: 2 of 2 and 3. ت: 0 of 1 and 1. Seven positions in all.
    expected = {"whole_words": 1 / 3, "characters": 4 / 7, "precision": 5 / 9, "recall": 5 / 9, "f1": 1.6 / 3}
    assert result.metrics == pytest.approx({name: 100 * value for name, value in expected.items()})
    assert result.confusion["ت", ""] == result.confusion["", "ت"] == result.confusion["ب", "ا"] == 1
    assert list(result.errors) == [("y", "ابت", "اا"), ("z", "ب", "بت")]


def test_precision_is_not_recall():
    metrics = compare_stems([Pair("x", "ب")], ["بب"]).metrics
    assert (metrics["precision"], metrics["recall"]) == (50, 100)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1256", "iso8859-6", "cp720"])
def test_other_encodings_are_detected(tmp_path, encoding):
    (tmp_path / "pairs.tsv").write_bytes(CLEAN.encode(encoding))
    assert read_pairs(tmp_path / "pairs.tsv") == PAIRS
