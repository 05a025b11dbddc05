"""One call for a column of pandas, Polars or Arrow, or for a plain list such as `datasets.map` passes."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

from madkhal import Lemmatizer
from madkhal.integrations.outputs import Output, check_options, compute_outputs

CellConverter = Callable[[list[Any]], list[Any]]


def lemmatize_column(
    column: Any,
    output: Output = "lemmas",
    *,
    vowels: bool = False,
    join: bool = True,
    lemmatizer: Lemmatizer | None = None,
    workers: int = 1,
) -> Any:
    """Return a column of the same class with each text's results. Missing values stay missing.

    Args:
        column: A pandas or Polars Series, a Polars expression, an Arrow array or a list.
        output: "lemmas", "stems", "terms" or "segments".
        vowels: Whether lemmas have vowels. Most tokenizers, such as scikit-learn's, split a word at each.
        join: Whether a text's results are one string with spaces, or a list.
        lemmatizer: The model to use, by default the built-in one.
        workers: The number of processes.
    """
    check_options(output, lemmatizer)

    def convert_cells(cells: list[Any]) -> list[Any]:
        texts = convert_to_texts(cells)
        present_texts = [text for text in texts if text is not None]
        lists = compute_outputs(present_texts, output, vowels, lemmatizer, workers)
        results = iter([*map(" ".join, lists)] if join else [*lists])
        return [None if text is None else next(results) for text in texts]

    for column_class in type(column).__mro__:
        package_name = column_class.__module__.partition(".")[0]
        if adapter := _ADAPTERS.get((package_name, column_class.__name__)):
            return adapter(column, convert_cells, join)
    raise TypeError(
        "expected one column (a pandas or Polars Series, a Polars expression, an Arrow array or a list), "
        f"not a {type(column).__name__}"
    )


def convert_to_texts(cells: list[Any]) -> list[str | None]:
    """Return `cells` with None for each missing value. A number among texts becomes its digits."""
    texts = cells.copy()
    non_text_indices = [index for index, cell in enumerate(cells) if not isinstance(cell, str)]
    has_text = len(non_text_indices) < len(cells)
    for index in non_text_indices:
        cell = cells[index]
        if cell is None or (isinstance(cell, Real) and math.isnan(cell)):
            texts[index] = None
        elif isinstance(cell, Real) and has_text:
            texts[index] = str(cell)
        else:
            raise TypeError(f"expected a column of texts, but row {index} contains a {type(cell).__name__}")
    return texts


def get_pandas_cells(column: Any) -> list[Any]:
    """Return the values of the Series `column`, with None for each of pandas' missing values."""
    cells: list[Any] = column.astype(object).to_numpy(na_value=None).tolist()
    return cells


def _convert_pandas_series(column: Any, convert_cells: CellConverter, join: bool) -> Any:
    import pandas

    string_dtype = column.dtype
    if not isinstance(string_dtype, pandas.StringDtype | pandas.ArrowDtype) or string_dtype.type is not str:
        string_dtype = pandas.Series([""]).dtype
    results = convert_cells(get_pandas_cells(column))
    return pandas.Series(
        results, index=column.index, dtype=string_dtype if join else object, name=column.name
    )


def _get_polars_dtype(join: bool) -> Any:
    import polars

    return polars.String if join else polars.List(polars.String)


def _convert_polars_series(column: Any, convert_cells: CellConverter, join: bool) -> Any:
    import polars

    return polars.Series(column.name, convert_cells(column.to_list()), _get_polars_dtype(join))


def _convert_polars_expression(column: Any, convert_cells: CellConverter, join: bool) -> Any:
    return column.map_batches(
        lambda batch: _convert_polars_series(batch, convert_cells, join),
        _get_polars_dtype(join),
        is_elementwise=True,
    )


def _convert_arrow_array(column: Any, convert_cells: CellConverter, join: bool) -> Any:
    import pyarrow

    from madkhal.io.arrow import get_string_type

    string_type = get_string_type(column.type) or pyarrow.string()
    result_type = string_type if join else pyarrow.list_(string_type)
    result = pyarrow.array(convert_cells(column.to_pylist()), result_type)
    return pyarrow.chunked_array(result) if isinstance(column, pyarrow.ChunkedArray) else result


def _convert_sequence(column: Any, convert_cells: CellConverter, join: bool) -> Any:
    return convert_cells(list(column))


# Keyed by package and class name, so that the dispatch imports no library.
_ADAPTERS = {
    ("pandas", "Series"): _convert_pandas_series,
    ("polars", "Series"): _convert_polars_series,
    ("polars", "Expr"): _convert_polars_expression,
    ("pyarrow", "Array"): _convert_arrow_array,
    ("pyarrow", "ChunkedArray"): _convert_arrow_array,
    ("datasets", "Column"): _convert_sequence,
    ("builtins", "list"): _convert_sequence,
    ("builtins", "tuple"): _convert_sequence,
}
