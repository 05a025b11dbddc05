"""Choosing a token's POS tag, from the networks' logits and from what its paradigm allows."""

from typing import Final, final

import numpy as np
from librt.vecs import append, vec
from mypy_extensions import i64, u8

from madkhal.disambiguation.parameters import NeuralParameters
from madkhal.morphology.records import Paradigm
from madkhal.morphology.types import POS_TAGS
from madkhal.runtime.arrays import Arrays, read_float

SCORE_STEPS: Final = 4  # to a nat
MIN_SCORE: Final = -60
MAX_SCORE: Final = 127
NO_GAP: Final = 255  # marks an unused slot

_EXCLUDED_SCORE: Final = -1000
_TAG_NAMES: Final = [*POS_TAGS, "AUX"]  # which the networks lack, and only a paradigm gives
_TAG_COUNT: Final = len(POS_TAGS)
_NAME_TAG: Final = POS_TAGS.index("PROPN")
_NOMINAL_TAGS: Final = vec[i64](
    [index for index, tag in enumerate(POS_TAGS) if tag not in ("VERB", "PUNCT", "SYM")]
)


@final
class Tagger:
    """Each candidate row has `parameters.max_tags` slots for its tags and their gaps, the likeliest first."""

    def __init__(self, paradigms: list[Paradigm], parameters: NeuralParameters) -> None:
        self._paradigm_tags = [_TAG_NAMES.index(paradigm.pos) for paradigm in paradigms]
        self._is_open = [paradigm.host in parameters.tagged_hosts for paradigm in paradigms]
        self._name_lead = parameters.name_lead
        self._settled_lead = round(parameters.settled_tag_lead * SCORE_STEPS)
        self._max_tags = parameters.max_tags
        self._max_gap = round(parameters.max_tag_gap * SCORE_STEPS)
        self._scores = vec[i64]([_EXCLUDED_SCORE] * _TAG_COUNT)  # by tag, of the row that is being added
        self._tags = vec[u8]()
        self._gaps = vec[u8]()

    def add_row(self, paradigm: Paradigm, logits: bytes, analysis_index: int) -> None:
        """Give the next row the tags of an analysis of `paradigm`, from the word network's `logits`."""
        slot_count = len(self._tags) + self._max_tags
        paradigm_tag = self._paradigm_tags[paradigm.index]
        if self._is_open[paradigm.index]:
            self._append_likeliest_tags(logits, analysis_index, paradigm_tag == _NAME_TAG)
        else:
            self._append_slot(paradigm_tag, 0)
        while len(self._tags) < slot_count:
            self._append_slot(0, NO_GAP)

    def _append_likeliest_tags(self, logits: bytes, analysis_index: int, is_name: bool) -> None:
        scores = self._scores
        for tag in _NOMINAL_TAGS:
            logit = read_float(logits, analysis_index * _TAG_COUNT + tag)
            if (tag == _NAME_TAG) != is_name:
                logit -= self._name_lead
            scores[tag] = max(MIN_SCORE, min(int(logit * SCORE_STEPS), MAX_SCORE))
        best_tag = _find_highest(scores)
        max_score = scores[best_tag]
        for _ in range(self._max_tags):
            if max_score - scores[best_tag] >= self._max_gap:
                break
            self._append_slot(best_tag, max_score - scores[best_tag])
            scores[best_tag] = _EXCLUDED_SCORE
            best_tag = _find_highest(scores)

    def _append_slot(self, tag: int, gap: int) -> None:
        self._tags = append(self._tags, tag)
        self._gaps = append(self._gaps, gap)

    def is_settled(self, row: int) -> bool:
        """Return whether the likeliest tag of `row` leads so far that context need not be asked."""
        return self._gaps[row * self._max_tags + 1] >= self._settled_lead

    def get_likeliest_tag(self, row: int) -> str:
        tag: int = self._tags[row * self._max_tags]
        return _TAG_NAMES[tag]

    def choose_tag(self, row: int, logits: bytes, token_index: int) -> str:
        """Return the best tag of `row` for the token at `token_index` in the context network's `logits`."""
        if self._gaps[row * self._max_tags + 1] == NO_GAP:
            return self.get_likeliest_tag(row)
        best_tag = 0
        best_score = 0.0
        for slot in range(row * self._max_tags, (row + 1) * self._max_tags):
            tag: int = self._tags[slot]
            gap: int = self._gaps[slot]
            if gap == NO_GAP:
                break
            score = read_float(logits, token_index * _TAG_COUNT + tag) * SCORE_STEPS - gap
            if slot == row * self._max_tags or score > best_score:
                best_tag = tag
                best_score = score
        return _TAG_NAMES[best_tag]

    def truncate(self, row_count: int) -> None:
        self._tags = self._tags[: row_count * self._max_tags]
        self._gaps = self._gaps[: row_count * self._max_tags]

    def export_rows(self) -> Arrays:
        return {"tags": np.array(self._tags), "tag-gaps": np.array(self._gaps)}

    def restore_rows(self, arrays: Arrays) -> None:
        self._tags = vec[u8](arrays["tags"])
        self._gaps = vec[u8](arrays["tag-gaps"])


def _find_highest(scores: vec[i64]) -> i64:
    best: i64 = 0
    for index in range(1, len(scores)):
        if scores[index] > scores[best]:
            best = index
    return best
