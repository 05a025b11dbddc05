"""The lemmas, broken plurals and conjugations that Wiktionary adds."""

import re
from collections.abc import Iterator
from pathlib import Path

from madkhal.text.orthography import normalize_lemma
from madkhal.training.sources.conjugations import ConjugationIndex
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import merge_glosses
from madkhal.training.sources.inventory import Inventory, is_fully_vowelled
from madkhal.training.sources.tables import Row, read_dictionary_table
from madkhal.training.sources.wiktionary_verbs import VerbConverter

MAX_SENSE_LENGTH = 40  # characters

_NOMINAL_POS = {"noun": "NOUN", "adj": "ADJ"}
_NOT_A_HEADWORD = re.compile(
    r"(?:form|spelling|plural|dual|feminine|singular|equivalent|singulative|state|ellipsis|abbreviation) of\b"
    r"|^\(?(?:obsolete|dialectal)",
    re.IGNORECASE,
)
_ANNOTATION = re.compile(r"\([^()]*(?:\)|$)|\[[^]]*]|^\w+: ")
_SOUND_PLURAL = re.compile("(?:ون|ين|ات|آت)$")


def read_wiktionary(directory: Path, inventory: Inventory, conjugations: ConjugationIndex) -> list[StemEntry]:
    """The newer file has one row for each noun; the older has verbs too, but merges homographs."""
    stems: list[StemEntry] = []
    for row in read_dictionary_table(directory / "wiktionary-nouns-2026.tsv.xz"):
        stems += _convert_nominal(row, row["gloss"], inventory)
        stems += _convert_plurals(row, inventory)
    verb_converter = VerbConverter(inventory, conjugations)
    for row in read_dictionary_table(directory / "wiktionary-2022.tsv.xz"):
        if "verb" in row["pos"].split("|"):
            definition = row["glosses"].partition("verb: ")[2].partition(" | ")[0]
            if _is_headword(definition):
                stems += verb_converter.convert_row(row, shorten_gloss(definition))
        elif "|" not in row["vowelled"]:
            stems += _convert_nominal(row, row["glosses"], inventory)
    return stems


def shorten_gloss(definition: str) -> str:
    """The first short senses of a definition, without its annotations."""
    for _ in range(2):  # parentheses nest once, around a transliteration
        definition = _ANNOTATION.sub("", definition)
    senses = (sense.strip(" .").removeprefix("to ") for sense in re.split("[;,]", definition))
    readable = (sense for sense in senses if sense.isascii() and len(sense) <= MAX_SENSE_LENGTH)
    return merge_glosses([";".join(readable)])


def _is_headword(definition: str) -> bool:
    return not _NOT_A_HEADWORD.search(definition.partition(";")[0])


def _get_lemma(row: Row, definition: str) -> str | None:
    """The first vowelling of a nominal that is a dictionary form; the others are its variants."""
    vowelled = row["vowelled"].partition("|")[0]
    if row["pos"] not in _NOMINAL_POS or not _is_headword(definition):
        return None
    if not is_fully_vowelled(vowelled) or vowelled.startswith(("ال", "اَل")):
        return None
    return normalize_lemma(vowelled, "NOUN")


def _convert_nominal(row: Row, definition: str, inventory: Inventory) -> list[StemEntry]:
    lemma = _get_lemma(row, definition)
    if lemma is None or not definition or lemma.endswith("َات") or not inventory.is_in_use(lemma):
        return []
    return inventory.add_lemma(lemma, _NOMINAL_POS[row["pos"]], gloss=shorten_gloss(definition))


def _convert_plurals(row: Row, inventory: Inventory) -> Iterator[StemEntry]:
    lemma = _get_lemma(row, row["gloss"])
    singular = inventory.find_lemma(lemma, row["gloss"]) if lemma else None
    if singular is None or singular.pos not in _NOMINAL_POS.values():
        return
    plurals = (
        normalize_lemma(plural, "NOUN") for plural in row["plurals"].split("|") if is_fully_vowelled(plural)
    )
    for rank, plural in enumerate(plural for plural in plurals if not _SOUND_PLURAL.search(plural)):
        # The texts cannot attest a plural that is also a known word, so only the main one is trusted.
        if inventory.is_in_use(plural) and (rank == 0 or not inventory.find_lemma(plural)):
            yield from inventory.add_plural(singular, plural)
