"""The `review` command: list the least confident words of a text for correction."""

import argparse
from pathlib import Path
from typing import Any

from madkhal.cli.options import add_text_options, parse_positive_int
from madkhal.cli.session import TEXT_ENCODING_HINT, open_session
from madkhal.errors import MadkhalError
from madkhal.io import STANDARD_STREAM
from madkhal.io.review import COLUMN_WIDTHS, select_least_confident
from madkhal.io.table_output import get_table_suffix, write_table


def add_commands(subparsers: Any) -> None:
    """Add `review` to `subparsers`."""
    summary = "list the least confident words, for correction in a spreadsheet"
    parser = subparsers.add_parser("review", help=summary, description=f"{summary.capitalize()}.")
    add = parser.add_argument
    add(
        "-o",
        "--output",
        default=STANDARD_STREAM,
        metavar="FILE",
        help="a new .csv, .tsv or .xlsx file (default: TSV on standard output)",
    )
    add("--count", type=parse_positive_int, default=100, metavar="N", help="words to list (default: 100)")
    add("--overwrite", action="store_true", help="replace an existing file, with any corrections in it")
    add_text_options(parser)
    parser.set_defaults(run_command=_run_command)


def _run_command(arguments: argparse.Namespace) -> None:
    suffix = get_table_suffix(arguments.output)
    if suffix and Path(arguments.output).is_file() and not arguments.overwrite:
        cause = "exists and may contain corrections: pass --overwrite to replace it"
        raise MadkhalError(f"{arguments.output} {cause}")
    with open_session(arguments, TEXT_ENCODING_HINT) as session:
        rows = select_least_confident(session.analyze_inputs(session.open_inputs()), arguments.count)
        if not rows:
            raise MadkhalError("the input has no Arabic word to review")
        write_table(COLUMN_WIDTHS, [rows], session.output, suffix)
