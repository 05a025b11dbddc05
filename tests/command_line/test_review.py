import csv
import io
import json

import pytest

import madkhal
from madkhal.cli import main
from madkhal.corpora import read_corpus

SENTENCES = ["-قال: «كتب الولد شعرا، وعلم أخاه».", "ذهب الطلاب إلى مدارسهم!", "=1 رفع علم البلاد 😀"]
TEXT = f"{SENTENCES[0]} {SENTENCES[1]}\n\n{SENTENCES[2]}\n"


def test_the_least_confident_words_are_listed_first(run_command, write_file):
    rows = list(
        csv.DictReader(io.StringIO(run_command("review", write_file(TEXT), "--count", 4)), delimiter="\t")
    )
    tokens = [token for line in TEXT.splitlines() for token in madkhal.analyze(line) if token.text.isalpha()]
    expected = sorted(tokens, key=lambda token: token.confidence)[:4]
    assert [(row["word"], row["lemma"]) for row in rows] == [(token.text, token.lemma) for token in expected]
    assert rows[0]["alternatives"].split(" | ") == [lemma for lemma, _ in expected[0].alternatives]
    for row in rows:
        sentence = row["sentence"].removeprefix("'")
        assert sentence in SENTENCES
        assert sentence.startswith(row["word"], int(row["offset"]))
        assert sentence in TEXT.splitlines()[int(row["line"]) - 1]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_the_table_is_a_corpus_with_one_labelled_word_a_sentence(run_command, write_file, tmp_path, suffix):
    table_path = tmp_path / f"review{suffix}"
    run_command("review", write_file(TEXT * 3), "-o", table_path)
    sentences = read_corpus(table_path)
    expected = [
        ([token.text for token in tokens], index)
        for tokens in map(madkhal.analyze, SENTENCES)
        for index, token in enumerate(tokens)
        if token.text.isalpha()
    ]
    actual = [
        ([token.word for token in sentence], index)
        for sentence in sentences
        for index, token in enumerate(sentence)
        if token.lemmas
    ]
    assert sorted(actual) == sorted(expected)
    assert len(sentences) == len(expected)


def test_no_cell_is_a_formula(run_command, write_file, tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    for name in "review.csv", "review.xlsx":
        run_command("review", write_file("=SUM(1) علم \uffff"), "-o", tmp_path / name)
    assert "'=SUM(1)" in (tmp_path / "review.csv").read_text("utf-8")
    cells = openpyxl.load_workbook(tmp_path / "review.xlsx").active[2]
    assert [cell.data_type for cell in cells if str(cell.value).startswith("=")] == ["s"]


def test_the_context_of_a_very_long_sentence_is_truncated(run_command, write_file, tmp_path):
    run_command("review", write_file("one " * 9_000 + "علم" + " two" * 9_000), "-o", tmp_path / "review.csv")
    (sentence,) = read_corpus(tmp_path / "review.csv")
    assert [token.word for token in sentence] == ["one"] * 125 + ["علم"] + ["two"] * 125


def test_existing_corrections_are_replaced_only_on_request(run_command, run_failing_command, write_file):
    table_path = write_file("corrections", "review.csv")
    assert "--overwrite" in run_failing_command("review", write_file(TEXT), "-o", table_path)
    assert table_path.read_text() == "corrections"
    run_command("review", write_file(TEXT), "-o", table_path, "--overwrite")
    assert read_corpus(table_path)


@pytest.mark.parametrize(
    ("content", "name", "cause"), [("hello", "review.csv", "no Arabic word"), (TEXT, "review.doc", ".xlsx")]
)
def test_invalid_input_leaves_no_file(run_failing_command, write_file, tmp_path, content, name, cause):
    assert cause in run_failing_command("review", write_file(content), "-o", tmp_path / name)
    assert not (tmp_path / name).exists()


def test_corrections_round_trip_through_fine_tuning(write_file, tmp_path, device):
    openpyxl = pytest.importorskip("openpyxl")
    table_path = tmp_path / "review.xlsx"
    model_directory = tmp_path / "model"

    def measure_accuracy(model):
        report_path = tmp_path / "report.json"
        assert main(["evaluate", str(table_path), "--model", str(model), "--json", str(report_path)]) == 0
        return json.loads(report_path.read_bytes())[0]["accuracy"]["vowels"]

    assert main(["review", str(write_file(TEXT)), "--count", "4", "-o", str(table_path)]) == 0
    workbook = openpyxl.load_workbook(table_path)
    for _, lemma_cell, alternatives_cell, *_ in workbook.active.iter_rows(min_row=2, max_row=3):
        lemma_cell.value = alternatives_cell.value.split(" | ")[0]
    workbook.active.append(["مدينة", "مَدِينَة", "", "زار مدينة", "NOUN", "دين", 1, 1, 4])
    workbook.active.append(["الفسبكة", "فَسْبَكَة", "", "يحب الفسبكة", "NOUN", "فسبك", 1, 1, 4])
    workbook.save(table_path)

    accuracy_before = measure_accuracy("built-in")
    options = ["--fine-tune", "--validation", "0", "--device", device]
    assert main(["train", "default", str(table_path), "--out", str(model_directory), *options]) == 0
    assert accuracy_before < measure_accuracy(model_directory)
    text = "بالمدينة والفسبكات"  # other forms of the lemmas whose roots were given
    assert [token.root for token in madkhal.Lemmatizer(model_directory).analyze(text)] == ["دين", "فسبك"]
    assert madkhal.analyze(text)[0].root == "مدن"
