"""The output of the commands that give one line for each text: as text, or as a table's new column."""

import argparse
from collections.abc import Iterable

from madkhal.cli.options import decode_argument
from madkhal.cli.session import Session
from madkhal.errors import UsageError
from madkhal.io import STANDARD_STREAM
from madkhal.io.batches import Task
from madkhal.io.formats import format_text
from madkhal.io.output import write_text
from madkhal.io.source import EXCEL_SUFFIXES, PARQUET_SUFFIXES, get_format_suffix
from madkhal.io.text_inputs import TextInput, read_input_batches


def add_output_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `write_lines` reads to `parser`."""
    add = parser.add_argument
    add("-o", "--output", default=STANDARD_STREAM, metavar="FILE", help="write to this file, atomically")
    add(
        "--column",
        type=decode_argument,
        metavar="NAME",
        help="add the results for this column to a CSV, TSV, JSON Lines, Parquet or Excel file",
    )


def check_output_options(arguments: argparse.Namespace) -> None:
    """Raise `UsageError` if `--column` in `arguments` conflicts with the inputs or with `-o`."""
    if arguments.column is not None and len(arguments.files) > 1:
        raise UsageError("--column takes one table at a time")
    if arguments.column is None and get_format_suffix(arguments.output) in EXCEL_SUFFIXES + PARQUET_SUFFIXES:
        raise UsageError(
            f"without --column the output is text, so it cannot be named {arguments.output}: "
            "use a suffix such as .txt or .tsv"
        )


def write_text_lines(session: Session, inputs: Iterable[TextInput], task: Task[str]) -> None:
    """Write the result of `task` for each line of `inputs`."""
    write_text(session.output, format_text(task.process_batches(read_input_batches(inputs))))


def write_lines(arguments: argparse.Namespace, session: Session, task: Task[str], column_suffix: str) -> None:
    """Write the results of `task`. With `--column`, the new column's name ends in `column_suffix`."""
    if arguments.column is None:
        write_text_lines(session, session.open_inputs(), task)
        return
    from madkhal.io.tables import add_column
    from madkhal.io.tables.columns import ColumnJob

    job = ColumnJob(
        input_name=arguments.column,
        output_suffix=column_suffix,
        task=task,
        set_cache_size=session.lemmatizer.remember_at_most,
    )
    add_column(session.sources[0], job, session.output, arguments.output)
