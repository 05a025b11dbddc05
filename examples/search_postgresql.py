"""Arabic full-text search in PostgreSQL (pip install "psycopg[binary]"), in a temporary table.

python examples/search_postgresql.py "dbname=mine" "المدارس الجديدة"
"""

import argparse

import psycopg
from search_common import DEFAULT_QUERY, DOCUMENTS, print_results

import madkhal

lemmatizer = madkhal.get_default_lemmatizer()


def create_index(connection: psycopg.Connection, documents: list[str]) -> None:
    connection.execute("""
        CREATE TEMPORARY TABLE documents (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            text text NOT NULL,
            terms tsvector,
            terms_checksum text
        )
    """)
    connection.execute("CREATE INDEX ON documents USING gin (terms)")
    connection.cursor().executemany(
        "INSERT INTO documents (text) VALUES (%s)", [[text] for text in documents]
    )
    update_terms(connection)


def update_terms(connection: psycopg.Connection) -> int:
    """Index the rows that are new, or that another model indexed. Return their number."""
    rows = connection.execute(
        "SELECT id, text FROM documents WHERE terms_checksum IS DISTINCT FROM %s", [lemmatizer.checksum]
    ).fetchall()
    all_terms = lemmatizer.terms_many(text for _, text in rows)
    connection.cursor().executemany(
        "UPDATE documents SET terms = to_tsvector('simple', %s), terms_checksum = %s WHERE id = %s",
        [
            (" ".join(terms), lemmatizer.checksum, row_id)
            for (row_id, _), terms in zip(rows, all_terms, strict=True)
        ],
    )
    return len(rows)


def search_ranked(connection: psycopg.Connection, query: str) -> list[str]:
    """Return the documents that share a term with `query`, best first."""
    # ts_rank weighs a common word like a rare one, so function words are left out.
    return _run_query(connection, " | ".join(lemmatizer.terms(query, stop_words=True)))


def search_phrase(connection: psycopg.Connection, query: str) -> list[str]:
    """Return the documents that have the words of `query` in a row, in any forms."""
    return _run_query(connection, " <-> ".join(lemmatizer.terms(query)))


def _run_query(connection: psycopg.Connection, expression: str) -> list[str]:
    # Terms have no punctuation, so to_tsquery reads none as an operator.
    statement = """
        SELECT text FROM documents, to_tsquery('simple', %s) AS query
        WHERE terms @@ query ORDER BY ts_rank(terms, query, 1) DESC, id LIMIT 10
    """
    return [text for (text,) in connection.execute(statement, [expression])]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Search some documents in PostgreSQL.")
    parser.add_argument("connection", help="the connection string of a UTF-8 database")
    parser.add_argument("query", nargs="?", default=DEFAULT_QUERY)
    arguments = parser.parse_args()
    with psycopg.connect(arguments.connection) as connection:
        create_index(connection, DOCUMENTS)
        print_results("Ranked", search_ranked(connection, arguments.query), arguments.query)
        print_results("Phrase", search_phrase(connection, arguments.query), arguments.query)
