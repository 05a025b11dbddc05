"""Unvowelled proper names."""

import re
from collections import defaultdict
from pathlib import Path

from madkhal.morphology.types import REGULAR_NAME, Host
from madkhal.text.orthography import remove_diacritics
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import merge_glosses
from madkhal.training.sources.paradigms import select_category
from madkhal.training.sources.tables import read_dictionary_table

_NAME = re.compile("[ء-غف-يپچڤگ]{2,}")
_NAME_WITH_ARTICLE = re.compile("ال(...+)")
_TRANSLITERATED_INITIAL_AL = re.compile("[AEIOU]l[a-z]")  # Alabama, but not Al_Qaa or Qaa


def create_name_stem(name: str, gloss: str = "") -> StemEntry:
    """The only stem of an unvowelled name."""
    return StemEntry(
        form=name,
        category=select_category("free" if name.endswith(tuple("اآىة")) else REGULAR_NAME, name),
        host=Host.NOUN,
        lemma=name,
        pos="PROPN",
        gloss=gloss,
        is_lenient=True,
    )


def read_camel_names(directory: Path, known_stems: list[StemEntry]) -> list[StemEntry]:
    """Camel Morph's names from Wikipedia, without their article, except the names in `known_stems`."""
    known_names = {remove_diacritics(stem.lemma) for stem in known_stems if stem.pos == "PROPN"}
    glosses: dict[str, list[str]] = defaultdict(list)
    for row in read_dictionary_table(directory / "names.tsv.xz"):
        name = remove_diacritics(row["form"])
        match = _NAME_WITH_ARTICLE.fullmatch(name)
        if match and name not in known_names and not _TRANSLITERATED_INITIAL_AL.match(row["gloss"]):
            name = match[1]
        if _NAME.fullmatch(name) and name not in known_names:
            glosses[name].append(row["gloss"])
    return [create_name_stem(name, merge_glosses(group)) for name, group in glosses.items()]
