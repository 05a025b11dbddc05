import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from madkhal.cli import main

ROOT = Path(__file__).parents[2]


def _skip_or_fail(name):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")


@pytest.fixture(scope="session")
def import_library():
    """Import an optional library. Without it the test skips, or in CI fails."""
    return lambda name: import_module(name) if find_spec(name.partition(".")[0]) else _skip_or_fail(name)


@pytest.fixture(scope="session")
def find_program():
    """Find the first installed one of several programs. Without any the test skips, or in CI fails."""
    return lambda *names: next(filter(None, map(shutil.which, names)), None) or _skip_or_fail(names[0])


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture
def texts():
    return [
        "وذهب الطلاب إلى مدارسهم",
        "",
        "ارتفعت أسعار النفط في 2024، وفق OPEC 😀",
        "هذه مدرسة.\nكُتُبٌ  جديدة",
    ]


@pytest.fixture(scope="session")
def trained_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("trained_directory")
    (directory / "corpus.txt").write_text("هَذِهِ/ذَا مَدْرَسَةٌ/دَرْس فِي/فِي عِلْمِ/عِلْم\n" * 10, "utf-8")
    assert main(["train", "hmm", str(directory / "corpus.txt"), "--out", str(directory / "model")]) == 0
    return directory / "model"


@pytest.fixture
def model_directory(trained_directory, tmp_path):
    """A trained model directory. Unlike the built-in one, it reads هذه مدرسة as ذَا دَرْس."""
    return shutil.copytree(trained_directory, tmp_path / "trained-model")


@pytest.fixture
def run_page(capsys):
    """Run the Python examples under these headings of a docs page, and compare name they print."""

    def run_examples(page, *headings):
        sections = re.split(r"^#+ (.+)\n", (ROOT / "docs" / page).read_text("utf-8"), flags=re.M)
        sections = dict(zip(sections[1::2], sections[2::2], strict=True))
        names = {}
        for heading in headings:
            examples = re.findall(r"```python\n(.*?)```\n```text\n(.*?)```", sections[heading], re.S)
            assert len(examples) == sections[heading].count("```python") > 0
            for code, printed in examples:
                capsys.readouterr()
                exec(code, names)
                assert capsys.readouterr().out == printed

    return run_examples


class Server:
    def __init__(self, process):
        self.process = process
        self.startup_message = process.stderr.readline()
        self.port = int(re.findall(r":(\d+)/", self.startup_message)[0])
        self.url = f"http://127.0.0.1:{self.port}"

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=60)


@pytest.fixture(scope="session")
def start_server(import_library):
    """Run the real command on a free port."""
    import_library("fastapi")

    @contextmanager
    def run_server(*options):
        command = [sys.executable, "-m", "madkhal", "serve", "--port", "0", *map(str, options)]
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
            try:
                yield Server(process)
            finally:
                process.terminate()

    return run_server


@pytest.fixture(scope="session")
def server(start_server):
    with start_server() as running_server:
        yield running_server
