"""Compiling a source's affixes and compatibility tables into the analyzer's Grammar."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from madkhal.morphology import diacritics, types
from madkhal.morphology.grammar import AffixTable, Grammar, fold_ending
from madkhal.morphology.records import Affix, Paradigm
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.types import AffixVariant, Host, Origin, Variety
from madkhal.text.characters import DIACRITICS
from madkhal.text.orthography import remove_diacritics
from madkhal.text.token_types import TokenType
from madkhal.training.sources import entries
from madkhal.training.sources.entries import AffixEntry

IMPOSSIBLE_COST = 1000.0
INITIAL_LETTER_COST = 1.5  # favours short affixes until their costs are estimated
EDIT_COSTS = [0.0, 3.0, 5.0, 5.0, 5.0, 5.0, 6.0, 6.0, 8.0, 8.0, IMPOSSIBLE_COST]  # by SPELLING_EDITS


class ParadigmKey(NamedTuple):
    category: str
    host: Host
    pos: str
    origin: Origin = Origin.DICTIONARY
    variety: Variety = Variety.STANDARD


BUILT_IN_PARADIGMS = [
    *(ParadigmKey(token_type, Host.OTHER, token_type.pos, Origin.NON_WORD) for token_type in TokenType),
    ParadigmKey(types.BACKOFF_NAME, Host.NOUN, "PROPN", Origin.BACKOFF),
    ParadigmKey(types.BACKOFF_NOUN, Host.NOUN, "NOUN", Origin.BACKOFF),
    ParadigmKey(types.BACKOFF_FEMININE, Host.NOUN, "NOUN", Origin.BACKOFF),
    ParadigmKey(types.REGULAR_NAME, Host.NOUN, "PROPN"),
    ParadigmKey(types.REGULAR_NOUN, Host.NOUN, "NOUN"),
    ParadigmKey(types.REGULAR_FEMININE, Host.NOUN, "NOUN"),
    ParadigmKey(types.REGULAR_ADJECTIVE, Host.NOUN, "ADJ"),
    ParadigmKey(types.REGULAR_PARTICLE, Host.PARTICLE, "PART"),
]


def compile_grammar(source: entries.Grammar, keys: Sequence[ParadigmKey]) -> Grammar:
    """Compile `source` for the paradigms `keys`."""
    paradigms = [
        Paradigm(
            index=index,
            name=key.category,
            host=key.host,
            pos=key.pos,
            origin=key.origin,
            variety=key.variety,
            has_root=key.host is not Host.PARTICLE or key.pos in ("PROPN", "ADV", "NUM"),
        )
        for index, key in enumerate(keys)
    ]
    # Each prefix category is a bit, and a suffix has the bits of those that it combines with.
    categories = sorted({prefix.category for prefix in source.prefixes})
    prefix_masks = {category: 1 << index for index, category in enumerate(categories)}
    suffix_masks: dict[str, int] = defaultdict(int)
    for prefix_category, suffix_category in source.prefix_suffix:
        suffix_masks[suffix_category] |= prefix_masks.get(prefix_category, 0)
    stem_prefix = {(stem_category, prefix_category) for prefix_category, stem_category in source.prefix_stem}
    return Grammar(
        paradigms=paradigms,
        prefixes=_compile_table(source.prefixes, stem_prefix, prefix_masks, paradigms, is_suffix=False),
        suffixes=_compile_table(source.suffixes, source.stem_suffix, suffix_masks, paradigms, is_suffix=True),
        edit_costs=EDIT_COSTS,
    )


def _compile_table(
    affix_entries: Sequence[AffixEntry],
    compatible: Iterable[tuple[str, str]],
    masks: dict[str, int],
    paradigms: Sequence[Paradigm],
    is_suffix: bool,
) -> AffixTable:
    entry_ids_by_category = defaultdict(list)
    for entry_id, entry in enumerate(affix_entries):
        entry_ids_by_category[entry.category].append(entry_id)
    entry_ids_by_stem: dict[str, list[int]] = defaultdict(list)
    for stem_category, affix_category in compatible:
        entry_ids_by_stem[stem_category] += entry_ids_by_category[affix_category]
    keys = [fold_ending(remove_diacritics(entry.form)) for entry in affix_entries]
    surfaces = sorted({"", *keys}, key=lambda key: (len(key), key))
    surface_ids = {surface: index for index, surface in enumerate(surfaces)}
    derive_flags = _derive_suffix_flags if is_suffix else _derive_prefix_flags

    # Affix 0 is the empty one that tokens other than words have.
    empty = _create_affix(0, 0, [AffixEntry(form="", category="")], defaultdict(int), derive_flags)
    affixes: dict[tuple[int, ...], Affix] = {(): empty}
    feature_ids: dict[tuple[str, Host], int] = {}
    affix_ids = np.full((len(paradigms), len(surfaces)), -1, np.int16)
    for paradigm in paradigms:
        groups = defaultdict(list)
        for entry_id in sorted(entry_ids_by_stem[paradigm.name]):
            groups[keys[entry_id]].append(entry_id)
        for surface, entry_ids in groups.items():
            if tuple(entry_ids) not in affixes:
                feature_id = feature_ids.setdefault((surface, paradigm.host), len(feature_ids) + 1)
                members = [affix_entries[entry_id] for entry_id in entry_ids]
                affixes[tuple(entry_ids)] = _create_affix(
                    len(affixes), feature_id, members, masks, derive_flags
                )
            affix_ids[paradigm.index, surface_ids[surface]] = affixes[tuple(entry_ids)].index
    letter_costs = np.array([INITIAL_LETTER_COST * len(surface) for surface in surfaces])
    return AffixTable(
        is_suffix=is_suffix,
        surfaces=surfaces,
        affix_ids=affix_ids,
        costs=np.where(affix_ids < 0, IMPOSSIBLE_COST, letter_costs).astype(np.float32),
        load_affix=list(affixes.values()).__getitem__,
    )


def _create_affix(
    index: int,
    feature_id: int,
    members: list[AffixEntry],
    masks: dict[str, int],
    derive_flags: Callable[[AffixEntry], int],
) -> Affix:
    """Merge the entries that one paradigm writes with the same key."""
    members = sorted(members, key=lambda entry: (entry.variety is Variety.DIALECT, len(entry.clitics)))
    variants = [
        AffixVariant(
            form=entry.form,
            features=entry.features,
            inflection=entry.inflection,
            clitics=entry.clitics,
            segments=entry.segments,
            variety=entry.variety,
            category_mask=masks[entry.category],
        )
        for entry in members
    ]
    same_variety_entries = [entry for entry in members if entry.variety is members[0].variety]
    return Affix(
        index=index,
        feature_id=feature_id,
        letters=remove_diacritics(members[0].form),
        category_mask=reduce(or_, [variant.category_mask for variant in variants]),
        forbidden_diacritics=reduce(and_, map(derive_flags, same_variety_entries)),
        load_variants=lambda: variants,
    )


def _derive_prefix_flags(prefix: AffixEntry) -> int:
    flags = diacritics.derive_forbidden_flags(prefix.form, is_complete=False)
    if flags:
        flags[0] &= ~diacritics.SHADDA_FLAG  # doubled by the word before, in recitation
    if prefix.segments[-1:] == (ARTICLE,):
        flags[-1] &= ~diacritics.I_FLAG  # before a wasl: الِاسْم
    return diacritics.pack_flags(flags)


def _derive_suffix_flags(suffix: AffixEntry) -> int:
    """The first byte is for the stem's last letter, whose vowel begins the suffix's form."""
    bare_form = suffix.form.lstrip(DIACRITICS)
    link = suffix.form.removesuffix(bare_form)
    flags = diacritics.derive_forbidden_flags("ف" + link + bare_form, is_complete=False)
    flags = [flag & ~(diacritics.SHADDA_FLAG | diacritics.NO_SHADDA_FLAG) for flag in flags]
    if not suffix.form or (bare_form and not suffix.clitics):
        flags[-1] &= ~diacritics.TANWIN_FLAG
    flags[-1] &= ~diacritics.SUKUN_FLAG  # at a pause
    if bare_form.endswith("\u0652"):
        flags[-1] &= ~diacritics.SHORT_VOWEL_FLAGS  # before a wasl: عَلَيْكُمُ السَّلَام
    if suffix.clitics and "ه" in bare_form:  # the pronoun's vowel follows the one before it: لَهُ, بِهِ
        flags[remove_diacritics(bare_form).rindex("ه") + 1] &= ~(diacritics.U_FLAG | diacritics.I_FLAG)
    return diacritics.pack_flags(flags)
