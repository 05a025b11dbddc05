import csv
import io
import json

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

import madkhal
from madkhal.cli import main
from madkhal.corpora import read_corpus
from madkhal.io import token_fields
from madkhal.text.tokenizer import MAX_CHUNK_CHARACTERS


def parse_tsv(output):
    return list(csv.DictReader(io.StringIO(output), delimiter="\t"))


def test_text_has_a_line_for_each_line(run_command, write_file, text, lemmas):
    path = write_file(f"{text}\n\n  \nhello\u2028world\x0c12\n{text}")
    assert run_command("lemmatize", path) == f"{lemmas}\n\n\nhello world 12\n{lemmas}\n"


def test_files_follow_each_other(run_command, write_file, text, lemmas):
    files = write_file(text, "a.txt"), write_file("", "empty.txt"), write_file(text.encode("utf-16"), "b.txt")
    assert run_command("lemmatize", *files) == f"{lemmas}\n{lemmas}\n"


def test_no_vowels(run_command, write_file, text):
    letters = "ذهب طالب إلى مدرسة"
    assert run_command("lemmatize", write_file(text), "--no-vowels") == letters + "\n"
    rows = parse_tsv(run_command("lemmatize", write_file(text), "--no-vowels", "--format", "tsv"))
    assert [row["lemma"] for row in rows] == letters.split()


def test_stems_and_segments(run_command, write_file):
    path = write_file("المكتبات بالمدارس\n")
    assert run_command("stem", path) == "مكتبة مدارس\n"
    assert run_command("stem", path, "--segments") == "ال+ مكتب +ات ب+ ال+ مدارس\n"


def test_tsv_points_into_the_lines(run_command, write_file, text, lemmas):
    source = [text, "", 'قال "نعم" - 3']
    rows = parse_tsv(run_command("lemmatize", write_file("\n".join(source)), "--format", "tsv"))
    assert [row["lemma"] for row in rows[:4]] == lemmas.split()
    assert len(rows) == 10
    for row in rows:
        assert source[int(row["line"]) - 1][int(row["start"]) : int(row["end"])] == row["text"]


def test_tsv_contains_no_formula(run_command, write_file):
    [row] = parse_tsv(run_command("lemmatize", write_file("@SUM"), "--format", "tsv"))
    assert (
        row["text"] == row["lemma"] == row["stem"] == row["diacritized"] == row["syntactic_words"] == "'@SUM"
    )


def test_tsv_ends_with_the_details_and_is_a_corpus(run_command, write_file, text, lemmas):
    output = run_command("lemmatize", write_file(text), "--format", "tsv")
    token = madkhal.analyze(text)[3]
    assert list(parse_tsv(output)[3].items())[11:] == [
        ("features", token.features.format()),
        ("gloss", token.gloss),
        ("pattern", "مَفْعَلَة"),
        ("diacritized", token.diacritized),
        ("syntactic_words", "مدارس+هم"),
        ("is_dialect", "false"),
    ]
    [sentence] = read_corpus(write_file(output, "out.tsv"))
    assert [word.lemmas[0] for word in sentence] == lemmas.split()


@pytest.mark.parametrize("output_format", ["tsv", "jsonl", "conllu"])
def test_a_repeated_word_is_written_as_its_context_reads_it(run_command, write_file, output_format):
    lines = ["هي كتبت الدرس", "أنا كتبت الدرس", "سعر الذهب ذهب خالص", "ذهب الولد"]
    output = run_command("lemmatize", write_file("\n".join(lines)), "--format", output_format)
    for line_index, line in enumerate(lines):
        alone = run_command("lemmatize", write_file("\n" * line_index + line), "--format", output_format)
        alone_lines = [item for item in alone.splitlines() if not item.endswith('"tokens": []}')]
        assert set(alone_lines) <= set(output.splitlines())


@pytest.mark.parametrize("fields", ["lemma", "text,pos,confidence", "gloss,end,text,start"])
def test_fields_selects_and_orders_the_output(run_command, write_file, text, fields):
    path = write_file(f'{text} 5% "ما" http://a.b/%b\nما رأيته. هذا ما أريد\n')
    names = fields.split(",")
    rows = parse_tsv(run_command("lemmatize", path, "--format", "tsv"))
    selected_rows = parse_tsv(run_command("lemmatize", path, "--format", "tsv", "--fields", fields))
    assert [list(row.items()) for row in selected_rows] == [
        [(name, row[name]) for name in names] for row in rows
    ]
    assert "http://a.b/%b" in [row["text"] for row in rows]

    def read_tokens(*options):
        lines = run_command("lemmatize", path, "--format", "jsonl", *options).splitlines()
        return [token for line in lines for token in json.loads(line)["tokens"]]

    assert [list(token.items()) for token in read_tokens("--fields", fields)] == [
        [(name, token[name]) for name in names] for token in read_tokens()
    ]


@given(st.floats(0, 1) | st.integers(0, 2000).map(lambda step: step / 2000))
def test_a_probability_is_rounded_as_python_rounds_it(probability):
    assert token_fields.format_probability(probability).decode() == f"{probability:.3f}"


def test_jsonl_contains_every_field_of_a_token(run_command, write_file, text):
    source = [f'{text} "\\" علم', ""]
    output = run_command("lemmatize", write_file("\n".join(source) + "\n"), "--format", "jsonl")
    first, second = map(json.loads, output.splitlines())
    assert second == {"line": 2, "tokens": []}
    for json_token, token in zip(first["tokens"], madkhal.analyze(source[0]), strict=True):
        field_names = [name for name in dir(token) if not name.startswith("_") and not hasattr(tuple, name)]
        assert json_token == {name: getattr(token, name) for name in field_names} | {
            "segments": list(token.segments),
            "syntactic_words": list(token.syntactic_words),
            "syntactic_parts": list(map(list, token.syntactic_parts)),
            "confidence": pytest.approx(token.confidence, abs=1e-3),
            "alternatives": [
                [lemma, pytest.approx(probability, abs=1e-3)] for lemma, probability in token.alternatives
            ],
        }


def test_conllu_is_valid_and_is_a_corpus(run_command, write_file, text, lemmas, tmp_path):
    output_path = tmp_path / "out.conllu"
    run_command(
        "lemmatize", write_file(f"«{text}؟!» {text}.\n\n# _ | 1-2\n"), "--format", "conllu", "-o", output_path
    )
    sentences = conllu.parse(output_path.read_text("utf-8"))
    assert [sentence.metadata["sent_id"] for sentence in sentences] == ["1-1", "1-2", "3-1"]
    assert [sentence.metadata["text"] for sentence in sentences] == [f"«{text}؟!»", f"{text}.", "# _ | 1-2"]
    assert sentences[1][3]["misc"]["SpaceAfter"] == "No"
    assert [word.lemmas[0] for word in read_corpus(output_path)[1][:4]] == lemmas.split()


@pytest.fixture
def long_line(text):
    line = f"{text}. " * 9_000
    assert len(line) > 2 * MAX_CHUNK_CHARACTERS
    return line


def test_a_long_line_stays_one_line(run_command, write_file, text, lemmas, long_line):
    output = run_command("lemmatize", write_file(f"{text}\n{long_line}\n{long_line}\n{text}"))
    expected = " ".join(madkhal.lemmatize(long_line))
    assert output.splitlines() == [lemmas, expected, expected, lemmas]


def test_offsets_run_through_a_long_line(run_command, write_file, text, long_line):
    output = run_command("lemmatize", write_file(f"{long_line}\n{text}"), "--format", "jsonl")
    first, second = map(json.loads, output.splitlines())
    assert (len(first["tokens"]), second["line"]) == (45_000, 2)
    assert all(long_line[token["start"] : token["end"]] == token["text"] for token in first["tokens"])


def test_workers_change_nothing(run_command, write_file, text, lemmas):
    path = write_file("".join(f"{text} {number}\n" for number in range(80_000)))
    assert run_command("lemmatize", path, "--workers", 2) == run_command("lemmatize", path)


@pytest.mark.parametrize(
    "arguments",
    [
        "lemmatize --format tsv --fields line,start,lemma,gloss",
        "lemmatize --format jsonl --no-vowels",
        "lemmatize --format conllu --split-clitics",
        "count",
        "concordance --root درس",
    ],
)
def test_workers_change_no_token_output(run_command, write_file, text, long_line, arguments):
    lines = [f"{text} {number}\n" for number in range(4_000)]
    path = write_file("".join([*lines, long_line, "\nكتبت رسالة إلى المعلم\n", *lines]))
    assert run_command(*arguments.split(), path, "--workers", 2) == run_command(*arguments.split(), path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lemmatize", "--fields", "lemma"], "needs --format tsv"),
        (["lemmatize", "--format", "tsv", "--fields", "alternatives"], "tsv has no field 'alternatives'"),
        (["lemmatize", "--format", "jsonl", "--fields", ""], "jsonl has no field ''"),
        (["lemmatize", "--format", "tsv", "--fields", "pos,pos"], "more than once"),
        (["lemmatize", "--workers", "0"], "above 0"),
        (["lemmatize", "--encoding", "base64"], "unknown encoding"),
        (["lemmatize", "--column", "text", "--format", "tsv"], "leave out --format"),
        (["lemmatize", "--column", "text", "a.csv", "b.csv"], "one table"),
        (["stem", "--segments", "--format", "conllu"], "--segments"),
        (["lemmatize", "absent.txt"], "absent.txt: No such file"),
        (["lemmatise"], "lemmatize"),
    ],
)
def test_invalid_arguments(run_failing_command, arguments, cause):
    assert cause in run_failing_command(*arguments)


@pytest.mark.parametrize(
    "command",
    [
        "lemmatize --format tsv --fields lema",
        "lemmatize --fields lemma",
        "lemmatize --split-clitics",
        "stem --segments --format tsv",
        "terms --checksum",
        "concordance --root abc",
        "count -o counts.doc",
    ],
)
def test_a_wrong_option_has_exit_status_2(write_file, text, command):
    assert main([*command.split(), str(write_file(text))]) == 2
