"""How likely each stem and affix is, estimated from text by expectation maximisation."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from madkhal.corpora import GoldToken
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.grammar import AffixTable, Grammar
from madkhal.morphology.records import NO_ID, Stem
from madkhal.morphology.types import Origin
from madkhal.runtime.arrays import Array
from madkhal.training.lexicon.grammar import IMPOSSIBLE_COST
from madkhal.training.parallel import SharedAnalyzer
from madkhal.training.supervision import Register, find_allowed_indexes

BEAM = 14.0
# A name from an encyclopedia's titles fits any vowels, and would take the counts of a common word like it.
UNVOWELLED_NAME_COST = 4.0
ITERATION_COUNT = 8
LEMMA_SMOOTHING = (
    0.02  # the fraction of a lemma's count that its stems share, so that rare forms stay possible
)
LEMMA_SMOOTHING_POWER = 0.8
AFFIX_SMOOTHING = 30.0  # a paradigm's affixes start from this many words of its host's
MAX_AFFIX_COST = 12.0
COST_STEPS = 16  # to a nat; rounded costs compress


class EvidenceType(StrEnum):
    PLAIN = "plain"
    LABELLED = "labelled"
    MODERN_VOWELLED = "modern-vowelled"
    CLASSICAL_VOWELLED = "classical-vowelled"
    DIALECT = "dialect"


class Evidence(NamedTuple):
    """Tokens and their counts. Their vowels or labels, where they have any, narrow their analyses."""

    type: EvidenceType
    register: Register
    counts: Mapping[GoldToken, float]
    weight: float


class StemCounts(NamedTuple):
    """Expected counts by stem row."""

    by_type: dict[EvidenceType, Array]
    distinct_forms: Array  # in plain text


class _Lattice:
    """The allowed analyses of the tokens of one Evidence, as columns."""

    def __init__(self, shared: SharedAnalyzer, evidence: Evidence) -> None:
        find_rows = partial(_find_rows, register=evidence.register)
        chunks = list(shared.map_chunks(find_rows, list(evidence.counts)))
        sizes = np.concatenate([sizes for sizes, _ in chunks])
        columns = np.concatenate([rows for _, rows in chunks]).T
        self.evidence = evidence
        self.stems, self.paradigms, self.prefixes, self.suffixes = columns[:4].astype(np.int64)
        self.fixed_costs = columns[4]
        self.counts = np.fromiter(evidence.counts.values(), float).repeat(sizes)
        self.is_listed = self.stems != NO_ID
        self.probabilities = np.zeros(len(self.stems))
        self._token_ids = np.arange(len(sizes)).repeat(sizes)

    def update_probabilities(self, grammar: Grammar, stem_totals: Array) -> None:
        totals = stem_totals[self.stems]
        if self.evidence.type in (EvidenceType.PLAIN, EvidenceType.DIALECT):
            # A word does not vouch for its own analysis, or a common name would make a rare verb of itself.
            totals = totals - self.probabilities * self.counts * self.evidence.weight
        costs = self.fixed_costs - np.log(np.where(self.is_listed, totals / stem_totals.sum(), 1))
        costs += grammar.prefixes.costs[self.paradigms, self.prefixes]
        costs += grammar.suffixes.costs[self.paradigms, self.suffixes]
        weights = np.exp(-costs)
        self.probabilities = weights / np.bincount(self._token_ids, weights)[self._token_ids]

    def sum_by_stem(self, weights: Array, stem_count: int) -> Array:
        return np.bincount(self.stems[self.is_listed], weights[self.is_listed], stem_count)


def estimate_costs(
    shared: SharedAnalyzer, grammar: Grammar, stems: Sequence[Stem], evidence: Sequence[Evidence]
) -> StemCounts:
    """Set the costs of `stems`, which are in the order of their rows, and of the affixes of `grammar`.

    A stem's initial cost is the negative log of its pseudo-count.
    """
    lattices = [_Lattice(shared, item) for item in evidence if item.counts]
    pseudo_counts = np.exp([-stem.cost for stem in stems])
    pseudo_counts /= pseudo_counts.max()
    lemma_ids = np.array([stem.lemma_id for stem in stems])
    lemma_fractions = pseudo_counts / np.bincount(lemma_ids, pseudo_counts)[lemma_ids]
    totals = pseudo_counts
    by_type = {}
    for _ in range(ITERATION_COUNT):
        by_type = {evidence_type: np.zeros(len(stems)) for evidence_type in EvidenceType}
        counts = np.zeros(len(stems))
        for lattice in lattices:
            lattice.update_probabilities(grammar, totals)
            lattice_counts = lattice.sum_by_stem(lattice.probabilities * lattice.counts, len(stems))
            by_type[lattice.evidence.type] += lattice_counts
            counts += lattice_counts * lattice.evidence.weight
        lemma_counts = np.bincount(lemma_ids, counts)[lemma_ids] ** LEMMA_SMOOTHING_POWER
        totals = counts + pseudo_counts + LEMMA_SMOOTHING * lemma_fractions * lemma_counts
        if lattices:
            _estimate_affix_costs(
                grammar, grammar.prefixes, lattices, [lattice.prefixes for lattice in lattices]
            )
            _estimate_affix_costs(
                grammar, grammar.suffixes, lattices, [lattice.suffixes for lattice in lattices]
            )
    for stem, cost in zip(stems, _round_costs(-np.log(totals / totals.sum())).tolist(), strict=True):
        stem.cost = cost
    distinct_forms = np.zeros(len(stems))
    for lattice in lattices:
        if lattice.evidence.type is EvidenceType.PLAIN:
            distinct_forms += lattice.sum_by_stem(lattice.probabilities, len(stems))
    return StemCounts(by_type=by_type, distinct_forms=distinct_forms)


def _find_rows(analyzer: Analyzer, tokens: Sequence[GoldToken], register: Register) -> tuple[Array, Array]:
    """Return each token's number of allowed analyses, and a row of numbers for each of those."""
    edit_costs = analyzer.lexicon.grammar.edit_costs
    without_templates = Analyzer(
        lexicon=analyzer.lexicon, backoff=analyzer.backoff, spelling_rules=analyzer.spelling_rules
    )
    sizes = []
    rows = []
    for token in tokens:
        analyses = without_templates.find_analyses(token.word, BEAM)
        allowed = [analyses[index] for index in find_allowed_indexes(analyzer, analyses, token, register)]
        if token.lemmas:
            allowed = [
                analysis for analysis in allowed if analysis.stem.paradigm.pos in token.tags
            ] or allowed
        if allowed[0].stem.paradigm.origin is Origin.NON_WORD:
            allowed = []
        sizes.append(len(allowed))
        for analysis in allowed:
            stem = analysis.stem
            fixed_cost = stem.cost if stem.row == NO_ID else edit_costs[analysis.spelling_edit]
            if (
                stem.row != NO_ID
                and stem.paradigm.pos == "PROPN"
                and stem.lemma.isalpha()
                and not token.lemmas
            ):
                fixed_cost += UNVOWELLED_NAME_COST
            rows.append(
                (
                    stem.row,
                    stem.paradigm.index,
                    analysis.split.prefix_id,
                    analysis.split.suffix_id,
                    fixed_cost,
                )
            )
    return np.array(sizes), np.array(rows, float).reshape(-1, 5)


def _estimate_affix_costs(
    grammar: Grammar, table: AffixTable, lattices: Sequence[_Lattice], surface_ids: Sequence[Array]
) -> None:
    is_allowed = table.affix_ids >= 0
    counts: Array = np.zeros(is_allowed.shape)
    for lattice, surfaces in zip(lattices, surface_ids, strict=True):
        # Damped, so that a few very common words do not speak for their whole paradigm.
        weights = lattice.probabilities * np.sqrt(lattice.counts * lattice.evidence.weight)
        cells = lattice.paradigms * counts.shape[1] + surfaces
        counts += np.bincount(cells, weights, counts.size).reshape(counts.shape)
    host_ids = np.unique([paradigm.host for paradigm in grammar.paradigms], return_inverse=True)[1]
    host_counts = np.stack([counts[host_ids == host_id].sum(0) for host_id in range(host_ids.max() + 1)])
    priors = (host_counts[host_ids] + np.exp(-np.array(table.lengths))) * is_allowed
    counts += AFFIX_SMOOTHING * priors / priors.sum(1, keepdims=True).clip(min=1e-9)
    probabilities = counts / counts.sum(1, keepdims=True).clip(min=1e-9)
    costs = _round_costs(-np.log(probabilities.clip(min=np.exp(-MAX_AFFIX_COST))))
    table.costs[:] = np.where(is_allowed, costs, IMPOSSIBLE_COST)


def _round_costs(costs: Array) -> Array:
    rounded: Array = np.rint(costs * COST_STEPS) / COST_STEPS
    return rounded
