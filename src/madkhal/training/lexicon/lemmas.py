"""The ids of the lemmas, and what the dictionaries say of each as evidence for the ranker."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from madkhal.disambiguation.features import TRUE_BYTE
from madkhal.model.lexicon_files import encode_lemmas
from madkhal.morphology.records import Stem
from madkhal.runtime.arrays import Array, Arrays
from madkhal.text.orthography import FATHA, get_vowels_key

PATTERN_COUNT = 240  # the commonest patterns, which have an id of their own
_CONSONANTS = str.maketrans(dict.fromkeys("بتثجحخدذرزسشصضطظعغفقكلمنهءؤئ", "ف"))
_ENDINGS = ("ي\u0651ة", "ي\u0651", "ة", "ات", FATHA, "ا", "ي", "")


class LemmaTable:
    """Assigns ids. The first spelling of a lemma stands for all later ones."""

    def __init__(self) -> None:
        self.lemmas: list[str] = []
        self.roots: list[str] = []
        self.gloss_ids: dict[str, int] = {}
        self._ids_by_spelling: dict[str, int] = {}
        self._ids_by_key: dict[tuple[str, bool], int] = {}

    def append(self, lemma: str, root: str, is_verb: bool) -> int:
        self._ids_by_spelling.setdefault(lemma, len(self.lemmas))
        self._ids_by_key.setdefault((get_vowels_key(lemma), is_verb), len(self.lemmas))
        self.lemmas.append(lemma)
        self.roots.append(root)
        return len(self.lemmas) - 1

    def get_id(self, lemma: str, pos: str, root: str | None = None) -> int:
        """Return the id of `lemma`, adding it if it is new. A pronoun's final vowel is distinctive."""
        lemma_id = self._ids_by_spelling.get(lemma)
        if lemma_id is None and pos != "PRON":
            lemma_id = self._ids_by_key.get((get_vowels_key(lemma), pos == "VERB"))
        if lemma_id is None:
            return self.append(lemma, root or "", pos == "VERB")
        self.roots[lemma_id] = self.roots[lemma_id] or root or ""
        return lemma_id

    def get_gloss_id(self, gloss: str) -> int:
        return self.gloss_ids.setdefault(gloss, len(self.gloss_ids))

    def encode(self) -> Arrays:
        return encode_lemmas(lemmas=self.lemmas, roots=self.roots, glosses=list(self.gloss_ids))


def compute_lemma_features(lemmas: Sequence[str], core_stems: Iterable[Stem]) -> Array:
    """Return, for each lemma, the last five columns of features.STEM_EVIDENCE."""
    features = np.zeros((len(lemmas), 5), np.uint8)
    columns = {"PROPN": 1, "ADJ": 2, "NOUN": 3}
    for stem in core_stems:
        features[stem.lemma_id, [0, columns.get(stem.paradigm.pos, 0)]] = TRUE_BYTE
    patterns = [_get_pattern(lemma) for lemma in lemmas]
    vowelled_patterns = Counter(p for p, lemma in zip(patterns, lemmas, strict=True) if not lemma.isalpha())
    common = {pattern for pattern, _ in vowelled_patterns.most_common(PATTERN_COUNT)}
    patterns = [p if p in common else next(filter(p.endswith, _ENDINGS)) for p in patterns]
    features[:, 4] = np.unique(patterns, return_inverse=True)[1] + 1
    return features


def _get_pattern(lemma: str) -> str:
    key = get_vowels_key(lemma)
    head = key[:1] if key[:1] in "مت" and len(key) > 5 else ""
    tail = "ات" if key.endswith("ات") and len(key) > 6 else ""
    verb_ending = FATHA if lemma.endswith(FATHA) else ""
    return head + key[len(head) : len(key) - len(tail)].translate(_CONSONANTS) + tail + verb_ending
