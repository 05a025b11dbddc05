"""The affixes, and which of them each paradigm takes."""

from collections.abc import Callable
from typing import final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i16

from madkhal.morphology.records import Affix, Paradigm, Split
from madkhal.runtime.arrays import FLOAT32, Array, read_float
from madkhal.text.characters import LETTER_ID_COUNT, fold_letters, get_letter_id


def fold_ending(letters: str) -> str:
    """Return the key of an affix: as `fold_letters`, but a last ة stays apart from the pronoun ه."""
    key = fold_letters(letters)
    return key[:-1] + "ة" if letters.endswith("ة") else key


@final
class _SurfaceTrie:
    """The surfaces, read from the edge of a word inward. Node 0 is the root, and no node's child."""

    def __init__(self, surfaces: list[str], is_suffix: bool) -> None:
        surface_ids = {surface: index for index, surface in enumerate(surfaces)}
        edges = sorted({edge for surface in surfaces for edge in _list_edges(surface, is_suffix)}, key=len)
        nodes = {edge: node for node, edge in enumerate(edges)}
        self._is_suffix = is_suffix
        self._children = vec[i16](np.zeros(len(edges) * LETTER_ID_COUNT, np.int16))
        self._matches: list[list[int]] = []  # by node
        for node, edge in enumerate(edges):
            matches = _list_edges(edge, is_suffix)
            if edge:
                letter_id = get_letter_id(edge, 0 if is_suffix else len(edge) - 1)
                self._children[nodes[matches[-2]] * LETTER_ID_COUNT + letter_id] = node
            if is_suffix and edge.endswith("ه"):
                matches.append("ة")  # typed without its dots
            self._matches.append([surface_ids[match] for match in matches if match in surface_ids])

    def find_surfaces(self, key: str) -> list[int]:
        node = 0
        for depth in range(len(key) - 1):
            letter_id = get_letter_id(key, len(key) - 1 - depth if self._is_suffix else depth)
            child: int = self._children[node * LETTER_ID_COUNT + letter_id]
            if not child:
                break
            node = child
        return self._matches[node]


def _list_edges(key: str, is_suffix: bool) -> list[str]:
    """Return every ending of `key`, or every beginning; the shortest first."""
    return [key[len(key) - length :] if is_suffix else key[:length] for length in range(len(key) + 1)]


@final
class AffixTable:
    """The prefixes, or the suffixes. A surface is a key that some of them are written with."""

    def __init__(
        self,
        *,
        is_suffix: bool,
        surfaces: list[str],
        affix_ids: Array,
        costs: Array,
        load_affix: Callable[[int], Affix],
    ) -> None:
        """`affix_ids` and `costs` are indexed by paradigm and surface; the id -1 means no affix."""
        self.surfaces = surfaces
        self.affix_ids = affix_ids
        self.costs = costs
        self.lengths = [len(surface) for surface in surfaces]
        # Transposed, so that the paradigms of a common surface stay in the processor's cache together.
        self._affix_ids = vec[i16](affix_ids.T.astype(np.int16, copy=False).ravel())
        self._costs: bytes = costs.T.astype(FLOAT32, copy=False).tobytes()
        self._paradigm_count = len(affix_ids)
        self._load_affix = load_affix
        self._affixes: list[Affix | None] = [None] * (int(affix_ids.max()) + 1)
        self._trie = _SurfaceTrie(surfaces, is_suffix)

    def find_surfaces(self, key: str) -> list[int]:
        """Return the ids of the surfaces that the word `key` begins, or ends, with; the shortest first."""
        return self._trie.find_surfaces(key)

    def allows(self, paradigm_id: int, surface_id: int) -> bool:
        """Return whether a stem of the paradigm takes an affix that is written as `surface_id`."""
        return self._affix_ids[surface_id * self._paradigm_count + paradigm_id] >= 0

    def find_affix(self, paradigm: Paradigm, surface_id: int) -> Affix:
        """Return the affix that `surface_id` stands for on a stem of `paradigm`, which `allows` it."""
        return self.get_affix(self._affix_ids[surface_id * self._paradigm_count + paradigm.index])

    def get_affix(self, affix_id: int) -> Affix:
        affix = self._affixes[affix_id]
        if affix is None:
            affix = self._load_affix(affix_id)
            self._affixes[affix_id] = affix
        return affix

    def get_cost(self, paradigm: Paradigm, surface_id: int) -> float:
        """Return the negative log probability of `surface_id` given `paradigm`."""
        return read_float(self._costs, surface_id * self._paradigm_count + paradigm.index)


@final
class Grammar:
    """Everything about words that does not depend on their stems' letters."""

    def __init__(
        self,
        *,
        paradigms: list[Paradigm],
        prefixes: AffixTable,
        suffixes: AffixTable,
        edit_costs: list[float],
    ) -> None:
        self.paradigms = paradigms
        self.prefixes = prefixes
        self.suffixes = suffixes
        self.edit_costs = edit_costs  # by index into SPELLING_EDITS
        self._paradigms_by_name = {paradigm.name: paradigm for paradigm in reversed(paradigms)}

    def allows(self, paradigm_id: int, split: Split) -> bool:
        """Return whether a stem of the paradigm takes each of the two affixes of `split`."""
        takes_suffix = self.suffixes.allows(paradigm_id, split.suffix_id)
        return takes_suffix and self.prefixes.allows(paradigm_id, split.prefix_id)

    def get_affix_cost(self, paradigm: Paradigm, split: Split) -> float:
        return self.prefixes.get_cost(paradigm, split.prefix_id) + self.suffixes.get_cost(
            paradigm, split.suffix_id
        )

    def get_paradigm(self, name: str) -> Paradigm:
        """Return the first paradigm called `name`."""
        return self._paradigms_by_name[name]
