"""Participles, verbal nouns, nisbas and sound plurals that follow by rule, where the texts attest them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

from madkhal.text.orthography import FATHA, KASRA, SHADDA, get_letters_key, normalize_lemma, remove_diacritics
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.fields import normalize_form
from madkhal.training.sources.inventory import Inventory, get_stem_letters, is_fully_vowelled
from madkhal.training.sources.paradigms import GrammarBuilder, select_category
from madkhal.training.sources.tables import read_project_table

MIN_DERIVATIVE_LETTER_COUNT = 4  # where only unvowelled text attests it
MIN_NISBA_BASE_LETTER_COUNT = 3

_RADICAL = "([^اآى\u064b-\u0652])"
_DERIVATIVE_POS = {"participles": "ADJ", "verbal_nouns": "NOUN"}
_DERIVATIVE_GLOSSES = {"participles": "participle of {}", "verbal_nouns": "act of {}"}
_ATTESTING_ENDINGS = {"ADJ": ("", "ة", "ون", "ين", "ات"), "NOUN": ("", "ات")}
_NISBA_BASE_ENDING = re.compile(f"(?:[\u064e\u0650]({SHADDA}?)(?:ي\u064e(?:ا|{SHADDA}?ة)|ة|ا))?$")
_SOUND_PLURAL_CATEGORIES = {"ون": "masculine-plural", "ات": "at-plural"}
_WEAK_FINAL_LETTERS = tuple("اىيوآ")


def derive_verbal_derivatives(inventory: Inventory) -> list[StemEntry]:
    """Derivatives attested with their vowels come first, so that they claim their letters."""
    candidates = list(_generate_derivatives(inventory))
    stems: list[StemEntry] = []
    for lemma, pos, gloss, root in candidates:
        if inventory.attestation.has_vowelled_form(lemma):
            stems += inventory.add_lemma(lemma, pos, gloss=gloss, root=root)
    for lemma, pos, gloss, root in candidates:
        is_attested = inventory.attestation.has_definite_form(
            remove_diacritics(lemma), _ATTESTING_ENDINGS[pos]
        )
        letters = get_stem_letters(lemma)
        if is_attested and len(letters) >= MIN_DERIVATIVE_LETTER_COUNT and letters not in inventory.nominals:
            stems += inventory.add_lemma(lemma, pos, gloss=gloss, root=root)
    return stems


def _generate_derivatives(inventory: Inventory) -> Iterator[tuple[str, str, str, str | None]]:
    for row in read_project_table("verbal_derivatives.tsv"):
        verb_pattern = re.compile(re.sub(r"\d", lambda _: _RADICAL, row["verb"]))
        for verb, verb_stems in inventory.verbs.items():
            match = verb_pattern.fullmatch(verb)
            if not match:
                continue
            radicals = str.maketrans(dict(zip("1234", match.groups(), strict=False)))
            sense = verb_stems[0].gloss.partition(";")[0]
            for column, pos in _DERIVATIVE_POS.items():
                gloss = _DERIVATIVE_GLOSSES[column].format(f"'{sense}'") if sense else ""
                for pattern in row[column].split():
                    yield normalize_form(pattern.translate(radicals)), pos, gloss, verb_stems[0].root


def derive_nisbas(base_stems: list[StemEntry], inventory: Inventory) -> list[StemEntry]:
    """A nisba needs both genders in the texts, and one vowelling among its possible bases."""
    nisbas: dict[str, dict[str, StemEntry]] = defaultdict(dict)
    for stem in {stem.lemma: stem for stem in base_stems if stem.pos in ("NOUN", "PROPN")}.values():
        base = _NISBA_BASE_ENDING.sub(r"\1", stem.lemma, count=1)
        letters = remove_diacritics(base)
        if len(letters) >= MIN_NISBA_BASE_LETTER_COUNT and not letters.endswith(_WEAK_FINAL_LETTERS):
            nisba = normalize_lemma(f"{base}{KASRA}ي{SHADDA}", "ADJ")
            nisbas[letters + "ي"].setdefault(nisba, stem)
    stems: list[StemEntry] = []
    for letters, bases in nisbas.items():
        has_both_genders = all(
            inventory.attestation.has_definite_form(letters + ending) for ending in ("", "ة")
        )
        if not has_both_genders or get_stem_letters(letters) in inventory.nominals:
            continue
        candidates = list(filter(inventory.attestation.has_vowelled_form, bases)) or list(bases)
        if len(candidates) == 1 and is_fully_vowelled(candidates[0]):
            base_stem = bases[candidates[0]]
            gloss = f"relating to {base_stem.gloss.partition(';')[0]}" if base_stem.gloss else ""
            stems += inventory.add_lemma(candidates[0], "ADJ", gloss=gloss, root=base_stem.root)
    return stems


def derive_sound_plurals(inventory: Inventory, builder: GrammarBuilder) -> list[StemEntry]:
    """Give a sound plural to the singulars of a spelling that has none, where the texts attest it."""

    @cache
    def get_inflections(category: str) -> set[str]:
        return {ending.inflection for ending in builder.get_paradigm(category).endings}

    def has_ending(letters: str, ending: str) -> bool:
        stems = inventory.nominals.get(letters, [])
        return letters + ending in inventory.nominals or any(
            ending in get_inflections(stem.category) for stem in stems
        )

    plural_stems: list[StemEntry] = []
    for stem in chain.from_iterable(inventory.nominals.values()):
        form = stem.form.removesuffix(FATHA + "ا")  # a loanword's final alef: كاميرات
        letters = remove_diacritics(form)
        for ending, category in _SOUND_PLURAL_CATEGORIES.items():
            is_attested = inventory.attestation.has_definite_form(letters + ending)
            if (
                is_attested
                and _is_regular_singular(stem, ending)
                and not has_ending(get_letters_key(form), ending)
            ):
                plural_stems.append(replace(stem, form=form, category=select_category(category, form)))
    return list(dict.fromkeys(plural_stems))


def _is_regular_singular(stem: StemEntry, ending: str) -> bool:
    """Only adjectives and participles gain ون, since a noun's letters with ون are often a name."""
    if stem.lemma.endswith(("ى", "ي", "و")) or (ending == "ون" and stem.lemma.endswith("ا")):
        return False
    is_participle = stem.lemma.startswith("مُ") and not stem.lemma.endswith("ة")
    if stem.pos == "NUM" or (ending == "ون" and stem.pos != "ADJ" and not is_participle):
        return False
    return get_stem_letters(stem.lemma) == get_stem_letters(stem.form) and "Number=Sing" in stem.features
