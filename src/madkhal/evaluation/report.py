"""Formatting evaluations as text, Markdown and JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from madkhal.evaluation.measures import MEASURES, Evaluation
from madkhal.evaluation.stems import StemEvaluation

LEMMA_MEASURES = ("exact", "vowels", "letters")

Results = Mapping[str, Mapping[str, Evaluation]]  # by gold file and model
StemResults = Mapping[str, Mapping[str, StemEvaluation]]


def format_text_report(results: Results, max_errors: int) -> str:
    """Return a table for each gold file in `results`, with each model's `max_errors` most frequent errors."""
    sections = (_format_section(name, evaluations, max_errors) for name, evaluations in results.items())
    return "\n\n".join(map("\n".join, sections))


def _format_section(gold_name: str, evaluations: Mapping[str, Evaluation], max_errors: int) -> Iterator[str]:
    first = next(iter(evaluations.values()))
    labelled_count = first.total_counts["letters"]
    yield f"{gold_name}: {labelled_count:,} of {first.word_count:,} words are Arabic and have a gold lemma"
    measures = [name for name in MEASURES if any(name in each.accuracy for each in evaluations.values())]
    rows = [["model", *measures, "words/s"]]
    for model_name, evaluation in evaluations.items():
        accuracy = evaluation.accuracy
        cells = [f"{accuracy[name]:.2f}" if name in accuracy else "-" for name in measures]
        speed = evaluation.words_per_second
        rows.append([model_name, *cells, f"{speed:,.0f}" if speed else "-"])
    yield from align_columns(rows)
    for model_name, evaluation in evaluations.items():
        if errors := evaluation.errors.most_common(max_errors):
            yield f"\nmost frequent errors of {model_name} (count, measure, word, gold, predicted)"
            yield from ("\t".join([f"  {count}", *error]) for error, count in errors)


def align_columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield each of `rows` as a line, with its first cell left-aligned and the others right-aligned."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:], strict=True)])


def format_markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return `header` and `rows` as a table whose columns after the first are right-aligned."""
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def build_json_records(results: Results, max_errors: int) -> list[dict[str, Any]]:
    """Return a record for each gold file and model in `results`, with at most `max_errors` errors."""
    return [
        {
            "gold": gold_name,
            "model": model_name,
            "words": evaluation.word_count,
            "words_per_second": evaluation.words_per_second,
            "accuracy": evaluation.accuracy,
            "judged": {name: evaluation.total_counts[name] for name in evaluation.accuracy},
            "errors": [
                {**error._asdict(), "count": count}
                for error, count in evaluation.errors.most_common(max_errors)
            ],
        }
        for gold_name, evaluations in results.items()
        for model_name, evaluation in evaluations.items()
    ]


def format_stem_report(results: StemResults, max_errors: int) -> str:
    """Like `format_text_report`, for stemmers."""
    sections = (_format_stem_section(name, evaluations, max_errors) for name, evaluations in results.items())
    return "\n\n".join(map("\n".join, sections))


def _format_stem_section(
    gold_name: str, evaluations: Mapping[str, StemEvaluation], max_errors: int
) -> Iterator[str]:
    first = next(iter(evaluations.values()))
    yield f"{gold_name}: {first.word_count:,} pairs"
    rows = [["model", *first.metrics]]
    for model_name, evaluation in evaluations.items():
        rows.append([model_name, *(f"{value:.2f}" for value in evaluation.metrics.values())])
    yield from align_columns(rows)
    for model_name, evaluation in evaluations.items():
        if errors := evaluation.errors.most_common(max_errors):
            yield f"\nerrors of {model_name} (word, gold, predicted)"
            yield from ("  " + "\t".join(error) for error, _ in errors)


def build_stem_json_records(results: StemResults, max_errors: int) -> list[dict[str, Any]]:
    """Like `build_json_records`, for stemmers."""
    return [
        {
            "gold": gold_name,
            "model": model_name,
            "words": evaluation.word_count,
            "accuracy": evaluation.metrics,
            "errors": [
                {"word": word, "gold": gold_stem, "predicted": predicted_stem, "count": count}
                for (word, gold_stem, predicted_stem), count in evaluation.errors.most_common(max_errors)
            ],
        }
        for gold_name, evaluations in results.items()
        for model_name, evaluation in evaluations.items()
    ]
