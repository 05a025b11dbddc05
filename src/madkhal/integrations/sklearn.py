"""scikit-learn: an analyzer for its vectorizers, and a transformer for its pipelines."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from madkhal import Lemmatizer
from madkhal.errors import MadkhalError
from madkhal.extras import require_extra
from madkhal.integrations.frames import convert_to_texts, get_pandas_cells
from madkhal.integrations.outputs import Output, check_options, compute_outputs
from madkhal.text.token_types import get_token_type

require_extra("sklearn", "sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """The parameters that both classes share.

    Args:
        output: "lemmas", "stems", "terms" or "segments".
        vowels: Whether lemmas have vowels. A vectorizer splits a word at each one.
        lemmatizer: The model to use, by default the built-in one.
    """

    def __init__(
        self, output: Output = "lemmas", *, vowels: bool = False, lemmatizer: Lemmatizer | None = None
    ) -> None:
        self.output = output
        self.vowels = vowels
        self.lemmatizer = lemmatizer

    def __sklearn_clone__(self) -> Self:
        """Clones share the lemmatizer, which a copy would load again."""
        return type(self)(**self.get_params(deep=False))


class Analyzer(_Estimator):
    """`TfidfVectorizer(analyzer=Analyzer())`. Punctuation is dropped, and Latin letters are lowercased."""

    def __call__(self, text: str) -> list[str]:
        """Return the results for `text`."""
        (results,) = compute_outputs([text], self.output, self.vowels, self.lemmatizer)
        return [result.lower() for result in results if not _is_punctuation(result)]


class Transformer(TransformerMixin, _Estimator, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
    """Turns each text into its results joined by spaces, in batches. A missing text becomes an empty one."""

    def fit(self, X: Any, y: Any = None) -> Self:
        """Validate the parameters. `X` and `y` are ignored."""
        check_options(self.output, self.lemmatizer)
        return self

    def transform(self, X: Any) -> Any:
        """Return a flat array with the results for each text in the single column `X`."""
        texts = [text or "" for text in convert_to_texts(_get_cells(X))]
        return np.array(
            [*map(" ".join, compute_outputs(texts, self.output, self.vowels, self.lemmatizer))], object
        )

    def set_output(self, *, transform: str | None = None) -> Self:
        """Ignore `transform`: a vectorizer would read the column names of a data frame as its texts."""
        return self

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """Return the name of the one output column. `input_features` is ignored."""
        return np.array([self.output], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.two_d_array = False
        tags.input_tags.string = True
        tags.input_tags.allow_nan = True
        return tags


def _is_punctuation(token: str) -> bool:
    return not token[0].isalnum() and get_token_type(token).pos == "PUNCT"


def _get_cells(rows: Iterable[Any]) -> list[Any]:
    if isinstance(rows, str | bytes):
        raise TypeError(f"expected several texts, not one {type(rows).__name__}: put it in a list")
    shape = getattr(rows, "shape", ())
    if len(shape) > 1 and shape[1:] != (1,):
        raise MadkhalError(f"expected one column of texts, not a table of shape {shape}: select the column")
    if hasattr(rows, "iloc"):
        return get_pandas_cells(rows.iloc[:, 0] if len(shape) > 1 else rows)
    return list(np.asarray(rows).ravel().tolist() if shape else rows)
