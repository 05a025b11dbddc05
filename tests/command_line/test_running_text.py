import pytest

from madkhal.io.running_text import read_text_batches
from madkhal.io.source import Source
from madkhal.text.tokenizer import MAX_CHUNK_CHARACTERS, tokenize


@pytest.mark.parametrize(
    "unit", ["!", "كتاب!", "3.14!a@example.com/", "👩‍👩‍👧🇪🇬", "a" * 70_000 + "!", "\u200b"], ids=len
)
def test_a_line_without_spaces_is_split_between_tokens_into_bounded_batches(write_file, unit):
    line = unit * (300_000 // len(unit))
    batches = list(read_text_batches([Source(str(write_file(line)))]))
    chunks = [text for batch in batches for text in batch.texts]
    assert "".join(chunks) == line
    assert max(len(tokenize(chunk)) for chunk in chunks) <= MAX_CHUNK_CHARACTERS
    assert [token for chunk in chunks for token in tokenize(chunk)] == tokenize(line)
    assert all(line.startswith(batch.texts[0], batch.context.offset) for batch in batches)
