"""Ranked Arabic search with bm25s (pip install bm25s), over a UTF-8 file that has a document on each line.

python examples/search_bm25s.py documents.txt "كم سعر النفط؟"
"""

import argparse
from pathlib import Path

import bm25s

import madkhal


def search_ranked(documents: list[str], query: str, max_results: int = 10) -> list[tuple[float, str]]:
    """The documents that share a term with the query, best first, with their scores."""
    corpus, terms = list(madkhal.get_default_lemmatizer().terms_many(documents)), madkhal.terms(query)
    if not terms or not any(corpus):
        return []
    index = bm25s.BM25(k1=1.2, b=0.75)
    index.index(corpus, show_progress=False)
    indexes, scores = index.retrieve([terms], k=min(max_results, len(documents)), show_progress=False)
    return [(score, documents[n]) for n, score in zip(indexes[0], scores[0].tolist(), strict=True) if score]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rank a file's lines by a query.")
    parser.add_argument("file", type=Path)
    parser.add_argument("query")
    arguments = parser.parse_args()
    lines = arguments.file.read_text("utf-8-sig").splitlines()
    for score, text in search_ranked([line for line in lines if line.strip()], arguments.query):
        print(f"{score:.2f}\t{text}")
