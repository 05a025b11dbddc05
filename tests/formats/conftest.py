"""Models, pickles and pipelines that the last release of format 1 saves when the tests start."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

FORMAT_1_COMMIT = "4c42ec3"
TEST_DIRECTORY = Path(__file__).parent


def extract_sources(output_directory):
    command = ["git", "archive", FORMAT_1_COMMIT, "src"]
    try:
        archive = subprocess.run(command, cwd=TEST_DIRECTORY.parents[1], capture_output=True, check=True)
    except FileNotFoundError, subprocess.CalledProcessError:
        skip_or_fail = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        skip_or_fail(f"git cannot read commit {FORMAT_1_COMMIT}: use a clone with the whole history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as file:
        file.extractall(output_directory, filter="data")


@pytest.fixture(scope="session")
def artifact_directory(tmp_path_factory):
    source_directory = tmp_path_factory.mktemp("format-1-sources")
    extract_sources(source_directory)
    directory = tmp_path_factory.mktemp("format-1")
    python_path = os.pathsep.join([str(source_directory / "src"), str(TEST_DIRECTORY.parent)])
    environment = os.environ | {"PYTHONPATH": python_path, "OMP_NUM_THREADS": "1"}
    command = [sys.executable, TEST_DIRECTORY / "create_artifacts.py"]
    process = subprocess.run(command, cwd=directory, env=environment, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr
    return directory


@pytest.fixture(scope="session")
def read_snapshot(artifact_directory):
    """Read the results that the earlier release gave with an artifact."""
    return lambda name: json.loads((artifact_directory / f"{name}.json").read_bytes())


@pytest.fixture(scope="session")
def texts():
    return (TEST_DIRECTORY / "texts.txt").read_text("utf-8").splitlines()
