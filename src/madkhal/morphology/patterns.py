"""The pattern of a lemma: its root's radicals replaced with ف, ع and ل.

A weak or geminate root gets the underlying pattern, so قَالَ and مَدَّ are both فَعَلَ. Lemmas and patterns are
compared in a phonemic spelling: no sukun, a doubled letter for shadda, ء for every hamza and ا for ى.
"""

import re
import unicodedata
from typing import Final, final

from mypy_extensions import mypyc_attr

from madkhal.morphology.pattern_tables import (
    QUADRILITERAL_PATTERNS,
    SOUND_CHANGES,
    SUFFIXES,
    TRILITERAL_PATTERNS,
)
from madkhal.text.orthography import DAGGER, FATHA, SHADDA, SUKUN, remove_last_fatha

WEAK_RADICALS: Final = "وي"
MAX_CACHED_LEMMAS: Final = 1 << 15

_RADICAL_DIGITS: Final = "1234"
_CONSONANTS: Final = "ءبتثجحخدذرزسشصضطظعغفقكلمنهوي"
_FIRST_DIGIT: Final = ord("1")
_LAST_DIGIT: Final = ord("4")
_FIRST_VOWEL: Final = ord("\u064e")
_LAST_VOWEL: Final = ord("\u0650")
_LONG_A: Final = FATHA + "ا"
_GEMINATE: Final = re.compile(f"(.)([\u064e-\u0650]?(?:{DAGGER})?){SHADDA}")
_SOUND_CHANGES: Final = [(re.compile(source), replacement) for source, replacement in SOUND_CHANGES]
# The first radicals that take part in a sound change only before the infix of _INFIXED_T: اِصْطَدَمَ, اِزْدَادَ.
_ASSIMILATING_RADICALS: Final = "صضطظزدذث"
_VARIABLE_RADICALS: Final = WEAK_RADICALS + "ء"
_INFIXED_T: Final = "فْت"
_SKELETON_MASK: Final = (1 << 48) - 1


@final
@mypyc_attr(acyclic=True)
class _Template:
    """A `pattern` as it surfaces after `change_count` sound changes, with a digit for some radicals."""

    def __init__(self, *, surface: str, pattern: str, change_count: int) -> None:
        self.surface = surface
        self.pattern = pattern
        self.change_count = change_count
        self.skeleton = _hash_skeleton(surface)

    def matches(self, base: str, root: str) -> bool:
        """Return whether the radicals of `root`, in place of the digits, give the phonemes `base`."""
        surface = self.surface
        if len(surface) != len(base):
            return False
        for index in range(len(surface)):
            code_point = ord(surface[index])
            if _FIRST_DIGIT <= code_point <= _LAST_DIGIT:
                code_point = ord(root[code_point - _FIRST_DIGIT])
            if code_point != ord(base[index]):
                return False
        return True


@final
@mypyc_attr(acyclic=True)
class _LemmaPatterns:
    """The patterns of one lemma under `root`, as a verb and as any other word."""

    __slots__ = ("other_pattern", "root", "verb_pattern")

    def __init__(self, root: str, pattern: str | None) -> None:
        self.root = root
        self.verb_pattern = pattern
        self.other_pattern = None if pattern is None else remove_last_fatha(pattern)


_patterns_by_lemma: Final[dict[str, _LemmaPatterns]] = {}
_template_indexes: Final[dict[str, dict[int, list[_Template]]]] = {}  # by root class, and then by skeleton
_templates: Final[dict[tuple[str, str], list[_Template]]] = {}  # by pattern and root class


def get_pattern(lemma: str, root: str | None) -> str | None:
    """The pattern that gives the vowelled `lemma` from `root`; None without a root or such a pattern."""
    if root is None:
        return None
    root = _replace_letters(root)
    if len(root) not in _PATTERNS_BY_RADICAL_COUNT or root.strip(_CONSONANTS):
        return None
    index = _get_template_index(_get_root_class(root))
    phonemes = _to_phonemes(lemma)
    for written_suffix, suffix in _SUFFIX_PHONEMES:
        if phonemes.endswith(written_suffix):
            base = phonemes.removesuffix(written_suffix)
            for template in index.get(_hash_skeleton(base)) or []:
                if template.matches(base, root):
                    return remove_last_fatha(template.pattern) + suffix if suffix else template.pattern
    return None


def get_tagged_pattern(lemma: str, root: str | None, pos: str) -> str | None:
    """Like `get_pattern`, but only a verb's pattern ends in fatha: the noun عَصَا is فَعَل."""
    if root is None:
        return None
    patterns = _patterns_by_lemma.get(lemma)
    if patterns is None or patterns.root != root:
        if len(_patterns_by_lemma) >= MAX_CACHED_LEMMAS:
            _patterns_by_lemma.clear()
        patterns = _LemmaPatterns(root, get_pattern(lemma, root))
        _patterns_by_lemma[lemma] = patterns
    return patterns.verb_pattern if pos == "VERB" else patterns.other_pattern


def _to_phonemes(word: str) -> str:
    word = unicodedata.normalize("NFC", word)
    if SHADDA in word:
        word = _GEMINATE.sub(r"\1\1\2", word)
    return _replace_letters(word).replace(FATHA + FATHA, FATHA)


def _replace_letters(word: str) -> str:
    # Several times faster than str.translate.
    word = word.replace("أ", "ء").replace("إ", "ء").replace("ؤ", "ء").replace("ئ", "ء")
    return word.replace("آ", "ءَا").replace("ى", "ا").replace(DAGGER, _LONG_A).replace(SUKUN, "")


def _hash_skeleton(phonemes: str) -> int:
    """Return a hash of the short vowels of `phonemes` and their positions."""
    skeleton = 1
    for index in range(len(phonemes)):
        code_point = ord(phonemes[index])
        vowel = code_point - _FIRST_VOWEL + 1 if _FIRST_VOWEL <= code_point <= _LAST_VOWEL else 0
        skeleton = (skeleton * 4 + vowel) & _SKELETON_MASK
    return skeleton


_PATTERNS_BY_RADICAL_COUNT: Final = {3: TRILITERAL_PATTERNS, 4: QUADRILITERAL_PATTERNS}
_SUFFIX_PHONEMES: Final = [(_to_phonemes(written), underlying) for written, underlying in SUFFIXES]


def _get_root_class(root: str) -> str:
    """The root with a digit for each radical that no sound change names: قول is 1و3, and مدد is 122."""
    root_class = [
        root[index] if root[index] in _VARIABLE_RADICALS else _RADICAL_DIGITS[index]
        for index in range(len(root))
    ]
    if root[0] in _ASSIMILATING_RADICALS:
        root_class[0] = root[0]
    if root[-1] == root[-2]:
        root_class[-1] = root_class[-2]
    return "".join(root_class)


def _get_template_index(root_class: str) -> dict[int, list[_Template]]:
    """The templates of every pattern, by skeleton. Those with the fewest sound changes come first."""
    index = _template_indexes.get(root_class)
    if index is None:
        index = {}
        for pattern in _PATTERNS_BY_RADICAL_COUNT[len(root_class)]:
            for template in _get_templates(pattern, root_class):
                templates = index.setdefault(template.skeleton, [])
                position = len(templates)
                while position > 0 and templates[position - 1].change_count > template.change_count:
                    position -= 1
                templates.insert(position, template)
        _template_indexes[root_class] = index
    return index


def _get_templates(pattern: str, root_class: str) -> list[_Template]:
    if root_class[0] in _ASSIMILATING_RADICALS and _INFIXED_T not in pattern:
        root_class = _RADICAL_DIGITS[0] + root_class[1:]
    templates = _templates.get((pattern, root_class))
    if templates is None:
        change_counts = _apply_sound_changes(_to_phonemes(_fill_pattern(pattern, root_class)))
        templates = [
            _Template(surface=surface, pattern=pattern, change_count=count)
            for surface, count in change_counts.items()
        ]
        _templates[pattern, root_class] = templates
    return templates


def _fill_pattern(pattern: str, root_class: str) -> str:
    """Replace ف, ع and ل with radicals. A triliteral root's last radical fills every ل."""
    head, _, tail = pattern.partition("ل")
    head = head.replace("ف", root_class[0]).replace("ع", root_class[1]).replace("أَءْ", "آ")
    return head + root_class[2] + tail.replace("ل", root_class[-1])


def _apply_sound_changes(template: str) -> dict[str, int]:
    """Every result of the optional sound changes, with the number of changes that gave it."""
    change_counts = {template: 0}
    surfaces = [template]
    for source, replacement in _SOUND_CHANGES:
        for surface in surfaces.copy():
            if source.search(surface) is not None:
                changed = source.sub(replacement, surface, count=1)
                if changed not in change_counts:
                    change_counts[changed] = change_counts[surface] + 1
                    surfaces.append(changed)
    return change_counts
