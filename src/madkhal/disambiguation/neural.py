"""The built-in disambiguator. One network sees each distinct word once, another each ambiguous token."""

import math
from typing import Final, final

from librt.strings import BytesWriter, write_i64_le
from librt.vecs import append, vec
from mypy_extensions import i64

from madkhal.disambiguation.candidates import CandidateTable
from madkhal.disambiguation.encoded_words import EncodedWords
from madkhal.disambiguation.features import FeatureExtractor
from madkhal.disambiguation.networks import ContextInputs, Networks
from madkhal.disambiguation.parameters import NeuralParameters
from madkhal.disambiguation.protocol import PADDING_ID, Alternatives, Choices, TokenSequence
from madkhal.disambiguation.tagging import Tagger
from madkhal.disambiguation.topics import Topics
from madkhal.morphology.lexicon import Lexicon
from madkhal.morphology.records import Analysis
from madkhal.morphology.types import Origin
from madkhal.runtime.arrays import INT64, UINT8, Arrays, create_matrix, create_vector, read_float

BATCH_SIZE: Final = 512  # tokens a call, so that the layers stay in the processor's cache


@final
class _Batch:
    """The tokens at `positions`, which wait for the context network, and the bytes of its inputs."""

    def __init__(self) -> None:
        self.positions = vec[i64]()
        self.windows = BytesWriter()
        self.summaries = BytesWriter()
        self.rows = BytesWriter()
        self.token_indexes = BytesWriter()

    def create_inputs(self) -> ContextInputs:
        return ContextInputs(
            windows=create_matrix(self.windows, INT64, len(self.positions)),
            summaries=create_matrix(self.summaries, UINT8, len(self.positions)),
            rows=create_vector(self.rows, INT64),
            token_indexes=create_vector(self.token_indexes, INT64),
        )


@final
class NeuralDisambiguator:
    """A candidate's score is its own, plus the product of its key with the query of its token's window."""

    def __init__(
        self, *, lexicon: Lexicon, parameters: NeuralParameters, networks: Networks, topics: Topics | None
    ) -> None:
        self.beam = parameters.beam
        self.padding_size = max(parameters.window_offsets)
        self._max_score_gap = -math.log(parameters.min_probability_ratio)
        self._temperature = parameters.temperature
        self._window_offsets = vec[i64](parameters.window_offsets)
        self._extractor = FeatureExtractor(
            lexicon=lexicon, evidence_size=parameters.evidence_size, pair_bits=parameters.pair_bits
        )
        self._tagger = Tagger(lexicon.grammar.paradigms, parameters)
        self._networks = networks
        self._topics = topics
        self._words = EncodedWords()

    def export_words(self) -> Arrays:
        return self._words.export_arrays() | self._tagger.export_rows()

    def restore_words(self, arrays: Arrays) -> None:
        self._words.restore_arrays(arrays)
        self._tagger.restore_rows(arrays)

    def truncate(self, word_count: int, row_count: int) -> None:
        self._words.truncate(word_count, row_count)
        self._tagger.truncate(row_count)
        if self._topics is not None:
            self._topics.truncate(word_count, row_count)

    def get_probabilities(self, analyses: list[Analysis]) -> list[float]:
        scores = self._networks.encode_words(self._extractor.extract([analyses])).scores
        return compute_softmax([read_float(scores, index) for index in range(len(analyses))], 1.0)

    def add_words(self, words: list[list[Analysis]]) -> list[list[int]]:
        outputs = self._networks.encode_words(self._extractor.extract(words))
        candidate_indexes = []
        kept_indexes: list[int] = []  # among the analyses of all the words
        offset = 0
        for word_index, analyses in enumerate(words):
            max_score = read_float(outputs.scores, offset)
            for index in range(1, len(analyses)):
                max_score = max(max_score, read_float(outputs.scores, offset + index))
            indexes = []
            for index, analysis in enumerate(analyses):
                gap = max_score - read_float(outputs.scores, offset + index)
                if gap < self._max_score_gap:
                    indexes.append(index)
                    kept_indexes.append(offset + index)
                    self._words.add_score_gap(gap)
                    self._tagger.add_row(analysis.stem.paradigm, outputs.tag_logits, offset + index)
            self._words.add_coverage(
                outputs, word_index, analyses[0].stem.paradigm.origin is not Origin.NON_WORD
            )
            if self._topics is not None:
                scores = [read_float(outputs.scores, offset + index) for index in indexes]
                self._topics.add_word([analyses[index] for index in indexes], scores)
            candidate_indexes.append(indexes)
            offset += len(analyses)
        self._words.add_outputs(outputs, kept_indexes)
        return candidate_indexes

    def choose(self, sequence: TokenSequence, table: CandidateTable, for_tokens: bool) -> Choices:
        word_ids = sequence.word_ids
        row_offsets = table.row_offsets
        choices = Choices(vec[i64]([table.get_first_row(word_id) for word_id in word_ids]))
        if for_tokens:
            choices.confidences = [self._words.get_coverage(word_id) for word_id in word_ids]
            choices.alternatives = [()] * len(word_ids)
            choices.tags = [self._tagger.get_likeliest_tag(row) for row in choices.rows]
        batch = _Batch()
        for text_index in range(len(sequence.text_offsets) - 1):
            start = sequence.text_offsets[text_index]
            end = sequence.text_offsets[text_index + 1]
            summary_sums = self._words.sum_summaries(word_ids, start, end)
            for position in range(start, end):
                word_id: int = word_ids[position]
                if word_id == PADDING_ID:
                    continue
                first_row: int = row_offsets[word_id]
                end_row: int = row_offsets[word_id + 1]
                if end_row - first_row == 1 and (not for_tokens or self._tagger.is_settled(first_row)):
                    continue
                token_index: i64 = len(batch.positions)
                for row in range(first_row, end_row):
                    write_i64_le(batch.rows, row)
                    write_i64_le(batch.token_indexes, token_index)
                for offset in self._window_offsets:
                    neighbor_id: int = word_ids[position + offset]
                    write_i64_le(batch.windows, neighbor_id)
                self._words.write_text_summary(batch.summaries, summary_sums, word_id)
                batch.positions = append(batch.positions, position)
                if len(batch.positions) == BATCH_SIZE:
                    self._choose_in_context(batch, word_ids, table, choices)
                    batch = _Batch()
        if len(batch.positions):
            self._choose_in_context(batch, word_ids, table, choices)
        return choices

    def choose_alone(self, word_ids: list[int], table: CandidateTable) -> Choices:
        rows = vec[i64]()
        for word_id in word_ids:
            row = table.get_first_row(word_id)
            while self._words.get_score_gap(row) > 0:
                row += 1
            rows = append(rows, row)
        return Choices(rows)

    def _choose_in_context(
        self, batch: _Batch, word_ids: vec[i64], table: CandidateTable, choices: Choices
    ) -> None:
        """Revise `choices`, which have each word's first candidate, at the positions of `batch`."""
        for_tokens = bool(choices.tags)
        inputs = batch.create_inputs()
        outputs = self._networks.score_candidates(
            inputs, self._words.vectors.data, self._words.keys.data, for_tokens
        )
        if self._topics is not None:
            outputs[0] += self._topics.compute_scores(inputs.rows, inputs.windows, inputs.token_indexes)
        context_scores: bytes = outputs[0].tobytes()
        tag_logits: bytes = outputs[1].tobytes() if for_tokens else b""
        offset = 0
        for token_index in range(len(batch.positions)):
            position: int = batch.positions[token_index]
            first_row: int = choices.rows[position]
            count = table.count_candidates(word_ids[position])
            best = 0
            best_score = self._get_score(context_scores, offset, first_row)
            for index in range(1, count):
                score = self._get_score(context_scores, offset + index, first_row + index)
                if score > best_score:
                    best = index
                    best_score = score
            choices.rows[position] = first_row + best
            if for_tokens:
                choices.tags[position] = self._tagger.choose_tag(first_row + best, tag_logits, token_index)
            if for_tokens and count > 1:
                scores = [self._get_score(context_scores, offset + i, first_row + i) for i in range(count)]
                probabilities = compute_softmax(scores, self._temperature)
                coverage = choices.confidences[position]
                choices.confidences[position] = probabilities[best] * coverage
                choices.alternatives[position] = _rank_alternatives(
                    table, first_row, probabilities, best, coverage
                )
            offset += count

    def _get_score(self, context_scores: bytes, candidate_index: int, row: int) -> float:
        return read_float(context_scores, candidate_index) - self._words.get_score_gap(row)


def compute_softmax(scores: list[float], temperature: float) -> list[float]:
    max_score = scores[0]
    for score in scores:
        max_score = max(max_score, score)
    weights = [math.exp((score - max_score) / temperature) for score in scores]
    total = 0.0
    for weight in weights:
        total += weight
    return [weight / total for weight in weights]


def _rank_alternatives(
    table: CandidateTable, first_row: int, probabilities: list[float], best: int, coverage: float
) -> Alternatives:
    indexes = [index for index in range(len(probabilities)) if index != best]
    if len(indexes) > 1:
        indexes.sort(key=probabilities.__getitem__, reverse=True)
    return tuple([(table.get_lemma(first_row + index), probabilities[index] * coverage) for index in indexes])
