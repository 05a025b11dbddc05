"""Arabic full-text search in SQLite's FTS5.

python examples/search_sqlite.py "المدارس الجديدة"
"""

import argparse
import sqlite3

from search_common import DEFAULT_QUERY, DOCUMENTS, print_results

import madkhal

lemmatizer = madkhal.get_default_lemmatizer()


def create_index(database: sqlite3.Connection, documents: list[str]) -> None:
    database.execute("CREATE VIRTUAL TABLE documents USING fts5(text UNINDEXED, terms)")
    terms = map(" ".join, lemmatizer.terms_many(documents))
    database.executemany("INSERT INTO documents VALUES (?, ?)", zip(documents, terms, strict=True))


def search_ranked(database: sqlite3.Connection, query: str) -> list[str]:
    """Return the documents that share a term with `query`, best first."""
    return _run_query(database, " OR ".join(lemmatizer.terms(query)))


def search_phrase(database: sqlite3.Connection, query: str) -> list[str]:
    """Return the documents that have the words of `query` in a row, in any forms."""
    return _run_query(database, " + ".join(lemmatizer.terms(query)))


def _run_query(database: sqlite3.Connection, expression: str) -> list[str]:
    # Terms have no punctuation and no capitals, so FTS5 reads none as an operator.
    statement = "SELECT text FROM documents WHERE terms MATCH ? ORDER BY rank LIMIT 10"
    return [text for (text,) in database.execute(statement, [expression or '""'])]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Search some documents in SQLite.")
    parser.add_argument("query", nargs="?", default=DEFAULT_QUERY)
    query = parser.parse_args().query
    database = sqlite3.connect(":memory:")
    create_index(database, DOCUMENTS)
    print_results("Ranked", search_ranked(database, query), query)
    print_results("Phrase", search_phrase(database, query), query)
    database.close()
