"""With the data directory at hand, the built-in model must be as accurate as docs/accuracy.md says."""

import os
import re
from pathlib import Path

import pytest

import madkhal
from madkhal.corpora import read_corpus
from madkhal.evaluation.measures import evaluate

ROOT = Path(__file__).parents[1]
GOLD_DIRECTORY = Path(os.environ.get("MADKHAL_DATA", ROOT.parent / "shared" / "data")) / "gold"
TOLERANCE = 0.1  # processors round differently, which can turn a word or two
DEV_SETS = ["wikinews", "padt", "zaebuc", "everyday", "classical", "maqam", "informal", "shami", "qcri"]


def read_documented_accuracy(name):
    page = (ROOT / "docs" / "accuracy.md").read_text("utf-8")
    row = re.search(rf"^\| `{name}`[^|]*\|(.*)\|$", page, re.M)
    header = re.findall(r"^\| Dev set \|(.*)\|$", page[: row.start()], re.M)[-1]
    cells = zip(header.split("|"), row[1].split("|"), strict=True)
    return {measure.strip().lower(): float(cell) for measure, cell in cells if cell.strip()}


@pytest.mark.skipif(not GOLD_DIRECTORY.is_dir(), reason="needs the data directory")
@pytest.mark.parametrize("name", DEV_SETS)
def test_accuracy_is_as_documented(name):
    documented = read_documented_accuracy(name)
    accuracy = evaluate(
        madkhal.get_default_lemmatizer(), read_corpus(GOLD_DIRECTORY / f"{name}-dev.tsv")
    ).accuracy
    assert documented
    for measure, expected in documented.items():
        assert accuracy[measure] >= expected - TOLERANCE, measure
