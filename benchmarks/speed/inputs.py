"""The benchmark's input files, made from the data directory."""

import csv
import gzip
import random
from collections import Counter
from collections.abc import Iterable
from itertools import batched, cycle, islice
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from job import WARM_UP_TEXT

from madkhal.model.manifest import open_model
from madkhal.model.storage import parse_arrays
from madkhal.runtime.precomputed import PRECOMPUTED_FILE, list_words
from madkhal.text.spellings import is_normal_form

SAMPLE_LINE_COUNT = 3000
QUERY_COUNT = 2000
QUERY_WORD_COUNT = 3
COMMON_WORD_COUNT = 200
EXTREME_MEGABYTES = 10
NONSENSE_WORD_COUNT = 300_000
NONSENSE_LINE_WORDS = 20
NONSENSE_ID_LETTERS = 5  # enough to encode NONSENSE_WORD_COUNT different ids
LETTERS = "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"


class Corpus(NamedTuple):
    title: str
    path: Path  # of the text; a sample also has a .csv and a .parquet file beside it
    word_count: int
    is_sample: bool  # small enough for the slow rows


class Inputs(NamedTuple):
    wikipedia: Corpus
    wikipedia_sample: Corpus
    tweets: Corpus
    vowelled: Corpus
    sentence: Corpus
    common_queries: Path
    new_word_queries: Path

    def list_corpora(self) -> list[Corpus]:
        """Return the columns of the throughput table."""
        return [self.wikipedia, self.wikipedia_sample, self.tweets, self.vowelled]


def write_inputs(data_directory: Path, output_directory: Path) -> Inputs:
    def write_corpus(name: str, title: str, lines: list[str], is_sample: bool = True) -> Corpus:
        path = _write_lines(output_directory / f"{name}.txt", lines)
        if is_sample:
            _write_tables(path, lines)
        word_count = sum(len(line.split()) for line in lines)
        return Corpus(title=title, path=path, word_count=word_count, is_sample=is_sample)

    wikipedia = _read_lines(data_directory / "plain/wikipedia-bench.txt.gz")
    tweets = _read_lines(data_directory / "plain/tweets.txt.gz")
    vowelled = _read_lines(data_directory / "vowelled/classical.txt.gz", SAMPLE_LINE_COUNT)
    common_queries, new_word_queries = _create_queries(wikipedia)
    return Inputs(
        wikipedia=write_corpus("wikipedia", "Wikipedia", wikipedia, is_sample=False),
        wikipedia_sample=write_corpus("sample", "Wikipedia sample", wikipedia[:SAMPLE_LINE_COUNT]),
        tweets=write_corpus("tweets", "Tweets", tweets),
        vowelled=write_corpus("vowelled", "Vowelled", vowelled),
        sentence=write_corpus("sentence", "One sentence", [WARM_UP_TEXT]),
        common_queries=_write_lines(output_directory / "common-queries.txt", common_queries),
        new_word_queries=_write_lines(output_directory / "new-word-queries.txt", new_word_queries),
    )


def write_extremes(wikipedia_path: Path) -> dict[str, tuple[Path, Path]]:
    """Write the worst-case inputs beside `wikipedia_path`. Return each at a tenth of its size, and whole."""
    lines = wikipedia_path.read_text("utf-8").splitlines()
    line_count = len(lines) * EXTREME_MEGABYTES * 1_000_000 // wikipedia_path.stat().st_size
    lines = list(islice(cycle(lines), line_count))
    rng = random.Random(0)
    words = (_create_nonsense_word(word_id, rng) for word_id in range(NONSENSE_WORD_COUNT))
    nonsense_lines = list(map(" ".join, batched(words, NONSENSE_LINE_WORDS, strict=False)))
    cases = [
        (f"{EXTREME_MEGABYTES} MB of text", lines, "\n"),
        (f"{EXTREME_MEGABYTES} MB with no line break", lines, " "),
        (f"{NONSENSE_WORD_COUNT:,} different nonsense words", nonsense_lines, "\n"),
    ]
    directory = wikipedia_path.parent
    return {
        title: (
            _write_lines(directory / f"extreme-{index}-tenth.txt", parts[: len(parts) // 10], terminator),
            _write_lines(directory / f"extreme-{index}.txt", parts, terminator),
        )
        for index, (title, parts, terminator) in enumerate(cases)
    }


def read_precomputed_words() -> set[str]:
    return set(list_words(parse_arrays(open_model().read(PRECOMPUTED_FILE))))


def _create_queries(lines: list[str]) -> tuple[list[str], list[str]]:
    """Return queries of common words, and the same with one word that must be analyzed.

    That word occurs in `lines`, is not precomputed, and is in no other query.
    """
    precomputed = read_precomputed_words()
    counts = Counter(word for line in lines for word in line.split())
    words = [word for word, _ in counts.most_common() if word.isalpha() and is_normal_form(word)]
    common_words = [word for word in words if word in precomputed][:COMMON_WORD_COUNT]
    new_words = [word for word in words if word not in precomputed]
    rng = random.Random(0)
    common_queries = []
    new_word_queries = []
    for new_word in rng.sample(new_words, min(QUERY_COUNT, len(new_words))):
        query = rng.sample(common_words, QUERY_WORD_COUNT)
        common_queries.append(" ".join(query))
        query[rng.randrange(QUERY_WORD_COUNT)] = new_word
        new_word_queries.append(" ".join(query))
    return common_queries, new_word_queries


def _create_nonsense_word(word_id: int, rng: random.Random) -> str:
    base = len(LETTERS)
    id_letters = [LETTERS[word_id // base**position % base] for position in range(NONSENSE_ID_LETTERS)]
    return rng.choice(LETTERS) + "".join(id_letters)


def _read_lines(path: Path, max_line_count: int | None = None) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [line.rstrip("\n") for line in islice(file, max_line_count)]


def _write_lines(path: Path, lines: Iterable[str], terminator: str = "\n") -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line + terminator for line in lines)
    return path


def _write_tables(text_path: Path, lines: list[str]) -> None:
    with text_path.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(lines)])
    pq.write_table(pa.table({"id": range(len(lines)), "text": lines}), text_path.with_suffix(".parquet"))
