"""What the layers read so far contain, and whether a nominal from another source is worth adding."""

import re
from collections import defaultdict
from collections.abc import Iterable

from madkhal.morphology.types import Host
from madkhal.text.orthography import get_letters_key, get_vowels_key, remove_diacritics
from madkhal.training.sources.attestation import Attestation
from madkhal.training.sources.derivation import create_nominal_stems
from madkhal.training.sources.entries import StemEntry

# A shorter word that no text has would mostly be a false reading of other words.
MIN_UNATTESTED_LETTER_COUNT = 5
# From this length, two lemmas with equal letters are spellings of one word, unless they are participles.
MIN_UNIQUE_LETTER_COUNT = 5

_GLOSS_WORD = re.compile("[a-z]{3,}")
_GLOSS_PREFIX_LENGTH = 5
_UNVOWELLED_CONSONANT = re.compile("[^اآىوي\u064b-\u0652\u0670](?![\u064b-\u0652\u0670]|$)")
_LEMMA = re.compile("[ء-غف-ي][ء-غف-\u0652\u0670]{3,}")


def is_fully_vowelled(form: str) -> bool:
    """Whether `form` is one Arabic word whose consonants, except the last, all have a mark."""
    return bool(_LEMMA.fullmatch(form)) and not _UNVOWELLED_CONSONANT.search(form)


def get_stem_letters(form: str) -> str:
    """The key under which a stem and its citation form with ة are equal."""
    return get_letters_key(form).removesuffix("ة")


def _get_gloss_words(gloss: str) -> set[str]:
    return {word[:_GLOSS_PREFIX_LENGTH] for word in _GLOSS_WORD.findall(gloss.lower())}


class Inventory:
    """An index of stems, which grows as the `add_` methods accept new ones."""

    def __init__(self, stems: Iterable[StemEntry], attestation: Attestation) -> None:
        self.attestation = attestation
        self.verbs: dict[str, list[StemEntry]] = defaultdict(list)  # by lemma
        self.nominals: dict[str, list[StemEntry]] = defaultdict(list)  # by their letters; without names
        self.names: set[str] = set()  # their letters
        self._lemmas: dict[str, dict[str, StemEntry]] = defaultdict(dict)  # by letters, then lemma
        self.add_stems(stems)

    def add_stems(self, stems: Iterable[StemEntry]) -> None:
        for stem in stems:
            if stem.pos == "VERB":
                self.verbs[stem.lemma].append(stem)
            elif stem.pos == "PROPN":
                self.names.add(get_stem_letters(stem.lemma))
            elif stem.pos != "X":
                self._lemmas[get_letters_key(stem.lemma)].setdefault(stem.lemma, stem)
                if stem.host is Host.NOUN:
                    self.nominals[get_letters_key(stem.form)].append(stem)

    def find_lemma(self, lemma: str, gloss: str = "") -> StemEntry | None:
        """A stem of `lemma`, or of a lemma with its letters and either a similar gloss or many letters."""
        letters = get_letters_key(lemma)
        candidates = self._lemmas.get(letters, {}).values()
        for stem in candidates:
            if get_vowels_key(stem.lemma) == get_vowels_key(lemma):
                return stem
        if lemma.startswith("مُ"):
            return None
        for stem in candidates:
            if len(letters) >= MIN_UNIQUE_LETTER_COUNT or _get_gloss_words(gloss) & _get_gloss_words(
                stem.gloss
            ):
                return stem
        return None

    def is_in_use(self, form: str) -> bool:
        """A form whose letters already have a reading needs the evidence of its vowels."""
        if self.attestation.has_vowelled_form(form):
            return True
        if get_stem_letters(form) in self.nominals:
            return False
        letters = remove_diacritics(form)
        return len(letters) >= MIN_UNATTESTED_LETTER_COUNT or self.attestation.has_definite_form(letters)

    def add_lemma(self, lemma: str, pos: str, *, gloss: str = "", root: str | None = None) -> list[StemEntry]:
        """Return the stems of `lemma`; none if it is known, or is an inflected form of a known lemma."""
        if self.find_lemma(lemma, gloss):
            return []
        stems = create_nominal_stems(lemma, pos, gloss=gloss, root=root)
        for stem in self._find_equal_stems(stems[0].form):
            if not stem.lemma.endswith("ة") or "Number=Plur" in stem.features:
                return []
        self.add_stems(stems)
        return stems

    def add_plural(self, singular: StemEntry, plural: str) -> list[StemEntry]:
        """Return the stems of `plural`; none if it is already a plural, or a form of `singular`."""
        stems = create_nominal_stems(
            singular.lemma, singular.pos, plural=plural, gloss=singular.gloss, root=singular.root
        )
        for stem in self.nominals.get(get_letters_key(stems[0].form), []):
            if stem.lemma == singular.lemma and "Number=Plur" in stem.features:
                return []
        for stem in self._find_equal_stems(stems[0].form):
            if "Number=Plur" in stem.features or (stem.lemma == singular.lemma and not plural.endswith("ة")):
                return []
        self.add_stems(stems)
        return stems

    def _find_equal_stems(self, form: str) -> list[StemEntry]:
        stems = self.nominals.get(get_letters_key(form), [])
        return [stem for stem in stems if get_vowels_key(stem.form) == get_vowels_key(form)]
