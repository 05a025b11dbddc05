"""Other lemmatizers, each as a function from a sentence's words to one lemma a word."""

from collections.abc import Callable

from madkhal.corpora.gold import ARABIC_LETTER

type Tool = Callable[[list[str]], list[str]]


def load_farahidi() -> Tool:
    """Load the port of AlKhalil's lemmatizer."""
    from farahidi import Disambiguator, tokenize

    disambiguator = Disambiguator()

    def lemmatize(words: list[str]) -> list[str]:
        clauses = tokenize(" ".join(words))
        lemmas = (lemma for clause in clauses for lemma in disambiguator.disambiguate_lemmas(clause))
        word_lemmas = ([next(lemmas) for clause in tokenize(word) for _ in clause] for word in words)
        return [matches[0] if matches else word for word, matches in zip(words, word_lemmas, strict=True)]

    return lemmatize


def load_qalsadi() -> Tool:
    """Load Qalsadi, with vowelled lemmas."""
    from qalsadi.lemmatizer import Lemmatizer

    lemmatizer = Lemmatizer()
    lemmatizer.set_vocalized_lemma()

    def lemmatize(words: list[str]) -> list[str]:
        arabic_words = list(filter(ARABIC_LETTER.search, words))
        lemmas = lemmatizer.lemmatize_text(" ".join(arabic_words)) if arabic_words else []
        if len(lemmas) != len(arabic_words):  # it split some word in two
            lemmas = list(map(lemmatizer.lemmatize, arabic_words))
        remaining_lemmas = iter(lemmas)
        return [(next(remaining_lemmas) or word) if ARABIC_LETTER.search(word) else word for word in words]

    return lemmatize


def load_simplemma() -> Tool:
    """Load simplemma, which has no context or vowels."""
    from simplemma import Lemmatizer

    lemmatizer = Lemmatizer()
    return lambda words: [lemmatizer.lemmatize(word, "ar") for word in words]


PEERS = {"farahidi": load_farahidi, "qalsadi": load_qalsadi, "simplemma": load_simplemma}
