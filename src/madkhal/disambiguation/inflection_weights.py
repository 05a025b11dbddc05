"""A log-linear model that chooses among the inflections of one lemma."""

import json
import re
import sys
from typing import Final, final

import numpy as np
from librt.strings import read_i16_le

from madkhal.disambiguation.inflection_features import (
    BIAS_PREDICATE,
    CONTEXT_TEMPLATES,
    LEMMA_TEMPLATE,
    STEM_LABEL_PREFIX,
)
from madkhal.morphology.feature_sets import Features
from madkhal.morphology.inflections import InflectionType
from madkhal.morphology.types import Host

INFLECTION_WEIGHTS_FILE: Final = "inflections.json"
WEIGHT_STEPS: Final = 20  # weights are stored as integers, so many to a nat
# The affixes that are written alike share one cost in the lexicon. These costs, in nats, tell them apart.
_FEATURE_COSTS: Final = {
    ("Person", "1"): 1.5,
    ("Person", "2"): 2.5,
    ("Number", "Dual"): 2.0,
    ("Voice", "Pass"): 1.5,
}
_FEMININE_ADDRESSEE_COST: Final = 1.0
_AGREEMENT_BONUS: Final = 5.0
_ENCLITIC_COST: Final = 1.0
_CLITIC_COSTS: Final = {"لَ": 3.0, "أَنْتِ": 2.0}  # by lemma; they are written like the commoner لِ and ـكَ
_WEIGHT_BYTES: Final = 2
_TEMPLATES: Final = [*CONTEXT_TEMPLATES, LEMMA_TEMPLATE, BIAS_PREDICATE]
_TEMPLATE_PATTERN: Final = re.compile("|".join(map(re.escape, _TEMPLATES)))


def get_prior_costs(inflection_type: InflectionType) -> list[float]:
    """Return the fixed costs that an inflection of `inflection_type` adds to its cost in the lexicon."""
    affixes = inflection_type.affixes
    features = inflection_type.features
    costs = [_FEATURE_COSTS.get(item, 0.0) for item in features.items()]
    if features.get("Person") == "2" and features.get("Gender") == "Fem":
        costs.append(_FEMININE_ADDRESSEE_COST)
    if inflection_type.host is not Host.NOUN or affixes.suffix.inflection:
        costs.append(_ENCLITIC_COST * len(affixes.enclitics))
    costs += [_CLITIC_COSTS.get(clitic.lemma, 0.0) for clitic in affixes.proclitics + affixes.enclitics]
    return [cost for cost in costs if cost != 0.0]


def get_agreement_score(features: Features, subject: Features | None) -> float:
    """Return the fixed bonus of a verb whose `features` agree with `subject`, those of a pronoun before it.

    Gender is left to the weights, since unvowelled أنت has either.
    """
    if subject is None or "Person" not in subject or features.get("Person") != subject["Person"]:
        return 0.0
    return _AGREEMENT_BONUS if features.get("Number") == subject.get("Number") else 0.0


@final
class WeightTable:
    """The weights as a dense matrix, with a row for each predicate and a column for each label.

    Rows and columns are named by their offsets in bytes. `weights` is by label, and then by predicate.
    """

    def __init__(self, weights: dict[str, dict[str, int]]) -> None:
        self._stem_weights: dict[str, int] = {}
        self._columns: dict[str, int] = {}
        # The common labels come first, so that a row's common columns share a line of the processor's cache.
        for label in sorted(weights, key=lambda label: -len(weights[label])):
            if label.startswith(STEM_LABEL_PREFIX):
                self._stem_weights[label] = weights[label].get(BIAS_PREDICATE, 0)
            else:
                self._columns[label] = len(self._columns) * _WEIGHT_BYTES
        rows: dict[str, int] = {}
        offsets: list[int] = []
        values: list[int] = []
        row_size = len(self._columns) * _WEIGHT_BYTES
        for label, column in self._columns.items():
            for predicate, weight in weights[label].items():
                offsets.append(rows.setdefault(predicate, len(rows) * row_size) + column)
                values.append(weight)
        matrix = np.zeros(len(rows) * len(self._columns), "<i2")
        matrix[np.array(offsets, np.intp) // _WEIGHT_BYTES] = values
        self._matrix: bytes = matrix.tobytes()
        rows_by_template = _group_by_template(rows)
        self._context_rows = [rows_by_template[template] for template in CONTEXT_TEMPLATES]
        self._lemma_rows = rows_by_template[LEMMA_TEMPLATE]
        self._bias_row = rows.get(BIAS_PREDICATE)

    def find_word_rows(self, lemma: str) -> list[int]:
        """Return the rows of the predicates that do not depend on the neighbours."""
        return [row for row in (self._bias_row, self._lemma_rows.get(lemma)) if row is not None]

    def find_context_rows(self, context_values: list[str]) -> list[int]:
        """Return the rows of the predicates that `context_values` make of CONTEXT_TEMPLATES."""
        rows = []
        for index, value in enumerate(context_values):
            row = self._context_rows[index].get(value)
            if row is not None:
                rows.append(row)
        return rows

    def get_score(self, label: str, rows: list[int]) -> float:
        """Return the sum of the weights of `label` in `rows`, in nats."""
        column = self._columns.get(label)
        if column is None:
            return 0.0
        total = 0
        for row in rows:
            total += int(read_i16_le(self._matrix, row + column))
        return total / WEIGHT_STEPS

    def get_stem_score(self, stem_label: str) -> float:
        return self._stem_weights.get(stem_label, 0) / WEIGHT_STEPS


def _group_by_template(rows: dict[str, int]) -> dict[str, dict[str, int]]:
    """Return `rows`, which are by predicate, by template and then by value."""
    rows_by_template: dict[str, dict[str, int]] = {template: {} for template in _TEMPLATES}
    for predicate, row in rows.items():
        if match := _TEMPLATE_PATTERN.match(predicate):
            rows_by_template[match[0]][sys.intern(predicate[match.end() :])] = row
    return rows_by_template


@final
class InflectionWeights:
    """The weight of each label for each predicate. `data` is the file's JSON, parsed on first use."""

    def __init__(self, data: bytes = b"{}") -> None:
        self._data = data
        self._table: WeightTable | None = None

    def get_table(self) -> WeightTable:
        data = self._data  # read first, since another thread may complete the table and release it
        table = self._table
        if table is None:
            table = WeightTable(json.loads(data))
            self._table = table
            self._data = b""
        return table
