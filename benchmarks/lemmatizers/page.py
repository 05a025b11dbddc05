"""Filling page.md with what was measured."""

import platform
import re
from importlib.metadata import version
from pathlib import Path
from string import Template

from peers import PEERS
from predictions import Results
from systems import BERT_EPOCHS, ENCODER, SYSTEMS

from madkhal.evaluation.chart import draw_chart
from madkhal.evaluation.measures import Evaluation
from madkhal.evaluation.report import LEMMA_MEASURES, format_markdown_table

DEV_SETS = ("WikiNews", "PADT", "ZAEBUC", "Quran")
MAIN_SYSTEMS = ("built-in", "hmm", "bilstm", "filtered", "safar", "hybrid", "bert", "bert-unfiltered")


def write_page(results: dict[str, Results], training_seconds: dict[str, float], docs_directory: Path) -> None:
    """Write the page and its chart to `docs_directory`. Both mappings are keyed by the system's name."""
    news = {name: evaluations["WikiNews"] for name, evaluations in results.items()}
    filtered = news["filtered"]
    hybrid = news["hybrid"]
    scored_count = filtered.total_counts["vowels"]
    seen_rows = (
        [_get_label(name), *(f"{news[name].accuracy[part]:.1f}" for part in ("seen", "unseen"))]
        for name in MAIN_SYSTEMS[1:]
    )
    page = Template(Path(__file__).with_suffix(".md").read_text("utf-8")).substitute(
        accuracy=_format_accuracy_table([*MAIN_SYSTEMS, "first", *PEERS], results, training_seconds),
        variants=_format_accuracy_table(
            [name for name in SYSTEMS if name not in MAIN_SYSTEMS], results, training_seconds
        ),
        seen=format_markdown_table(["System", "Seen", "Unseen"], seen_rows),
        encoder=ENCODER,
        bert_epochs=BERT_EPOCHS,
        words=f"{sum(result.word_count for result in results['hmm'].values()):,}",
        machine=_describe_machine(),
        unseen_percent=f"{100 * filtered.total_counts['unseen'] / scored_count:.1f}",
        coverage=f"{filtered.accuracy['coverage']:.1f}",
        filter_gain=_format_gain(filtered, news["bilstm"], "the baseline"),
        hmm_gain=_format_gain(hybrid, filtered, "the filter alone"),
        plain_filter_gain=_format_gain(news["filtered-plain"], news["bilstm"], "the baseline"),
        plain_hmm_gain=_format_gain(news["hybrid-plain"], news["filtered-plain"], "the filter alone"),
        filtered_unseen=f"{filtered.accuracy['unseen']:.1f}",
        hybrid_unseen=f"{hybrid.accuracy['unseen']:.1f}",
        plain_filtered_unseen=f"{news['filtered-plain'].accuracy['unseen']:.1f}",
        plain_hybrid_unseen=f"{news['hybrid-plain'].accuracy['unseen']:.1f}",
        unanswered=f"{100 * filtered.correct_counts['seen'] / scored_count:.1f}",
        hybrid_vowels=f"{hybrid.accuracy['vowels']:.1f}",
        one_word=f"{100 / scored_count:.3f}",
    )
    (docs_directory / "images").mkdir(parents=True, exist_ok=True)
    (docs_directory / "lemmatizers.md").write_text(page, "utf-8")
    metrics = {
        dev_set: {
            _get_label(name).replace("`", ""): _get_lemma_accuracies(name, results[name][dev_set])
            for name in (*MAIN_SYSTEMS, *PEERS)
        }
        for dev_set in DEV_SETS
    }
    draw_chart(metrics, docs_directory / "images" / "lemmatizers.png")


def _get_label(name: str) -> str:
    if name in PEERS:
        return f"`{name}` {version(name)}"
    labels = {"built-in": "Built-in model", "first": "The lexicon's first reading"}
    return labels.get(name) or SYSTEMS[name].label


def _get_lemma_accuracies(name: str, result: Evaluation) -> dict[str, float]:
    return {
        measure: result.accuracy[measure]
        for measure in (["letters"] if name == "simplemma" else LEMMA_MEASURES)
    }


def _format_accuracy_table(
    names: list[str], results: dict[str, Results], training_seconds: dict[str, float]
) -> str:
    rows = []
    for name in names:
        evaluations = [results[name][dev_set] for dev_set in DEV_SETS]
        metrics = [_get_lemma_accuracies(name, result) for result in evaluations]
        cells = [
            " / ".join(f"{row[measure]:.1f}" if measure in row else "–" for measure in LEMMA_MEASURES)
            for row in metrics
        ]
        seconds = sum(result.cpu_seconds for result in evaluations)
        speed = _format_speed(sum(result.word_count for result in evaluations) / seconds) if seconds else ""
        training_time = f"{training_seconds[name]:,.0f} s" if name in training_seconds else ""
        rows.append([_get_label(name), *cells, speed, training_time])
    return format_markdown_table(["System", *DEV_SETS, "Words/s", "Training"], rows)


def _format_speed(words_per_second: float) -> str:
    rounded = float(f"{words_per_second:.2g}")
    return f"{rounded:,.0f}"


def _format_gain(result: Evaluation, baseline: Evaluation, baseline_name: str) -> str:
    vowels = result.accuracy["vowels"] - baseline.accuracy["vowels"]
    letters = result.accuracy["letters"] - baseline.accuracy["letters"]
    comparison = "beats" if min(vowels, letters) > 0 else "does not beat"
    return f"{comparison} {baseline_name} ({vowels:+.2f} points on vowels, {letters:+.2f} on letters)"


def _describe_machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    return f"{model[1] if model else platform.machine()}, Python {platform.python_version()}"
