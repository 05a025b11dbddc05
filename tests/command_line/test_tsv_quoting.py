import csv
import io
import random

import pytest

from madkhal.io import records
from madkhal.io.source import Source


def parse_rows(text, delimiter="\t"):
    lines = text.splitlines(keepends=True)
    return [record.cells for record in records.parse_records(Source("in.tsv"), lines, delimiter)]


@pytest.mark.parametrize(
    "rows",
    [
        [["text", "label"], ['"a', "1"], ["b", "2"], ['c"', "3"]],
        [["label", "text"], ["1", '"a'], ["2", "b"], ["3", 'c"']],
        [["label", "text"], ["1", '"a'], [], ["3", 'c"']],
        [["id", "text", "label"], ["1", '"a', "x"], ["2", 'b"', "y"]],
        [["left", "right"], ['"a', 'b"']],
        [["left", "right"], ["x", '"a'], ['b"', "y"]],
    ],
)
def test_quotes_in_an_unquoted_file_merge_nothing(rows):
    assert parse_rows("".join("\t".join(row) + "\n" for row in rows)) == rows


def test_labels_stay_with_their_texts(run_command, write_file):
    path = write_file('text\tlabel\n"الكتب\tpos\nالقلم\tneg\nالمدارس"\tpos\n', "in.tsv")
    assert run_command("stem", path, "--column", "text").splitlines()[2] == "القلم\tneg\tقلم"


@pytest.mark.parametrize("column_count", [1, 2, 3])
def test_a_quoted_file_keeps_its_multiline_cells(column_count):
    rng = random.Random(0)
    rows = [["name"] * column_count]
    rows += [["a" + "".join(rng.choices('b"\n,', k=4)) for _ in range(column_count)] for _ in range(200)]
    output = io.StringIO()
    csv.writer(output, delimiter="\t", lineterminator="\n").writerows(rows)
    assert parse_rows(output.getvalue()) == rows


@pytest.mark.parametrize("header", ["a\tb", "a\tb\tc"])
def test_quotes_that_never_close_are_parsed_in_linear_time(monkeypatch, header):
    parsed_lines = []
    create_reader = csv.reader

    def create_counting_reader(lines, **options):
        return create_reader((parsed_lines.append(line) or line for line in lines), **options)

    monkeypatch.setattr(csv, "reader", create_counting_reader)
    assert parse_rows(f"{header}\n" + 'x"\t"y\n' * 500)[1:] == [['x"', '"y']] * 500
    assert len(parsed_lines) <= 1000


def test_a_csv_quote_that_reopens_on_every_line_is_an_error(run_failing_command, write_file):
    path = write_file("id,text\n" + 'x","y\n' * 100, "in.csv")
    assert "line 2" in run_failing_command("lemmatize", path, "--column", "text")
