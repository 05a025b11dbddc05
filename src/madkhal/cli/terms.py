"""The `terms` command."""

import argparse
from collections.abc import Iterable
from typing import Any

from madkhal.cli.line_output import add_output_options, check_output_options, write_lines
from madkhal.cli.options import add_text_options, load_lemmatizer
from madkhal.cli.session import open_session
from madkhal.errors import UsageError
from madkhal.io import STANDARD_STREAM
from madkhal.io.batches import Task
from madkhal.io.running_text import read_text_batches
from madkhal.io.source import Source
from madkhal.search import StopWords


def add_commands(subparsers: Any) -> None:
    """Add `terms` to `subparsers`."""
    parser = subparsers.add_parser(
        "terms", help="write index terms for search", description="Write the index terms of each line."
    )
    add_output_options(parser)
    add = parser.add_argument
    add("--no-roots", action="store_true", help="write the lemmas' terms only")
    add("--checksum", action="store_true", help="print the checksum of the model and overrides, and exit")
    add_stop_option = parser.add_mutually_exclusive_group().add_argument
    add_stop_option(
        "--stop-words", action="store_true", help="leave out prepositions, pronouns and particles"
    )
    add_stop_option(
        "--stop-words-file", metavar="FILE", help="leave out this file's words, in all their forms"
    )
    add_text_options(parser)
    parser.set_defaults(run_command=_run_command)


def _run_command(arguments: argparse.Namespace) -> None:
    if arguments.checksum:
        if arguments.files or arguments.column is not None or arguments.output != STANDARD_STREAM:
            raise UsageError("--checksum reads no text and writes no file: leave out FILE, --column and -o")
        print(load_lemmatizer(arguments).checksum)
        return
    check_output_options(arguments)
    stop_words = _read_stop_words(arguments)
    with open_session(arguments) as session:

        def process_texts(texts: Iterable[str], workers: int) -> Iterable[str]:
            roots = not arguments.no_roots
            return map(
                " ".join, session.lemmatizer.terms_many(texts, workers, stop_words=stop_words, roots=roots)
            )

        write_lines(
            arguments, session, Task(process_texts=process_texts, worker_count=arguments.workers), "terms"
        )


def _read_stop_words(arguments: argparse.Namespace) -> StopWords:
    if arguments.stop_words_file is None:
        return bool(arguments.stop_words)
    batches = read_text_batches([Source(arguments.stop_words_file)])
    return [line for batch in batches if batch for line in batch.texts]
