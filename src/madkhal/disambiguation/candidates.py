"""The candidates of each cached word: the lemmas among which context chooses."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i32, u8, u16

from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.records import NO_ID, Analysis


@final
class CandidateTable:
    """A candidate has a row, and a word's rows are consecutive.

    It keeps no analyses, as most callers never need them, but only the ids from which to rebuild them.
    """

    def __init__(self, lexicon_lemmas: list[str]) -> None:
        self.lemmas = lexicon_lemmas.copy()  # by lemma id; those that no dictionary has are appended
        self.row_offsets = vec[i32]([0])  # by word id; the last item is where the rows end
        # By row:
        self.lemma_ids = vec[i32]()
        self.analysis_indexes = vec[u8]()  # the position in the result of Analyzer.analyze
        self.stem_rows = vec[i32]()  # NO_ID if the analysis can only be found by a search
        self.prefix_ids = vec[u16]()
        self.suffix_ids = vec[u16]()

    def count_words(self) -> int:
        return len(self.row_offsets) - 1

    def get_first_row(self, word_id: int) -> int:
        return self.row_offsets[word_id]

    def count_candidates(self, word_id: int) -> int:
        return self.row_offsets[word_id + 1] - self.row_offsets[word_id]

    def count_rows(self) -> int:
        return len(self.lemma_ids)

    def get_lemma(self, row: int) -> str:
        return self.lemmas[self.lemma_ids[row]]

    def list_lemmas(self, word_id: int) -> list[str]:
        return [
            self.get_lemma(row) for row in range(self.get_first_row(word_id), self.get_first_row(word_id + 1))
        ]

    def add_word(self, word: str, analyses: list[Analysis], indexes: list[int]) -> None:
        """Give the next word id to `word`, whose candidates are at `indexes` in its `analyses`."""
        for index in indexes:
            analysis = analyses[index]
            lemma_id = analysis.stem.lemma_id
            if lemma_id == NO_ID:
                lemma_id = len(self.lemmas)
                self.lemmas.append(analysis.stem.lemma)
            self.lemma_ids = append(self.lemma_ids, lemma_id)
            self.analysis_indexes = append(self.analysis_indexes, index)
            if analysis.stem.row != NO_ID and analysis.spelling.text == word:
                self._append_parts(analysis.split.prefix_id, analysis.stem.row, analysis.split.suffix_id)
            else:
                self._append_parts(0, NO_ID, 0)
        self.row_offsets = append(self.row_offsets, self.count_rows())

    def _append_parts(self, prefix_id: int, stem_row: int, suffix_id: int) -> None:
        self.prefix_ids = append(self.prefix_ids, prefix_id)
        self.stem_rows = append(self.stem_rows, stem_row)
        self.suffix_ids = append(self.suffix_ids, suffix_id)

    def restore_analysis(self, analyzer: Analyzer, beam: float, word: str, row: int) -> Analysis:
        """Return the analysis of the candidate `row` of `word`, which `analyzer` found within `beam`."""
        analysis = None
        if self.stem_rows[row] != NO_ID:
            analysis = analyzer.restore_analysis(
                word, self.prefix_ids[row], self.stem_rows[row], self.suffix_ids[row]
            )
        index: int = self.analysis_indexes[row]
        return analysis or analyzer.analyze(word, beam)[index]

    def truncate(self, word_count: int, lemma_count: int) -> None:
        """Drop all but the first `word_count` words, which have the first `lemma_count` lemmas."""
        row_count = self.get_first_row(word_count)
        self.row_offsets = self.row_offsets[: word_count + 1]
        del self.lemmas[lemma_count:]
        self.lemma_ids = self.lemma_ids[:row_count]
        self.analysis_indexes = self.analysis_indexes[:row_count]
        self.stem_rows = self.stem_rows[:row_count]
        self.prefix_ids = self.prefix_ids[:row_count]
        self.suffix_ids = self.suffix_ids[:row_count]
