"""Behaviour that needs a real process: pipes, terminals, signals, locales and imports."""

import os
import select
import signal
import sys
from subprocess import PIPE, Popen, run

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")

MADKHAL = [sys.executable, "-m", "madkhal"]
LEMMATIZE = [*MADKHAL, "lemmatize"]


def exchange_line(process, line):
    process.stdin.write(f"{line}\n".encode())
    assert select.select([process.stdout], [], [], 60)[0], "no output while the pipe is open"
    return process.stdout.readline().decode().rstrip("\n")


def test_version_and_help():
    assert run([*MADKHAL, "--version"], capture_output=True, text=True).stdout.startswith("madkhal 0.")
    listing = run([*MADKHAL, "--help"], capture_output=True, text=True).stdout
    assert all(command in listing for command in ("lemmatize", "stem", "train", "evaluate", "serve"))


def test_only_what_is_needed_is_imported(write_file, text):
    script = "import sys; from madkhal.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    output = run(
        [sys.executable, "-c", script, "lemmatize", write_file(text)], capture_output=True, check=True
    )
    unneeded = {"madkhal.cli.train", "madkhal.cli.serve", "torch", "pyarrow", "openpyxl", "tqdm"}
    assert not unneeded & set(output.stdout.decode().split())


def test_utf8_in_an_ascii_locale(text, lemmas):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    command = [*LEMMATIZE, "--column", "نص".encode()]
    completed = run(command, input=f"نص\n{text}".encode(), capture_output=True, env=os.environ | ascii_locale)
    assert completed.stdout.decode() == f"نص,نص_lemmas\n{text},{lemmas}\n"


@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_slow_pipe_is_processed_line_by_line(text, lemmas, workers):
    with Popen([*LEMMATIZE, "--workers", workers], stdin=PIPE, stdout=PIPE, bufsize=0) as process:
        assert [exchange_line(process, line) for line in ("hello", text, "", text)] == [
            "hello",
            lemmas,
            "",
            lemmas,
        ]
    assert process.returncode == 0


def test_a_slow_table_is_processed_record_by_record(text, lemmas):
    with Popen([*LEMMATIZE, "--column", "text"], stdin=PIPE, stdout=PIPE, bufsize=0) as process:
        assert exchange_line(process, "id,text") == "id,text,text_lemmas"
        assert exchange_line(process, f"1,{text}") == f"1,{text},{lemmas}"


def test_a_closed_pipe_ends_quietly(write_file, text):
    with Popen([*LEMMATIZE, write_file(f"{text}\n" * 50_000)], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_earlier_file(write_file, tmp_path, text, signal_number):
    output_path = write_file("earlier", "out.txt")

    def restore_sigint_handler():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with Popen(
        [*LEMMATIZE, "-o", output_path], stdin=PIPE, stderr=PIPE, preexec_fn=restore_sigint_handler
    ) as process:
        process.stdin.write(f"{text}\n".encode() * 20_000)  # more than a pipe holds, so the work has begun
        process.stdin.flush()
        process.send_signal(signal_number)
        assert process.stderr.read() == b""
    assert process.returncode == 128 + signal_number
    assert (output_path.read_text(), os.listdir(tmp_path)) == ("earlier", ["out.txt"])


def test_a_full_disk_leaves_the_earlier_file(write_file, tmp_path, text):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    output_path = write_file("earlier", "out.txt")
    completed = run(
        [*LEMMATIZE, write_file(f"{text}\n" * 5_000), "-o", output_path],
        capture_output=True,
        preexec_fn=limit_file_size,
    )
    assert (completed.returncode, completed.stderr.decode()) == (
        1,
        f"madkhal: {output_path}: File too large\n",
    )
    assert (output_path.read_text(), sorted(os.listdir(tmp_path))) == ("earlier", ["in.txt", "out.txt"])


def test_appending_to_the_input_is_refused(write_file, text):
    path = write_file(text)
    with path.open("rb") as source, path.open("ab") as output:
        assert run(LEMMATIZE, stdin=source, stdout=output, stderr=PIPE).returncode == 1
    assert path.read_text("utf-8") == text


def test_a_terminal_shows_progress(write_file, text, lemmas):
    import termios

    controller, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    completed = run([*LEMMATIZE, write_file(text)], stdout=PIPE, stderr=terminal)
    os.close(terminal)
    assert b"%|" in os.read(controller, 4096)
    os.close(controller)
    assert completed.stdout.decode() == lemmas + "\n"
