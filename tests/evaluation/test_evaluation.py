import json

import pytest

from madkhal.cli import main
from madkhal.corpora import GoldToken
from madkhal.evaluation.measures import Answer, judge
from madkhal.evaluation.seen import compute_word_checksum

GOLD = """\
word	lemma	pos	vowelled
ذهب	ذَهَب	VERB	ذَهَبَ
الطلاب	طالِب	NOUN	الطُّلَّابُ
إلى	إِلَى	ADP	إِلَى
المدارس	قَلَم	NOUN	الْمَدَارِسِ
.	.	PUNCT	.
"""


@pytest.mark.parametrize(
    ("gold", "tag", "answer", "measures"),
    [
        ("كِتاب", "NOUN", Answer("كِتَاب", "NOUN"), "exact vowels letters"),
        ("كِتاب", "NOUN", Answer("كِتَابٌ"), "exact vowels letters"),
        ("كَتَب", "VERB", Answer("كَتَبَ", "VERB"), "exact vowels letters"),
        ("لَكِن", "CCONJ", Answer("لٰكِنْ", "CCONJ"), "exact vowels letters"),
        ("ذَهَب", "VERB", Answer("ذَهَب", "NOUN"), "vowels letters"),
        ("عِلْم", "NOUN", Answer("عَلَم", "NOUN"), "letters"),
        ("عِلْم|عَلَم", "NOUN", Answer("عَلَم", "NOUN"), "exact vowels letters"),
        ("أَحْمَد", "PROPN", Answer("احمد", "PROPN"), "vowels letters"),
        ("كِتاب", "NOUN", Answer("كَتَبَ", "VERB"), ""),
    ],
)
def test_the_three_lemma_measures(gold, tag, answer, measures):
    accuracy = judge([[GoldToken("كلمة", tuple(gold.split("|")), (tag,))]], [answer]).accuracy
    assert [measure for measure in ("exact", "vowels", "letters") if accuracy[measure]] == measures.split()


def test_each_measure_counts_only_arabic_words_with_its_gold_value():
    rows, answers = zip(
        (
            GoldToken("سألوا", ("سَأَلَ",), ("VERB",), "سءل", "سأل+وا"),
            Answer("سَأَلَ", "VERB", "سأل", "سألوا", ["سَأَلَ"]),
        ),
        (GoldToken("علم", ("عِلْم",), ("NOUN",)), Answer("عَلَم", "NOUN", "علم", "علم", ["عَلَم", "عِلْم"])),
        (GoldToken("من", ("مِنْ",), ("ADP",)), Answer("مَنْ", "PRON", "", "من", ["مَنْ"])),
        (GoldToken("زورو"), Answer("زَارَ")),
        (GoldToken("12", ("12",)), Answer("12")),
        strict=True,
    )
    result = judge([rows], answers, 0.5, frozenset(map(compute_word_checksum, ["سَأَلُوا", "من"])))
    assert result.accuracy == pytest.approx(
        {"exact": 100 / 3, "vowels": 100 / 3, "letters": 100, "seen": 50, "unseen": 0, "coverage": 200 / 3}
        | {"pos": 100, "root": 100, "segments": 0}
    )
    assert result.words_per_second == 10
    assert ("vowels", "علم", "عِلْم", "عَلَم") in result.errors


@pytest.fixture
def gold_path(tmp_path):
    (tmp_path / "gold.tsv").write_text(GOLD, "utf-8")
    return str(tmp_path / "gold.tsv")


def test_the_command_compares_models(gold_path, tmp_path, capsys):
    model, report, chart = (str(tmp_path / name) for name in ("my$model$^", "out.json", "out.svg"))
    assert main(["train", "hmm", gold_path, "--out", model]) == 0
    options = ["--model", "built-in", "--model", model, "--json", report, "--chart", chart]
    assert main(["evaluate", gold_path, *options]) == 0
    built_in, trained = json.loads((tmp_path / "out.json").read_bytes())
    assert (built_in["model"], built_in["accuracy"]["letters"]) == ("built-in", 75)
    assert (trained["accuracy"]["seen"], trained["judged"]["seen"]) == (100, 4)
    assert "1\tvowels\tالمدارس\tقَلَم\tمَدْرَسَة" in capsys.readouterr().out
    assert "my$model$^" in (tmp_path / "out.svg").read_text("utf-8")


def test_another_column_can_be_the_input(tmp_path):
    (tmp_path / "gold.tsv").write_text("word\tlemma\tvowelled\nعلم\tعَلَم\tعَلَمٌ\n\nعلم\tعِلْم\tعِلْمٌ\n", "utf-8")
    for column, correct_count in ("vowelled", 2), ("word", 1):
        main(
            ["evaluate", str(tmp_path / "gold.tsv"), "--input", column, "--json", str(tmp_path / "out.json")]
        )
        assert json.loads((tmp_path / "out.json").read_bytes())[0]["accuracy"]["vowels"] == 50 * correct_count


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--input uthmani", "it has word, vowelled"),
        ("--model {gold}", "is not a model"),
        ("--json {gold}", "would overwrite"),
        ("--json {gold}.d/out.json", "cannot write"),
        ("--chart {gold}.doc", "ends in .png"),
    ],
)
def test_bad_options_are_named(gold_path, tmp_path, capsys, options, cause):
    assert main(["evaluate", gold_path, *options.format(gold=gold_path).split()]) == 1
    assert cause in capsys.readouterr().err
    assert (tmp_path / "gold.tsv").read_text("utf-8") == GOLD


def test_no_output_overwrites_a_file_of_a_model(gold_path, tmp_path, capsys):
    model_directory = tmp_path / "model"
    assert main(["train", "hmm", gold_path, "--out", str(model_directory)]) == 0
    contents = {path: path.read_bytes() for path in model_directory.iterdir()}
    (tmp_path / "link.json").symlink_to(model_directory / "model.json")
    for path in [*contents, tmp_path / "link.json"]:
        for command, option in ("evaluate", "--json"), ("lemmatize", "-o"):
            assert main([command, gold_path, "--model", str(model_directory), option, str(path)]) == 1
            assert "a file of a model" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in model_directory.iterdir()} == contents


def test_two_columns_without_a_header_are_ambiguous(tmp_path, capsys):
    (tmp_path / "gold.tsv").write_text("المدارس\tمَدْرَسَة\n", "utf-8")
    assert main(["evaluate", str(tmp_path / "gold.tsv")]) == 1
    assert "word<TAB>lemma or word<TAB>stem" in capsys.readouterr().err
