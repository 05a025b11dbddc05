"""A word as a network's input ids: one entry of a vocabulary, or an encoder's subwords."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from madkhal.extras import require_extra
from madkhal.papers.settings import Settings
from madkhal.papers.words import Word

VOCABULARY_FILE = "words.json"  # each word of the vocabulary with its id
TOKENIZER_FILE = "tokenizer.json"
UNKNOWN_ID = 0  # shared by the words, and by the lemmas, that have no id of their own
MAX_WORD_SUBWORDS = 16
MAX_WORD_CHARACTERS = 100
_DIGITS = re.compile(r"\d+")


class WordIndexer(NamedTuple):
    """Converts words to input ids.

    Attributes:
        get_ids: Returns a word's ids, or none if the word is left out of the context.
        max_ids: The size of a window, without `prefix_ids` and `suffix_ids`.
        prefix_ids: The special tokens that begin each window.
        suffix_ids: The special tokens that end each window.
    """

    get_ids: Callable[[Word], Sequence[int]]
    max_ids: int
    prefix_ids: Sequence[int] = ()
    suffix_ids: Sequence[int] = ()


def get_context_form(word: Word) -> str:
    """Return the form of `word`, with 0 for each run of digits."""
    return word.form if word.is_arabic else _DIGITS.sub("0", word.form)


def is_context_word(word: Word, settings: Settings) -> bool:
    """Return whether a network with `settings` reads `word`."""
    return word.is_arabic or not settings.arabic_only


def create_vocabulary_indexer(vocabulary: dict[str, int], settings: Settings) -> WordIndexer:
    """Return an indexer that gives each word its one id in `vocabulary`."""

    def get_ids(word: Word) -> Sequence[int]:
        if not is_context_word(word, settings):
            return []
        return [vocabulary.get(get_context_form(word), UNKNOWN_ID)]

    return WordIndexer(get_ids=get_ids, max_ids=settings.max_tokens)


def create_subword_indexer(tokenizer_json: str, settings: Settings) -> WordIndexer:
    """Return an indexer that splits each word with the Hugging Face tokenizer in `tokenizer_json`."""
    require_extra("bert", "tokenizers")
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(tokenizer_json)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    sample = tokenizer.encode("و")
    text_indexes = [index for index, sequence_id in enumerate(sample.sequence_ids) if sequence_id is not None]
    prefix_ids = sample.ids[: text_indexes[0]]
    suffix_ids = sample.ids[text_indexes[-1] + 1 :]
    max_ids = max(settings.max_tokens - len(prefix_ids) - len(suffix_ids), 1)

    def get_ids(word: Word) -> Sequence[int]:
        if not is_context_word(word, settings):
            return []
        text = word.segmented if settings.segment and word.is_arabic else word.form
        ids: list[int] = tokenizer.encode(" " + text[:MAX_WORD_CHARACTERS], add_special_tokens=False).ids
        return ids[: min(MAX_WORD_SUBWORDS, max_ids)]

    return WordIndexer(get_ids=get_ids, max_ids=max_ids, prefix_ids=prefix_ids, suffix_ids=suffix_ids)
