"""Ordering a word's analyses by cost, and keeping the best of each lemma."""

from typing import Final

from madkhal.morphology.records import INFINITE_COST, NO_ID, Analysis
from madkhal.morphology.types import BACKOFF_FEMININE, Origin

COST_STEPS: Final = 256  # to a nat; analyses within one step are ordered by their lemmas


def get_min_cost(analyses: list[Analysis]) -> float:
    min_cost = INFINITE_COST
    for analysis in analyses:
        min_cost = min(min_cost, analysis.cost)
    return min_cost


def keep_best_of_each_lemma(analyses: list[Analysis], beam: float) -> list[Analysis]:
    """Return the likeliest of `analyses` for each lemma within `beam` of the best, the likeliest first."""
    if len(analyses) <= 1:
        return analyses
    max_cost = get_min_cost(analyses) + beam
    best: list[Analysis] = []
    for analysis in analyses:
        if analysis.cost >= max_cost:
            continue
        for index, other in enumerate(best):
            if have_same_lemma(analysis, other):
                if _get_cost_step(analysis) < _get_cost_step(other):
                    best[index] = analysis
                break
        else:
            best.append(analysis)
    _sort_analyses(best)
    return best


def _sort_analyses(analyses: list[Analysis]) -> None:
    """Sort in place. Compiled, an insertion sort of so few items is several times faster than `list.sort`."""
    for end in range(1, len(analyses)):
        analysis = analyses[end]
        key = _get_sort_key(analysis)
        index = end
        while index and _get_sort_key(analyses[index - 1]) > key:
            analyses[index] = analyses[index - 1]
            index -= 1
        analyses[index] = analysis


def have_same_lemma(first: Analysis, second: Analysis) -> bool:
    if first.stem.lemma_id != NO_ID or second.stem.lemma_id != NO_ID:
        return first.stem.lemma_id == second.stem.lemma_id
    if first.stem.paradigm.origin is Origin.BACKOFF and second.stem.paradigm.origin is Origin.BACKOFF:
        # A name and a noun with the same letters are one lemma, though the noun may get vowels.
        return _get_backoff_id(first) == _get_backoff_id(second)
    return first.stem.lemma == second.stem.lemma


def _get_backoff_id(analysis: Analysis) -> int:
    span_id = (analysis.split.start << 8 | analysis.split.end) << 1
    return span_id + 1 if analysis.stem.paradigm.name == BACKOFF_FEMININE else span_id


def _get_cost_step(analysis: Analysis) -> int:
    return int(max(analysis.cost, 0.0) * COST_STEPS)


def _get_sort_key(analysis: Analysis) -> int:
    """Order by cost, then by lemma id, with the lemmas that have none last."""
    lemma_id = analysis.stem.lemma_id
    return _get_cost_step(analysis) << 32 | (
        1 << 31 | _get_backoff_id(analysis) if lemma_id == NO_ID else lemma_id
    )
