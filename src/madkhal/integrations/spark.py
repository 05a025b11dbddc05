"""Spark: a column function that works on Arrow batches."""

from typing import Any

from madkhal import Lemmatizer
from madkhal.extras import require_extra
from madkhal.integrations import frames
from madkhal.integrations.outputs import Output, check_options
from madkhal.integrations.portable import Portable


def lemmatize_column(
    column: Any,
    output: Output = "lemmas",
    *,
    vowels: bool = False,
    join: bool = True,
    lemmatizer: Lemmatizer | None = None,
) -> Any:
    """Return a Spark column with each text's results. Nulls stay null.

    Args:
        column: A Column, or its name.
        output: "lemmas", "stems", "terms" or "segments".
        vowels: Whether lemmas have vowels.
        join: Whether a text's results are one string with spaces, or an array.
        lemmatizer: The model to use. It is serialized with the job, and each Python worker loads it once.
    """
    require_extra("spark", "pyspark", "pyarrow")
    from pyspark.sql import functions

    check_options(output, lemmatizer)
    portable = (
        Portable.from_model(lemmatizer.model, lemmatizer.overrides)
        if lemmatizer
        else Portable(files={}, overrides={})
    )

    def lemmatize_batch(texts):  # type: ignore[no-untyped-def]  # type hints would change the UDF type
        return frames.lemmatize_column(
            texts, output, vowels=vowels, join=join, lemmatizer=portable.load_lemmatizer()
        )

    # Before Spark 4.1, an Arrow batch can only arrive as a pandas Series.
    create_udf = getattr(functions, "arrow_udf" if hasattr(functions, "arrow_udf") else "pandas_udf")
    return create_udf(lemmatize_batch, "string" if join else "array<string>")(column)
