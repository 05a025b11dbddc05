"""Arrow's string types. Importing this module needs pyarrow."""

from typing import Any

import pyarrow as pa


def get_string_type(column_type: Any) -> Any | None:
    """Return the type of the strings in a column of `column_type`, or None if it has no strings."""
    if pa.types.is_dictionary(column_type):
        column_type = column_type.value_type
    if column_type == pa.null():
        return pa.string()
    return column_type if column_type in (pa.string(), pa.large_string(), pa.string_view()) else None
