"""BM25 (k1 1.2, b 0.75) over each system's terms: how well a query finds its own passage, as MRR@10."""

import gzip
import json
import random
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from common import create_argument_parser, print_table

import madkhal
from madkhal.text.orthography import remove_diacritics

Collection = tuple[list[str], list[tuple[str, int]]]  # passages; queries, each with its passage's index
Analyzer = Callable[[str], list[str]]
CLOZE_PASSAGES = 2500
CLOZE_WORDS = 12
SPELLING_NOISE = str.maketrans("أإآةى", "اااهي")
ARTICLE = re.compile(r"\bال(?=\w{3})")
ARTICLE_DROP_PROBABILITY = 0.5


def load_arcd(data_directory: Path) -> Collection:
    articles = json.loads((data_directory / "retrieval" / "arcd.json").read_bytes())["data"]
    passages = [passage for article in articles for passage in article["paragraphs"]]
    queries = [
        (qa["question"], passage_index)
        for passage_index, passage in enumerate(passages)
        for qa in passage["qas"]
    ]
    return [passage["context"] for passage in passages], queries


def add_spelling_noise(collection: Collection) -> Collection:
    """Type the queries carelessly: no hamza on an alef, ه for ة, ي for ى, and some articles dropped."""
    passages, queries = collection
    rng = random.Random(0)

    def drop_article(match: re.Match[str]) -> str:
        return "" if rng.random() < ARTICLE_DROP_PROBABILITY else match[0]

    return passages, [
        (ARTICLE.sub(drop_article, remove_diacritics(query)).translate(SPELLING_NOISE), passage_index)
        for query, passage_index in queries
    ]


def build_cloze_collection(data_directory: Path) -> Collection:
    """The start of a sentence that was taken out of a Wikipedia paragraph should find the paragraph."""
    rng = random.Random(0)
    passages = []
    queries = []
    with gzip.open(data_directory / "plain" / "wikipedia.txt.gz", "rt", encoding="utf-8") as file:
        paragraphs = (line.split(". ") for line in file if 40 < len(line.split()) < 150)
        usable = (p for p in paragraphs if len(p) >= 3 and all(len(s.split()) > 5 for s in p))
        for passage_index, sentences in enumerate(islice(usable, CLOZE_PASSAGES)):
            queries.append(
                (" ".join(sentences.pop(rng.randrange(len(sentences))).split()[:CLOZE_WORDS]), passage_index)
            )
            passages.append(". ".join(sentences))
    return passages, queries


def compute_mrr(analyze: Analyzer, collection: Collection) -> float:
    passages, queries = collection
    index = bm25s.BM25(k1=1.2, b=0.75)
    index.index([*map(analyze, passages)], show_progress=False)
    total = 0.0
    for query, relevant_index in queries:
        if terms := analyze(query):
            top_indices = np.argsort(-index.get_scores(terms), kind="stable")[:10].tolist()
            total += 1 / (top_indices.index(relevant_index) + 1) if relevant_index in top_indices else 0
    return total / len(queries)


def split_words(text: str) -> list[str]:
    return re.findall(r"\w+", remove_diacritics(text).lower())


def main() -> None:
    parser = create_argument_parser(__doc__)
    parser.add_argument("--model", metavar="DIR", help="a trained model (default: the built-in one)")
    arguments = parser.parse_args()
    lemmatizer = madkhal.Lemmatizer(arguments.model)
    snowball = Stemmer.Stemmer("arabic")
    systems: dict[str, Analyzer] = {
        "Plain words": split_words,
        "Snowball's stemmer": lambda text: snowball.stemWords(split_words(text)),
        "`terms`": lemmatizer.terms,
        "`terms`, `stop_words=True`": lambda text: lemmatizer.terms(text, stop_words=True),
        "`terms`, `roots=False`": lambda text: lemmatizer.terms(text, roots=False),
    }
    arcd = load_arcd(arguments.data)
    collections = [arcd, add_spelling_noise(arcd), build_cloze_collection(arguments.data)]
    rows = (
        [name, *(f"{compute_mrr(analyze, c):.3f}" for c in collections)] for name, analyze in systems.items()
    )
    print_table(["Terms", "ARCD", "ARCD, noisy queries", "Wikipedia cloze"], rows)


if __name__ == "__main__":
    main()
