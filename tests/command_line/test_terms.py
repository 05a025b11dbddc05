import pytest

import madkhal


def test_each_line_gives_its_terms(run_command, write_file, text):
    expected = " ".join(madkhal.terms(text))
    assert run_command("terms", write_file(f"{text}\n؟\n{text}\n")) == f"{expected}\n\n{expected}\n"


def test_the_options_leave_terms_out(run_command, write_file, text):
    path = write_file(text)
    assert run_command("terms", path, "--no-roots", "--stop-words") == "ذهب طالب مدرسة\n"
    stop_words_path = write_file("طالب\nالمدرسة\n", "stop.txt")
    assert run_command("terms", path, "--no-roots", "--stop-words-file", stop_words_path) == "ذهب الى\n"


def test_a_table_gets_a_column_of_terms(run_command, write_file):
    path = write_file("id,text\n1,المدارس\n", "in.csv")
    assert (
        run_command("terms", path, "--column", "text", "--no-roots")
        == "id,text,text_terms\n1,المدارس,مدرسة\n"
    )


def test_an_overrides_file_takes_a_name_of_several_words(run_command, write_file):
    overrides = ["--overrides", write_file("الولايات المتحدة\tأمريكا\n", "words.tsv")]
    output = run_command("terms", write_file("بالولايات المتحدة"), *overrides)
    assert output.split() == madkhal.terms("أمريكا")
    expected = madkhal.Lemmatizer(overrides={"الولايات المتحدة": "أمريكا"}).checksum
    assert run_command("terms", "--checksum", *overrides) == f"{expected}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--checksum", "in.txt"], "--checksum reads no text"),
        (["--stop-words-file", "missing.txt"], "missing.txt"),
        (["--stop-words", "--stop-words-file", "stop.txt"], "not allowed with"),
        (["a.csv", "b.csv", "--column", "text"], "one table at a time"),
    ],
)
def test_bad_arguments_are_named(run_failing_command, arguments, cause):
    assert cause in run_failing_command("terms", *arguments)
