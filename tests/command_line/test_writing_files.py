import gzip
import os

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@posix
def test_output_replaces_a_file_through_a_link_and_keeps_its_mode(
    run_command, write_file, tmp_path, text, lemmas
):
    output_path = write_file("earlier", "out.txt")
    link = tmp_path / "link.txt"
    output_path.chmod(0o600)
    link.symlink_to(output_path)
    assert run_command("lemmatize", write_file(text), "-o", link) == ""
    assert output_path.read_text("utf-8") == lemmas + "\n"
    assert output_path.stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["in.txt", "link.txt", "out.txt"]


def test_gzipped_output(run_command, write_file, tmp_path, text, lemmas):
    run_command("lemmatize", write_file(text), "-o", tmp_path / "out.txt.gz")
    assert gzip.decompress((tmp_path / "out.txt.gz").read_bytes()).decode() == lemmas + "\n"


def test_an_error_leaves_the_earlier_file(run_failing_command, write_file, tmp_path, text):
    output_path = write_file("earlier", "out.txt")
    run_failing_command("lemmatize", write_file(f"{text}\n".encode() * 30_000 + b"\xff"), "-o", output_path)
    assert output_path.read_text() == "earlier"
    assert sorted(os.listdir(tmp_path)) == ["in.txt", "out.txt"]


def test_an_input_is_never_the_output(run_failing_command, write_file, tmp_path, text):
    path = write_file(text)
    overrides_path = write_file("مدى\tمدى", "overrides.tsv")
    os.link(path, tmp_path / "same.txt")
    for output_path in path, tmp_path / "same.txt", overrides_path:
        assert "would overwrite" in run_failing_command(
            "lemmatize", path, "--overrides", overrides_path, "-o", output_path
        )
    assert path.read_text("utf-8") == text


def test_an_unwritable_output_is_named(run_failing_command, write_file, tmp_path):
    for output_path in tmp_path / "absent" / "out.txt", tmp_path:
        assert f"{output_path}: " in run_failing_command("lemmatize", write_file("a"), "-o", output_path)


@pytest.mark.parametrize("command", ["lemmatize", "lemmatize --format tsv", "terms"])
@pytest.mark.parametrize("name", ["out.XLSX", "out.parquet"])
def test_text_is_not_written_under_a_binary_suffix(
    run_failing_command, write_file, tmp_path, text, command, name
):
    assert "cannot be named" in run_failing_command(*command.split(), write_file(text), "-o", tmp_path / name)
    assert os.listdir(tmp_path) == ["in.txt"]
