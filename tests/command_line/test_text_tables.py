import csv
import gzip
import io
import json

import pytest

from madkhal.io.batches import MAX_PENDING_CHARACTERS_PER_WORKER, Batch, Task
from madkhal.io.lines import MAX_RECORD_CHARACTERS

# T stands for a sentence and L for its lemmas.
TABLES = {
    "commas": ("id,text\n007,T\n", "id,text,text_lemmas\n007,T,L\n"),
    "semicolons": ("n;text\r\n1,5;T\r\n", "n;text;text_lemmas\r\n1,5;T;L\r\n"),
    "tabs": ("text\tid\rT\t1", "text\tid\ttext_lemmas\rT\t1\tL\n"),
    "quoted": ('"id","text"\n"a\r\nb","T\n, T"\n', '"id","text",text_lemmas\n"a\r\nb","T\n, T","L , L"\n'),
    "empty": ("id,text,x\n1,,\n\n,,\n2\n3,T\n", "id,text,x,text_lemmas\n1,,,\n\n,,,\n2,,,\n3,T,,L\n"),
    "title": ("Report, 2020\n\nid;text\n1;T\n", "Report, 2020\n\nid;text;text_lemmas\n1;T;L\n"),
    "title like the column": ("text,\nid,text\n1,T\n", "text,\nid,text,text_lemmas\n1,T,L\n"),
    "groups": ("a,,,b\nid,text,x,y\n1,T,,\n", "a,,,b\nid,text,x,y,text_lemmas\n1,T,,,L\n"),
    "sep line": ("sep=;\nid;text\n1;T\n", "sep=;\nid;text;text_lemmas\n1;T;L\n"),
    "loose name": ('id, Text \n1, "T" \n', 'id, Text ,Text_lemmas\n1, "T" ,L\n'),
    "one column": ("text\nT\n", "text,text_lemmas\nT,L\n"),
    "one column with commas": ("text\nT, T\n", "text;text_lemmas\nT, T;L , L\n"),
    "delimiter after records": ("id,text\n1,T,\n", "id,text,text_lemmas\n1,T,L\n"),
    "stray quote in TSV": ('id\ttext\n"1\tT\n2\tT\n', 'id\ttext\ttext_lemmas\n"1\tT\tL\n2\tT\tL\n'),
    "header only": ("id,text", "id,text,text_lemmas\n"),
    "JSON Lines": (
        '{"n":1.10}\n\n{"text":"T","a":{"b":[1e400]}} \r\n{"text":null}\n{"text":12}\n{}',
        '{"n":1.10, "text_lemmas": null}\n\n{"text":"T","a":{"b":[1e400]}, "text_lemmas": "L"} \r\n'
        '{"text":null, "text_lemmas": null}\n{"text":12, "text_lemmas": "12"}\n{"text_lemmas": null}\n',
    ),
}


@pytest.mark.parametrize(("table", "expected"), TABLES.values(), ids=TABLES)
def test_existing_content_is_copied_verbatim(run_command, write_file, text, lemmas, table, expected):
    def fill_template(template):
        return template.replace("Text", "\0").replace("T", text).replace("L", lemmas).replace("\0", "Text")

    assert run_command("lemmatize", write_file(fill_template(table)), "--column", "text") == fill_template(
        expected
    )


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Title\n\nid;body\n1;a, b, c, d\n2;e\n", "no column 'text'; the columns are: 'id', 'body'"),
        ("id,kind\n1,text\n", "the columns are: 'id', 'kind'"),
        ("text,text\na,b\n", "2 columns are named"),
        ("text,text_lemmas\na,b\n", "already a column"),
        ('id,text\n1,"a\nb"\n2,c,d\n', "line 4: 3 cells"),
        ('id,text\n1,"a\n2,b\n', "line 2: a quote"),
        ("", "empty"),
        ("\n\n", "empty"),
        ('{"id": 1, "body": "a"}\n', "the columns are: 'id', 'body'"),
        ('{"text": "a"}\n{"text": \n', "line 2: JSON Lines"),
        ('[{"text": "a"}]', "not an array"),
        ('{"text": ["a"]}', "not text but list"),
    ],
)
def test_a_message_names_the_cause(run_failing_command, write_file, table, cause):
    assert cause in run_failing_command("lemmatize", write_file(table), "--column", "text")


def test_an_endless_record_is_refused(run_failing_command, write_file):
    assert "at most" in run_failing_command(
        "lemmatize", write_file("text\n" + "a " * MAX_RECORD_CHARACTERS), "--column", "text"
    )


@pytest.mark.parametrize("formula", ["=1+1", " +SUM(A1)", "-2+3", "@SUM(A1)", "\t=cmd|' /C calc'!A0"])
def test_no_new_cell_is_a_formula(run_command, write_file, formula):
    output = run_command("stem", write_file(f'id,text\n1,"{formula}"\n'), "--column", "text")
    [row] = csv.DictReader(io.StringIO(output))
    assert row["text"] == formula
    assert row["text_stems"].startswith("'")


def test_records_stay_aligned_over_many_batches(run_command, write_file, text, lemmas):
    table = "id,text\n" + "".join(f'{index},"{text}\n{index}"\n' for index in range(20_000))
    output = run_command("lemmatize", write_file(gzip.compress(table.encode())), "--column", "text")
    last_tokens = [row["text_lemmas"].split()[-1] for row in csv.DictReader(io.StringIO(output))]
    assert last_tokens == list(map(str, range(20_000)))


@pytest.mark.parametrize(("encoding", "bom"), [("utf-8", ""), ("utf-8-sig", "\ufeff"), ("cp1256", "\ufeff")])
def test_a_file_from_excel_opens_in_excel(run_command, write_file, tmp_path, text, lemmas, encoding, bom):
    output_path = tmp_path / "out.csv"
    run_command(
        "lemmatize",
        write_file(f"النص,id\n{text},1\n".encode(encoding)),
        "--column",
        "النص",
        "-o",
        output_path,
    )
    assert output_path.read_text("utf-8") == f"{bom}النص,id,النص_lemmas\n{text},1,{lemmas}\n"


def test_half_an_emoji_in_json(run_command, write_file):
    output = run_command("lemmatize", write_file('{"text": "a \\ud83d"}'), "--column", "text")
    assert json.loads(output)["text_lemmas"] == "a \ud83d"


def test_wide_records_do_not_accumulate():
    read_indices = []

    def generate_batches():
        for index in range(100):
            read_indices.append(index)
            yield Batch(texts=[""], context=index, size=MAX_PENDING_CHARACTERS_PER_WORKER // 4)

    results = Task(lambda texts, workers: list(texts)).process_batches(generate_batches())
    assert next(results)[0].context == 0
    assert len(read_indices) == 5
    assert [batch.context for batch, _ in results] == list(range(1, 100))
