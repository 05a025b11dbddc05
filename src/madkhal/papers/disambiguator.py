"""Adapts a SentenceRanker to the pipeline's Disambiguator protocol."""

from itertools import chain, groupby

from librt.vecs import vec
from mypy_extensions import i64

from madkhal.disambiguation.candidates import CandidateTable
from madkhal.disambiguation.protocol import PADDING_ID, Choices, TokenSequence
from madkhal.morphology.analyzer import DEFAULT_BEAM
from madkhal.morphology.records import Analysis
from madkhal.papers.words import Ranking, SentenceRanker, Word, compute_priors, create_word
from madkhal.runtime.arrays import Arrays


class SentenceDisambiguator:
    """Every analysis within the beam is a candidate, and `ranker` chooses among them."""

    beam = DEFAULT_BEAM
    padding_size = 1

    def __init__(self, ranker: SentenceRanker) -> None:
        self._ranker = ranker
        self._words: list[Word] = []  # by word id

    def add_words(self, words: list[list[Analysis]]) -> list[list[int]]:
        self._words.extend(map(create_word, words))
        return [list(range(len(analyses))) for analyses in words]

    def truncate(self, word_count: int, row_count: int) -> None:
        del self._words[word_count:]

    def choose(self, sequence: TokenSequence, table: CandidateTable, for_tokens: bool) -> Choices:
        choices = Choices(vec[i64](map(table.get_first_row, sequence.word_ids)))
        choices.confidences = [1.0] * len(sequence.word_ids)
        choices.alternatives = [()] * len(sequence.word_ids)
        for position, ranking in self._rank_tokens(list(sequence.word_ids)).items():
            word = self._words[sequence.word_ids[position]]
            if not word.is_arabic:
                continue
            (lemma, confidence), *alternatives = ranking.items()
            if lemma in word.lemmas:
                choices.rows[position] += word.lemmas.index(lemma)
            else:
                choices.other_lemmas[position] = lemma
            choices.confidences[position] = confidence
            choices.alternatives[position] = tuple(alternatives)
        return choices

    def choose_alone(self, word_ids: list[int], table: CandidateTable) -> Choices:
        padded_ids = [padded_id for word_id in word_ids for padded_id in (word_id, PADDING_ID)]
        sequence = TokenSequence(word_ids=vec[i64](padded_ids), text_offsets=[0, len(padded_ids)])
        padded = self.choose(sequence, table, for_tokens=False)
        choices = Choices(vec[i64](list(padded.rows)[::2]))
        choices.other_lemmas = {position // 2: lemma for position, lemma in padded.other_lemmas.items()}
        return choices

    def get_probabilities(self, analyses: list[Analysis]) -> list[float]:
        return compute_priors(analyses)

    def export_words(self) -> Arrays:
        """Return no arrays: these models have no precomputed words."""
        return {}

    def restore_words(self, arrays: Arrays) -> None:
        """Do nothing: these models have no precomputed words."""

    def _rank_tokens(self, word_ids: list[int]) -> dict[int, Ranking]:
        """Return the Ranking at each position of `word_ids` that is not padding."""
        sentences = [
            [self._words[word_id] for word_id in group]
            for is_padding, group in groupby(word_ids, lambda word_id: word_id == PADDING_ID)
            if not is_padding
        ]
        positions = [position for position, word_id in enumerate(word_ids) if word_id != PADDING_ID]
        return dict(zip(positions, chain.from_iterable(self._ranker.rank_sentences(sentences)), strict=True))
