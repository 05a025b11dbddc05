import os
import shutil
import sys
from collections import defaultdict

import pytest

import madkhal
from madkhal.integrations import frames
from madkhal.integrations.spark import lemmatize_column


@pytest.fixture(scope="module")
def session(import_library, find_program):
    """Two executors, each a process of its lemmatizer."""
    sql = import_library("pyspark.sql")
    find_program("java")
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "7",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        with (
            sql.SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate() as s
        ):
            yield s


@pytest.fixture
def rows(texts):
    return [*texts, None] * 10 + [None] * 10


@pytest.fixture
def table(session, import_library, rows, tmp_path):
    pa = import_library("pyarrow")
    pq = import_library("pyarrow.parquet")
    full_table = pa.table({"id": range(len(rows)), "text": rows})
    (tmp_path / "in").mkdir()
    for start in range(0, len(rows), 10):
        pq.write_table(full_table.slice(start, 10), tmp_path / "in" / f"{start}.parquet")
    session.conf.set("spark.sql.files.minPartitionNum", "6")
    return session.read.parquet(str(tmp_path / "in"))


def test_parquet_to_parquet_equals_one_process(table, import_library, rows, model_directory, tmp_path):
    lemmatizer = madkhal.Lemmatizer(model_directory, overrides={"النفط": "بِتْرُول"})
    options = {
        "lemmas": {},
        "stems": {"output": "stems", "join": False},
        "trained": {"lemmatizer": lemmatizer, "vowels": False},
    }
    columns = {
        name: lemmatize_column(table["text"], **keyword_arguments)
        for name, keyword_arguments in options.items()
    }
    shutil.rmtree(model_directory)  # as on another machine
    table.withColumns(columns).write.parquet(str(tmp_path / "out"))
    result = import_library("pyarrow.parquet").read_table(tmp_path / "out").sort_by("id").to_pydict()
    for name, keyword_arguments in options.items():
        assert result[name] == frames.lemmatize_column(rows, **keyword_arguments)
    assert result["trained"][3].startswith("ذا درس")


@pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")
def test_a_worker_loads_a_model_once(table, model_directory, monkeypatch):
    from pyspark.sql.functions import pandas_udf

    monkeypatch.delattr("pyspark.sql.functions.arrow_udf", raising=False)  # also tries older Spark's way

    def identify_model(lemmas):
        from madkhal.integrations import portable

        # The marker stays on a loaded model, so a model that was loaded again would show a new one.
        (model,) = (loaded for loaded in portable._cache.values() if "مرة" in loaded.overrides)
        marker = vars(model).setdefault("marker", os.urandom(8).hex())
        return lemmas.map(lambda _: f"{os.getpid()} {marker}")

    column = lemmatize_column(
        "text", lemmatizer=madkhal.Lemmatizer(model_directory, overrides={"مرة": "مَرَّة"})
    )
    markers = defaultdict(set)
    for (identifiers,) in table.select(pandas_udf(identify_model, "string")(column)).collect():
        pid, marker = identifiers.split()
        markers[int(pid)].add(marker)
    assert os.getpid() not in markers
    assert 0 < len(markers) < table.rdd.getNumPartitions()
    assert all(len(identifiers) == 1 for identifiers in markers.values())


def test_the_docs(session, run_page):
    run_page("integrations.md", "Spark")
