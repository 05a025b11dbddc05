"""Index terms. A word's terms depend on that word alone, so a query meets each document that has its words.

A word gives its lemma's term, then its root's. The second depends on the first alone, so forms that share
one share both, and a query can require all of its terms.
"""

from madkhal.search.records import StopWords, Term
from madkhal.search.stop_words import STOP_WORDS

__all__ = ["STOP_WORDS", "StopWords", "Term"]
