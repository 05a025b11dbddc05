"""Readers of labelled corpora."""

from madkhal.corpora.gold import GoldToken, Sentence
from madkhal.corpora.reader import read_corpus

__all__ = ["GoldToken", "Sentence", "read_corpus"]
