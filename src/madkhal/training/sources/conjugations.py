"""The stems of a new verb, by analogy with the dictionary's verbs of the same shape."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from madkhal.morphology.types import Host
from madkhal.text.orthography import get_vowels_key, remove_diacritics
from madkhal.training.sources.entries import StemEntry

# A letter that conjugation never changes. A final ت or ن is not one, as it merges with some suffixes.
_STRONG_LETTER = re.compile("(?![تن][\u064b-\u0652]*$)[^اويىءأإآؤئ\u064b-\u0652\u0670]")
_PLACEHOLDERS = "ABCDEFGHIJKLMNOP"


class VerbStem(NamedTuple):
    form: str
    category: str
    host: Host
    features: str

    @property
    def is_active(self) -> bool:
        return "Voice=Act" in self.features


type Conjugation = tuple[VerbStem, ...]


def _split_shape(lemma: str) -> tuple[str, str]:
    """Return `lemma` with a placeholder for each strong letter, and those letters."""
    letters = "".join(_STRONG_LETTER.findall(lemma))[: len(_PLACEHOLDERS)]
    placeholders = iter(_PLACEHOLDERS)
    return _STRONG_LETTER.sub(lambda match: next(placeholders, match[0]), lemma), letters


def _is_regular_model(lemma: str, stems: list[StemEntry]) -> bool:
    """Whether the verb has an imperfect, and no perfect with another vowel than its lemma's."""
    active_stems = [stem for stem in stems if "Voice=Act" in stem.features]
    keys = {
        get_vowels_key(stem.form)
        for stem in active_stems
        if stem.host is Host.PERFECT and remove_diacritics(stem.form) == remove_diacritics(lemma)
    }
    return keys == {get_vowels_key(lemma)} and any(stem.host is Host.IMPERFECT for stem in active_stems)


class ConjugationIndex:
    """The conjugations that the dictionary has for each shape of lemma."""

    def __init__(self, stems: Iterable[StemEntry]) -> None:
        stems_by_lemma: dict[str, list[StemEntry]] = defaultdict(list)
        for stem in stems:
            if stem.pos == "VERB" and stem.host is not Host.PARTICLE:
                stems_by_lemma[stem.lemma].append(stem)
        self._counts: dict[str, Counter[Conjugation]] = defaultdict(Counter)
        for lemma, group in stems_by_lemma.items():
            shape, letters = _split_shape(lemma)
            if (
                not _is_regular_model(lemma, group)
                or len(set(letters)) < len(letters)
                or set(letters) & set(shape)
            ):
                continue
            table = str.maketrans(letters, _PLACEHOLDERS[: len(letters)])
            conjugation = (
                VerbStem(
                    form=stem.form.translate(table),
                    category=stem.category,
                    host=stem.host,
                    features=stem.features,
                )
                for stem in group
            )
            self._counts[shape][tuple(sorted(conjugation))] += 1

    def find_conjugations(self, lemma: str) -> list[Conjugation]:
        """The conjugations that `lemma` may have, the commonest first."""
        shape, letters = _split_shape(lemma)
        table = str.maketrans(_PLACEHOLDERS[: len(letters)], letters)
        return [
            tuple(stem._replace(form=stem.form.translate(table)) for stem in conjugation)
            for conjugation, _ in self._counts.get(shape, Counter()).most_common()
        ]
