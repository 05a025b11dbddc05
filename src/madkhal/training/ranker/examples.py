"""Text as the networks train on it: each word's analyses as features, and which of them are right."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from madkhal.corpora import GoldToken
from madkhal.disambiguation.features import FeatureExtractor
from madkhal.disambiguation.parameters import NeuralParameters
from madkhal.disambiguation.protocol import PADDING_ID
from madkhal.morphology.analysis_order import have_same_lemma
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.records import Analysis
from madkhal.morphology.types import POS_TAGS, Host, Origin
from madkhal.runtime.arrays import Array
from madkhal.text.characters import fold_letters
from madkhal.text.orthography import remove_diacritics
from madkhal.text.tokenizer import is_sentence_end
from madkhal.training.gold import find_gold_indexes, is_common_word
from madkhal.training.model_labels import FUNCTION_WORD_TAG
from madkhal.training.parallel import SharedAnalyzer
from madkhal.training.ranker.augmentation import LexiconGaps, create_gapped_analyzer
from madkhal.training.supervision import Register, find_allowed_indexes
from madkhal.training.texts import LINE_END_ID, Text

MAX_ANALYSES = 30  # the bits of a mask
FULL_SPELLING_BEAM = 4.5  # nats behind its likeliest, within which a word's analyses count as right
MIN_VOWELLED_RATIO = 1.3  # of a word's characters to its letters, from which its vowels are its whole label
NOT_JUDGED = -1


class Part(NamedTuple):
    """One training text, and how it is shown."""

    text: Text
    register: Register
    epoch_fraction: float
    loss_weight: float
    is_labelled: bool
    respell: Callable[[str], str] = remove_diacritics  # what the networks see of each word
    gaps: LexiconGaps | None = None


class Dataset(NamedTuple):
    """The tokens of all parts in one sequence, with padding between sentences."""

    label_ids: Array  # by position: the row of the next four
    word_ids: Array
    gold_masks: Array  # a bit for each right analysis; 0 where that is not known
    tag_masks: Array  # a bit for each right tag
    coverage: Array  # 1 if a right lemma is among the analyses, 0 if none is, or NOT_JUDGED
    line_ids: Array  # by position
    first_rows: Array  # by word id
    counts: Array
    ids: Array  # by analysis: the word network's inputs
    dense_features: Array
    part_offsets: list[int]  # the first position of each part, and the end of the last


class _Label(NamedTuple):
    token: GoldToken
    register: Register
    is_labelled: bool


def create_dataset(shared: SharedAnalyzer, parts: Sequence[Part], parameters: NeuralParameters) -> Dataset:
    """Analyze each distinct word of `parts` once for each lexicon, and judge it under each of its labels."""
    labels_by_word: dict[tuple[LexiconGaps | None, str], dict[_Label, int]] = defaultdict(dict)
    label_count = 0
    sequences = []
    for part in parts:
        label_ids: list[int] = []
        for token in part.text.tokens:
            is_line_end = not label_ids
            word = token.word if is_line_end else part.respell(token.word) or token.word
            word_labels = labels_by_word[None if is_line_end else part.gaps, word]
            label = (
                _Label(token, Register.MODERN, False)
                if is_line_end
                else _Label(token, part.register, part.is_labelled)
            )
            if label not in word_labels:
                word_labels[label] = label_count
                label_count += 1
            label_ids.append(word_labels[label])
        sequences.append(
            _add_padding(part.text, np.array(label_ids, np.int32), max(parameters.window_offsets))
        )

    items = [(gaps, word, list(labels)) for (gaps, word), labels in labels_by_word.items()]
    chunks = list(shared.map_chunks(partial(_describe_words, parameters=parameters), items))
    counts, ids, dense_features, judgements = (np.concatenate(column) for column in zip(*chunks, strict=True))
    order = np.array(
        [label_id for labels in labels_by_word.values() for label_id in labels.values()]
    ).argsort()
    word_ids = np.arange(len(items)).repeat([len(labels) for _, _, labels in items])
    return Dataset(
        label_ids=np.concatenate([label_ids for label_ids, _ in sequences]),
        word_ids=word_ids[order],
        gold_masks=judgements[order, 0],
        tag_masks=judgements[order, 1],
        coverage=judgements[order, 2],
        line_ids=np.concatenate([is_line_end for _, is_line_end in sequences]).cumsum(dtype=np.int32),
        first_rows=counts.cumsum() - counts,
        counts=np.minimum(counts, MAX_ANALYSES),
        ids=ids,
        dense_features=dense_features,
        part_offsets=np.cumsum([0, *(len(label_ids) for label_ids, _ in sequences)]).tolist(),
    )


def _add_padding(text: Text, label_ids: Array, padding_size: int) -> tuple[Array, Array]:
    """Return the labels of the tokens of `text` as the word cache pads them, and which end a line."""
    sizes = np.array([1 + padding_size if is_sentence_end(token.word) else 1 for token in text.tokens])
    sizes[LINE_END_ID] = padding_size
    token_sizes = sizes[text.token_ids]
    positions = token_sizes.cumsum() - token_sizes
    padded = np.full(token_sizes.sum(), PADDING_ID, np.int32)
    padded[positions] = label_ids[text.token_ids]
    is_line_end = np.zeros(len(padded), bool)
    is_line_end[positions] = text.token_ids == LINE_END_ID
    return padded, is_line_end


def _describe_words(
    analyzer: Analyzer,
    items: Sequence[tuple[LexiconGaps | None, str, list[_Label]]],
    parameters: NeuralParameters,
) -> tuple[Array, Array, Array, Array]:
    words = []
    judgements = []
    for gaps, word, labels in items:
        gapped_analyzer = analyzer if gaps is None else create_gapped_analyzer(analyzer, gaps)
        analyses = gapped_analyzer.analyze(word, parameters.beam)
        words.append(analyses)
        judgements += [_judge(analyzer, word, analyses[:MAX_ANALYSES], label) for label in labels]
    extractor = FeatureExtractor(
        lexicon=analyzer.lexicon, evidence_size=parameters.evidence_size, pair_bits=parameters.pair_bits
    )
    inputs = extractor.extract(words)
    return (
        np.array(list(map(len, words))),
        inputs["ids"],
        inputs["dense-features"],
        np.array(judgements, np.int64),
    )


def _judge(analyzer: Analyzer, word: str, analyses: list[Analysis], label: _Label) -> tuple[int, int, int]:
    """Return the gold mask, the tag mask and the coverage of `word`, which is what is shown of the token."""
    token = label.token
    if analyses[0].stem.paradigm.origin is Origin.NON_WORD:
        return 0, 0, NOT_JUDGED
    if label.is_labelled:
        indexes = find_gold_indexes(analyses, token)
        if not token.lemmas or (not indexes and is_common_word(analyses)):
            return _create_mask(indexes), 0, NOT_JUDGED
        return (
            _create_mask(indexes),
            _create_tag_mask(token, [analyses[i] for i in indexes]),
            1 if indexes else 0,
        )
    if len(analyses) == 1:
        return 0, 0, NOT_JUDGED
    if word == token.word:
        indexes = find_allowed_indexes(analyzer, analyses, token, label.register)
    else:
        full = analyzer.analyze(token.word, FULL_SPELLING_BEAM)
        if word != remove_diacritics(token.word) or len(token.word) < MIN_VOWELLED_RATIO * len(word):
            full = [full[index] for index in find_allowed_indexes(analyzer, full, token, label.register)]
        else:  # the vowels overrule the weak labels
            full = [analysis for analysis in full if not analysis.is_dialect()]
        indexes = [
            i for i, analysis in enumerate(analyses) if any(_is_equivalent(analysis, other) for other in full)
        ]
    return _create_mask(indexes) if len(indexes) < len(analyses) else 0, 0, NOT_JUDGED


def _is_equivalent(first: Analysis, second: Analysis) -> bool:
    """An unknown name is the same name however its hamzas and dots are written."""
    return have_same_lemma(first, second) or fold_letters(first.stem.lemma) == fold_letters(second.stem.lemma)


def _create_tag_mask(token: GoldToken, gold_analyses: list[Analysis]) -> int:
    """A corpus that has no tag for the word accepts the lexicon's."""
    paradigms = [
        analysis.stem.paradigm for analysis in gold_analyses if analysis.stem.paradigm.host is Host.NOUN
    ]
    tags = [tag for tag in token.tags if tag != FUNCTION_WORD_TAG] or [paradigm.pos for paradigm in paradigms]
    return _create_mask([POS_TAGS.index(tag) for tag in tags if tag in POS_TAGS]) if paradigms else 0


def _create_mask(indexes: Sequence[int]) -> int:
    return sum(1 << index for index in set(indexes))
