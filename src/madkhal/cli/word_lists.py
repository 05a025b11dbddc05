"""The `count` and `concordance` commands."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from madkhal.cli.options import add_text_options, decode_argument, parse_positive_int
from madkhal.cli.session import TEXT_ENCODING_HINT, open_session
from madkhal.errors import UsageError
from madkhal.io import STANDARD_STREAM, concordance, word_counts
from madkhal.io.table_output import Row, get_table_suffix, write_table
from madkhal.lemmatizer import Lemmatizer
from madkhal.text.orthography import get_letters_key

DEFAULT_CONTEXT_TOKENS = 8


def add_commands(subparsers: Any) -> None:
    """Add `count` and `concordance` to `subparsers`."""
    parser = _add_command(subparsers, "count", "list the lemmas or roots by frequency, for flashcards")
    add = parser.add_argument
    add("--by", choices=("lemma", "root"), default="lemma", help="what to count (default: lemma)")
    add("--min-count", type=parse_positive_int, default=1, metavar="N", help="leave out the rarer ones")
    parser.set_defaults(run_command=_run_count)

    parser = _add_command(subparsers, "concordance", "list each occurrence of a lemma or root in context")
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--lemma", type=decode_argument, help="without vowels, every lemma with these letters")
    add("--root", type=decode_argument, help="its letters, together or separated")
    parser.add_argument(
        "--context",
        type=parse_positive_int,
        default=DEFAULT_CONTEXT_TOKENS,
        metavar="N",
        help=f"tokens on each side (default: {DEFAULT_CONTEXT_TOKENS})",
    )
    parser.set_defaults(run_command=_run_concordance)


def _add_command(subparsers: Any, name: str, summary: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser(
        name, help=summary, description=f"{summary.capitalize()}."
    )
    parser.add_argument(
        "-o",
        "--output",
        default=STANDARD_STREAM,
        metavar="FILE",
        help="a .csv, .tsv or .xlsx file (default: TSV on standard output)",
    )
    add_text_options(parser)
    return parser


def _run_count(arguments: argparse.Namespace) -> None:
    suffix = get_table_suffix(arguments.output)
    with open_session(arguments, TEXT_ENCODING_HINT) as session:
        batches = session.process_inputs(session.open_inputs(), word_counts.SenseCounter())
        senses = word_counts.merge_counts(counts for _, counts in batches)
        if arguments.by == "lemma":
            column_widths = word_counts.LEMMA_COLUMN_WIDTHS
            rows = word_counts.build_lemma_rows(senses, session.lemmatizer.inflect, arguments.min_count)
        else:
            column_widths = word_counts.ROOT_COLUMN_WIDTHS
            rows = word_counts.build_root_rows(senses, session.lemmatizer.inflect, arguments.min_count)
        write_table(column_widths, [rows], session.output, suffix)


def _run_concordance(arguments: argparse.Namespace) -> None:
    suffix = get_table_suffix(arguments.output)
    if arguments.lemma is not None and len(arguments.lemma.split()) != 1:
        raise UsageError(f"--lemma takes one word, not {arguments.lemma!r}")
    with open_session(arguments, TEXT_ENCODING_HINT) as session:
        if arguments.lemma is None:
            query = concordance.create_root_query(arguments.root)
            empty_message = f"no word has the root {arguments.root}"
        else:
            lemma = arguments.lemma.strip()
            query = concordance.create_lemma_query(lemma, session.lemmatizer.readings(lemma))
            empty_message = f"no word has the lemma {lemma}{_suggest_lemma(session.lemmatizer, lemma)}"
        finder = concordance.OccurrenceFinder(query, arguments.context)
        rows = (batch_rows for _, batch_rows in session.process_inputs(session.open_inputs(), finder))
        write_table(concordance.COLUMN_WIDTHS, _warn_if_empty(rows, empty_message), session.output, suffix)


def _suggest_lemma(lemmatizer: Lemmatizer, word: str) -> str:
    """Return a hint if `word` is an inflected form."""
    readings = lemmatizer.readings(word)
    if not readings or get_letters_key(readings[0].lemma) == get_letters_key(word):
        return ""
    return f": try --lemma {readings[0].lemma}"


def _warn_if_empty(row_batches: Iterable[list[Row]], message: str) -> Iterator[list[Row]]:
    row_count = 0
    for rows in row_batches:
        row_count += len(rows)
        yield rows
    if row_count == 0:
        print(f"madkhal: {message}", file=sys.stderr)
