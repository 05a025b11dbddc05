"""The output formats for running text. Each maps batches and their results to chunks of output."""

from collections.abc import Callable, Iterable, Iterator

from madkhal.io.batches import Batch
from madkhal.io.conllu_writer import ConlluFormatter
from madkhal.io.json_tokens import JSON_FIELDS, JsonTokenFormatter
from madkhal.io.line_processing import LineRunner
from madkhal.io.running_text import Position
from madkhal.io.token_fields import FormatOptions
from madkhal.io.tsv_tokens import TSV_FIELDS, TsvTokenFormatter


def format_text(batches: Iterable[tuple[Batch[Position], list[str]]]) -> Iterator[str]:
    """Yield one line for each input line in `batches`."""
    line_has_output = False  # from an earlier chunk of a long line
    for batch, lines in batches:
        separator = " " if line_has_output and lines[0] else ""
        terminator = "" if batch.context.is_partial else "\n"
        line_has_output = batch.context.is_partial and (line_has_output or bool(lines[0]))
        yield separator + "\n".join(lines) + terminator


def format_tsv(run_processor: LineRunner, options: FormatOptions) -> Iterator[bytes]:
    """Yield one row for each token."""
    formatter = TsvTokenFormatter(options)
    header = formatter.header  # written with the first batch, so that an unreadable file gives no output
    for _, rows in run_processor(formatter):
        yield header + rows
        header = b""
    yield header


def format_jsonl(run_processor: LineRunner, options: FormatOptions) -> Iterator[bytes]:
    """Yield one object for each input line. A long line's object is written incrementally."""
    line_has_tokens = False  # from an earlier chunk of a long line
    for position, lines in run_processor(JsonTokenFormatter(options)):
        parts = []
        for line_number, objects in enumerate(lines, position.line_number):
            if position.offset == 0:
                parts.append(b'{"line": %d, "tokens": [' % line_number)
            elif line_has_tokens and objects:
                parts.append(b", ")
            parts.append(objects)
            if not position.is_partial:
                parts.append(b"]}\n")
            line_has_tokens = position.is_partial and (line_has_tokens or bool(objects))
        yield b"".join(parts)


def format_conllu(run_processor: LineRunner, options: FormatOptions) -> Iterator[bytes]:
    """Yield the sentences. A sentence's ID is its line number and its number there."""
    sentence_number = 0
    for position, lines in run_processor(ConlluFormatter(options)):
        parts = []
        for line_number, sentences in enumerate(lines, position.line_number):
            if position.offset == 0:
                sentence_number = 0
            for sentence in sentences:
                sentence_number += 1
                parts += [b"# sent_id = %d-%d\n" % (line_number, sentence_number), sentence]
        yield b"".join(parts)


TOKEN_FORMATTERS: dict[str, Callable[[LineRunner, FormatOptions], Iterator[bytes]]] = {
    "tsv": format_tsv,
    "jsonl": format_jsonl,
    "conllu": format_conllu,
}
FIELDS_BY_FORMAT = {"tsv": TSV_FIELDS, "jsonl": JSON_FIELDS}  # those that --fields may select
