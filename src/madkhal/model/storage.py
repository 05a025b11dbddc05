"""Arrays in the safetensors layout: the header's length, a JSON header, then the arrays' bytes."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from madkhal.runtime.arrays import Array, Arrays

_LENGTH_BYTES = 8
_DTYPES = {
    "BOOL": "?",
    "U8": "u1",
    "I8": "i1",
    "U16": "<u2",
    "I16": "<i2",
    "U32": "<u4",
    "I32": "<i4",
    "F32": "<f4",
}
_DTYPE_NAMES = {np.dtype(code): name for name, code in _DTYPES.items()}


def parse_arrays(data: bytes | Array) -> Arrays:
    """Return the arrays of a file as read-only views of its `data`, without copying."""
    data_offset = _LENGTH_BYTES + int.from_bytes(bytes(data[:_LENGTH_BYTES]), "little")
    return {
        name: np.ndarray(
            entry["shape"], _DTYPES[entry["dtype"]], data, data_offset + entry["data_offsets"][0]
        )
        for name, entry in json.loads(bytes(data[_LENGTH_BYTES:data_offset])).items()
    }


def write_arrays(path: Path, arrays: Arrays) -> None:
    """Write `arrays`, the widest items first, so that each is aligned."""
    names = sorted(arrays, key=lambda name: (-arrays[name].itemsize, name))
    entries = {}
    offset = 0
    for name in names:
        array = arrays[name]
        span = [offset, offset + array.nbytes]
        entries[name] = {"dtype": _DTYPE_NAMES[array.dtype], "shape": array.shape, "data_offsets": span}
        offset += array.nbytes
    header = json.dumps(entries).encode()
    header += b" " * (-len(header) % _LENGTH_BYTES)
    with path.open("wb") as file:
        file.write(len(header).to_bytes(_LENGTH_BYTES, "little") + header)
        file.writelines(arrays[name].tobytes() for name in names)


def format_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def encode_json(value: Any) -> Array:
    return np.frombuffer(format_json(value).encode(), np.uint8)


def decode_json(array: Array) -> Any:
    return json.loads(array.tobytes())


def write_json(path: Path, value: Any) -> None:
    path.write_text(format_json(value), "utf-8")
