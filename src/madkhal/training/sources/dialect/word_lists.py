"""The model-labelled lists of function words, irregular verbs and words that the dictionaries lack."""

from collections.abc import Iterator
from dataclasses import replace

from madkhal.morphology.types import Variety
from madkhal.text.orthography import normalize_lemma
from madkhal.training.sources.dialect.lemmas import LemmaIndex
from madkhal.training.sources.dialect.paradigms import (
    Lexeme,
    StemForm,
    build_stems,
    derive_nominal_stem,
    derive_verb_stems,
)
from madkhal.training.sources.dialect.tables import read_package_table
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.tables import Row

WORD_LIST_NAMES = ("function_words.tsv", "verbs.tsv", "nominals.tsv")
_NOMINAL_PARADIGMS = ("noun", "adjective", "plural")


def read_listed_stems(lemma_index: LemmaIndex) -> Iterator[StemEntry]:
    for name in WORD_LIST_NAMES:
        for row in read_package_table(name):
            listed_lexeme = Lexeme(
                lemma=normalize_lemma(row["lemma"], row["pos"]),
                pos=row["pos"],
                root=row.get("root") or None,
                gloss=row["gloss"],
            )
            for stem in build_stems(lemma_index.resolve_lexeme(listed_lexeme), _derive_stem_forms(row)):
                # A name in its usual spelling, such as تويتر, is no sign of a dialect.
                is_name = stem.pos == "PROPN" and stem.form == row["lemma"]
                yield replace(stem, variety=Variety.STANDARD) if is_name else stem


def _derive_stem_forms(row: Row) -> Iterator[StemForm]:
    """Parse `forms`, in which `paradigm:` applies to the forms after it, and `~` stands for the lemma."""
    paradigm = ""
    for item in row["forms"].replace("~", row["lemma"]).split():
        if item.endswith(":"):
            paradigm = item.removesuffix(":")
        elif paradigm == "verb":
            perfect, *imperfect_stems = item.split("/")
            yield from derive_verb_stems(perfect, imperfect_stems)
        elif paradigm in _NOMINAL_PARADIGMS:
            yield derive_nominal_stem(item, paradigm)
        else:
            yield StemForm(form=item, paradigm=paradigm, features=row.get("features", ""))
