"""The attributes of a Token or a Reading that are computed when one of them is first read.

Until then the result's instance dict names their source. From then on it is the dict of the attributes, which
all tokens with that word and inflection share.
"""

from collections.abc import Callable
from typing import Any, Final, TypedDict, cast, final

from madkhal.morphology.feature_sets import NO_FEATURES, Features
from madkhal.morphology.patterns import get_tagged_pattern
from madkhal.morphology.types import SyntacticWord

create_tuple: Final[Callable[..., Any]] = tuple.__new__  # much faster than a NamedTuple's constructor
_set_attribute: Final[Callable[..., Any]] = object.__setattr__


class TokenAttributes(TypedDict):
    features: Features
    gloss: str | None
    diacritized: str
    syntactic_words: tuple[str, ...]
    syntactic_parts: tuple[SyntacticWord, ...]
    is_dialect: bool


class AttributeSource:
    """Computes the attributes of one or more results."""

    def get_attributes(self, result: Any) -> TokenAttributes:
        raise NotImplementedError


class PendingAttributes(TypedDict):
    _source: AttributeSource


def create_host(text: str, lemma: str, pos: str) -> SyntacticWord:
    host: SyntacticWord = create_tuple(SyntacticWord, (text, lemma, pos, True))
    return host


def create_empty_attributes(text: str, lemma: str, pos: str) -> TokenAttributes:
    """Return the attributes of a token `text` that has no morphological analysis."""
    return {
        "features": NO_FEATURES,
        "gloss": None,
        "diacritized": text,
        "syntactic_words": (text,),
        "syntactic_parts": (create_host(text, lemma, pos),),
        "is_dialect": False,
    }


def set_state(result: object, state: TokenAttributes | PendingAttributes) -> None:
    """Make `state` the instance dict of `result`."""
    _set_attribute(result, "__dict__", state)


def resolve_attributes(result: Any) -> TokenAttributes:
    """Return the attributes of `result`, a Token or a Reading, and compute them if they are pending."""
    state: dict[str, Any] = result.__dict__  # read once, since another thread may replace it
    source: AttributeSource | None = state.get("_source")
    if source is not None:
        attributes = source.get_attributes(result)
        set_state(result, attributes)
        return attributes
    if len(state) == 0:  # the caller constructed `result`
        return create_empty_attributes(result._get_text(), result.lemma, result.pos)
    return cast(TokenAttributes, state)


@final
class LazyAttribute:
    """A descriptor without `__set__`, so it is bypassed once the instance dict holds the attributes."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, result: Any, owner: Any) -> Any:
        if result is None:
            return self
        return cast(dict[str, Any], resolve_attributes(result))[self._name]


@final
class PatternAttribute:
    """A descriptor for the pattern of a result's lemma. It does not need the other attributes."""

    def __get__(self, result: Any, owner: Any) -> Any:
        if result is None:
            return self
        return get_tagged_pattern(result.lemma, result.root, result.pos)
