import gzip
import io
import subprocess
import sys
import unicodedata

import conllu
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from udtools import Validator

from madkhal.cli import main
from madkhal.corpora import read_corpus

MESSY_LINES = [
    "وَسَيُعَلِّمُونَهَا الدَّرْسَ غَدًا، فَإِنَّهُ مُهِمٌّ.",
    "بِسْمِ ٱللَّهِ ٱلرَّحْمَٰنِ ٱلرَّحِيمِ ۝١ ﷺ ﻻ ﹰ ﱞ ـــ",
    "سا\u0654ل\u200f\tاﻷمم لايعمل جمييييل \u064b =\u0338 e\u0301 \u212b \u037e",
    '# _ | 1-2 "@a" https://example.org/a|b=c 😀\x00\x85\u2028كتاب\u00a0قلم.ثم',
]
TREEBANK = """\
# newdoc id = d1
# sent_id = s1
# text = وذهب الطلاب إلى مدارسهم.
1-2 وذهب _ _ _ _ _ _ _ _
1 و _ _ C _ 2 cc _ _
2 ذهب _ _ V _ 0 root _ _
3 الطلاب _ _ N _ 2 nsubj _ Note=x
3.1 ذهب _ _ _ _ _ _ 2:conj _
4 إلى _ _ P _ 5 case _ _
5-6 مدارسهم _ _ _ _ _ _ _ SpaceAfter=No
5 مدارس _ _ N _ 2 obl _ _
6 هم _ _ S _ 5 nmod _ _
7 . _ _ G _ 2 punct _ _

"""


def add_tabs(text):
    return "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in text.splitlines(True))


@pytest.fixture
def treebank():
    return add_tabs(TREEBANK)


def get_validation_errors(path, level=1):
    messages = io.StringIO()
    Validator(lang="ar", level=level, output=messages).validate_files([str(path)])
    return messages.getvalue()


def get_rows(output, *column_indexes):
    rows = [line.split("\t") for line in output.splitlines() if "\t" in line]
    return [" ".join(row[index] for index in column_indexes) for row in rows]


def test_the_validator_reports_text_that_is_not_nfc(write_file):
    path = write_file(add_tabs("1 رب\u0651\u064e _ _ _ _ _ _ _ _\n\n"))
    assert "unicode-normalization" in get_validation_errors(path)


@pytest.mark.parametrize("options", [[], ["--split-clitics"], ["--split-clitics", "--no-vowels"]])
def test_vowelled_and_messy_input_gives_valid_conllu(run_command, write_file, options):
    output = run_command("lemmatize", write_file("\n".join(MESSY_LINES)), "--format", "conllu", *options)
    assert unicodedata.is_normalized("NFC", output)
    assert get_validation_errors(write_file(output, "out.conllu")) == ""
    assert get_rows(run_command("lemmatize", write_file(output)), 0, 1) == get_rows(output, 0, 1)


@seed(0)
@settings(max_examples=5, deadline=None, database=None)
@given(st.lists(st.text(st.sampled_from("".join(MESSY_LINES)) | st.characters(codec="utf-8")), min_size=50))
def test_any_text_gives_valid_conllu(tmp_path_factory, lines):
    directory = tmp_path_factory.mktemp("conllu")
    (directory / "in.txt").write_text("\n".join(["كتاب", *lines]), "utf-8")
    options = ["--encoding", "utf-8", "--format", "conllu", "--split-clitics"]
    assert main(["lemmatize", str(directory / "in.txt"), *options, "-o", str(directory / "out")]) == 0
    assert get_validation_errors(directory / "out") == ""


def test_a_word_has_features_a_root_and_a_confidence(run_command, write_file, text):
    [sentence] = conllu.parse(run_command("lemmatize", write_file(text + "."), "--format", "conllu"))
    word = sentence[3]
    assert (word["form"], word["feats"]["Number"], word["misc"]["Root"]) == ("مدارسهم", "Plur", "درس")
    assert 0.5 < float(word["misc"]["Confidence"]) <= 1
    assert word["misc"]["SpaceAfter"] == "No"
    assert sentence[4]["misc"] is None


def test_split_clitics_writes_multiword_tokens(run_command, write_file, text, lemmas):
    output = run_command("lemmatize", write_file(text + "."), "--format", "conllu", "--split-clitics")
    assert get_rows(output, 0, 1, 2, 3) == [
        "1-2 وذهب _ _",
        "1 و وَ CCONJ",
        "2 ذهب ذَهَبَ VERB",
        "3 الطلاب طَالِب NOUN",
        "4 إلى إِلَى ADP",
        "5-6 مدارسهم _ _",
        "5 مدارس مَدْرَسَة NOUN",
        "6 هم هُمْ PRON",
        "7 . . PUNCT",
    ]
    assert [row for row in get_rows(output, 0, 9) if "SpaceAfter" in row] == ["5-6 SpaceAfter=No"]
    [sentence] = read_corpus(write_file(output, "out.conllu"))
    assert [token.lemmas[0] for token in sentence[:4]] == lemmas.split()


def test_conllu_input_is_filled_in_and_keeps_its_tokens_and_tree(run_command, write_file, treebank):
    output = run_command("lemmatize", write_file(treebank, "in.conllu"))
    assert output.splitlines()[:3] == treebank.splitlines()[:3]
    assert get_rows(output, 0, 1, 4, 6, 7, 8) == get_rows(treebank, 0, 1, 4, 6, 7, 8)
    assert " ".join(get_rows(output, 2)) == "_ وَ ذَهَبَ طَالِب _ إِلَى _ مَدْرَسَة هُمْ ."
    assert " ".join(get_rows(output, 3)) == "_ CCONJ VERB NOUN _ ADP _ NOUN PRON PUNCT"
    word = conllu.parse(output)[0][3]
    assert (word["feats"]["Number"], word["misc"]["Note"], word["misc"]["Root"]) == ("Plur", "x", "طلب")
    assert get_validation_errors(write_file(output)) == ""


@pytest.mark.parametrize(
    "convert",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: "\ufeff\n" + text.rstrip(),
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\t_\t_\t", "\t\t_\t").replace("\n", " \n"),
        lambda text: text[text.index("1-2") :],
    ],
)
def test_conllu_is_detected_by_its_content(run_command, write_file, treebank, convert):
    expected = get_rows(run_command("lemmatize", write_file(treebank, "in.conllu")), *range(10))
    output = run_command("lemmatize", write_file(convert(treebank)), "--format", "conllu")
    assert get_rows(output, *range(10)) == expected


@pytest.mark.parametrize("content", ["#كتاب\n# text = x\nالمدارس\n", "1\tالمدارس" + "\tx" * 8 + "\n"])
def test_hashtags_and_numbered_rows_are_running_text(run_command, write_file, content):
    output = run_command("lemmatize", write_file(content))
    assert "مَدْرَسَة" in output
    assert "\t" not in output


def test_only_overwrite_replaces_existing_annotations(run_command, write_file):
    path = write_file(add_tabs("1 المدارس x X _ _ 0 root _ Root=y|Note=z\n"))
    assert get_rows(run_command("lemmatize", path), 2, 3, 5, 9) == ["x X _ Root=y|Note=z"]
    [[word]] = conllu.parse(run_command("lemmatize", path, "--overwrite", "--no-vowels"))
    assert (word["lemma"], word["upos"], word["feats"]["Number"]) == ("مدرسة", "NOUN", "Plur")
    assert (word["misc"]["Root"], word["misc"]["Note"]) == ("درس", "z")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["1 ب SpaceAfter=No", "2 مدارس SpaceAfter=No", "3 هم _"], ["ب", "مدرسة", "هم"]),
        (["1-2 وصف _", "1 و _", "2 صف _"], ["_", "و", "صف"]),  # not the likeliest split
        (["1-2 قلمكتاب _", "1 قلم _", "2 كتاب _"], ["_", "قلم", "كتاب"]),  # a split that no reading has
    ],
)
def test_the_split_of_the_input_is_followed(run_command, write_file, rows, expected):
    lines = [" _ _ _ _ _ _ _ ".join(row.rsplit(" ", 1)) + "\n" for row in rows]
    assert (
        get_rows(run_command("lemmatize", write_file(add_tabs("".join(lines))), "--no-vowels"), 2) == expected
    )


def test_other_outputs_read_a_sentence_as_a_line(run_command, write_file, treebank, lemmas):
    path = write_file(treebank * 2)
    assert run_command("lemmatize", path, "--format", "text") == f"{lemmas} .\n" * 2
    assert run_command("stem", path) == "ذهب طلاب إلى مدارس .\n" * 2
    assert len(run_command("count", path).splitlines()) == 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\tcase\t", "\t", "line 9: a CoNLL-U line has 10 tab-separated fields, but this has 9"),
        ("\t", " ", "line 4: a CoNLL-U line has 10 tab-separated fields, but this has 1"),
        ("\n4\t", "\n1\t", "line 9: expected the CoNLL-U word ID 4, not '1': is a blank line missing?"),
        ("5-6", "5-9", "ends before word 9"),
        ("5-6", "5-4", "line 10: the range 5-4 is empty"),
        ("\n\n", "\n\n# sent_id = s2\n", "a comment that has no sentence"),
    ],
)
def test_malformed_conllu_is_reported_by_line(run_failing_command, write_file, treebank, old, new, cause):
    assert cause in run_failing_command("lemmatize", write_file(treebank.replace(old, new)))


def test_conflicting_options_and_inputs(run_failing_command, write_file, treebank, text):
    conllu_path = write_file(treebank, "in.conllu")
    text_path = write_file(text)
    assert "cannot be mixed" in run_failing_command("lemmatize", conllu_path, text_path)
    assert "needs --format conllu" in run_failing_command("lemmatize", text_path, "--split-clitics")
    assert "--overwrite" in run_failing_command("lemmatize", text_path, "--overwrite")
    arguments = ["lemmatize", conllu_path, "--format", "conllu", "--split-clitics"]
    assert "keeps its tokens" in run_failing_command(*arguments)


@pytest.mark.parametrize("command", [["lemmatize"], ["concordance", "--root", "درس"]])
def test_a_sentence_is_answered_before_the_input_ends(treebank, command):
    arguments = [sys.executable, "-m", "madkhal", *command]
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        process.stdin.write(treebank)
        process.stdin.flush()
        assert any("مَدْرَسَة" in line for line in process.stdout)
