"""Filling in page.md with the measurements."""

import platform
import re
import subprocess
import sys
from pathlib import Path

from inputs import COMMON_WORD_COUNT, QUERY_COUNT, SAMPLE_LINE_COUNT, Corpus, Inputs, read_precomputed_words
from measurements import ExtremeMetrics, Metrics
from rows import BATCH, SIMPLEMMA, SINGLE_CALL, TWO_WORKERS, Row

from madkhal.evaluation.report import format_markdown_table
from madkhal.runtime import word_cache
from madkhal.text import tokenizer
from madkhal.text.characters import MAX_WORD_LETTERS
from madkhal.text.spellings import MAX_WORD_CHARACTERS

TEMPLATE_PATH = Path(__file__).with_name("page.md")


def format_page(inputs: Inputs, metrics: dict[Row, Metrics], extremes: dict[str, ExtremeMetrics]) -> str:
    def get_speed(row: Row, corpus: Corpus) -> float:
        return metrics[row].words_per_second[corpus.title]

    def compute_ratio(row: Row, baseline: Row, corpus: Corpus) -> float:
        return get_speed(row, corpus) / get_speed(baseline, corpus)

    return TEMPLATE_PATH.read_text("utf-8").format(
        inputs=inputs,
        batch_speed=round(get_speed(BATCH, inputs.wikipedia), -3),
        batch_ratio=compute_ratio(BATCH, SIMPLEMMA, inputs.wikipedia),
        single_call_ratio=compute_ratio(SINGLE_CALL, SIMPLEMMA, inputs.wikipedia_sample),
        tweet_ratio=compute_ratio(SINGLE_CALL, SIMPLEMMA, inputs.tweets),
        worker_ratio=compute_ratio(TWO_WORKERS, BATCH, inputs.wikipedia),
        throughput_table=_format_throughput(inputs.list_corpora(), metrics),
        cost_table=_format_costs(metrics),
        extreme_table=_format_extremes(extremes),
        precomputed_count=len(read_precomputed_words()),
        max_word_letters=MAX_WORD_LETTERS,
        max_word_characters=MAX_WORD_CHARACTERS,
        max_chunk_characters=tokenizer.MAX_CHUNK_CHARACTERS,
        max_token_characters=tokenizer.MAX_TOKEN_CHARACTERS,
        max_cached_words=word_cache.DEFAULT_MAX_WORDS,
        max_cached_characters=word_cache.MAX_CHARACTERS,
        sample_line_count=SAMPLE_LINE_COUNT,
        timed_query_count=QUERY_COUNT // 2,
        common_word_count=COMMON_WORD_COUNT,
        processor=re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0],
        python_version=platform.python_version(),
        build=subprocess.check_output([sys.executable, "-m", "madkhal", "--version"], text=True).strip(),
    )


def _format_cell(value: float | None, scale: float = 1) -> str:
    return "" if value is None else f"{value * scale:,.0f}"


def _format_throughput(corpora: list[Corpus], metrics: dict[Row, Metrics]) -> str:
    titles = [corpus.title for corpus in corpora]
    rows = [
        [row.title, *(_format_cell(values.words_per_second.get(title), 1e-3) for title in titles)]
        for row, values in metrics.items()
    ]
    return format_markdown_table(["Thousand words a second", *titles], rows)


def _format_costs(metrics: dict[Row, Metrics]) -> str:
    header = ["", "Start to first result, ms", "Query, µs", "Query with one new word, µs", "Peak memory, MB"]
    rows = [
        [
            row.title,
            _format_cell(values.startup_seconds, 1e3),
            _format_cell(values.common_query_seconds, 1e6),
            _format_cell(values.new_word_query_seconds, 1e6),
            _format_cell(values.peak_megabytes),
        ]
        for row, values in metrics.items()
        if values.peak_megabytes is not None
    ]
    return format_markdown_table(header, rows)


def _format_extremes(extremes: dict[str, ExtremeMetrics]) -> str:
    header = ["Input to `madkhal lemmatize`", "A tenth of it, s", "All of it, s", "Peak memory, MB"]
    rows = [
        [title, f"{values.tenth_seconds:.1f}", f"{values.whole_seconds:.1f}", f"{values.peak_megabytes:.0f}"]
        for title, values in extremes.items()
    ]
    return format_markdown_table(header, rows)
