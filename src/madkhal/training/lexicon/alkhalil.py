"""AlKhalil's dictionary, from the optional `farahidi` package, as the lexicon of a user's model."""

from collections import Counter
from collections.abc import Sequence

from madkhal.corpora import GoldToken, Sentence
from madkhal.model.lexicon_files import LexiconFiles
from madkhal.training.lexicon.compiler import compile_lexicon
from madkhal.training.lexicon.estimation import Evidence, EvidenceType
from madkhal.training.lexicon.word_frequencies import count_words
from madkhal.training.sources.alkhalil import read_alkhalil, read_lemma_counts
from madkhal.training.supervision import Register
from madkhal.training.texts import encode_sentences

MIN_PAIR_COUNT = 5  # keeps 42% of the word-lemma pairs, which have 97% of the tokens


def compile_alkhalil(sentences: Sequence[Sentence]) -> LexiconFiles:
    """Compile the dictionary with the probabilities of AlKhalil's corpus, and the words of `sentences`."""
    text = encode_sentences(sentences)
    counts: Counter[GoldToken] = Counter()
    for word, lemma, count in read_lemma_counts():
        if count >= MIN_PAIR_COUNT:
            counts[GoldToken(word=word, lemmas=(lemma,))] += count
    evidence = Evidence(type=EvidenceType.LABELLED, register=Register.CLASSICAL, counts=counts, weight=1.0)
    return compile_lexicon(read_alkhalil(count_words([text])), [evidence], [text], [])
