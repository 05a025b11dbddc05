import subprocess
import sys

import pytest

import madkhal
from madkhal.errors import MadkhalError
from madkhal.integrations.frames import lemmatize_column


@pytest.fixture
def lemmas(texts):
    return [madkhal.lemmatize(text, vowels=False) for text in texts]


@pytest.mark.parametrize("dtype", [None, object, "string", "string[pyarrow]", "category"])
def test_pandas_keeps_index_name_and_missing_values(import_library, texts, lemmas, dtype):
    pd = import_library("pandas")
    column = pd.Series([None, *texts, float("nan"), pd.NA], [9, 7, 7, 3, 1, 0, 2], dtype, "text")
    joined = lemmatize_column(column)
    lists = lemmatize_column(column, join=False)
    for result in joined, lists:
        assert (result.name, list(result.index)) == ("text", list(column.index))
        assert result.isna().tolist() == column.isna().tolist()
    assert joined.dropna().tolist() == [*map(" ".join, lemmas)]
    assert lists.dropna().tolist() == lemmas


def test_pandas_leaves_the_column_as_it_was(import_library):
    pd = import_library("pandas")
    column = pd.Series([pd.NA, pd.NaT, "المدارس", 12], dtype=object)
    assert lemmatize_column(column, vowels=False).tolist()[2:] == ["مدرسة", "12"]
    assert column[0] is pd.NA
    assert column[3] == 12


def test_columns_without_a_text(import_library):
    pd = import_library("pandas")
    pl = import_library("polars")
    assert lemmatize_column(pd.Series([float("nan")] * 2)).isna().tolist() == [True, True]
    assert lemmatize_column(pd.Series([])).tolist() == []
    for column in pl.Series([None]), pl.Series([], dtype=pl.String):
        result = lemmatize_column(column)
        assert (result.dtype, result.to_list()) == (pl.String, column.to_list())


def test_polars_series_and_lazy_expressions(import_library, texts, lemmas):
    pl = import_library("polars")
    table = pl.DataFrame({"text": [None, *texts]})
    result = lemmatize_column(table["text"].cast(pl.Categorical))
    assert (result.name, result.to_list()) == ("text", [None, *map(" ".join, lemmas)])
    lazy = table.lazy().select(lemmatize_column(pl.col("text"), join=False))
    assert lazy.collect_schema() == {"text": pl.List(pl.String)}
    for engine in "in-memory", "streaming":
        assert lazy.collect(engine=engine)["text"].to_list() == [None, *lemmas]


def test_arrow(import_library, texts, lemmas):
    pa = import_library("pyarrow")
    assert lemmatize_column(pa.chunked_array([texts, [None]]), join=False).to_pylist() == [*lemmas, None]
    assert lemmatize_column(pa.array([None], pa.string())).type == pa.string()


def test_datasets_map_in_processes(import_library, texts, lemmas):
    datasets = import_library("datasets")
    dataset = datasets.Dataset.from_dict({"text": [*texts, None]})
    expected = [*map(" ".join, lemmas), None]
    assert lemmatize_column(dataset["text"]) == expected
    mapped = dataset.map(lambda batch: {"lemmas": lemmatize_column(batch["text"])}, batched=True, num_proc=2)
    assert list(mapped["lemmas"]) == expected


def test_each_output_and_option(texts, lemmas, model_directory):
    assert lemmatize_column(texts, "stems", join=False) == [*map(madkhal.stem, texts)]
    assert lemmatize_column(texts, "terms", join=False) == [*map(madkhal.terms, texts)]
    assert lemmatize_column(texts, "segments") == [*map(madkhal.segment, texts)]
    assert lemmatize_column(texts, join=False, workers=2) == lemmas
    assert lemmatize_column(["هذه مدرسة"], lemmatizer=madkhal.Lemmatizer(model_directory)) == ["ذا درس"]


def test_errors_name_their_cause(import_library):
    pd = import_library("pandas")
    for column, cause in [
        ("كتاب", "not a str"),
        (pd.DataFrame({"text": ["كتاب"]}), "not a DataFrame"),
        (pd.Series(["كتاب", b"x"]), "row 1 contains a bytes"),
        (pd.Series(["كتاب", ["قلم"]]), "row 1 contains a list"),
        (pd.Series([1.5, None]), "row 0 contains a float"),
    ]:
        with pytest.raises(TypeError, match=cause):
            lemmatize_column(column)
    with pytest.raises(MadkhalError, match="lemmas, stems, terms, segments, not 'lemma'"):
        lemmatize_column([], "lemma")
    with pytest.raises(TypeError, match="Lemmatizer, not a str"):
        lemmatize_column([], lemmatizer="my-model")


def test_no_optional_library_is_imported_unasked():
    script = (
        "import sys, madkhal.cli.serve, madkhal.integrations.frames, madkhal.integrations.spark;"
        "print(*{'pandas', 'polars', 'pyspark', 'spacy', 'sklearn', 'fastapi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


def test_the_docs(import_library, run_page):
    for name in "pandas", "polars", "datasets":
        import_library(name)
    run_page("integrations.md", "pandas and Polars", "Hugging Face datasets")


def test_a_default_vectorizer_keeps_the_default_lemmas_whole(import_library):
    vectorizer = import_library("sklearn.feature_extraction.text").TfidfVectorizer()
    assert list(vectorizer.fit(lemmatize_column(["الطلاب بالمدارس"])).get_feature_names_out()) == [
        "طالب",
        "مدرسة",
    ]
    assert lemmatize_column(["بالمدارس"], vowels=True) == ["مَدْرَسَة"]


@pytest.mark.parametrize("type_name", ["string", "large_string", "string_view"])
def test_arrow_columns_keep_their_class_and_string_type(import_library, type_name):
    pa = import_library("pyarrow")
    pd = import_library("pandas")
    array = pa.array(["المدارس", None], type_name)
    for column in array, pa.chunked_array([array]):
        result = lemmatize_column(column)
        assert (type(result), result.type, result.to_pylist()) == (type(column), array.type, ["مدرسة", None])
    if type_name != "string_view":  # pandas does not support it
        assert lemmatize_column(pd.Series(array, dtype=pd.ArrowDtype(array.type))).dtype == pd.ArrowDtype(
            array.type
        )
