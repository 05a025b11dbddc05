"""What a lemmatizer returns.

A Token or a Reading is a tuple. Its other attributes are computed on demand: see `runtime/attributes.py`.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, NoReturn, cast

from madkhal.morphology.feature_sets import Features
from madkhal.morphology.types import SyntacticWord as SyntacticWord
from madkhal.runtime.attributes import (
    LazyAttribute,
    PatternAttribute,
    PendingAttributes,
    TokenAttributes,
    create_tuple,
    resolve_attributes,
    set_state,
)


def create_result[T: _Result](
    result_type: type[T], fields: Iterable[Any], state: TokenAttributes | PendingAttributes
) -> T:
    """Return a Token or a Reading with the tuple `fields`, whose instance dict is `state`."""
    result: T = create_tuple(result_type, fields)
    set_state(result, state)
    return result


class _Result:
    features = cast(Features, LazyAttribute("features"))
    gloss = cast(str | None, LazyAttribute("gloss"))
    pattern = cast(str | None, PatternAttribute())  # the lemma's, such as فَعَلَ; None where there is no root
    diacritized = cast(str, LazyAttribute("diacritized"))
    syntactic_words = cast(tuple[str, ...], LazyAttribute("syntactic_words"))
    syntactic_parts = cast(tuple[SyntacticWord, ...], LazyAttribute("syntactic_parts"))
    is_dialect = cast(bool, LazyAttribute("is_dialect"))

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError(f"cannot set {name!r}: a {type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"cannot delete {name!r}: a {type(self).__name__} is immutable")

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return create_result, (type(self), tuple(self), resolve_attributes(self))

    def _replace(self: Any, **changes: Any) -> Any:
        """Return a copy with `changes` to the tuple's fields, and the same other attributes."""
        if "start" in changes:  # by which a sentence finds a token's pending attributes
            resolve_attributes(self)
        return create_result(type(self), super()._replace(**changes), self.__dict__)  # type: ignore[misc]

    __replace__ = _replace


class _TokenFields(NamedTuple):
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    stem: str
    root: str | None
    segments: tuple[str, ...]
    confidence: float
    alternatives: tuple[tuple[str, float], ...]
    known: bool


class Token(_Result, _TokenFields):
    """A word, number or punctuation mark of a text, and the reading chosen for it in context."""

    def _get_text(self) -> str:
        return self.text


class _ReadingFields(NamedTuple):
    lemma: str
    pos: str
    stem: str
    root: str | None
    segments: tuple[str, ...]
    probability: float
    known: bool


class Reading(_Result, _ReadingFields):
    """One way to read a word, out of context."""

    def _get_text(self) -> str:
        return "".join(self.segments)
