"""One library job in its own process: job.py MODE JOB FILE. It prints the value that MODE measures."""

import re
import sys
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter
from statistics import median

type Job = Callable[[Iterable[str]], Iterator[list]]

WARM_UP_TEXT = "ذهب الولد إلى المدرسة"
WORKER_COUNT = 2
get_token_fields = attrgetter(
    *("text", "start", "end", "lemma", "pos", "stem", "root", "segments", "confidence", "alternatives"),
    *("known", "features", "gloss", "pattern", "diacritized", "syntactic_words", "syntactic_parts"),
    "is_dialect",
)


def read_every_field(results: Iterator[list]) -> Iterator[list]:
    """Yield `results` after reading each field of each Token, including those that are computed lazily."""
    for tokens in results:
        deque(map(get_token_fields, tokens), maxlen=0)
        yield tokens


def create_job(name: str) -> Job:
    """Import only the library that the job `name` needs, since its start-up time is measured."""
    if name == "simplemma":
        from simplemma import text_lemmatizer

        return lambda lines: (text_lemmatizer(line, "ar") for line in lines)
    if name == "snowball":
        from Stemmer import Stemmer

        stem_words = Stemmer("arabic").stemWords
        find_words = re.compile("[\\w\u064b-\u0652]+").findall
        return lambda lines: (stem_words(find_words(line)) for line in lines)
    import madkhal

    lemmatizer = madkhal.get_default_lemmatizer()
    if name == "every_field":
        return lambda lines: read_every_field(lemmatizer.analyze_many(lines))
    if name == "workers":
        return partial(lemmatizer.lemmatize_many, workers=WORKER_COUNT)
    if name.endswith("_many"):
        return getattr(lemmatizer, name)
    return partial(map, getattr(madkhal, name))


def measure_seconds(job: Job, lines: list[str]) -> float:
    start_time = time.perf_counter()
    deque(job(lines), maxlen=0)
    return time.perf_counter() - start_time


def measure_latency(job: Job, queries: list[str]) -> float:
    """Return the median seconds for the second half of `queries`. The first half warms the caches."""
    durations = [measure_seconds(job, [query]) for query in queries]
    return median(durations[len(durations) // 2 :])


def compute_checksum(job: Job, lines: list[str]) -> int:
    return zlib.crc32("\n".join(map(" ".join, job(lines))).encode())


MODES = {"time": measure_seconds, "latency": measure_latency, "checksum": compute_checksum}


def main(mode: str, job_name: str, path: str) -> None:
    job = create_job(job_name)
    deque(job([WARM_UP_TEXT]), maxlen=0)
    with open(path, encoding="utf-8") as file:
        lines = file.readlines()
    print(MODES[mode](job, lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
