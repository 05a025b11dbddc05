"""Morphological features, with the names and values of Universal Dependencies."""

from functools import cache
from typing import Any, NoReturn

FEATURE_VALUES = {
    "Aspect": ("Perf", "Imp"),
    "Definite": ("Def",),
    "Gender": ("Masc", "Fem"),
    "Mood": ("Imp",),
    "Number": ("Sing", "Dual", "Plur"),
    "Person": ("1", "2", "3"),
    "Polarity": ("Neg",),
    "Voice": ("Act", "Pass"),
}


class Features(dict[str, str]):
    """A read-only, hashable dict, sorted by name. `get_features` returns one instance for equal features."""

    __slots__ = ("_text",)

    def __init__(self, items: Any = ()) -> None:
        super().__init__(items)
        self._text = "|".join([f"{name}={value}" for name, value in self.items()])

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self._text)

    def __reduce__(self) -> tuple[Any, ...]:
        return get_features, (self.format(),)

    def format(self) -> str:
        """Return the features as CoNLL-U writes them: "Gender=Masc|Number=Plur"; "" if there are none."""
        return self._text

    def _reject_mutation(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("features are read-only: modify a copy, dict(features)")

    __setitem__ = __delitem__ = __ior__ = _reject_mutation
    clear = pop = popitem = setdefault = update = _reject_mutation


@cache
def get_features(*texts: str) -> Features:
    """Return the features of `texts` that are in FEATURE_VALUES. A later text overrules an earlier one."""
    pairs = [item.partition("=") for text in texts for item in text.split("|")]
    values = {name: value for name, _, value in pairs if value in FEATURE_VALUES.get(name, ())}
    return _intern_features(tuple(sorted(values.items())))


@cache
def _intern_features(items: tuple[tuple[str, str], ...]) -> Features:
    return Features(items)


NO_FEATURES = get_features()
