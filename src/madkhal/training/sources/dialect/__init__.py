"""The Egyptian, Levantine, Gulf and Maghrebi layers of the lexicon, and their affixes."""

from madkhal.training.sources.dialect.layers import add_dialects
from madkhal.training.sources.dialect.lemmas import read_lemma_variants

__all__ = ["add_dialects", "read_lemma_variants"]
