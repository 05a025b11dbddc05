"""Each integration's speed beside `lemmatize_many`, on Wikipedia paragraphs, by the wall clock."""

import gc
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
import polars as pl
import spacy
from common import create_argument_parser, print_table, read_paragraphs
from pyspark.sql import SparkSession

from madkhal import Lemmatizer
from madkhal.integrations import spark
from madkhal.integrations.frames import lemmatize_column
from madkhal.integrations.sklearn import Transformer

ROUNDS = 3
SPACY_SAMPLE_DIVISOR = 5  # spaCy gets a fifth of the text, to keep the run short


def measure_seconds(function: Callable[..., object], *arguments: object) -> float:
    gc.collect()
    start_time = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start_time


def count_words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def measure_in_process(texts: list[str]) -> dict[str, float]:
    """The best of a few rounds. Each run has a new lemmatizer, which has seen no word yet."""
    pandas_column = pd.Series(texts)
    polars_column = pl.Series(texts)
    interfaces: dict[str, Callable[[Lemmatizer], object]] = {
        "`lemmatize_many`": lambda model: list(model.lemmatize_many(texts)),
        "pandas column": lambda model: lemmatize_column(pandas_column, lemmatizer=model),
        "Polars column": lambda model: lemmatize_column(polars_column, lemmatizer=model),
        "scikit-learn `Transformer`": lambda model: Transformer(lemmatizer=model).fit_transform(texts),
    }
    rounds = [
        {name: measure_seconds(interface, Lemmatizer()) for name, interface in interfaces.items()}
        for _ in range(ROUNDS)
    ]
    return {name: count_words(texts) / min(seconds[name] for seconds in rounds) for name in interfaces}


def measure_spacy(texts: list[str]) -> Iterator[tuple[str, float]]:
    for name, pipes in ("spaCy's tokenizer alone", []), ("spaCy `nlp.pipe` with madkhal", ["madkhal"]):
        nlp = spacy.blank("ar")
        for pipe in pipes:
            nlp.add_pipe(pipe)
        nlp("كتاب")
        yield name, count_words(texts) / measure_seconds(list, nlp.pipe(texts))


def measure_spark(texts: list[str]) -> Iterator[tuple[str, float]]:
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.ui.enabled", False)
    with builder.getOrCreate() as session, tempfile.TemporaryDirectory() as scratch_directory:

        def run_job(source: Path) -> None:
            table = session.read.parquet(str(source))
            table.select(spark.lemmatize_column("text")).write.parquet(f"{source}-out")

        seconds = []
        for name, rows in ("first", ["كتاب"] * 2), ("second", texts):
            (source := Path(scratch_directory, name)).mkdir()
            for part in range(2):
                pd.DataFrame({"text": rows[part::2]}).to_parquet(source / f"{part}.parquet")
            seconds.append(measure_seconds(run_job, source))
        yield (
            f"Spark, 2 executors, Parquet to Parquet (after {seconds[0]:.0f} s to start)",
            count_words(texts) / seconds[1],
        )


def main() -> None:
    texts = read_paragraphs(create_argument_parser(__doc__).parse_args().data)
    speeds = measure_in_process(texts)
    speeds["`terms_many`"] = count_words(texts) / measure_seconds(list, Lemmatizer().terms_many(texts))
    speeds.update(measure_spacy(texts[: len(texts) // SPACY_SAMPLE_DIVISOR]))
    speeds.update(measure_spark(texts))
    baseline_speed = speeds["`lemmatize_many`"]
    rows = (
        [name, f"{round(speed, -3):,.0f}", f"{speed / baseline_speed:.0%}"] for name, speed in speeds.items()
    )
    print_table(["Through", "Words a second", "Of `lemmatize_many`"], rows)


if __name__ == "__main__":
    main()
