"""The dialects' prefixes and suffixes, built from `morphemes.tsv` in the orders of `sequences.tsv`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from madkhal.morphology.types import Clitic, Variety
from madkhal.text.orthography import remove_diacritics
from madkhal.training.sources.dialect.spelling import fold_letters
from madkhal.training.sources.dialect.tables import read_package_table
from madkhal.training.sources.entries import AffixEntry
from madkhal.training.sources.tables import Row


@dataclass(frozen=True, slots=True, kw_only=True)
class AffixClass:
    """What an affix combines with."""

    side: str  # "prefix" or "suffix"
    stem_class: str
    agreements: tuple[str, ...]
    variety: Variety

    @property
    def category(self) -> str:
        return f"dialect-{self.side}:{self.stem_class}:{'+'.join(self.agreements)}:{self.variety}"


type AffixTable = dict[AffixClass, list[AffixEntry]]


def build_affixes(side: str) -> AffixTable:
    """Build every affix of `side`, but no dialect affix whose letters a standard one of its class has."""
    groups: dict[str, list[Row]] = defaultdict(list)
    for morpheme in read_package_table("morphemes.tsv"):
        groups[morpheme["group"]].append(morpheme)
    table: AffixTable = defaultdict(list)
    for sequence in read_package_table("sequences.tsv"):
        if sequence["side"] != side:
            continue
        combinations = list(_expand_groups(sequence["groups"], dict(groups)))
        standard_spellings = {
            fold_letters(_join_forms(morphemes))
            for morphemes in combinations
            if _get_variety(morphemes) is Variety.STANDARD
        }
        for morphemes in combinations:
            variety = _get_variety(morphemes)
            if variety is Variety.DIALECT and fold_letters(_join_forms(morphemes)) in standard_spellings:
                continue
            affix_class = AffixClass(
                side=side,
                stem_class=sequence["stem_class"],
                agreements=tuple(sequence["agreement"].split()),
                variety=variety,
            )
            table[affix_class].append(_build_affix(morphemes, affix_class))
    return dict(table)


def _expand_groups(expression: str, groups: dict[str, list[Row]]) -> Iterator[list[Row]]:
    """Yield each list of morphemes that an expression such as `a|b? c` allows."""
    slots = []
    for slot in expression.removeprefix("-").split():
        choices: list[Row | None] = [None] if slot.endswith("?") else []
        for name in slot.removesuffix("?").split("|"):
            choices.extend(groups[name])
        slots.append(choices)
    for combination in product(*slots):
        yield [morpheme for morpheme in combination if morpheme]


def _join_forms(morphemes: list[Row]) -> str:
    return "".join(morpheme["form"] for morpheme in morphemes)


def _get_variety(morphemes: list[Row]) -> Variety:
    if any(morpheme["variety"] == Variety.DIALECT for morpheme in morphemes):
        return Variety.DIALECT
    return Variety.STANDARD


def _build_affix(morphemes: list[Row], affix_class: AffixClass) -> AffixEntry:
    clitics = []
    segments = []
    features = []
    inflection = ""
    for morpheme in morphemes:
        letters = remove_diacritics(morpheme["form"])
        text = morpheme["text"] or letters
        if morpheme["lemma"]:
            clitics.append(Clitic(text=text, lemma=morpheme["lemma"], pos=morpheme["pos"]))
            segments.append(text)
        elif letters:
            inflection += text
            if affix_class.side == "suffix":  # a person's letter is part of the verb's segment
                segments.append(letters)
        if morpheme["features"]:
            features.extend(morpheme["features"].split("|"))
    return AffixEntry(
        form=_join_forms(morphemes),
        category=affix_class.category,
        features="|".join(sorted(features)),
        inflection=inflection,
        clitics=tuple(clitics),
        segments=tuple(segments),
        variety=affix_class.variety,
    )
