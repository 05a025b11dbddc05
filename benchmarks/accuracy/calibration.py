"""How well `Token.confidence` predicts that a lemma is right."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from madkhal import Lemmatizer
from madkhal.corpora import Sentence
from madkhal.evaluation.measures import get_lemma_key_function
from madkhal.runtime.arrays import Array

CONFIDENT_FRACTION = 0.9
BIN_EDGES = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99]


class RankedWords(NamedTuple):
    """The labelled words, the most confident first."""

    confidences: Array
    is_correct: Array


def rank_by_confidence(lemmatizer: Lemmatizer, sentences: list[Sentence]) -> RankedWords:
    analyses = lemmatizer.analyze_sentences([gold.word for gold in sentence] for sentence in sentences)
    pairs = []
    for sentence, tokens in zip(sentences, analyses, strict=True):
        for gold, token in zip(sentence, tokens, strict=True):
            if gold.is_arabic and gold.lemmas:
                get_key = get_lemma_key_function(gold)
                pairs.append((token.confidence, get_key(token.lemma) in map(get_key, gold.lemmas)))
    confidences, is_correct = np.array(sorted(pairs, key=lambda pair: -pair[0])).T
    return RankedWords(confidences=confidences, is_correct=is_correct)


def measure_confident_accuracy(words: RankedWords) -> float:
    """Return the accuracy, in percent, of the most confident CONFIDENT_FRACTION of `words`."""
    return float(100 * words.is_correct[: int(CONFIDENT_FRACTION * len(words.is_correct))].mean())


def draw_reliability(words: RankedWords, path: Path) -> None:
    figure = Figure((8, 3.6), layout="constrained")
    bin_axes, cumulative_axes = figure.subplots(1, 2)
    bin_ids = np.digitize(words.confidences, BIN_EDGES)
    bin_means = [[values[bin_ids == bin_id].mean() for bin_id in np.unique(bin_ids)] for values in words]
    bin_axes.plot([0.35, 1], [0.35, 1], color="grey", linestyle=":")
    bin_axes.plot(*bin_means, "o-")
    bin_axes.set(xlabel="Confidence", ylabel="Fraction right")
    counts = np.arange(1, len(words.is_correct) + 1)
    shown = slice(len(counts) // 5, None)
    cumulative_axes.plot(
        (100 * counts / len(counts))[shown], (100 * words.is_correct.cumsum() / counts)[shown]
    )
    cumulative_axes.set(xlabel="Most confident words kept (%)", ylabel="Right (%)")
    for axes in (bin_axes, cumulative_axes):
        axes.grid(alpha=0.3)
    figure.savefig(path, dpi=110)
