"""Format 1's `grammar.npz` as a Grammar. It stored affixes as a trie of letter ids, hamzas as nibbles."""

from collections.abc import Iterator, Sequence

import numpy as np

from madkhal.model.storage import decode_json
from madkhal.morphology import types
from madkhal.morphology.diacritics import pack_flags
from madkhal.morphology.grammar import AffixTable, Grammar
from madkhal.morphology.records import Affix, Paradigm
from madkhal.morphology.types import AffixVariant, Clitic, Host, Origin, Variety
from madkhal.runtime.arrays import Arrays
from madkhal.text.characters import ALPHABET, fold_letters

_IMPOSSIBLE_COST = 1000.0
_SEATS = " أإآءؤئةى"  # a letter's nibble in a shape; 0 leaves the folded letter as it is
_NIBBLE_COUNT = 16
_CLASH_VALUE_COUNT = 16  # a prefix and a suffix did not combine if their four clash bits shared one
# The paradigms that had fixed positions.
_BACKOFF_NAMES = {11: types.BACKOFF_NAME, 12: types.BACKOFF_NOUN, 13: types.BACKOFF_FEMININE}
_REGULAR_NAMES = {
    17: types.REGULAR_NAME,
    18: types.REGULAR_NOUN,
    19: types.REGULAR_FEMININE,
    20: types.REGULAR_ADJECTIVE,
    21: types.REGULAR_PARTICLE,
}
_PROCLITIC_TAGS = {"و": "CCONJ", "ف": "CCONJ", "ب": "ADP", "ل": "ADP", "ك": "ADP", "ال": "DET"}


def load_grammar(arrays: Arrays) -> Grammar:
    paradigms = [_create_paradigm(index, *row) for index, row in enumerate(decode_json(arrays["paradigms"]))]
    return Grammar(
        paradigms=paradigms,
        prefixes=_load_affix_table(arrays, "prefix"),
        suffixes=_load_affix_table(arrays, "suffix"),
        edit_costs=arrays["repair_costs"].tolist(),
    )


def apply_shape(key: str, shape: int) -> str:
    """Return the letters whose folded form is `key` and whose hamzas and dots are `shape`."""
    seats = [_SEATS[_get_nibble(shape, index)].strip() for index in range(len(key))]
    return "".join([seat or letter for seat, letter in zip(seats, key, strict=True)])


def convert_flags(halves: Sequence[int]) -> int:
    """Interleave the two integers of nibbles in which format 1 kept forbidden diacritics."""
    vowels, others = halves
    return pack_flags([_get_nibble(vowels, i) | _get_nibble(others, i) << 4 for i in range(_NIBBLE_COUNT)])


def _get_nibble(value: int, index: int) -> int:
    return value >> 4 * index & 15


def _create_paradigm(index: int, name: str, host: str, pos: str) -> Paradigm:
    origin = Origin.DICTIONARY
    if host == Host.OTHER:
        origin = Origin.NON_WORD
    elif index in _BACKOFF_NAMES:
        origin = Origin.BACKOFF
    elif name == "dialect":
        origin = Origin.WORD_LIST
    return Paradigm(
        index=index,
        name=(_BACKOFF_NAMES | _REGULAR_NAMES).get(index, name),
        host=Host(host),
        pos=pos,
        origin=origin,
        variety=Variety.DIALECT if origin is Origin.WORD_LIST else Variety.STANDARD,
        has_root=name != "function word" or pos in ("PROPN", "ADV", "NUM"),
    )


def _load_affix_table(arrays: Arrays, side: str) -> AffixTable:
    is_suffix = side == "suffix"
    paths = dict(_walk_trie(arrays, side))
    surfaces = [paths[index][::-1] if is_suffix else paths[index] for index in range(len(paths))]
    costs = arrays[f"{side}_cost"]
    affix_ids = np.where(costs < _IMPOSSIBLE_COST, arrays[f"{side}_affix"], -1).astype(np.int16)
    segments = decode_json(arrays[f"{side}_segments"])

    def load_affix(affix_id: int) -> Affix:
        surface = surfaces[(affix_ids == affix_id).any(0).argmax()]
        letters = apply_shape(fold_letters(surface), int(arrays[f"{side}_shape"][affix_id]))
        clash = int(arrays[f"{side}_clash"][affix_id])
        if is_suffix:
            mask = sum(1 << value for value in range(_CLASH_VALUE_COUNT) if not value & clash)
            inflection, pronoun_count, *affix_segments = segments[affix_id]
            pronouns = affix_segments[len(affix_segments) - pronoun_count :]
            clitics = [Clitic(text=text, lemma=text, pos="PRON") for text in pronouns]
        else:
            mask = 1 << clash
            affix_segments, clitic_length = segments[affix_id]
            inflection = letters[clitic_length:]
            clitics = [
                Clitic(text=text, lemma=text, pos=_PROCLITIC_TAGS.get(text, "PART"))
                for text in affix_segments
            ]
        variant = AffixVariant(
            form=letters,
            features="",
            inflection=inflection,
            clitics=tuple(clitics),
            segments=tuple(affix_segments),
            variety=Variety.STANDARD,
            category_mask=mask,
        )
        return Affix(
            index=affix_id,
            feature_id=affix_id,
            letters=letters,
            category_mask=mask,
            forbidden_diacritics=convert_flags(arrays[f"{side}_unfit"][affix_id].tolist()),
            load_variants=lambda: [variant],
        )

    return AffixTable(
        is_suffix=is_suffix, surfaces=surfaces, affix_ids=affix_ids, costs=costs, load_affix=load_affix
    )


def _walk_trie(arrays: Arrays, side: str) -> Iterator[tuple[int, str]]:
    """Yield each surface's id with its letters, from the edge of the word inward."""
    steps = arrays[f"{side}_steps"]
    next_states = (steps // steps.shape[1]).tolist()
    node_count = len(steps) // 2  # the other states are for a word that has left the trie
    letters = [letter for letter in ALPHABET[1:] if fold_letters(letter) == letter or letter == "ة"]
    stack = [(0, "")]
    while stack:
        state, path = stack.pop()
        passed = arrays[f"{side}_surfaces"][state, : arrays[f"{side}_surface_counts"][state]].tolist()
        for surface_id in [index for index in passed if arrays[f"{side}_lengths"][index] == len(path)][:1]:
            yield surface_id, path
        children = [(next_states[state][ALPHABET.index(letter)], path + letter) for letter in letters]
        stack += [child for child in children if child[0] < node_count]
