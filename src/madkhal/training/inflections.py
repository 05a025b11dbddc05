"""The last stage of training: the weights that choose among the inflections of one lemma.

The finished lemmatizer reads unvowelled text. A corpus's vowels, or its features, then mark the inflections
of each token that may be right, and a log-linear model learns to give those the highest total probability.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from pathlib import Path

from madkhal.corpora import GoldToken, Sentence, read_corpus
from madkhal.corpora.files import read_numbered_lines
from madkhal.disambiguation.inflection_features import BIAS_PREDICATE, format_predicates, get_stem_label
from madkhal.disambiguation.inflection_weights import (
    INFLECTION_WEIGHTS_FILE,
    WEIGHT_STEPS,
    get_agreement_score,
)
from madkhal.model.manifest import open_model
from madkhal.model.storage import write_json
from madkhal.pipeline import Pipeline
from madkhal.runtime.attribute_sources import TaggedSentence
from madkhal.text.orthography import remove_diacritics
from madkhal.text.tokenizer import tokenize
from madkhal.training.inflection_labels import (
    VOWELLED_COLUMN,
    get_vowelled_word,
    is_fully_vowelled,
    mark_gold_inflections,
)
from madkhal.training.log_linear import Example, Option, fit_weights
from madkhal.training.recipe import InflectionCorpus

SENTENCE_BATCH_SIZE = 500
MIN_WEIGHT = 0.1  # a smaller one is not stored
_CORPUS_PREDICATE_PREFIX = "corpus "
_PROSE_PREDICATE = _CORPUS_PREDICATE_PREFIX  # of the corpora without their own; stored as part of the bias


def train_inflection_weights(
    model_directory: Path, data_directory: Path, corpora: Sequence[InflectionCorpus], seed: int = 0
) -> None:
    """Write INFLECTION_WEIGHTS_FILE into the model in `model_directory`. The caller rewrites the manifest."""
    pipeline = Pipeline(open_model(model_directory), {})
    examples = (
        example
        for corpus in corpora
        for example in create_examples(pipeline, read_sentences(corpus, data_directory, seed), corpus)
    )
    write_json(model_directory / INFLECTION_WEIGHTS_FILE, quantize_weights(fit_weights(examples, seed)))


def copy_built_in_weights(model_directory: Path) -> None:
    """Give the model in `model_directory` the built-in model's weights, which serve any lexicon."""
    built_in = open_model()
    if INFLECTION_WEIGHTS_FILE in built_in.checksums:
        (model_directory / INFLECTION_WEIGHTS_FILE).write_bytes(built_in.read(INFLECTION_WEIGHTS_FILE))


def read_sentences(corpus: InflectionCorpus, data_directory: Path, seed: int) -> Iterator[Sentence]:
    """Yield a random `corpus.fraction` of the sentences of `corpus`."""
    path = data_directory / corpus.path
    rng = random.Random(seed)
    if corpus.is_labelled:
        yield from (sentence for sentence in read_corpus([path]) if rng.random() < corpus.fraction)
        return
    for _, line in read_numbered_lines(path):
        if rng.random() < corpus.fraction and is_fully_vowelled(line):
            yield [GoldToken(word=word, columns=((VOWELLED_COLUMN, word),)) for word in tokenize(line)]


def create_examples(
    pipeline: Pipeline, sentences: Iterable[Sentence], corpus: InflectionCorpus
) -> Iterator[Example]:
    """Yield an example for each token whose gold values rule out some, but not all, of its inflections."""
    for batch in batched(sentences, SENTENCE_BATCH_SIZE, strict=False):
        texts = [[_remove_vowels(token.word) for token in sentence] for sentence in batch]
        for gold_tokens, tagged_sentences in zip(batch, pipeline.tag_sentences(texts), strict=True):
            has_vowels = is_fully_vowelled("".join(map(get_vowelled_word, gold_tokens)))
            for token, sentence, index in _align_tokens(gold_tokens, tagged_sentences):
                inflections = sentence.words[index].find_inflections()
                if len(inflections) > 1:
                    gold_mask = mark_gold_inflections(token, inflections, has_vowels)
                    if any(gold_mask) and not all(gold_mask):
                        yield _create_example(sentence, index, gold_mask, corpus)


def _remove_vowels(word: str) -> str:
    return remove_diacritics(word) or word


def _align_tokens(
    gold_tokens: Sentence, sentences: list[TaggedSentence]
) -> Iterator[tuple[GoldToken, TaggedSentence, int]]:
    """Yield each gold token with its position, unless the lemmatizer read it as several words."""
    positions = ((sentence, index) for sentence in sentences for index in range(len(sentence.words)))
    for token in gold_tokens:
        sentence, index = next(positions)
        remaining_length = len(_remove_vowels(token.word)) - len(sentence.words[index].text)
        if remaining_length == 0:
            yield token, sentence, index
        while remaining_length > 0:
            sentence, index = next(positions)
            remaining_length -= len(sentence.words[index].text)


def _create_example(
    sentence: TaggedSentence, index: int, gold_mask: list[bool], corpus: InflectionCorpus
) -> Example:
    word = sentence.words[index]
    inflections = word.find_inflections()
    ranker = word.model.ranker
    subject = sentence.find_subject_pronoun(index)
    options = [
        Option(
            labels=list(map(sys.intern, labels)),
            bias_label=get_stem_label(inflection),
            prior_score=ranker.get_prior_score(inflection)
            + get_agreement_score(inflection.features, subject),
            is_gold=is_gold,
        )
        for inflection, labels, is_gold in zip(
            inflections, ranker.get_distinctive_labels(inflections), gold_mask, strict=True
        )
    ]
    # The corpus's own predicate absorbs what is peculiar to it, such as the Quran's many second persons.
    corpus_predicate = _CORPUS_PREDICATE_PREFIX + corpus.path if corpus.has_corpus_bias else _PROSE_PREDICATE
    predicates = [*format_predicates(word.lemma, sentence.get_context_values(index)), corpus_predicate]
    return Example(predicates=list(map(sys.intern, predicates)), options=options, weight=corpus.loss_weight)


def quantize_weights(weights: Iterable[tuple[str, str, float]]) -> dict[str, dict[str, int]]:
    """Return the stored form of the (label, predicate, weight) triples `weights`."""
    totals: dict[tuple[str, str], float] = defaultdict(float)
    for label, predicate, weight in weights:
        totals[label, BIAS_PREDICATE if predicate == _PROSE_PREDICATE else predicate] += weight
    table: dict[str, dict[str, int]] = {}
    for (label, predicate), weight in sorted(totals.items()):
        if abs(weight) >= MIN_WEIGHT and not predicate.startswith(_CORPUS_PREDICATE_PREFIX):
            table.setdefault(label, {})[predicate] = round(weight * WEIGHT_STEPS)
    return table
