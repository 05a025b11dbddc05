"""Adding a key to each record of a JSON Lines file. The rest of the record is copied verbatim."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from json.encoder import encode_basestring as quote_json
from typing import Any, NamedTuple

from madkhal.io.batches import group_into_batches
from madkhal.io.lines import MAX_RECORD_CHARACTERS
from madkhal.io.source import Source
from madkhal.io.tables.columns import ColumnJob

_RECORD_OVERHEAD_CHARACTERS = 100
_parse_json = json.JSONDecoder(parse_int=str, parse_float=str, strict=False).decode


class _Record(NamedTuple):
    line_number: int
    line: str
    fields: dict[str, Any] | None  # None for a blank line


def add_column(source: Source, lines: Iterable[str], job: ColumnJob) -> Iterator[str]:
    """Yield the records in `lines` with the key of `job`. An empty string in `lines` marks idle input."""
    records = _parse_records(source, lines)
    leading_records = []
    buffered_characters = 0
    merged_fields: dict[str, Any] = {}
    for record in filter(None, records):  # the first records may lack the key
        leading_records.append(record)
        buffered_characters += len(record.line) + _RECORD_OVERHEAD_CHARACTERS
        merged_fields |= record.fields or {}
        if job.find_matches(list(record.fields or ())) or buffered_characters > MAX_RECORD_CHARACTERS:
            break
    keys = list(merged_fields)
    key_index, output_key = job.resolve_column(source, keys)

    inputs = (
        record and _prepare_record(source, record, keys[key_index], output_key)
        for record in chain(leading_records, records)
    )
    for batch, results in job.task.process_batches(group_into_batches(inputs)):
        rows = zip(batch.context, results, strict=True)
        yield "".join(
            [prefix + quote_json(result) + suffix if suffix else prefix for (prefix, suffix), result in rows]
        )


def _parse_records(source: Source, lines: Iterable[str]) -> Iterator[_Record | None]:
    line_number = 0
    for line in lines:
        if not line:
            yield None
            continue
        line_number += 1
        fields = None if line.isspace() else _parse_object(source, line, line_number)
        yield _Record(line_number=line_number, line=line, fields=fields)


def _parse_object(source: Source, line: str, line_number: int) -> dict[str, Any]:
    try:
        value = _parse_json(line)
    except (json.JSONDecodeError, RecursionError) as error:
        detail = getattr(error, "msg", "nested too deeply")
        cause = f"JSON Lines needs one complete object on each line ({detail})"
        raise source.create_error(cause, line_number) from None
    if not isinstance(value, dict):
        cause = "JSON Lines needs one object on each line, not an array or a scalar"
        raise source.create_error(cause, line_number)
    return value


def _prepare_record(
    source: Source, record: _Record, input_key: str, output_key: str
) -> tuple[str, tuple[str, str], int]:
    """Return the record's input text, the text before and after its result, and its size.

    A record without input text has its complete output in the text before, and nothing after.
    """
    line_number, line, fields = record
    if fields is None:
        return "", (line, ""), len(line)
    if output_key in fields:
        raise source.create_error(f"there is already a key {output_key!r}: remove or rename it", line_number)
    brace_index = line.rindex("}")
    prefix = f"{line[:brace_index]}{', ' if fields else ''}{quote_json(output_key)}: "
    suffix = line[brace_index:] if line.endswith(("\n", "\r")) else line[brace_index:] + "\n"
    text = fields.get(input_key)
    if text is None:
        return "", (f"{prefix}null{suffix}", ""), len(line)
    if not isinstance(text, str):
        raise source.create_error(f"{input_key!r} is not text but {type(text).__name__}", line_number)
    return text, (prefix, suffix), len(line)
