"""Arabic full-text search in OpenSearch (pip install opensearch-py), in an index that is deleted at the end.

python examples/search_opensearch.py URL "المدارس الجديدة"
"""

import argparse
import uuid

from opensearchpy import OpenSearch, helpers
from search_common import DEFAULT_QUERY, DOCUMENTS, print_results

import madkhal

lemmatizer = madkhal.get_default_lemmatizer()


def create_index(client: OpenSearch, index: str, documents: list[str]) -> None:
    mappings = {
        "_meta": {"madkhal_checksum": lemmatizer.checksum},
        "properties": {"text": {"type": "text", "index": False}, "terms": {"type": "text"}},
    }
    client.indices.create(index=index, body={"mappings": mappings})
    actions = (
        {"_index": index, "text": text, "terms": " ".join(terms)}
        for text, terms in zip(documents, lemmatizer.terms_many(documents), strict=True)
    )
    helpers.bulk(client, actions, refresh=True)


def needs_rebuild(client: OpenSearch, index: str) -> bool:
    """Return whether another model made the terms of `index`."""
    mappings = client.indices.get_mapping(index=index)[index]["mappings"]
    return mappings["_meta"]["madkhal_checksum"] != lemmatizer.checksum


def search_ranked(client: OpenSearch, index: str, query: str) -> list[str]:
    """Return the documents that share a term with `query`, best first."""
    return _run_query(client, index, "match", query)


def search_phrase(client: OpenSearch, index: str, query: str) -> list[str]:
    """Return the documents that have the words of `query` in a row, in any forms."""
    return _run_query(client, index, "match_phrase", query)


def _run_query(client: OpenSearch, index: str, query_type: str, query: str) -> list[str]:
    body = {"query": {query_type: {"terms": " ".join(lemmatizer.terms(query))}}}
    return [hit["_source"]["text"] for hit in client.search(index=index, body=body)["hits"]["hits"]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Search some documents in OpenSearch.")
    parser.add_argument("url", help="the server's URL")
    parser.add_argument("query", nargs="?", default=DEFAULT_QUERY)
    arguments = parser.parse_args()
    index = f"madkhal-example-{uuid.uuid4()}"
    with OpenSearch(arguments.url, timeout=60) as client:
        create_index(client, index, DOCUMENTS)
        try:
            print_results("Ranked", search_ranked(client, index, arguments.query), arguments.query)
            print_results("Phrase", search_phrase(client, index, arguments.query), arguments.query)
        finally:
            client.indices.delete(index=index)
