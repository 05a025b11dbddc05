"""Gold sentences, with their labels matched to the lexicon's lemmas."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from madkhal.corpora import Sentence
from madkhal.morphology.analyzer import Analyzer
from madkhal.papers.words import Word, describe_words
from madkhal.text.orthography import get_letters_key, get_vowels_key, normalize_lemma, remove_diacritics


class Examples(NamedTuple):
    """Labelled sentences. Both lists are indexed by sentence, then by word."""

    words: list[list[Word]]
    gold_lemmas: list[list[tuple[str, ...]]]  # the likeliest first; empty for an unlabelled word


def remove_word_diacritics(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Return `sentences` unvowelled. A vowelled word has almost no incorrect readings to train against."""
    return [
        [
            token._replace(word=remove_diacritics(token.word)) if token.is_arabic else token
            for token in sentence
        ]
        for sentence in sentences
    ]


def create_examples(sentences: Sequence[Sentence], analyzer: Analyzer) -> Examples:
    """Analyze `sentences` with `analyzer`, and match their labels to the readings."""
    match_lemmas = cache(match_gold_lemmas)
    descriptions = iter(
        describe_words(analyzer, [token.word for sentence in sentences for token in sentence])
    )
    examples = Examples(words=[], gold_lemmas=[])
    for sentence in sentences:
        words = list(islice(descriptions, len(sentence)))
        examples.words.append(words)
        examples.gold_lemmas.append(
            [
                match_lemmas(word, token.lemmas, token.tags)
                for word, token in zip(words, sentence, strict=True)
            ]
        )
    return examples


def match_gold_lemmas(word: Word, gold_lemmas: Sequence[str], gold_tags: Sequence[str]) -> tuple[str, ...]:
    """Return the lemmas of `word` that match `gold_lemmas` most closely, or the latter if none does."""
    if not word.is_arabic:
        return ()
    normalized = dict.fromkeys(
        normalize_lemma(lemma, tag) for lemma in gold_lemmas for tag in gold_tags or (None,)
    )
    for get_key in (str, get_vowels_key, get_letters_key):
        gold_keys = set(map(get_key, normalized))
        if matches := tuple(lemma for lemma in word.lemmas if get_key(lemma) in gold_keys):
            return matches
    return tuple(normalized)
