"""The examples, against the real engines."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from importlib import import_module
from typing import NamedTuple

import pytest
from search_engines import list_initdb_paths, run_opensearch, run_postgresql

import madkhal

# Every type of token: short, long, with inner punctuation, accented, and in other scripts.
VARIED_TEXT = """
    وذهب الطلاب إلى مدارسهم و له بها 5 a I ٣٫١٤ 1,000 12:30 2020/1/5 1e5 1e5x 3rd H2O x² COVID-19 don't Café
    İstanbul Straße Москва Ελλάδα हिन्दी پاکستان ڒەنگ ﷺ @user_name me@mail.example https://a.example/كتاب?q=1
    Pneumonoultramicroscopicsilicovolcanoconiosis بغخظضشثذبغخظضشثذبغخظضشثذ NOT OR AND
"""
EXPECTED_OUTPUT = """\
Ranked:
افتتحت الوزارة <mark>مدرسة</mark> <mark>جديدة</mark> للبنات.
زار عبدالله الجامعات <mark>الجديدة</mark> في أميركا، ثم درس في <mark>مدرستها</mark>.
وذهب الطلاب إلى <mark>مدارسهم</mark> في الصباح.
Phrase:
افتتحت الوزارة <mark>مدرسة</mark> <mark>جديدة</mark> للبنات.
"""


class Engine(NamedTuple):
    example: object
    handle: tuple  # the first arguments of the example's functions
    command_arguments: list
    tokenize: object  # with the engine's default tokenizer


@pytest.fixture(scope="module")
def import_example(root):
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.syspath_prepend(root / "examples")
        yield lambda name: import_module(f"search_{name}")


@pytest.fixture(scope="module")
def documents(import_example):
    return import_example("common").DOCUMENTS


@pytest.fixture(scope="module")
def sqlite(import_example, documents):
    example = import_example("sqlite")
    with closing(sqlite3.connect(":memory:")) as database:
        example.create_index(database, documents)

        def tokenize(text):
            database.execute("CREATE VIRTUAL TABLE sample USING fts5(text)")
            database.execute("CREATE VIRTUAL TABLE tokens USING fts5vocab(sample, instance)")
            database.execute("INSERT INTO sample VALUES (?)", [text])
            return [term for (term,) in database.execute("SELECT term FROM tokens ORDER BY offset")]

        yield Engine(example=example, handle=(database,), command_arguments=[], tokenize=tokenize)


@pytest.fixture(scope="module")
def postgresql(import_library, find_program, import_example, documents):
    psycopg = import_library("psycopg")
    example = import_example("postgresql")
    with (
        run_postgresql(find_program(*list_initdb_paths())) as address,
        psycopg.connect(address) as connection,
    ):
        example.create_index(connection, documents)

        def tokenize(text):
            rows = connection.execute("SELECT lexemes[1] FROM ts_debug('simple', %s)", [text])
            return [lexeme for (lexeme,) in rows if lexeme]

        yield Engine(example=example, handle=(connection,), command_arguments=[address], tokenize=tokenize)


@pytest.fixture(scope="module")
def tantivy(import_library, import_example, documents):
    library = import_library("tantivy")
    example = import_example("tantivy")
    builder = library.TextAnalyzerBuilder(library.Tokenizer.simple())  # what "default" is defined as
    analyzer = builder.filter(library.Filter.remove_long(40)).filter(library.Filter.lowercase()).build()
    index = example.create_index(documents)
    return Engine(example=example, handle=(index,), command_arguments=[], tokenize=analyzer.analyze)


@pytest.fixture(scope="module")
def opensearch(import_library, find_program, import_example, documents):
    library = import_library("opensearchpy")
    example = import_example("opensearch")
    with run_opensearch(find_program("opensearch")) as url, library.OpenSearch(url, timeout=60) as client:
        client.cluster.health(wait_for_status="green")
        example.create_index(client, "documents", documents)

        def tokenize(text):
            return [token["token"] for token in client.indices.analyze(body={"text": text})["tokens"]]

        yield Engine(
            example=example, handle=(client, "documents"), command_arguments=[url], tokenize=tokenize
        )


@pytest.fixture(params=["sqlite", "postgresql", "tantivy", "opensearch"])
def engine(request):
    return request.getfixturevalue(request.param)


def test_the_example_prints_ranked_and_phrase_results_with_highlights(engine):
    command = [sys.executable, "-X", "utf8", engine.example.__file__, *engine.command_arguments]
    assert subprocess.check_output(command, encoding="utf-8") == EXPECTED_OUTPUT


def test_a_shared_lemma_outranks_a_shared_root(engine, documents):
    results = engine.example.search_ranked(*engine.handle, "دَرَسوا")
    assert results[0] == documents[3]
    assert sorted(results[1:]) == sorted(documents[:2])


def test_a_phrase_matches_other_forms_and_spellings_in_order(engine, documents):
    search_phrase = partial(engine.example.search_phrase, *engine.handle)
    assert search_phrase("سعر نفط") == [documents[2]]
    assert search_phrase("يزور عبد الله الجامعه") == [documents[3]]
    assert search_phrase("في امريكا") == [documents[3]]
    assert search_phrase("نفط سعر") == []
    assert search_phrase("الطلاب مدارسهم") == []


@pytest.mark.parametrize(
    "query", ["", "؟", 'NOT "x" OR * AND', "terms: http://a.example/b", "it's (a) & !b <->"]
)
def test_a_query_is_never_read_as_syntax(engine, query):
    assert engine.example.search_ranked(*engine.handle, query) == []
    assert engine.example.search_phrase(*engine.handle, query) == []


def test_the_default_tokenizer_keeps_every_term(engine):
    terms = madkhal.terms(VARIED_TEXT)
    assert engine.tokenize(" ".join(terms)) == terms


def test_the_default_tokenizer_of_scikit_learn_keeps_every_term(import_library):
    analyze = import_library("sklearn.feature_extraction.text").CountVectorizer().build_analyzer()
    terms = madkhal.terms(VARIED_TEXT)
    assert analyze(" ".join(terms)) == terms


def test_postgresql_reindexes_when_the_checksum_changes(postgresql, documents, monkeypatch):
    example = postgresql.example
    (connection,) = postgresql.handle
    assert example.update_terms(connection) == 0
    monkeypatch.setattr(example, "lemmatizer", madkhal.Lemmatizer(overrides={"نفط": "بترول"}))
    with connection.transaction(force_rollback=True):
        assert example.search_ranked(connection, "البترول") == []
        assert example.update_terms(connection) == len(documents)
        assert example.search_ranked(connection, "البترول") == [documents[2]]


def test_opensearch_reports_a_changed_checksum(opensearch, monkeypatch):
    assert not opensearch.example.needs_rebuild(*opensearch.handle)
    monkeypatch.setattr(opensearch.example, "lemmatizer", madkhal.Lemmatizer(overrides={"نفط": "بترول"}))
    assert opensearch.example.needs_rebuild(*opensearch.handle)


def test_highlighted_html_is_escaped(import_example):
    assert import_example("common").format_html("<b> بمدارسهم &", "مدرسة") == (
        "&lt;b&gt; <mark>بمدارسهم</mark> &amp;"
    )


def test_the_bm25s_example_ranks(import_library, root, texts, tmp_path):
    import_library("bm25s")
    (tmp_path / "documents.txt").write_text("\r\n".join(texts), "utf-8-sig")
    script = root / "examples" / "search_bm25s.py"
    command = [sys.executable, "-X", "utf8", script, tmp_path / "documents.txt", "مدارس الطالب"]
    lines = subprocess.check_output(command, encoding="utf-8").splitlines()
    assert [line.split("\t")[1] for line in lines] == [texts[0], "هذه مدرسة."]
