"""The compatibility tables that join the dialects' affixes to standard and dialect stems."""

from dataclasses import replace
from itertools import product

from madkhal.morphology.types import Variety
from madkhal.training.sources.dialect.affixes import AffixClass, AffixTable
from madkhal.training.sources.dialect.stem_classes import StemClasses
from madkhal.training.sources.entries import Grammar


def extend_grammar(
    grammar: Grammar,
    *,
    prefixes: AffixTable,
    suffixes: AffixTable,
    standard_categories: dict[str, StemClasses],
    dialect_categories: dict[str, StemClasses],
) -> Grammar:
    """Return `grammar` with the analyses in which at least one of the three parts is dialectal.

    A standard prefix is entered twice. One copy precedes dialect stems with any suffix; the other
    precedes standard stems with dialect suffixes alone, so that no standard analysis is repeated.
    """
    result = Grammar(
        prefixes=list(grammar.prefixes),
        suffixes=list(grammar.suffixes),
        prefix_stem=set(grammar.prefix_stem),
        stem_suffix=set(grammar.stem_suffix),
        prefix_suffix=set(grammar.prefix_suffix),
    )
    all_categories = standard_categories | dialect_categories
    for suffix_class, affixes in suffixes.items():
        result.suffixes.extend(affixes)
        stem_categories = _select_categories(all_categories, suffix_class)
        result.stem_suffix.update(product(stem_categories, [suffix_class.category]))
    for prefix_class, affixes in prefixes.items():
        suffix_classes = [other for other in suffixes if prefix_class.agreements[0] in other.agreements]
        if prefix_class.variety is Variety.DIALECT:
            copies = [(prefix_class.category, all_categories, suffix_classes)]
        else:
            dialect_suffix_classes = [other for other in suffix_classes if other.variety is Variety.DIALECT]
            copies = [
                (prefix_class.category, dialect_categories, suffix_classes),
                (f"{prefix_class.category}:standard-stem", standard_categories, dialect_suffix_classes),
            ]
        for category, categories, compatible_classes in copies:
            result.prefixes.extend(replace(affix, category=category) for affix in affixes)
            result.prefix_stem.update(product([category], _select_categories(categories, prefix_class)))
            result.prefix_suffix.update((category, other.category) for other in compatible_classes)
    return result


def _select_categories(categories: dict[str, StemClasses], affix_class: AffixClass) -> list[str]:
    return [category for category, names in categories.items() if affix_class.stem_class in names]
