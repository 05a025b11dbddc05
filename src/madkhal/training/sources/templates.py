"""The productive patterns of the dictionary's lemmas, as templates for words that it lacks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from madkhal.text.orthography import remove_diacritics
from madkhal.training.sources.conjugations import ConjugationIndex
from madkhal.training.sources.derivation import create_nominal_stems, create_verb_stems
from madkhal.training.sources.entries import StemEntry, StemTemplate

MIN_LEMMA_COUNT = 10
# A nominal pattern with no derivational prefix also fits many foreign words.
MIN_UNPREFIXED_LEMMA_COUNT = 70
# A shorter pattern matches nearly any word. Of such patterns, only the sound verbs are kept.
MIN_PATTERN_LETTER_COUNT = 4

_DERIVATIONAL_PREFIXES = ("مُ", "تَ", "اِ", "إِ")
_WEAK_RADICALS = "وي"
_SOUND_ROOTS = ("123", "1234")
_TEMPLATE_POS = ("NOUN", "ADJ", "VERB")


class _Pattern(NamedTuple):
    lemma: str
    pos: str
    root: str


_DIMINUTIVES = (
    _Pattern(lemma="1ُ2َيْ3", pos="NOUN", root="123"),
    _Pattern(lemma="1ُ2َيْ3َة", pos="NOUN", root="123"),
    _Pattern(lemma="1ُوَيْ2ِ3", pos="NOUN", root="123"),
    _Pattern(lemma="1ُوَيْ2ِ3َة", pos="NOUN", root="123"),
    _Pattern(lemma="1ُ2َيْ3ِ4", pos="NOUN", root="1234"),
)


def build_templates(stems: Iterable[StemEntry], conjugations: ConjugationIndex) -> list[StemTemplate]:
    """The templates of the diminutives, and of each pattern that enough of the lemmas of `stems` have."""
    lemmas = dict.fromkeys((stem.lemma, stem.pos, stem.root) for stem in stems if stem.pos in _TEMPLATE_POS)
    counts = Counter(_abstract_pattern(lemma, pos, root) for lemma, pos, root in lemmas if root)
    patterns: dict[tuple[str, str], _Pattern] = {}
    for pattern, count in counts.most_common():
        if pattern and _is_productive(pattern, count):
            patterns.setdefault((pattern.lemma, pattern.pos), pattern)  # the commoner of و and ي
    return [
        template
        for pattern in dict.fromkeys([*patterns.values(), *_DIMINUTIVES])
        for template in _generate_templates(pattern, max(counts[pattern], 1), conjugations)
    ]


def _abstract_pattern(lemma: str, pos: str, root: str) -> _Pattern | None:
    """Replace each strong radical by its digit. Return None unless each occurs exactly once in `lemma`."""
    digits: dict[str, str] = {}
    for position, radical in enumerate(root, start=1):
        if radical not in _WEAK_RADICALS:
            digits.setdefault(radical, str(position))
    if root[0] in _WEAK_RADICALS or any(lemma.count(radical) != 1 for radical in digits):
        return None
    table = str.maketrans(digits)
    return _Pattern(lemma=lemma.translate(table), pos=pos, root=root.translate(table))


def _is_productive(pattern: _Pattern, lemma_count: int) -> bool:
    letters = remove_diacritics(pattern.lemma)
    is_verb = pattern.pos == "VERB"
    is_short = len(letters.removesuffix("ة")) < MIN_PATTERN_LETTER_COUNT
    if is_verb and pattern.root in _SOUND_ROOTS:
        return lemma_count >= MIN_LEMMA_COUNT
    if is_short or letters.isdigit():
        return False
    if is_verb or pattern.lemma.startswith(_DERIVATIONAL_PREFIXES):
        return lemma_count >= MIN_LEMMA_COUNT
    return lemma_count >= MIN_UNPREFIXED_LEMMA_COUNT


def _generate_templates(
    pattern: _Pattern, lemma_count: int, conjugations: ConjugationIndex
) -> Iterator[StemTemplate]:
    """A weak verb's passives are left out: they are many, and rare in a verb that no dictionary has."""
    if pattern.pos == "VERB":
        conjugation = next(iter(conjugations.find_conjugations(pattern.lemma)), ())
        kept = tuple(stem for stem in conjugation if stem.is_active or pattern.root in _SOUND_ROOTS)
        stems = create_verb_stems(pattern.lemma, kept, gloss="", root=None)
    else:
        stems = create_nominal_stems(pattern.lemma, pattern.pos)
    for stem in stems:
        yield StemTemplate(
            form=stem.form,
            category=stem.category,
            host=stem.host,
            lemma=pattern.lemma,
            pos=pattern.pos,
            root=pattern.root,
            features=stem.features,
            lemma_count=lemma_count,
        )
