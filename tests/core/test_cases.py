"""Small inputs of the kinds that users of other tools report as broken. cases.tsv is model-labelled."""

import csv
from pathlib import Path

import pytest

import madkhal
from madkhal.text.orthography import get_letters_key, get_vowels_key

with open(Path(__file__).with_name("cases.tsv"), encoding="utf-8", newline="") as file:
    ROWS = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
KEY_FUNCTIONS = {"lemma": get_vowels_key, "letters": get_letters_key}
KNOWN_ERRORS = {"درس علم الفلك"}  # texts that the built-in model gets wrong
EXPECTED_FAILURE = pytest.mark.xfail(strict=True, reason="a known error of the built-in model")


@pytest.mark.parametrize(
    "row",
    [pytest.param(row, marks=EXPECTED_FAILURE) if row["text"] in KNOWN_ERRORS else row for row in ROWS],
    ids=[f"{row['kind']}-{line_number}" for line_number, row in enumerate(ROWS, 2)],
)
def test_case(row):
    (token,) = [token for token in madkhal.analyze(row["text"]) if token.text == row["word"]]
    value = getattr(token, row["field"] if row["field"] in ("stem", "root", "pos") else "lemma")
    get_key = KEY_FUNCTIONS.get(row["field"], str)
    assert get_key(value) in map(get_key, row["expected"].split("|")), value
