"""Stemming metrics, on whole words and on letters."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from statistics import fmean

from madkhal.corpora.pairs import Pair
from madkhal.lemmatizer import Lemmatizer
from madkhal.model.manifest import open_model
from madkhal.stemmers.char import METHOD, CharStemmer
from madkhal.text.normalization import normalize

WordStemmer = Callable[[Sequence[str]], list[str]]

PADDING_LETTER = ""  # pads the shorter of two stems


@dataclass(frozen=True)
class StemEvaluation:
    """The result of `compare_stems`.

    Attributes:
        word_count: The number of pairs.
        errors: The count of each (word, gold stem, predicted stem) whose stems differ.
        confusion: The count of each (gold letter, predicted letter).
    """

    word_count: int
    errors: Counter[tuple[str, str, str]]
    confusion: Counter[tuple[str, str]]

    @property
    def metrics(self) -> dict[str, float]:
        """Percentages. Precision, recall and F1 are macro averages over the gold and predicted letters."""
        gold_counts: Counter[str] = Counter()
        predicted_counts: Counter[str] = Counter()
        for (gold_letter, predicted_letter), count in self.confusion.items():
            gold_counts[gold_letter] += count
            predicted_counts[predicted_letter] += count
        letters = [letter for letter in gold_counts + predicted_counts if letter != PADDING_LETTER]
        correct = {letter: self.confusion[letter, letter] for letter in letters}
        fractions = {
            "whole_words": 1 - self.errors.total() / self.word_count,
            "characters": sum(correct.values()) / self.confusion.total(),
            "precision": fmean(correct[letter] / max(predicted_counts[letter], 1) for letter in letters),
            "recall": fmean(correct[letter] / max(gold_counts[letter], 1) for letter in letters),
            "f1": fmean(
                2 * correct[letter] / (gold_counts[letter] + predicted_counts[letter]) for letter in letters
            ),
        }
        return {name: 100 * fraction for name, fraction in fractions.items()}


def compare_stems(gold_pairs: Sequence[Pair], predicted_stems: Sequence[str]) -> StemEvaluation:
    """Compare `predicted_stems` with the non-empty `gold_pairs`. Letters are aligned by position."""
    evaluation = StemEvaluation(word_count=len(gold_pairs), errors=Counter(), confusion=Counter())
    for pair, stem in zip(gold_pairs, map(normalize, predicted_stems), strict=True):
        evaluation.confusion.update(zip_longest(pair.stem, stem, fillvalue=PADDING_LETTER))
        if stem != pair.stem:
            evaluation.errors[pair.word, pair.stem, stem] += 1
    return evaluation


def evaluate_stemmer(stem_words: WordStemmer, gold_pairs: Sequence[Pair]) -> StemEvaluation:
    """Apply `stem_words` to the words of `gold_pairs`, and compare the stems."""
    return compare_stems(gold_pairs, stem_words([pair.word for pair in gold_pairs]))


def load_word_stemmer(model_directory: Path) -> WordStemmer:
    """Return the model in `model_directory`, of any method, as a function from isolated words to stems."""
    model = open_model(model_directory)
    if model.method == METHOD:
        return CharStemmer(model).stem_words
    lemmatizer = Lemmatizer(model_directory)
    return lambda words: [token.stem for (token,) in lemmatizer.analyze_sentences([word] for word in words)]
