"""Readers that reduce each dialect dictionary to headwords with their unpredictable forms."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from madkhal.text.orthography import FATHA, KASRA, remove_diacritics
from madkhal.training.sources.dialect.spelling import fold_letters, remove_first_letter
from madkhal.training.sources.dialect.tables import read_compressed_table
from madkhal.training.sources.fields import normalize_root
from madkhal.training.sources.tables import Row

NOMINAL_TAGS = ("NOUN", "ADJ")
MIN_SHARED_CONSONANT_COUNT = 2  # between a lemma and its broken plural
_TAGS = {"VERB": "VERB", "NOUN": "NOUN", "ADJ": "ADJ", "NOUN|ADJ": "ADJ", "ADV": "ADV", "INTJ": "INTJ"}
_ARABIC_WORD = re.compile("[\u0621-\u064a][\u0621-\u0652]*[\u0621-\u064a][\u064b-\u0652]*")
_WEAK_LETTERS = str.maketrans("", "", "اوي")
_INFINITIVE = re.compile(r"\bto ")
_SOUND_ENDINGS = re.compile("(ي?(ه|ت|ات|ين|ون|ان|تين|ا)|ي)?")
_CAMEL_MORPH_FINAL_VOWELS = {"#-iy": KASRA + "ي", "#-aY": FATHA + "ى", "#-A": FATHA + "ا"}
# The features of the imperfect forms that have no suffix.
_GAHWA_IMPERFECTS = re.compile("VERB:I(3MS|3FS|2MS|1P)")
_UNIMORPH_IMPERFECTS = re.compile("V;IPFV;(MASC;SG;[23]|FEM;SG;3|PL;1)")


@dataclass(frozen=True, slots=True, kw_only=True)
class Headword:
    """A dictionary's word, in that dictionary's spelling."""

    form: str
    pos: str
    root: str | None = None
    gloss: str = ""
    standard_equivalent: str = ""  # a cognate or a translation
    imperfect_stems: tuple[str, ...] = ()
    irregular_forms: tuple[str, ...] = ()  # mostly broken plurals


def read_dictionaries(directory: Path) -> dict[str, list[Headword]]:
    """Read each source's headwords by its layer's name, the most reliably vowelled source first."""

    def read_headwords(names: list[str], get_imperfect_stem: Callable[[Row], str]) -> list[Headword]:
        rows = [row for name in names for row in read_compressed_table(directory / f"{name}.tsv.gz")]
        return list(_group_rows(rows, get_imperfect_stem))

    return {
        "maknuune": read_headwords(["maknuune"], _get_maknuune_stem),
        "camel-morph-egyptian": read_headwords(["camelmorph-egy-verbs"], _get_camel_morph_stem),
        "gahwa": read_headwords(["gahwa-gumar", "gahwa-other"], _get_gahwa_stem),
        "unimorph": read_headwords(["unimorph-arz", "unimorph-afb"], _get_unimorph_stem),
        "wiktionary-dialects": read_headwords(["wiktionary"], _get_wiktionary_stem),
    }


def _group_rows(rows: list[Row], get_imperfect_stem: Callable[[Row], str]) -> Iterator[Headword]:
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        row.setdefault("form", row.get("stem", ""))
        # Wiktionary tags participles and inflected forms as verbs too, but glosses them with no infinitive.
        is_inflected = "dialect" in row and row["pos"] == "VERB" and not _INFINITIVE.search(row["gloss"])
        if row["pos"] in _TAGS and _ARABIC_WORD.fullmatch(row["lemma"]) and not is_inflected:
            # Wiktionary's lemmas are unvowelled, so only the gloss tells its homographs apart.
            sense = row["gloss"] if "dialect" in row else ""
            groups[row["lemma"], _TAGS[row["pos"]], sense].append(row)
    for (lemma, pos, _), group in groups.items():
        valid_rows = [row for row in group if _ARABIC_WORD.fullmatch(row["form"])]
        if lemma == remove_diacritics(lemma):
            spellings = (row["form"] for row in valid_rows if remove_diacritics(row["form"]) == lemma)
            lemma = next(spellings, lemma)
        stems = map(get_imperfect_stem, valid_rows) if pos == "VERB" else ()
        irregular_rows = (row for row in valid_rows if pos in NOMINAL_TAGS and _is_irregular(row))
        glosses = dict.fromkeys(_clean_gloss(row.get("gloss", "")) for row in group)
        yield Headword(
            form=lemma,
            pos=pos,
            root=normalize_root(group[0].get("root", "")),
            gloss=";".join(filter(None, glosses)),
            standard_equivalent=group[0].get("msa_lemma", ""),
            imperfect_stems=tuple(dict.fromkeys(stem for stem in stems if _is_stem_of(stem, lemma))),
            irregular_forms=tuple(dict.fromkeys(row["form"] for row in irregular_rows)),
        )


@cache
def _clean_gloss(gloss: str) -> str:
    gloss = re.sub(r"\[.*?\]|\(.*?\)|Gloss:TBA", "", gloss).replace("_", " ")
    return re.sub(r"(^|(?<=[;,]))\s*(to )?|\s+(?=[;,]|$)", "", gloss)


def _is_stem_of(stem: str, lemma: str) -> bool:
    """Whether a verb's stem has the consonants of its lemma, as some automatically tagged rows do not."""
    consonants = fold_letters(stem).translate(_WEAK_LETTERS)
    return bool(_ARABIC_WORD.fullmatch(stem)) and consonants == fold_letters(lemma).translate(_WEAK_LETTERS)


def _is_irregular(row: Row) -> bool:
    """Whether a nominal's form is a stem of its own: not suppletive, nor the lemma with an affix."""
    letters = fold_letters(row["form"])
    base = fold_letters(remove_diacritics(row["lemma"]).removesuffix("ة"))
    if letters.startswith("ال") and not base.startswith("ل"):
        return False
    shared_consonants = set(letters.translate(_WEAK_LETTERS)) & set(base)
    if len(shared_consonants) < MIN_SHARED_CONSONANT_COUNT:
        return False
    return not (letters.startswith(base) and _SOUND_ENDINGS.fullmatch(letters.removeprefix(base)))


def _get_maknuune_stem(row: Row) -> str:
    return remove_first_letter(row["form"]) if row["features"] == "i." else ""


def _get_camel_morph_stem(row: Row) -> str:
    if row["features"] != "IV" or re.search("#-(a>|iy'|uw)", row["cond_s"]):
        return ""
    return row["stem"] + "".join(_CAMEL_MORPH_FINAL_VOWELS.get(name, "") for name in row["cond_s"].split())


def _get_gahwa_stem(row: Row) -> str:
    return _remove_person_prefix(row["form"]) if _GAHWA_IMPERFECTS.fullmatch(row["features"]) else ""


def _get_unimorph_stem(row: Row) -> str:
    return _remove_person_prefix(row["form"]) if _UNIMORPH_IMPERFECTS.fullmatch(row["features"]) else ""


def _get_wiktionary_stem(row: Row) -> str:
    """Wiktionary's forms are untagged, and include the passive's: take the third person singular active."""
    letters = remove_diacritics(row["form"])
    is_singular = not letters.endswith(("و", "وا", "ون"))
    if letters.startswith("ي") and is_singular and len(letters) <= len(row["lemma"]) + len("ي"):
        return "" if letters == row["lemma"] else remove_first_letter(row["form"])
    return ""


def _remove_person_prefix(form: str) -> str:
    return remove_first_letter(form) if form.startswith(tuple("يتن")) else ""
