"""A first-order hidden Markov model whose states are lemmas, smoothed by absolute discounting."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import log
from typing import Any, NamedTuple

from madkhal.papers.viterbi import Step, find_best_path
from madkhal.papers.word_ids import get_context_form
from madkhal.papers.words import Ranking, Word, compute_log_priors, rank_lemmas

COUNTS_FILE = "hmm.json"
START_STATE = ""  # before a sentence's first word


class HmmCounts(NamedTuple):
    """The events of a training corpus."""

    transitions: Mapping[str, Mapping[str, int]]  # by lemma, then next lemma
    emissions: Mapping[str, Mapping[str, int]]  # by lemma, then word
    unseen_forms: Mapping[str, int]  # by lemma: the words that have it as a reading, but never as their label


def encode_counts(counts: HmmCounts) -> dict[str, Any]:
    """Return `counts` as the contents of COUNTS_FILE."""
    return {"transitions": counts.transitions, "emissions": counts.emissions, "others": counts.unseen_forms}


def decode_counts(stored: Mapping[str, Any]) -> HmmCounts:
    """Invert `encode_counts`."""
    return HmmCounts(
        transitions=stored["transitions"], emissions=stored["emissions"], unseen_forms=stored["others"]
    )


class Hmm:
    """Belayachi and Mazroui's estimates from `counts`, each with one more outcome for what is not in them.

    `discount` is subtracted from every count.
    """

    def __init__(self, counts: HmmCounts, discount: float) -> None:
        self._counts = counts
        self._discount = discount
        self._emission_totals = {lemma: sum(row.values()) for lemma, row in counts.emissions.items()}
        self._transition_totals = {lemma: sum(row.values()) for lemma, row in counts.transitions.items()}
        token_count = sum(self._emission_totals.values())
        unseen_lemma_count = len(counts.unseen_forms.keys() - counts.emissions.keys()) + 1
        self._unseen_unigram = discount * len(counts.emissions) / token_count / unseen_lemma_count
        self._unigrams = {
            lemma: (count - discount) / token_count for lemma, count in self._emission_totals.items()
        }

    def get_transition_probability(self, previous: str, lemma: str) -> float:
        """Return P(`lemma` | `previous`). It sums to one over the counted lemmas and one new lemma."""
        unigram = self._unigrams.get(lemma, self._unseen_unigram)
        row = self._counts.transitions.get(previous)
        if row is None:
            return unigram
        discounted_count = row[lemma] - self._discount if lemma in row else 0
        return (discounted_count + self._discount * len(row) * unigram) / self._transition_totals[previous]

    def get_emission_probability(self, lemma: str, form: str) -> float:
        """Return P(`form` | `lemma`). It sums to one over the corpus words of the lemma and one new word."""
        row = self._counts.emissions.get(lemma, {})
        if form in row:
            return (row[form] - self._discount) / self._emission_totals[lemma]
        unseen_probability = self._discount * len(row) / self._emission_totals[lemma] if row else 1
        return unseen_probability / (self._counts.unseen_forms.get(lemma, 0) + 1)


class _State(NamedTuple):
    lemma: str
    emission_score: float  # a log probability


class HmmRanker:
    """Decodes each sentence with `hmm`. With `use_priors`, the lexicon's priors weigh the emissions."""

    def __init__(self, hmm: Hmm, use_priors: bool) -> None:
        self._hmm = hmm
        self._use_priors = use_priors

    def rank_sentences(self, sentences: Sequence[Sequence[Word]]) -> list[list[Ranking]]:
        """Return a Ranking for each word of `sentences`."""
        get_states = cache(self._create_states)
        rankings = []
        for sentence in sentences:
            lattice = [[_State(lemma=START_STATE, emission_score=0.0)], *map(get_states, sentence)]
            path, probabilities = find_best_path([self._score_step(*pair) for pair in pairwise(lattice)])
            rankings.append(list(map(_create_ranking, sentence, path, probabilities, strict=True)))
        return rankings

    def _create_states(self, word: Word) -> list[_State]:
        if not word.is_arabic:
            return [_State(lemma=get_context_form(word), emission_score=0.0)]
        return [
            _State(
                lemma=lemma, emission_score=log(self._hmm.get_emission_probability(lemma, word.form)) + prior
            )
            for lemma, prior in zip(word.lemmas, compute_log_priors(word, self._use_priors), strict=True)
        ]

    def _score_step(self, previous_states: list[_State], states: list[_State]) -> Step:
        get_probability = self._hmm.get_transition_probability
        return [
            [log(get_probability(previous, lemma)) + emission_score for previous, _ in previous_states]
            for lemma, emission_score in states
        ]


def _create_ranking(word: Word, chosen_index: int, probabilities: list[float]) -> Ranking:
    ranking = {word.lemmas[chosen_index]: probabilities[chosen_index]}
    return ranking if len(probabilities) == 1 else ranking | rank_lemmas(word, probabilities)
