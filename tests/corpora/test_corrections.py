"""Reading madkhal's own tables, after a spreadsheet has saved them."""

import csv
import random

import pytest

import madkhal
from madkhal.cli import main
from madkhal.corpora import GoldToken, read_corpus
from madkhal.errors import MadkhalError

SENTENCES = ['قال "كتب الولد درسه."', "@user ذهب الطلاب إلى مدارسهم؟!", "ارتفعت الأسعار - 3,5", "# خبر"]
LINES = [f"{SENTENCES[0]} {SENTENCES[1]}", "", SENTENCES[2], *[""] * 7, SENTENCES[3]]


@pytest.fixture(scope="module")
def tsv_path(tmp_path_factory):
    directory = tmp_path_factory.mktemp("corrections")
    (directory / "text.txt").write_text("\n".join(LINES), "utf-8")
    assert (
        main(["lemmatize", str(directory / "text.txt"), "--format", "tsv", "-o", str(directory / "out.tsv")])
        == 0
    )
    return directory / "out.tsv"


@pytest.fixture
def rows(tsv_path):
    with tsv_path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def write_rows(path, rows, encoding="utf-8-sig", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def read_gold_values(path):
    return [[(token.word, token.lemmas, token.root) for token in sentence] for sentence in read_corpus(path)]


def test_sentences_lemmas_and_roots_are_restored(tsv_path):
    sentences = read_gold_values(tsv_path)
    assert [[word for word, *_ in sentence] for sentence in sentences] == [
        [token.text for token in madkhal.analyze(sentence)] for sentence in SENTENCES
    ]
    assert [values for sentence in sentences for values in sentence] == [
        (token.text, (token.lemma,), token.root) for line in LINES for token in madkhal.analyze(line)
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_sorted_rows_and_extra_columns_change_nothing(tsv_path, rows, tmp_path, encoding, delimiter, quoting):
    header, *records = rows
    random.Random(0).shuffle(records)
    edited_rows = [["Note", *header], [], *(["first\nsecond", *record] for record in records)]
    path = write_rows(tmp_path / "saved.csv", edited_rows, encoding, delimiter=delimiter, quoting=quoting)
    assert read_gold_values(path) == read_gold_values(tsv_path)


def test_an_empty_lemma_leaves_a_word_as_context(rows, tmp_path):
    for row in rows[2:]:
        row[rows[0].index("lemma")] = ""
    sentence = read_corpus(write_rows(tmp_path / "saved.csv", rows))[0]
    assert [token.word for token in sentence if token.lemmas] == ["قال"]
    assert len(sentence) == 7


def test_concatenated_files_need_their_headers(tsv_path, rows, tmp_path):
    assert read_gold_values(write_rows(tmp_path / "both.csv", rows * 2)) == read_gold_values(tsv_path) * 2
    with pytest.raises(MadkhalError, match="same line and start are on line 2"):
        read_corpus(write_rows(tmp_path / "both.csv", rows + rows[1:]))


@pytest.mark.parametrize(("sentence", "offset"), [("علم أن علم الفلك", "7"), ("علم أن علم الفلك", "7.0")])
def test_the_offset_selects_the_labelled_word(tmp_path, sentence, offset):
    rows = [["word", "lemma", "sentence", "offset", "root"], ["علم", "عِلْم", sentence, offset, "علم"]]
    (tokens,) = read_corpus(write_rows(tmp_path / "review.csv", rows))
    assert tokens[:2] + tokens[3:] == [GoldToken("علم"), GoldToken("أن"), GoldToken("الفلك")]
    assert (tokens[2].lemmas, tokens[2].root) == (("عِلْم",), "علم")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["علم", "عِلْم", "علم أن علم", "2"], "does not have علم at offset 2"),
        (["قلم", "قَلَم", "علم أن علم", "0"], "does not have قلم"),
        (["علم", "عِلْم", "علم", "first"], "expected an integer in the column offset"),
    ],
)
def test_a_damaged_review_row_is_reported_with_its_line(tmp_path, row, cause):
    with pytest.raises(MadkhalError, match=f"review.csv, line 2: .*{cause}"):
        read_corpus(write_rows(tmp_path / "review.csv", [["word", "lemma", "sentence", "offset"], row]))


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("word,lemma,alternatives,confidence,offset", "needs its columns sentence and offset"),
        ("text,lemma,line,end,known", "header names word and lemma"),
    ],
)
def test_a_table_that_lost_its_sentence_structure_is_an_error(tmp_path, header, cause):
    with pytest.raises(MadkhalError, match=f"line 1: .*{cause}"):
        read_corpus(write_rows(tmp_path / "saved.csv", [header.split(","), ["علم", "عِلْم", "1", "1", "1"]]))
