"""References to analyses. A reference takes a tenth of the memory of its analysis."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.records import NO_ID, Analysis

MAX_RECENT_ANALYSES: Final = 8192  # more than the new words of the batches that a streaming caller holds


@final
@mypyc_attr(acyclic=True)
class AnalysisReference:
    """Holds `analysis` until it is released, and from then on restores it from the ids of its parts."""

    __slots__ = ("_analysis", "_prefix_id", "_stem_row", "_suffix_id", "_text")

    def __init__(self, analysis: Analysis) -> None:
        self._analysis: Analysis | None = analysis
        self._text = analysis.spelling.text
        self._prefix_id = analysis.split.prefix_id
        self._stem_row = analysis.stem.row
        self._suffix_id = analysis.split.suffix_id

    def get_analysis(self, analyzer: Analyzer) -> Analysis:
        analysis = self._analysis
        if analysis is None:
            analysis = analyzer.restore_analysis(self._text, self._prefix_id, self._stem_row, self._suffix_id)
            assert analysis is not None
        return analysis

    def release_analysis(self) -> None:
        self._analysis = None


@final
class RecentAnalyses:
    """Releases all but the latest MAX_RECENT_ANALYSES analyses, whose attributes may be read next."""

    def __init__(self) -> None:
        self._references: list[AnalysisReference | None] = [None] * MAX_RECENT_ANALYSES
        self._oldest_index = 0

    def create_reference(self, analysis: Analysis) -> AnalysisReference:
        """An `analysis` whose stem is not stored in the model cannot be restored, and is never released."""
        reference = AnalysisReference(analysis)
        if analysis.stem.lemma_id != NO_ID and analysis.stem.row != NO_ID:
            index = self._oldest_index
            oldest = self._references[index]
            if oldest is not None:
                oldest.release_analysis()
            self._references[index] = reference
            self._oldest_index = (index + 1) % MAX_RECENT_ANALYSES
        return reference
