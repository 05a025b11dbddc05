"""Stems of regular words that no dictionary has, from the patterns that the dictionaries' words follow."""

from typing import Final, final

from librt.strings import StringWriter

from madkhal.morphology.records import Paradigm, Stem
from madkhal.morphology.tables import StringTable, decode_strings
from madkhal.text.characters import LETTER_ID_COUNT, fold_letters, get_letter_id
from madkhal.text.orthography import remove_diacritics

RADICAL_SLOTS: Final = "1234"
UNKNOWN_ROOT_COST: Final = 3.0
MAX_GROUP_SIZE: Final = 60  # compiled code allocates an object for an int of over 62 bits


@final
class Template:
    """A stem whose radicals are the digits 1 to 4."""

    def __init__(
        self, *, form: str, paradigm: Paradigm, lemma: str, root: str, features: str, cost: float
    ) -> None:
        self.form = form  # "تَ1َ2َّ3"
        self.key = fold_letters(remove_diacritics(form))
        self.slot_indexes = [self.key.find(slot) for slot in RADICAL_SLOTS]
        self.paradigm = paradigm
        self.lemma = lemma
        self.root = root
        self.features = features
        self.cost = cost


@final
class _TemplateGroup:
    """Some `templates` whose keys have one length. A set of them is an int with a bit for each."""

    def __init__(self, templates: list[Template]) -> None:
        self._templates = templates
        self._sets: list[int] = []  # by position and letter id: the templates that allow that letter there
        for position in range(len(templates[0].key)):
            sets = [0] * LETTER_ID_COUNT
            with_slot = 0
            for index, template in enumerate(templates):
                if _is_slot(ord(template.key[position])):
                    with_slot |= 1 << index
                else:
                    sets[get_letter_id(template.key, position)] |= 1 << index
            self._sets.extend([with_letter | with_slot for with_letter in sets])

    def append_matches(self, key: str, templates: list[Template]) -> None:
        matches = self._sets[get_letter_id(key, 0)]
        for position in range(1, len(key)):
            matches &= self._sets[position * LETTER_ID_COUNT + get_letter_id(key, position)]
        while matches:
            lowest_bit = matches & -matches
            templates.append(self._templates[lowest_bit.bit_length() - 1])
            matches ^= lowest_bit


_NO_GROUPS: Final[list[_TemplateGroup]] = []


@final
class TemplateLayer:
    """A layer that has a stem for every key that fits one of its templates."""

    def __init__(self, *, templates: list[Template], roots: StringTable) -> None:
        self._groups: dict[int, list[_TemplateGroup]] = {}  # by the length of the keys
        for length in {len(template.key) for template in templates}:
            members = [template for template in templates if len(template.key) == length]
            starts = range(0, len(members), MAX_GROUP_SIZE)
            self._groups[length] = [
                _TemplateGroup(members[start : start + MAX_GROUP_SIZE]) for start in starts
            ]
        self._root_table = roots
        self._roots: set[str] = set()

    def find_templates(self, key: str) -> list[Template]:
        """Return the templates that `key` fits."""
        templates: list[Template] = []
        for group in self._groups.get(len(key), _NO_GROUPS):
            group.append_matches(key, templates)
        return templates

    def create_stem(self, letters: str, template: Template, max_cost: float) -> Stem | None:
        """Return the stem that `template` makes of the written `letters`, if it costs under `max_cost`."""
        root = _fill_slots(template.root, template, letters)
        if "ا" in root or "ى" in root or "ة" in root or "آ" in root:
            return None
        root = root.replace("أ", "ء").replace("إ", "ء").replace("ؤ", "ء").replace("ئ", "ء")
        if not self._roots:
            self._roots = set(decode_strings(self._root_table.lines))
        cost = template.cost if root in self._roots else template.cost + UNKNOWN_ROOT_COST
        if cost >= max_cost:
            return None
        form = _fill_slots(template.form, template, letters)
        stem_letters = remove_diacritics(form)
        if fold_letters(stem_letters) != fold_letters(letters):  # a repeated radical differs
            return None
        lemma = _fill_slots(template.lemma, template, letters)
        if lemma.startswith(("ؤ", "ئ", "ء")):
            lemma = "أ" + lemma[1:]
        return Stem(
            letters=stem_letters,
            form=form,
            paradigm=template.paradigm,
            lemma=lemma,
            cost=cost,
            root=root,
            features=template.features,
        )


def _is_slot(code_point: int) -> bool:
    return ord("1") <= code_point <= ord("4")


def _fill_slots(text: str, template: Template, letters: str) -> str:
    """Return `text` with each of its slots replaced by the one of `letters` that `template` has it at."""
    filled = StringWriter()
    for index in range(len(text)):
        code_point = ord(text[index])
        if _is_slot(code_point):
            code_point = ord(letters[template.slot_indexes[code_point - ord("1")]])
        filled.append(code_point)
    return filled.getvalue()
