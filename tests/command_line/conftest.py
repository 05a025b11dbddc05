import pytest

from madkhal.cli import main


@pytest.fixture
def write_file(tmp_path):
    """Return a function that writes text or bytes to a file, and returns its path."""

    def write_content(content, name="in.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_content


@pytest.fixture
def run_command(capfdbinary):
    """Return a function that runs a command, asserts its success, and returns its output."""

    def run_main(*arguments):
        status = main(list(map(str, arguments)))
        stdout, stderr = capfdbinary.readouterr()
        assert (status, stderr.decode()) == (0, "")
        return stdout.decode()

    return run_main


@pytest.fixture
def run_failing_command(capfdbinary):
    """Return a function that runs a command, asserts its failure, and returns its error line."""

    def run_main(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as system_exit:
            status = system_exit.code
        stderr = capfdbinary.readouterr().err.decode()
        assert status in (1, 2)
        assert stderr.startswith("madkhal")
        assert stderr.count("\n") == 1
        return stderr

    return run_main


@pytest.fixture
def text():
    return "وذهب الطلاب إلى مدارسهم"


@pytest.fixture
def lemmas():
    return "ذَهَبَ طَالِب إِلَى مَدْرَسَة"
