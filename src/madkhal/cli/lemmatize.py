"""The `lemmatize` and `stem` commands."""

import argparse
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from madkhal.cli.line_output import add_output_options, check_output_options, write_lines, write_text_lines
from madkhal.cli.options import add_text_options
from madkhal.cli.session import Session, open_session
from madkhal.errors import UsageError
from madkhal.io.batches import Task
from madkhal.io.conllu_filler import ConlluFiller
from madkhal.io.conllu_reader import read_sentences
from madkhal.io.formats import FIELDS_BY_FORMAT, TOKEN_FORMATTERS
from madkhal.io.output import write_bytes, write_text
from madkhal.io.text_inputs import TextInput
from madkhal.io.token_fields import Field, FormatOptions
from madkhal.lemmatizer import Lemmatizer


def add_commands(subparsers: Any) -> None:
    """Add `lemmatize` and `stem` to `subparsers`."""
    lemmatize = _add_command(subparsers, "lemmatize", "write the lemma of each word")
    lemmatize.add_argument("--no-vowels", action="store_true", help="write the lemmas' letters only")
    lemmatize.set_defaults(result_type="lemmas")
    stem = _add_command(subparsers, "stem", "write the light stem of each word")
    stem.add_argument(
        "--segments",
        action="store_const",
        dest="result_type",
        const="segments",
        help="write each word's segments instead, as AraBERTv2 expects them",
    )
    stem.set_defaults(result_type="stems", no_vowels=False)


def _add_command(subparsers: Any, name: str, summary: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = subparsers.add_parser(
        name, help=summary, description=f"{summary.capitalize()}."
    )
    add_output_options(parser)
    parser.add_argument(
        "--format",
        choices=("text", *TOKEN_FORMATTERS),
        help="text writes a line for each line, and the others describe each token "
        "(default: text; lemmatize keeps CoNLL-U input as conllu)",
    )
    parser.add_argument(
        "--fields",
        metavar="NAMES",
        help="in tsv or jsonl, write only these fields, such as text,lemma,pos; this is faster",
    )
    parser.add_argument("--split-clitics", action="store_true", help="in conllu, write a row for each clitic")
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="replace the lemmas, tags and features of CoNLL-U input",
    )
    add_text_options(parser)
    parser.set_defaults(run_command=_run_command)
    return parser


def _run_command(arguments: argparse.Namespace) -> None:
    _check_arguments(arguments)
    options = FormatOptions(
        vowels=not arguments.no_vowels,
        split_clitics=arguments.split_clitics,
        fields=None if arguments.fields is None else _parse_fields(arguments.fields, arguments.format),
    )
    with open_session(arguments) as session:
        line_task = _create_line_task(session.lemmatizer, arguments)
        if arguments.column is not None:
            write_lines(arguments, session, line_task, arguments.result_type)
            return
        inputs = session.open_inputs()
        first_input = next(inputs)
        inputs = chain([first_input], inputs)
        keeps_conllu = first_input.is_conllu and arguments.result_type == "lemmas"
        output_format = arguments.format or ("conllu" if keeps_conllu else "text")
        if output_format == "conllu":
            inputs = _check_same_format(inputs, first_input.is_conllu)
        if output_format == "conllu" and first_input.is_conllu:
            _fill_conllu(session, inputs, options, arguments.overwrite)
        elif arguments.overwrite:
            raise UsageError("--overwrite applies only where both the input and the output are CoNLL-U")
        elif output_format == "text":
            write_text_lines(session, inputs, line_task)
        else:
            chunks = TOKEN_FORMATTERS[output_format](partial(session.process_inputs, inputs), options)
            write_bytes(session.output, chunks)


def _check_arguments(arguments: argparse.Namespace) -> None:
    is_text_format = arguments.format in (None, "text")
    if arguments.column is not None and (not is_text_format or arguments.overwrite):
        raise UsageError("--column keeps the table's own format: leave out --format and --overwrite")
    check_output_options(arguments)
    if arguments.result_type == "segments" and not is_text_format:
        raise UsageError("--segments writes text; --format tsv and jsonl include the segments without it")
    if arguments.split_clitics and arguments.format != "conllu":
        raise UsageError("--split-clitics needs --format conllu")


def _parse_fields(text: str, output_format: str | None) -> list[Field]:
    """Return the fields of `output_format` that the comma-separated `text` names."""
    if output_format not in FIELDS_BY_FORMAT:
        raise UsageError("--fields needs --format tsv or --format jsonl")
    valid_fields = FIELDS_BY_FORMAT[output_format]
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in valid_fields:
            expected = ", ".join(valid_fields)
            raise UsageError(f"--fields: {output_format} has no field {name!r}: expected one of {expected}")
        if names.count(name) > 1:
            raise UsageError(f"--fields names {name!r} more than once")
    return list(map(Field, names))


def _check_same_format(inputs: Iterable[TextInput], is_conllu: bool) -> Iterator[TextInput]:
    for text_input in inputs:
        if text_input.is_conllu != is_conllu:
            raise text_input.source.create_error(
                "CoNLL-U and running text cannot be mixed: run them separately"
            )
        yield text_input


def _fill_conllu(
    session: Session, inputs: Iterable[TextInput], options: FormatOptions, overwrite: bool
) -> None:
    filler = ConlluFiller(session.lemmatizer, options, overwrite)
    for text_input in inputs:
        if options.split_clitics:
            raise text_input.source.create_error("CoNLL-U input keeps its tokens: leave out --split-clitics")
        write_text(
            session.output, filler.fill_sentences(read_sentences(text_input.source, text_input.chunks))
        )


def _create_line_task(lemmatizer: Lemmatizer, arguments: argparse.Namespace) -> Task[str]:
    """Return the task that gives one line of output for each text."""

    def process_texts(texts: Iterable[str], workers: int) -> Iterable[str]:
        if arguments.result_type == "segments":
            return lemmatizer.segment_many(texts, workers=workers)
        if arguments.result_type == "stems":
            return map(" ".join, lemmatizer.stem_many(texts, workers=workers))
        lemmas = lemmatizer.lemmatize_many(texts, workers=workers, vowels=not arguments.no_vowels)
        return map(" ".join, lemmas)

    return Task(process_texts=process_texts, worker_count=arguments.workers)
