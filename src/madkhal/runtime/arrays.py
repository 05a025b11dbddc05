"""Helpers for the arrays that feed the networks."""

from collections.abc import Callable
from typing import Any, Final, final

import numpy as np
from librt.strings import BytesWriter, read_f32_le
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]
MIN_SPARE_ROWS: Final = 1 << 18  # memory that is never written to costs nothing
UINT8: Final[Any] = np.dtype("u1")
INT32: Final[Any] = np.dtype("<i4")
INT64: Final[Any] = np.dtype("<i8")
FLOAT32: Final[Any] = np.dtype("<f4")
_FLOAT32_BYTES: Final = 4
_read_array: Final[Callable[..., Array]] = np.frombuffer
_create_array: Final[Callable[..., Array]] = np.ndarray


def create_matrix(writer: BytesWriter, dtype: np.dtype[Any], row_count: int) -> Array:
    """Return the items in `writer` as an array of `row_count` rows."""
    item_size: int = dtype.itemsize
    byte_count: int = len(writer)
    return _create_array((row_count, byte_count // item_size // row_count), dtype, writer.getvalue())


def create_vector(writer: BytesWriter, dtype: np.dtype[Any]) -> Array:
    """Return the items in `writer` as an array of one dimension."""
    return _read_array(writer.getvalue(), dtype)


def read_float(floats: bytes, index: int) -> float:
    """Return the item at `index` in the bytes of an array of FLOAT32."""
    return read_f32_le(floats, index * _FLOAT32_BYTES)


@final
class GrowableArray:
    """An array that grows at its end. `data` is longer than `size`."""

    def __init__(self, initial: Array | None = None) -> None:
        self.data: Array = np.empty(0)
        self.size = 0
        self._capacity = 0
        if initial is not None:
            self.extend(initial)

    def extend(self, values: Array | list[Any]) -> None:
        """Append `values`. The first that are appended must be an array, and set the type."""
        size = self.size + len(values)
        if not self._capacity:
            self.data = np.asarray(values)[:0]
        if size >= self._capacity:
            self._capacity = size + max(size, MIN_SPARE_ROWS)
            grown = np.empty((self._capacity, *self.data.shape[1:]), self.data.dtype)
            grown[: self.size] = self.get_values()
            self.data = grown
        self.data[self.size : size] = values
        self.size = size

    def truncate(self, size: int) -> None:
        self.size = min(self.size, size)

    def get_values(self) -> Array:
        return self.data[: self.size]
