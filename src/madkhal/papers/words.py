"""Words as plain records, and the interface of the systems that rank their lemmas a sentence at a time."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from madkhal.morphology.analyzer import DEFAULT_BEAM, Analyzer
from madkhal.morphology.records import Analysis
from madkhal.runtime.word_forms import WordForm

MIN_PRIOR = 1e-9

type Ranking = dict[str, float]  # lemmas with their probabilities, the chosen lemma first


class Word(NamedTuple):
    """A distinct token and its analyses. One object stands for all of its occurrences."""

    form: str  # its letters in the normal form; a token that is not Arabic is unchanged
    is_arabic: bool
    lemmas: tuple[str, ...]  # the likeliest first; never empty
    priors: tuple[float, ...]  # the lexicon's probability of each lemma
    segmented: str  # the likeliest analysis in AraBERTv2's format: "ل+ ال+ حكوم +ة"


class SentenceRanker(Protocol):
    """Ranks the lemmas of each word in the context of its sentence."""

    def rank_sentences(self, sentences: Sequence[Sequence[Word]]) -> list[list[Ranking]]:
        """Return a Ranking for each word of `sentences`."""


def describe_words(analyzer: Analyzer, words: Sequence[str]) -> list[Word]:
    """Return the Word of each of `words`, with the analyses of `analyzer`."""
    descriptions = {word: create_word(analyzer.analyze(word, DEFAULT_BEAM)) for word in dict.fromkeys(words)}
    return [descriptions[word] for word in words]


def create_word(analyses: list[Analysis]) -> Word:
    """Describe one token by its `analyses`, the likeliest first."""
    best = WordForm(analyses[0].spelling.text, analyses[0], root=None)
    return Word(
        form=analyses[0].spelling.letters,
        is_arabic=best.is_word,
        lemmas=tuple(analysis.stem.lemma for analysis in analyses),
        priors=tuple(compute_priors(analyses)),
        segmented=_format_segments(best),
    )


def _format_segments(form: WordForm) -> str:
    """Mark every affix, even one that AraBERTv2 lacks: saved encoders were trained on these strings."""
    count = form.proclitic_count
    proclitics = [segment + "+" for segment in form.segments[:count]]
    suffixes = ["+" + segment for segment in form.segments[count + 1 :]]
    return " ".join([*proclitics, form.segments[count], *suffixes])


def compute_priors(analyses: list[Analysis]) -> list[float]:
    """Return the lexicon's probability of each of one word's `analyses`."""
    return compute_softmax([-analysis.cost for analysis in analyses])


def compute_log_priors(word: Word, use_priors: bool) -> list[float]:
    """Return the logarithm of each prior of `word`, or zeros without `use_priors`."""
    return [math.log(max(prior, MIN_PRIOR)) if use_priors else 0.0 for prior in word.priors]


def rank_lemmas(word: Word, probabilities: Sequence[float]) -> Ranking:
    """Sort the lemmas of `word` by their `probabilities`."""
    return dict(sorted(zip(word.lemmas, probabilities, strict=True), key=lambda pair: -pair[1]))


def compute_softmax(scores: list[float]) -> list[float]:
    """Return the probabilities whose logarithms are `scores` plus a constant."""
    max_score = max(scores)
    weights = [math.exp(score - max_score) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]
