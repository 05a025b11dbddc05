"""The project's own model-labelled sentences, in `data/labels`.

A row has a source and its labels. The source is a sentence of our own, or `FILE:LINE:START:END`, a span of
characters in a file of the data directory. There is a label for each Arabic word in order, or else labels of
the form `INDEX=LABEL` for some. A label is a lemma, then /N, /V, /A or /P for a noun, verb, adjective or
name, then * for a dialect form. `_` is no label, `|` separates acceptable lemmas, and + joins the labels of
words that were typed as one.
"""

import gzip
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

from madkhal.corpora import GoldToken, Sentence
from madkhal.errors import MadkhalError
from madkhal.text.tokenizer import starts_with_arabic_letter, tokenize

DIALECT_COLUMN = ("variety", "dialect")
FUNCTION_WORD_TAG = "FUNCTION"  # its tag is the lexicon's
_REFERENCE = re.compile(r"([\w/.-]+):(\d+):(\d+):(\d+)")
_TAGS = {"N": "NOUN", "V": "VERB", "A": "ADJ", "P": "PROPN"}


def read_model_labels(name: str, data_directory: Path, lemma_variants: Mapping[str, str]) -> list[Sentence]:
    """Read the label file `name`. `lemma_variants` maps a dialect lemma's spellings to the lexicon's."""

    @cache
    def read_lines(file_name: str) -> list[str]:
        return gzip.decompress((data_directory / file_name).read_bytes()).decode().split("\n")

    sentences = []
    for line_number, source, labels in _read_rows(name):
        text = source
        if reference := _REFERENCE.fullmatch(source):
            lines = read_lines(reference[1])[int(reference[2]) - 1 : int(reference[2])]
            text = "".join(lines)[int(reference[3]) : int(reference[4])]
        try:
            sentences.append(parse_labels(text, labels, lemma_variants))
        except ValueError as error:
            raise MadkhalError(
                f"{name}, line {line_number}: the labels do not fit {source}: {error}"
            ) from None
    return sentences


def parse_labels(text: str, labels: str, lemma_variants: Mapping[str, str]) -> Sentence:
    """Return the tokens of `text` with their `labels`."""
    sentence = [GoldToken(word=word) for word in tokenize(text)]
    positions = [index for index, token in enumerate(sentence) if starts_with_arabic_letter(token.word)]
    items = unicodedata.normalize("NFC", labels).split()
    if "=" in items[0]:
        labels_by_index = {int(index): label for index, label in (item.split("=") for item in items)}
    else:
        labels_by_index = dict(zip(range(len(positions)), items, strict=True))
    for index, label in labels_by_index.items():
        if index >= len(positions):
            raise ValueError(f"there is no word {index}")
        word = sentence[positions[index]].word
        sentence[positions[index]] = _parse_label(word, label, lemma_variants)
    return sentence


def _parse_label(word: str, label: str, lemma_variants: Mapping[str, str]) -> GoldToken:
    if label == "_" or "+" in label:
        return GoldToken(word=word)
    is_dialect = "*" in label
    lemmas, _, tag = label.replace("*", "").partition("/")
    variants = lemma_variants if is_dialect else {}
    return GoldToken(
        word=word,
        lemmas=tuple(variants.get(lemma, lemma) for lemma in lemmas.split("|")),
        tags=(_TAGS.get(tag, FUNCTION_WORD_TAG),),
        columns=(DIALECT_COLUMN,) if is_dialect else (),
    )


def _read_rows(name: str) -> Iterator[tuple[int, str, str]]:
    lines = files("madkhal.training").joinpath("data", "labels", name).read_text("utf-8").splitlines()
    for line_number, line in enumerate(lines, 1):
        if "\t" in line and not line.startswith("#"):
            source, labels = line.split("\t")
            yield line_number, source, labels
