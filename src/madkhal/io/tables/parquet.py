"""Adding a column to a Parquet file, a few megabytes at a time."""

from array import array
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from madkhal.io.arrow import get_string_type
from madkhal.io.batches import Batch
from madkhal.io.source import Source
from madkhal.io.tables.columns import ColumnJob

ROW_GROUP_BYTES = 1 << 20
READ_BUFFER_BYTES = 1 << 20
BATCH_BYTES = ROW_GROUP_BYTES // 4
MAX_BATCH_ROWS = 1 << 10
CACHE_SIZE_WORDS = 10_000  # leaves memory for Arrow's buffers
DEFAULT_CODEC = "SNAPPY"
WRITABLE_CODECS = ("SNAPPY", "GZIP", "BROTLI", "ZSTD", "LZ4")


def add_column(source: Source, file: BinaryIO, job: ColumnJob, output: BinaryIO) -> None:
    """Copy the table in `file`, opened from `source`, to `output` with the column of `job`."""
    job.set_cache_size(CACHE_SIZE_WORDS)
    try:
        reader = pq.ParquetFile(file, buffer_size=READ_BUFFER_BYTES, pre_buffer=False)
    except (pa.ArrowException, OSError) as error:
        raise source.create_error(f"the Parquet file is damaged ({error})") from None
    schema = reader.schema_arrow
    column_index, output_name = job.resolve_column(source, schema.names)
    string_type = get_string_type(schema.types[column_index])
    if string_type is None:
        raise source.create_error(
            f"the column {job.input_name!r} is not text but {schema.types[column_index]}"
        )
    schema = schema.append(pa.field(output_name, string_type))
    compression = _get_codecs(reader.metadata, schema, schema.names[column_index])
    with pq.ParquetWriter(output, schema, compression=compression) as writer:
        row_group: list[Any] = []
        row_group_size = 0
        for batch, results in job.task.process_batches(_read_batches(source, reader, column_index)):
            rows, validity = batch.context
            new_column = _build_string_array(results, validity, string_type)
            row_group.append(pa.RecordBatch.from_arrays([*rows.columns, new_column], schema=schema))
            row_group_size += batch.size
            if row_group_size >= ROW_GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(row_group))
                row_group = []
                row_group_size = 0
                pa.default_memory_pool().release_unused()
        if row_group:
            writer.write_table(pa.Table.from_batches(row_group))


def _read_batches(source: Source, reader: Any, column_index: int) -> Iterator[Batch[Any]]:
    try:
        for group_index in range(reader.metadata.num_row_groups):
            group = reader.metadata.row_group(group_index)
            row_count = min(MAX_BATCH_ROWS, 1 + group.num_rows * BATCH_BYTES // max(1, group.total_byte_size))
            for rows in reader.iter_batches(row_count, row_groups=[group_index], use_threads=False):
                texts = rows.column(column_index).to_pylist()
                validity = [text is not None for text in texts]
                yield Batch(texts=[text or "" for text in texts], context=(rows, validity), size=rows.nbytes)
            chunks = map(group.column, range(group.num_columns))
            source.report_progress(sum(chunk.total_compressed_size for chunk in chunks))
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise source.create_error(f"the Parquet file is damaged ({error})") from None


def _build_string_array(texts: list[str], validity: list[bool], string_type: Any) -> Any:
    """Avoids `pa.array`, which imports pandas if it is installed, at a cost of tens of megabytes."""
    encoded_texts = [text.encode() for text in texts]
    offsets = array("i", accumulate(map(len, encoded_texts), initial=0))
    buffers = [np.packbits(validity, bitorder="little"), offsets, b"".join(encoded_texts)]
    strings = pa.Array.from_buffers(pa.string(), len(texts), [*map(pa.py_buffer, buffers)])
    return strings if string_type == pa.string() else strings.cast(string_type)


def _get_codecs(metadata: Any, output_schema: Any, input_name: str) -> dict[str, str] | str:
    """Return each leaf column's codec by its output path. The new column gets that of `input_name`."""
    if metadata.num_row_groups == 0:
        return DEFAULT_CODEC
    chunks = list(map(metadata.row_group(0).column, range(metadata.num_columns)))
    input_chunk = next(chunk for chunk in chunks if chunk.path_in_schema == input_name)
    return {
        path: chunk.compression if chunk.compression in WRITABLE_CODECS else "NONE"
        for path, chunk in zip(_list_leaf_paths(output_schema), [*chunks, input_chunk], strict=True)
    }


def _list_leaf_paths(schema: Any) -> list[str]:
    """The writer names the elements of nested columns itself, so these may differ from the input's paths."""
    buffer = pa.BufferOutputStream()
    pq.ParquetWriter(buffer, schema).close()
    metadata = pq.read_metadata(pa.BufferReader(buffer.getvalue()))
    return [metadata.schema.column(index).path for index in range(metadata.num_columns)]
