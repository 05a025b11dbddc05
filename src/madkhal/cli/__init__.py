"""The `madkhal` command: finds the subcommand, and turns its errors into one line and an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from madkhal.errors import MadkhalError, UsageError

# Each command's module has `add_commands(subparsers)`, whose parsers set `run_command`.
COMMAND_MODULES = {
    "lemmatize": "lemmatize",
    "stem": "lemmatize",
    "terms": "terms",
    "count": "word_lists",
    "concordance": "word_lists",
    "review": "review",
    "train": "train",
    "evaluate": "evaluate",
    "serve": "serve",
}
EXIT_SUCCESS = 0
EXIT_FAILURE = 1
EXIT_USAGE = 2
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(EXIT_USAGE, f"{self.prog}: {message} (see {self.prog} --help)\n")


class _VersionAction(argparse.Action):
    """Like argparse's own, but looks the version up only when asked: that takes tens of milliseconds."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        from madkhal.morphology import analyzer

        build = "pure Python" if analyzer.__file__.endswith(".py") else "compiled"
        print(f"madkhal {version('madkhal')} ({build})")
        parser.exit()


def _create_parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser(prog="madkhal", description="Arabic lemmatizer and stemmer.")
    parser.add_argument("--version", action=_VersionAction, nargs=0, help="show the version and the build")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (
        [COMMAND_MODULES[command]] if command in COMMAND_MODULES else dict.fromkeys(COMMAND_MODULES.values())
    ):
        import_module(f"{__name__}.{module}").add_commands(subparsers)
    return parser


def _format_error(error: Exception) -> str:
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        message = error.strerror if error.filename is None else f"{error.filename}: {error.strerror}"
    return " ".join(message.splitlines())


def _discard_unwritable_output() -> None:
    """Python flushes standard output on exit, and would report a closed pipe or a full disk again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, by default `sys.argv[1:]`, and return its exit status."""
    owns_process = argv is None
    argv = sys.argv[1:] if argv is None else list(argv)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        arguments = _create_parser(argv[0] if argv else "").parse_args(argv)
        arguments.owns_process = owns_process
        arguments.run_command(arguments)
        sys.stdout.flush()
        status = EXIT_SUCCESS
    except KeyboardInterrupt:
        status = EXIT_INTERRUPTED
    except BrokenPipeError:
        status = EXIT_BROKEN_PIPE
    except (MadkhalError, OSError) as error:
        print(f"madkhal: {_format_error(error)}", file=sys.stderr)
        status = EXIT_USAGE if isinstance(error, UsageError) else EXIT_FAILURE
    _discard_unwritable_output()
    return status
