"""Arabic full-text search in Tantivy (pip install tantivy), with an index in memory.

python examples/search_tantivy.py "المدارس الجديدة"
"""

import argparse

import tantivy
from search_common import DEFAULT_QUERY, DOCUMENTS, print_results

import madkhal

lemmatizer = madkhal.get_default_lemmatizer()


def create_index(documents: list[str]) -> tantivy.Index:
    builder = tantivy.SchemaBuilder()
    builder.add_bytes_field("text", stored=True)
    builder.add_text_field("terms")
    index = tantivy.Index(builder.build())
    writer = index.writer()
    for text, terms in zip(documents, lemmatizer.terms_many(documents), strict=True):
        document = tantivy.Document(terms=" ".join(terms))
        document.add_bytes("text", text.encode())
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


def search_ranked(index: tantivy.Index, query: str) -> list[str]:
    """Return the documents that share a term with `query`, best first."""
    return _run_query(index, " ".join(lemmatizer.terms(query)))


def search_phrase(index: tantivy.Index, query: str) -> list[str]:
    """Return the documents that have the words of `query` in a row, in any forms."""
    return _run_query(index, '"' + " ".join(lemmatizer.terms(query)) + '"')


def _run_query(index: tantivy.Index, expression: str) -> list[str]:
    # Terms have no punctuation and no capitals, so the parser reads none as an operator.
    searcher = index.searcher()
    hits = searcher.search(index.parse_query(expression, ["terms"]), limit=10).hits
    return [searcher.doc(address)["text"][0].decode() for _, address in hits]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Search some documents in Tantivy.")
    parser.add_argument("query", nargs="?", default=DEFAULT_QUERY)
    query = parser.parse_args().query
    index = create_index(DOCUMENTS)
    print_results("Ranked", search_ranked(index, query), query)
    print_results("Phrase", search_phrase(index, query), query)
