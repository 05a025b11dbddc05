"""The file behind `--overrides`."""

import json

import pytest

from madkhal import Entry
from madkhal.io.overrides import read_overrides


@pytest.fixture
def read_entries(write_file):
    return lambda content: read_overrides(str(write_file(content)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize("delimiter", ["\t", ",", "; ", "، ", "  "])
def test_any_encoding_and_delimiter(read_entries, encoding, delimiter):
    content = "Word|Lemma\r\n# names\r\nمدى|مدى\r\n\r\nزنوبيا|زَنُوبْيَا \r\n".replace("|", delimiter)
    assert read_entries(content.encode(encoding)) == {"مدى": Entry("مدى"), "زنوبيا": Entry("زَنُوبْيَا")}


def test_the_third_and_fourth_columns_are_the_pos_and_the_root(read_entries):
    assert read_entries("هاشتاق\tوسم\tnoun\tهشتق\nسمر\tسمورة\t\tسمر\nرنا\tرنا\tPROPN\n") == {
        "هاشتاق": Entry("وسم", pos="NOUN", root="هشتق"),
        "سمر": Entry("سمورة", root="سمر"),
        "رنا": Entry("رنا", pos="PROPN"),
    }


def test_a_header_names_the_columns(read_entries):
    content = "My names\nroot,lemma,note,POS,word\nسمر,سمورة,a note,PROPN,سمر\n"
    assert read_entries(content) == {"سمر": Entry("سمورة", pos="PROPN", root="سمر")}


def test_a_cell_may_contain_another_delimiter(read_entries):
    assert read_entries("word;lemma\nرد;reply, answer\n") == {"رد": Entry("reply, answer")}


def test_vowelled_keys_stay_apart(read_entries):
    assert read_entries("عُمَان\tOman\nعَمَّان\tAmman\n") == {"عُمَان": Entry("Oman"), "عَمَّان": Entry("Amman")}


@pytest.mark.parametrize("line", ["مدى مدى", "احمد أحمد", "عُمَان عُمَان", "رد REPLY", "موبايل هَاتِف"])
def test_a_space_separates_what_cannot_be_a_phrase(read_entries, line):
    word, lemma = line.split()
    assert read_entries(line) == {word: Entry(lemma)}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("رد", "expected a word"),
        ("رد,رد,NOUN,ردد,note", "expected a word"),
        ("رد,رد,رد", "the override 'رد' has the pos 'رد'"),
        ("مدى,مد", "مدى already has another entry"),
        ("عبد الله", "عبد الله may be a phrase"),
        ("عبد اللّه", "عبد اللّه may be a phrase"),
        ("عَبْد الْعَزِيز", "عَبْد الْعَزِيز may be a phrase"),
        ("C++\tcpp", "the override 'C++' is neither one word nor a phrase"),
    ],
)
def test_an_error_names_the_file_and_the_line(run_failing_command, write_file, line, cause):
    path = write_file(f"# names\n\nمدى,مدى\n{line}\n", "words.tsv")
    assert f"words.tsv, line 4: {cause}" in run_failing_command(
        "lemmatize", write_file(""), "--overrides", path
    )


def test_the_command_uses_every_field(run_command, write_file):
    path = write_file("هاشتاق\tوسم\tNOUN\tهشتق\n", "words.tsv")
    assert run_command("lemmatize", write_file("والهاشتاقات"), "--overrides", path) == "وسم\n"
    output = run_command("lemmatize", write_file("هاشتاق"), "--overrides", path, "--format", "jsonl")
    (token,) = json.loads(output)["tokens"]
    assert (token["pos"], token["root"]) == ("NOUN", "هشتق")
