"""The recipe of the built-in model: which data it learns from, and how much of each. `build.py` runs it."""

from enum import StrEnum
from typing import NamedTuple

from madkhal.training.supervision import Register


class CorpusType(StrEnum):
    GOLD = "gold"  # a labelled corpus in the data directory
    MODEL_LABELLED = "model-labelled"  # a file of data/labels in this package
    VOWELLED = "vowelled"  # lines of text, whose vowels are hidden and serve as labels
    PLAIN = "plain"


class Corpus(NamedTuple):
    path: str
    type: CorpusType
    register: Register
    epoch_fraction: float  # of it that each epoch sees
    loss_weight: float
    lexicon_weight: float  # of its counts in the lexicon's probabilities


class InflectionCorpus(NamedTuple):
    """A corpus that the weights for choosing among one lemma's inflections are trained on."""

    path: str
    is_labelled: bool  # with features; otherwise it is vowelled text
    fraction: float  # of its sentences
    loss_weight: float
    has_corpus_bias: bool  # its persons and voices are not as frequent as in today's prose


class Recipe(NamedTuple):
    corpora: tuple[Corpus, ...]
    inflection_corpora: tuple[InflectionCorpus, ...]
    has_dialects: bool
    epochs: int
    batch_size: int  # tokens
    learning_rate: float
    validation_fraction: float  # of the labelled sentences, on which the temperature is fitted
    precomputed_word_count: int
    seed: int


_GOLD, _MODEL_LABELLED, _VOWELLED, _PLAIN = CorpusType
_MODERN, _CLASSICAL, _DIALECT = Register

BUILT_IN_RECIPE = Recipe(
    corpora=(
        # path, type, register, epoch_fraction, loss_weight, lexicon_weight
        Corpus("gold/maqam-train.tsv.gz", _GOLD, _CLASSICAL, 1.5, 3.0, 4.0),
        Corpus("gold/barectb-train.tsv.gz", _GOLD, _MODERN, 1.0, 2.0, 4.0),
        Corpus("gold/pud-train.tsv.gz", _GOLD, _MODERN, 1.5, 2.0, 4.0),
        Corpus("gold/qcri-train.tsv", _GOLD, _DIALECT, 1.0, 2.0, 4.0),
        Corpus("sentences.tsv", _MODEL_LABELLED, _MODERN, 2.0, 3.5, 20.0),
        Corpus("everyday.tsv", _MODEL_LABELLED, _MODERN, 2.0, 3.5, 10.0),
        Corpus("prose.tsv", _MODEL_LABELLED, _MODERN, 2.0, 3.5, 10.0),
        Corpus("hard-words.tsv", _MODEL_LABELLED, _MODERN, 1.5, 3.0, 6.0),
        Corpus("hard-dialect-words.tsv", _MODEL_LABELLED, _DIALECT, 1.5, 3.0, 6.0),
        Corpus("dialect.tsv", _MODEL_LABELLED, _DIALECT, 2.0, 3.5, 10.0),
        Corpus("dialect-sentences.tsv", _MODEL_LABELLED, _DIALECT, 2.0, 3.5, 10.0),
        Corpus("vowelled/modern.txt.gz", _VOWELLED, _MODERN, 0.3, 1.0, 1.0),
        Corpus("vowelled/barec.txt.gz", _VOWELLED, _MODERN, 1.0, 1.5, 2.0),
        Corpus("vowelled/classical.txt.gz", _VOWELLED, _CLASSICAL, 0.2, 1.0, 0.3),
        Corpus("plain/wikipedia.txt.gz", _PLAIN, _MODERN, 0.11, 1.0, 1.0),
        Corpus("plain/ntrex.txt.gz", _PLAIN, _MODERN, 0.5, 1.0, 2.0),
        Corpus("plain/barec.txt.gz", _PLAIN, _CLASSICAL, 0.25, 1.0, 2.0),
        Corpus("plain/common-voice.txt.gz", _PLAIN, _CLASSICAL, 0.25, 1.0, 2.0),
        Corpus("dialect/levantine-shami.txt.gz", _PLAIN, _DIALECT, 0.15, 1.0, 0.5),
        Corpus("dialect/palestinian-maknuune.txt.gz", _PLAIN, _DIALECT, 0.15, 1.0, 0.5),
        Corpus("dialect/saudi-tweets.txt.gz", _PLAIN, _DIALECT, 0.15, 1.0, 0.5),
        Corpus("dialect/mixed-tweets.txt.gz", _PLAIN, _DIALECT, 0.2, 1.0, 0.5),
        Corpus("dialect/maghrebi-tweets.txt.gz", _PLAIN, _DIALECT, 0.2, 1.0, 0.5),
        Corpus("dialect/egyptian-wikipedia.txt.gz", _PLAIN, _DIALECT, 0.02, 1.0, 0.1),
    ),
    inflection_corpora=(
        # path, is_labelled, fraction, loss_weight, has_corpus_bias
        InflectionCorpus("gold/pud-train.tsv.gz", True, 1.0, 3.0, False),
        InflectionCorpus("gold/barectb-train.tsv.gz", True, 1.0, 1.0, False),
        InflectionCorpus("gold/maqam-train.tsv.gz", True, 1.0, 1.0, True),
        InflectionCorpus("vowelled/modern.txt.gz", False, 1.0, 1.0, False),
        InflectionCorpus("vowelled/barec.txt.gz", False, 1.0, 1.0, False),
        InflectionCorpus("vowelled/classical.txt.gz", False, 0.1, 0.7, True),
    ),
    has_dialects=True,
    epochs=9,
    batch_size=4096,
    learning_rate=0.005,
    validation_fraction=0.02,
    precomputed_word_count=250_000,
    seed=0,
)


def encode_recipe(recipe: Recipe) -> dict[str, object]:
    """Return `recipe` as a manifest's settings."""
    return {
        "corpora": {corpus.path: " ".join(map(str, corpus[1:])) for corpus in recipe.corpora},
        "inflection-corpora": {
            corpus.path: " ".join(map(str, corpus[1:])) for corpus in recipe.inflection_corpora
        },
        "dialects": recipe.has_dialects,
        "epochs": recipe.epochs,
        "batch-size": recipe.batch_size,
        "learning-rate": recipe.learning_rate,
        "validation": recipe.validation_fraction,
        "precomputed-words": recipe.precomputed_word_count,
        "seed": recipe.seed,
    }
