import gzip
import random

import pytest

from madkhal.errors import MadkhalError
from madkhal.io.decoding import Decoder
from madkhal.io.source import CHUNK_BYTES, Source

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1256", "iso8859-6", "cp720"]


def decode_chunks(*chunks):
    return "".join(Decoder(Source("in.txt"), chunks))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(run_command, write_file, text, lemmas, encoding, end):
    path = write_file(f"{text}{end}{end}{text}{end}".encode(encoding))
    assert run_command("lemmatize", path) == f"{lemmas}\n\n{lemmas}\n"


@pytest.mark.parametrize("short", ["في\n", "فقط،", "id,text\n1,نعم\n", "كَتَبَ", "«مصر»"])
def test_short_windows_text(short):
    assert decode_chunks(short.encode("cp1256")) == short


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
def test_bytes_that_arrive_one_by_one(text, encoding):
    source = f"{text}\n{text}\n"
    assert decode_chunks(*(bytes([byte]) for byte in source.encode(encoding))) == source


@pytest.mark.parametrize("encoding", ["utf-8", "cp1256"])
def test_arabic_that_starts_far_into_a_file(run_command, write_file, text, lemmas, encoding):
    path = write_file(("a\n" * (CHUNK_BYTES - 1) + f" {text}\n").encode(encoding))
    assert run_command("lemmatize", path).splitlines()[-1] == lemmas


def test_a_line_end_split_between_chunks(run_command, write_file):
    assert run_command("lemmatize", write_file("a" + " " * (CHUNK_BYTES - 2) + "\r\nb\r\n")) == "a\nb\n"


def test_gzip_whatever_its_name(run_command, write_file, text, lemmas):
    member = gzip.compress(f"{text}\n".encode("cp1256"))
    assert run_command("lemmatize", write_file(member * 2)) == f"{lemmas}\n{lemmas}\n"


def test_gzip_cut_short(run_failing_command, write_file, text):
    assert "in.gz: the gzip file" in run_failing_command(
        "lemmatize", write_file(gzip.compress(text.encode())[:-9], "in.gz")
    )


def test_a_named_encoding(run_command, write_file, text, lemmas):
    assert (
        run_command("lemmatize", write_file(text.encode("iso8859-6")), "--encoding", "iso-8859-6")
        == lemmas + "\n"
    )
    assert (
        run_command("lemmatize", write_file(text.encode("utf-8-sig")), "--encoding", "utf8") == lemmas + "\n"
    )


def test_utf8_that_lacks_any_one_byte_of_a_letter(text):
    data = f"{text}\n".encode()
    for index in (index for index, byte in enumerate(data) if byte > 127):
        with pytest.raises(MadkhalError, match=r"in\.txt.*UTF-8"):
            decode_chunks(data[:index] + data[index + 1 :])


def test_damage_far_into_a_file_is_located(run_failing_command, write_file, text):
    path = write_file(f"{text}\n".encode() * 5_000 + b"\xff\n")
    assert "in.txt, line 5001: this is not valid UTF-8" in run_failing_command("lemmatize", path)


def test_utf8_cut_short(run_failing_command, write_file, text):
    assert "not valid UTF-8" in run_failing_command("lemmatize", write_file(text.encode()[:-1]))


@pytest.mark.parametrize("ambiguous_text", ["و", "ط،ظ،ع،غ\n"])
def test_too_little_text_for_detection_needs_a_named_encoding(
    run_failing_command, write_file, ambiguous_text
):
    assert "--encoding" in run_failing_command("lemmatize", write_file(ambiguous_text.encode("cp1256")))


@pytest.mark.parametrize(
    "data",
    [
        random.Random(0).randbytes(5_000),
        bytes(500),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"%PDF-1.4\n%\xe2\xe3\n",
    ],
    ids=["random", "zeros", "png", "pdf"],
)
def test_binary_files(run_failing_command, write_file, data):
    assert "in.bin: this is not text" in run_failing_command("lemmatize", write_file(data, "in.bin"))
