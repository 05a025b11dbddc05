"""The measurements: start-up, throughput, latency, memory and the worst-case inputs."""

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from inputs import Corpus, Inputs, write_extremes
from rows import BATCH, HEADLINE_ROWS, QUERY_ROWS, TEXT_COMMAND, TWO_WORKERS, Row
from timing import run_row

HEADLINE_REPEAT_COUNT = 3


@dataclass
class Metrics:
    """One row's results. None is a value that is not measured for it."""

    words_per_second: dict[str, float] = field(default_factory=dict)  # by the corpus's title
    startup_seconds: float | None = None
    common_query_seconds: float | None = None
    new_word_query_seconds: float | None = None
    peak_megabytes: float | None = None


class ExtremeMetrics(NamedTuple):
    tenth_seconds: float
    whole_seconds: float
    peak_megabytes: float


def measure_rows(rows: list[Row], inputs: Inputs) -> dict[Row, Metrics]:
    metrics = {row: Metrics() for row in rows}
    for row in _schedule_runs([row for row in rows if row in QUERY_ROWS or not row.job]):
        seconds = run_row(row, inputs.sentence.path).seconds
        metrics[row].startup_seconds = min(seconds, metrics[row].startup_seconds or seconds)
    for corpus in inputs.list_corpora():
        for row in _schedule_runs([row for row in rows if _is_timed_on(row, corpus, inputs)]):
            print(f"{corpus.title}: {row.title}", file=sys.stderr)
            _measure_throughput(row, corpus, metrics[row])
    for row in QUERY_ROWS:
        metrics[row].common_query_seconds = run_row(row, inputs.common_queries, "latency").value
        metrics[row].new_word_query_seconds = run_row(row, inputs.new_word_queries, "latency").value
    return metrics


def check_worker_output(text_path: Path) -> None:
    checksums = {run_row(row, text_path, "checksum").value for row in (BATCH, TWO_WORKERS)}
    if len(checksums) > 1:
        raise RuntimeError(f"workers=2 and workers=1 gave different lemmas for {text_path.name}")


def measure_extremes(wikipedia_path: Path) -> dict[str, ExtremeMetrics]:
    metrics = {}
    for title, (tenth_path, whole_path) in write_extremes(wikipedia_path).items():
        print(title, file=sys.stderr)
        whole = run_row(TEXT_COMMAND, whole_path)
        metrics[title] = ExtremeMetrics(
            tenth_seconds=run_row(TEXT_COMMAND, tenth_path).seconds,
            whole_seconds=whole.seconds,
            peak_megabytes=whole.peak_megabytes,
        )
    return metrics


def _schedule_runs(rows: list[Row]) -> list[Row]:
    """Repeat the headline rows in alternation, so that a drift in the machine's speed affects each alike."""
    headline_rows = [row for row in HEADLINE_ROWS if row in rows]
    return headline_rows * HEADLINE_REPEAT_COUNT + [row for row in rows if row not in headline_rows]


def _is_timed_on(row: Row, corpus: Corpus, inputs: Inputs) -> bool:
    if corpus == inputs.vowelled and not row.job:
        return False
    if row == TWO_WORKERS or row.import_directory is not None:
        return not corpus.is_sample
    return corpus.is_sample or not row.is_slow


def _measure_throughput(row: Row, corpus: Corpus, metrics: Metrics) -> None:
    """Run `row` once, and keep its highest speed and its highest memory in `metrics`."""
    result = run_row(row, corpus.path)
    seconds = result.value if row.job else result.seconds - metrics.startup_seconds
    speed = corpus.word_count / seconds
    metrics.words_per_second[corpus.title] = max(speed, metrics.words_per_second.get(corpus.title, speed))
    if row != TWO_WORKERS:  # the peak would be that of one of its processes
        metrics.peak_megabytes = max(result.peak_megabytes, metrics.peak_megabytes or 0)
