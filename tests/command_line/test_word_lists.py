import csv
import io

import openpyxl
import pytest

from madkhal.cli import main
from madkhal.io.tables.excel import workbook

TEXT = "المدارس\nذهب الطلاب إلى مدارسهم. يكتب الطالب الدرس في المدرسة، OPEC 2024 😀\n"


def parse_table(output, delimiter="\t"):
    return list(csv.DictReader(io.StringIO(output), delimiter=delimiter))


def test_count_lists_the_arabic_lemmas_for_flashcards(run_command, write_file):
    rows = parse_table(run_command("count", write_file(TEXT)))
    assert [(row["lemma"], row["count"]) for row in rows[:3]] == [("مَدْرَسَة", "3"), ("طَالِب", "2"), ("ذَهَبَ", "1")]
    assert sum(int(row["count"]) for row in rows) == 10
    noun = rows[0]
    assert (noun["pos"], noun["root"], noun["plural"].split("،")[0], noun["imperfect"]) == (
        "NOUN",
        "درس",
        "مَدَارِس",
        "",
    )
    assert "school" in noun["gloss"]
    assert noun["example"] == "ذهب الطلاب إلى مدارسهم."  # a sentence is preferred to the earlier heading
    [verb] = [row for row in rows if row["lemma"] == "كَتَبَ"]
    assert verb["imperfect"].startswith("يَكْتُب")
    assert verb["plural"] == ""


def test_count_by_root_with_a_minimum(run_command, write_file):
    rows = parse_table(run_command("count", write_file(TEXT), "--by", "root", "--min-count", 2))
    assert [(row["root"], row["count"], row["lemmas"]) for row in rows] == [
        ("درس", "4", "مَدْرَسَة، دَرْس"),
        ("طلب", "2", "طَالِب"),
    ]


def test_an_example_from_a_long_sentence_is_cut_around_the_word(run_command, write_file):
    [row] = parse_table(run_command("count", write_file("x " * 50 + "المدارس " + "y" * 40_000)))
    assert row["example"] == "… " + "x " * 10 + "المدارس …"


def test_count_takes_a_users_lemma_of_several_words(run_command, write_file):
    overrides_path = write_file("رأسمال\tرَأْس مَال\tNOUN\n", "overrides.tsv")
    [row] = parse_table(run_command("count", write_file("رأسمال"), "--overrides", overrides_path))
    assert (row["lemma"], row["plural"]) == ("رَأْس مَال", "")


def test_count_of_an_empty_file_is_a_header(run_command, write_file):
    assert (
        run_command("count", write_file("")) == "lemma\tcount\tpos\troot\tgloss\tplural\timperfect\texample\n"
    )


def test_concordance_gives_each_occurrence_in_its_sentence(run_command, write_file):
    rows = parse_table(run_command("concordance", write_file(TEXT), "--lemma", "مدرسة", "--context", 2))
    assert [(row["before"], row["word"], row["after"]) for row in rows] == [
        ("", "المدارس", ""),
        ("… الطلاب إلى", "مدارسهم", "."),
        ("… الدرس في", "المدرسة", "، OPEC …"),
    ]
    for row in rows:
        assert TEXT.splitlines()[int(row["line"]) - 1].startswith(row["word"], int(row["start"]))


@pytest.mark.parametrize(
    ("option", "query", "expected"),
    [
        ("--lemma", "ذهب", "ذَهَبَ الذَّهَبِ"),
        ("--lemma", "ذَهَبَ", "ذَهَبَ"),
        ("--lemma", "ذَهَب", "الذَّهَبِ"),
        ("--lemma", "الى", "إلى"),
        ("--lemma", "مَدرسةٌ", "المدارس"),
        ("--root", "ذ-ه-ب", "ذَهَبَ الذَّهَبِ"),
        ("--root", "س أ ل", "يسأل"),
    ],
)
def test_the_spellings_of_a_query(run_command, write_file, option, query, expected):
    path = write_file("ذَهَبَ الولد إلى المدارس يسأل عن سعر الذَّهَبِ")
    rows = parse_table(run_command("concordance", path, option, query))
    assert [row["word"] for row in rows] == expected.split()


def test_a_query_without_occurrences_suggests_its_lemma(write_file, capfd):
    assert main(["concordance", str(write_file(TEXT)), "--lemma", "المدارس"]) == 0
    stdout, stderr = capfd.readouterr()
    assert len(stdout.splitlines()) == 1
    assert stderr == "madkhal: no word has the lemma المدارس: try --lemma مَدْرَسَة\n"


@pytest.mark.parametrize(
    ("command", "column"), [(["count"], "example"), (["concordance", "--root", "درس"], "before")]
)
def test_no_cell_is_a_formula(run_command, write_file, tmp_path, command, column):
    path = write_file('=1+1,"x" المدارس')
    run_command(*command, path, "-o", tmp_path / "out.csv")
    content = (tmp_path / "out.csv").read_text("utf-8")
    assert content.startswith("\ufeff")
    assert parse_table(content[1:], ",")[0][column].startswith('\'=1+1,"x"')

    run_command(*command, path, "-o", tmp_path / "out.xlsx")
    header, row = openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows
    cell = row[[cell.value for cell in header].index(column)]
    assert (cell.value[:8], cell.data_type) == ('=1+1,"x"', "s")


def test_too_many_rows_for_excel(run_failing_command, write_file, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    assert "at most 3 rows" in run_failing_command("count", write_file(TEXT), "-o", tmp_path / "out.xlsx")
    assert not (tmp_path / "out.xlsx").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["count", "-o", "out.pdf"], ".csv, .tsv, .xlsx"),
        (["concordance"], "--lemma --root is required"),
        (["concordance", "--lemma", "عبد الله"], "one word"),
        (["concordance", "--root", "ktb"], "Arabic letters"),
    ],
)
def test_invalid_arguments(run_failing_command, write_file, arguments, cause):
    assert cause in run_failing_command(*arguments, write_file(TEXT))
