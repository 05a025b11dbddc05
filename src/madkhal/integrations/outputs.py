"""The options that the integrations share: the type of output, and the model."""

from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from madkhal import Lemmatizer, get_default_lemmatizer
from madkhal.errors import MadkhalError

Output = Literal["lemmas", "stems", "terms", "segments"]


def check_options(output: Output, lemmatizer: Lemmatizer | None) -> None:
    """Raise an error if `output` is unknown, or `lemmatizer` has the wrong type."""
    if output not in get_args(Output):
        raise MadkhalError(f"output must be one of {', '.join(get_args(Output))}, not {output!r}")
    if not isinstance(lemmatizer, Lemmatizer | None):
        raise TypeError(f"lemmatizer must be a madkhal.Lemmatizer, not a {type(lemmatizer).__name__}")


def compute_outputs(
    texts: Iterable[str], output: Output, vowels: bool, lemmatizer: Lemmatizer | None, workers: int = 1
) -> Iterator[list[str]]:
    """Yield the `output` list of each of `texts`, lazily and in order. See `lemmatize_column`."""
    check_options(output, lemmatizer)
    lemmatizer = lemmatizer or get_default_lemmatizer()
    if output == "lemmas":
        return lemmatizer.lemmatize_many(texts, workers, vowels)
    if output == "stems":
        return lemmatizer.stem_many(texts, workers)
    if output == "segments":
        return map(str.split, lemmatizer.segment_many(texts, workers))
    return lemmatizer.terms_many(texts, workers)
