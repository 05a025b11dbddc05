"""The project's lists of words that the dictionaries lack."""

import re
from collections.abc import Iterator
from dataclasses import replace

from madkhal.text.orthography import normalize_lemma
from madkhal.training.sources.derivation import StemDeriver
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import normalize_form
from madkhal.training.sources.inventory import Inventory, get_stem_letters
from madkhal.training.sources.tables import Row, read_project_table


def read_additions(inventory: Inventory, deriver: StemDeriver) -> list[StemEntry]:
    """The stems of the listed lemmas, plurals and irregular verbs, except those that `inventory` has."""
    stems: list[StemEntry] = []
    for row in read_project_table("additions.tsv"):
        stems += _convert_addition(row, inventory, deriver)
    for row in read_project_table("irregular_verbs.tsv"):
        verb_stems = list(_copy_verb_stems(row, inventory))
        inventory.add_stems(verb_stems)
        stems += verb_stems
    return stems


def _convert_addition(row: Row, inventory: Inventory, deriver: StemDeriver) -> Iterator[StemEntry]:
    pos = row["pos"]
    lemma = normalize_lemma(row["lemma"], pos)
    if not _is_known(lemma, pos, row["gloss"], inventory):
        stems = deriver.derive_stems(lemma, pos, imperfect=row["forms"], gloss=row["gloss"])
        inventory.add_stems(stems)
        yield from stems
    singular = inventory.find_lemma(lemma, row["gloss"])
    if singular and pos != "VERB":
        for plural in row["forms"].split():
            yield from inventory.add_plural(singular, normalize_lemma(plural, pos))


def _is_known(lemma: str, pos: str, gloss: str, inventory: Inventory) -> bool:
    if pos == "VERB":
        return lemma in inventory.verbs
    if pos == "PROPN":
        return get_stem_letters(lemma) in inventory.names
    return inventory.find_lemma(lemma, gloss) is not None


def _copy_verb_stems(row: Row, inventory: Inventory) -> Iterator[StemEntry]:
    for stem in inventory.verbs.get(row["model"], []):
        form, match_count = re.subn(row["pattern"], row["replacement"], stem.form)
        if match_count:
            yield replace(
                stem, form=normalize_form(form), lemma=row["lemma"], root=row["root"], gloss=row["gloss"]
            )
