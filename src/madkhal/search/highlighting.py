"""The spans of a text that match a query."""

from collections.abc import Iterable

from madkhal.search.records import Term


def find_matching_spans(terms: Iterable[Term], query_terms: set[str]) -> list[tuple[int, int]]:
    """Return the offsets of those `terms` that are in `query_terms`. Spans that touch are merged."""
    spans: list[tuple[int, int]] = []
    for term, start, end in terms:
        if term not in query_terms:
            continue
        if spans and start <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans
