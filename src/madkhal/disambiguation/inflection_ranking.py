"""Choosing among the inflections of one lemma: first out of context, and then in it."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from madkhal.disambiguation.inflection_features import InflectionProfile, get_stem_label
from madkhal.disambiguation.inflection_weights import InflectionWeights, get_agreement_score, get_prior_costs
from madkhal.morphology.feature_sets import Features
from madkhal.morphology.inflections import Inflection, InflectionType
from madkhal.morphology.records import INFINITE_COST

INFLECTION_BEAM: Final = 6.0  # nats behind the best, out of context, within which context may choose
COST_WEIGHT: Final = 0.7  # of the lexicon's cost, in the prior score
MAX_CACHED_PROFILES: Final = 20_000
_NO_LABELS: Final[list[str]] = []


@final
@mypyc_attr(acyclic=True)
class Candidate:
    """The inflection at `index` among a word's, which context may choose. It does not hold the analysis."""

    __slots__ = ("features", "index", "labels", "score")

    def __init__(self, *, index: int, features: Features, labels: list[str], score: float) -> None:
        self.index = index
        self.features = features
        self.labels = labels  # those that some other candidate lacks
        self.score = score  # out of context


@final
class InflectionRanker:
    """Scores inflections by their prior costs and `weights`. Threads may share it."""

    def __init__(self, weights: InflectionWeights) -> None:
        self._weights = weights
        self._profiles: dict[InflectionType, InflectionProfile] = {}

    def get_profile(self, inflection_type: InflectionType) -> InflectionProfile:
        profile = self._profiles.get(inflection_type)
        if profile is None:
            if len(self._profiles) >= MAX_CACHED_PROFILES:
                self._profiles.clear()
            profile = InflectionProfile(inflection_type, get_prior_costs(inflection_type))
            self._profiles[inflection_type] = profile
        return profile

    def get_prior_score(self, inflection: Inflection) -> float:
        """Return the score of `inflection` to which the learned weights are added."""
        cost = COST_WEIGHT * inflection.cost
        for prior_cost in self.get_profile(inflection.type).prior_costs:
            cost += prior_cost
        return -cost

    def get_distinctive_labels(self, inflections: list[Inflection]) -> list[list[str]]:
        """Return the labels of each of `inflections`, less those that all of them have."""
        label_lists = [self.get_profile(item.type).get_labels(item.analysis.stem) for item in inflections]
        shared = [label for label in label_lists[0] if all(label in labels for labels in label_lists)]
        if not shared:
            return label_lists
        return [[label for label in labels if label not in shared] for labels in label_lists]

    def sort_by_prior(self, inflections: list[Inflection]) -> list[Inflection]:
        """Return `inflections` by descending prior score."""
        candidates: list[Candidate] = []
        for index, inflection in enumerate(inflections):
            score = self.get_prior_score(inflection)
            candidate = Candidate(index=index, features=inflection.features, labels=_NO_LABELS, score=score)
            _insert_by_score(candidates, candidate)
        return [inflections[candidate.index] for candidate in candidates]

    def select_candidates(self, inflections: list[Inflection], lemma: str) -> list[Candidate]:
        """Return the `inflections` of `lemma` within INFLECTION_BEAM, the likeliest out of context first."""
        table = self._weights.get_table()
        rows = table.find_word_rows(lemma)
        label_lists = self.get_distinctive_labels(inflections)
        candidates: list[Candidate] = []
        for index, inflection in enumerate(inflections):
            score = self.get_prior_score(inflection) + table.get_stem_score(get_stem_label(inflection))
            labels = label_lists[index]
            for label in labels:
                score += table.get_score(label, rows)
            _insert_by_score(
                candidates, Candidate(index=index, features=inflection.features, labels=labels, score=score)
            )
        min_score = candidates[0].score - INFLECTION_BEAM
        best: list[Candidate] = []
        for candidate in candidates:  # context cannot tell apart those with the same labels
            if candidate.score > min_score and all(other.labels != candidate.labels for other in best):
                best.append(candidate)
        return best

    def choose_candidate(
        self, candidates: list[Candidate], context_values: list[str], subject: Features | None
    ) -> int:
        """Return the index of the best of `candidates`. `subject` has the features of a pronoun before it."""
        table = self._weights.get_table()
        rows = table.find_context_rows(context_values)
        best_index = 0
        best_score = -INFINITE_COST
        for index, candidate in enumerate(candidates):
            score = candidate.score + get_agreement_score(candidate.features, subject)
            for label in candidate.labels:
                score += table.get_score(label, rows)
            if score > best_score:
                best_index = index
                best_score = score
        return best_index


def _insert_by_score(candidates: list[Candidate], candidate: Candidate) -> None:
    """Insert `candidate` after those that score at least as much. On few items, this beats `list.sort`."""
    index = len(candidates)
    while index > 0 and candidates[index - 1].score < candidate.score:
        index -= 1
    candidates.insert(index, candidate)
