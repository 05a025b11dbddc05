"""Candidate dialect stems of standard words: dialect conjugations, and the changes of `sound_changes.tsv`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from madkhal.morphology.types import Host, Variety
from madkhal.text.orthography import remove_diacritics, split_diacritics
from madkhal.training.sources.dialect.paradigms import Lexeme, build_stems, derive_verb_stems, get_lexeme
from madkhal.training.sources.dialect.spelling import join_diacritics
from madkhal.training.sources.dialect.tables import read_package_table
from madkhal.training.sources.entries import StemEntry

MIN_RESPELLED_LENGTH = 3  # letters; some typo attests any shorter stem


def conjugate_standard_verbs(stems: Iterable[StemEntry]) -> Iterator[StemEntry]:
    """Yield the dialect stems of each verb, such as حبي in حبيت. `stems` have dialect categories."""
    imperfect_stems: dict[Lexeme, dict[str, None]] = defaultdict(dict)
    for stem in stems:
        if stem.host is Host.IMPERFECT and "imperfect-bare" in stem.category:
            imperfect_stems[get_lexeme(stem)][stem.form] = None
    for lexeme, forms in imperfect_stems.items():
        yield from build_stems(lexeme, derive_verb_stems(lexeme.lemma, forms))


def apply_sound_changes(stems: Iterable[StemEntry]) -> Iterator[StemEntry]:
    """Yield each stem with one sound change applied to it, wherever the change's pattern matches."""
    changes = [
        (re.compile(row["pattern"]), row["replacement"], row["hosts"].split())
        for row in read_package_table("sound_changes.tsv")
    ]
    for stem in stems:
        letters = remove_diacritics(stem.form)
        for pattern, replacement, hosts in changes:
            if (not hosts or stem.host in hosts) and pattern.search(letters):
                form = _replace_letters(stem.form, pattern, replacement)
                if len(remove_diacritics(form)) >= MIN_RESPELLED_LENGTH:
                    yield replace(stem, form=form, variety=Variety.DIALECT, is_lenient=True)


def _replace_letters(form: str, pattern: re.Pattern[str], replacement: str) -> str:
    """Substitute in the letters of `form`. A replacement takes the diacritics of the first letter matched."""
    pairs = split_diacritics(form)
    for match in reversed(list(pattern.finditer(remove_diacritics(form)))):
        matched_pairs = pairs[match.start() : match.end()]
        diacritics = matched_pairs[0][1] if matched_pairs else ""
        pairs[match.start() : match.end()] = [(replacement, diacritics)] if replacement else []
    return join_diacritics(pairs)
