"""Reading the corpora of a recipe."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from madkhal.corpora import GoldToken, Sentence, read_corpus
from madkhal.corpora.files import read_numbered_lines
from madkhal.corpora.split import split_dataset
from madkhal.text.orthography import remove_diacritics
from madkhal.training.model_labels import DIALECT_COLUMN, read_model_labels
from madkhal.training.recipe import Corpus, CorpusType, Recipe
from madkhal.training.sources.corrections import correct_label
from madkhal.training.supervision import Register
from madkhal.training.texts import Text, encode_lines, encode_sentences
from madkhal.training.weak_labels import apply_collocation_rules


class LoadedCorpus(NamedTuple):
    corpus: Corpus
    text: Text
    sentences: list[Sentence]  # those of the text, if it is labelled
    validation_sentences: list[Sentence]


def load_corpus(
    corpus: Corpus, recipe: Recipe, data_directory: Path, lemma_variants: Mapping[str, str]
) -> LoadedCorpus:
    if corpus.type in (CorpusType.PLAIN, CorpusType.VOWELLED):
        text = encode_lines(line for _, line in read_numbered_lines(data_directory / corpus.path))
        if corpus.type is CorpusType.PLAIN and corpus.register is Register.MODERN:
            text = apply_collocation_rules(text)
        return LoadedCorpus(corpus=corpus, text=text, sentences=[], validation_sentences=[])
    if corpus.type is CorpusType.GOLD:
        sentences = read_corpus([data_directory / corpus.path])
    else:
        sentences = read_model_labels(corpus.path, data_directory, lemma_variants)
    sentences = [list(map(_normalize_token, sentence)) for sentence in sentences]
    training, validation = split_dataset(sentences, recipe.validation_fraction, recipe.seed)
    return LoadedCorpus(
        corpus=corpus, text=encode_sentences(training), sentences=training, validation_sentences=validation
    )


def _normalize_token(token: GoldToken) -> GoldToken:
    """Hide the word's vowels, and bring its lemmas in line with the lexicon's corrections."""
    word = remove_diacritics(token.word) or token.word
    pos = token.tags[0] if token.tags else ""
    return GoldToken(
        word=word,
        lemmas=tuple(correct_label(word, lemma, pos) for lemma in token.lemmas),
        tags=token.tags if token.lemmas else (),
        segments=token.segments,
        columns=tuple(column for column in token.columns if column == DIALECT_COLUMN),
    )
