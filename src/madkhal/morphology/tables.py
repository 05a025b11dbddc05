"""Read-only tables over a model's arrays. They create no Python object for a row until it is read.

Numbers are kept in librt's `vec`, an array whose items compiled code reads without a call.
"""

import zlib
from collections.abc import Sequence
from typing import Final, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import u32

from madkhal.runtime.arrays import Array

MISSING_ROW: Final = -1
_LOW_BITS_MASK: Final = 0xFFFFFFFF
_crc32: Final = zlib.crc32
_ROWS_PER_BUCKET_BITS: Final = 2  # fewer buckets than rows stay in the processor's cache


def hash_key(key: str) -> int:
    """Return the hash under which a model stores the folded letters `key`."""
    return _crc32(key.encode())


def encode_strings(strings: Sequence[str]) -> Array:
    """Return `strings`, none of which contains a line feed, as the UTF-8 lines of a StringTable."""
    return np.frombuffer("".join([string + "\n" for string in strings]).encode(), np.uint8)


def decode_strings(lines: Array) -> list[str]:
    """Return all the strings that `encode_strings` was given."""
    strings = str(lines.data, "utf-8").split("\n")
    strings.pop()
    return strings


@final
class StringTable:
    """Strings by index, each decoded when it is read."""

    def __init__(self, lines: Array) -> None:
        self._bytes: bytes = lines.tobytes()  # slicing these is several times faster than slicing a view
        self.lines: Array = np.frombuffer(self._bytes, np.uint8)
        self._ends = vec[u32](np.flatnonzero(lines == ord("\n")).astype(np.uint32))

    def get(self, index: int) -> str:
        return self.get_bytes(index).decode()

    def get_bytes(self, index: int) -> bytes:
        start: int = self._ends[index - 1] + 1 if index else 0
        end: int = self._ends[index]
        return self._bytes[start:end]


@final
class RecordTable:
    """The rows of a two-dimensional array of bytes."""

    def __init__(self, records: Array) -> None:
        self.width: int = records.shape[1]
        self._bytes: bytes = records.tobytes()

    def get(self, row: int) -> bytes:
        return self._bytes[row * self.width : (row + 1) * self.width]

    def get_byte(self, row: int, column: int) -> int:
        return self._bytes[row * self.width + column]


@final
class HashIndex:
    """Finds the rows of a hash in a sorted array, through a bucket for each value of the top bits."""

    def __init__(self, hashes: Array) -> None:
        bucket_bits = max(len(hashes).bit_length() - _ROWS_PER_BUCKET_BITS, 1)
        self._shift: int = 8 * hashes.itemsize - bucket_bits
        buckets = (hashes >> self._shift).astype(np.intp)
        bucket_sizes = np.bincount(buckets + 1, minlength=(1 << bucket_bits) + 1)
        self._bucket_offsets = vec[u32](bucket_sizes.cumsum(dtype=np.uint32))
        self._hashes = vec[u32](
            hashes.astype(np.uint32, copy=False)
        )  # a longer hash's top bits choose its bucket

    def find_row(self, key_hash: int) -> int:
        """Return the first row that holds `key_hash`, or MISSING_ROW."""
        bucket = key_hash >> self._shift
        row: int = self._bucket_offsets[bucket]
        end: int = self._bucket_offsets[bucket + 1]
        low_bits: u32 = key_hash & _LOW_BITS_MASK
        while row < end:
            if self._hashes[row] == low_bits:
                return row
            row += 1
        return MISSING_ROW

    def find_range(self, key_hash: int) -> tuple[int, int]:
        """Return the first row that holds `key_hash` and the row after the last; equal if there is none."""
        start = self.find_row(key_hash)
        if start == MISSING_ROW:
            return 0, 0
        end = start + 1
        while end < len(self._hashes) and self._hashes[end] == self._hashes[start]:
            end += 1
        return start, end
