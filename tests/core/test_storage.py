"""A model's arrays, and the read-only tables over them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from madkhal.errors import ModelError
from madkhal.model.manifest import FORMAT_VERSION, MANIFEST_FILE, Source, open_model, write_manifest
from madkhal.model.storage import decode_json, encode_json, parse_arrays, write_arrays
from madkhal.morphology.tables import (
    MISSING_ROW,
    HashIndex,
    StringTable,
    decode_strings,
    encode_strings,
)
from madkhal.runtime.arrays import MIN_SPARE_ROWS, GrowableArray

SEEDED = settings(max_examples=100, derandomize=True, deadline=None, database=None)
MAX_HASH = 2**32 - 1
HASHES = st.integers(0, MAX_HASH) | st.sampled_from([0, 1, 2**31, MAX_HASH])
ARRAYS = {
    "flags": np.array([True, False, True]),
    "bytes": np.arange(7, dtype=np.uint8),
    "matrix": np.arange(6, dtype=np.int16).reshape(2, 3).T,
    "costs": np.array([0.5, np.inf], np.float32),
    "empty": np.zeros((0, 4), np.int32),
    "json": encode_json({"كتب": [1, None]}),
}


@SEEDED
@given(st.lists(HASHES, max_size=40).map(sorted), HASHES)
def test_a_hash_index_finds_what_a_linear_search_finds(hashes, other_hash):
    index = HashIndex(np.array(hashes, np.uint32))
    for key_hash in [*hashes, other_hash]:
        expected = [row for row, stored_hash in enumerate(hashes) if stored_hash == key_hash]
        assert list(range(*index.find_range(key_hash))) == expected
        assert index.find_row(key_hash) == min(expected, default=MISSING_ROW)


@SEEDED
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n"))))
def test_strings_are_read_back_together_and_by_index(strings):
    lines = encode_strings(strings)
    assert decode_strings(lines) == strings
    assert list(map(StringTable(lines).get, range(len(strings)))) == strings


def test_arrays_are_read_back_aligned_and_without_a_copy(tmp_path):
    write_arrays(tmp_path / "arrays", ARRAYS)
    data = (tmp_path / "arrays").read_bytes()
    arrays = parse_arrays(data)
    assert arrays.keys() == ARRAYS.keys()
    for name, array in arrays.items():
        np.testing.assert_array_equal(array, ARRAYS[name], strict=True)
        assert array.base is data
        assert array.flags.aligned
    assert decode_json(arrays["json"]) == {"كتب": [1, None]}


def test_a_growable_array_keeps_its_rows_when_it_grows():
    array = GrowableArray(np.array([[1, 2], [3, 4]], np.int16))
    array.truncate(1)
    array.extend(np.full((2 * MIN_SPARE_ROWS, 2), 7))
    array.extend([[5, 6]])
    values = array.get_values()
    assert (values.shape, values.dtype) == ((2 * MIN_SPARE_ROWS + 2, 2), np.int16)
    assert values[[0, 1, -1]].tolist() == [[1, 2], [7, 7], [5, 6]]


@pytest.fixture
def model_directory(tmp_path):
    (tmp_path / "data.json").write_text("[1]")
    write_manifest(tmp_path, "hmm", {"seed": 1}, [Source("corpus")], {"beam": 2.0}, {"commit": "abc"})
    return tmp_path


def test_a_manifest_is_read_back(model_directory):
    model = open_model(model_directory)
    assert (model.format_version, model.method, model.sources) == (FORMAT_VERSION, "hmm", (Source("corpus"),))
    assert (model.settings, model.parameters, model.provenance) == (
        {"seed": 1},
        {"beam": 2.0},
        {"commit": "abc"},
    )
    assert model.read_json("data.json") == [1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("data.json", "[2]", "does not match its checksum"),
        (MANIFEST_FILE, "{", "is damaged: cannot read"),
        (MANIFEST_FILE, '{"format": 99}', "has format 99.*upgrade madkhal"),
    ],
)
def test_an_unreadable_model_names_the_cause(model_directory, name, content, cause):
    (model_directory / name).write_text(content)
    with pytest.raises(ModelError, match=cause):
        open_model(model_directory).read("data.json")
