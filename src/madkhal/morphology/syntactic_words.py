"""The split of Universal Dependencies: every clitic but the article is a word of its own."""

from typing import Final

from madkhal.morphology.inflections import Inflection
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.types import Host
from madkhal.text.orthography import remove_diacritics

_UNINFLECTED_TAGS: Final = ("ADP", "SCONJ", "CCONJ")


def get_host_text(text: str, inflection: Inflection) -> str:
    """Return the host of the word `text` as it is spelled without its clitics: الحكومة, for للحكومة."""
    affixes = inflection.affixes
    if not affixes.has_clitics:
        return text
    analysis = inflection.analysis
    stem = analysis.stem
    letters = analysis.spelling.letters
    start = analysis.split.start - len(affixes.prefix.inflection)
    host = letters[start:]
    if affixes.enclitics:
        if stem.paradigm.host is Host.PARTICLE and stem.paradigm.pos in _UNINFLECTED_TAGS:
            return remove_diacritics(stem.lemma)
        host = letters[start : analysis.split.end] + remove_diacritics(affixes.suffix.inflection)
        if not affixes.suffix.inflection:
            host = _restore_last_letter(host, stem.lemma)
    if affixes.has_article:
        return ARTICLE + host
    if host.startswith("ل") and affixes.letters.startswith("ل", analysis.split.start - 1):
        return _restore_article(host, remove_diacritics(stem.lemma))
    return host


def _restore_last_letter(host: str, lemma: str) -> str:
    """Undo the respelling before a pronoun: مستوا is مستوى, and أبنائ is أبناء."""
    if host.endswith("ا") and lemma.endswith("ى"):
        return host[:-1] + "ى"
    if host.endswith(("اؤ", "ائ")) and not lemma.endswith("ئ"):
        return host[:-1] + "ء"
    return host


def _restore_article(host: str, lemma_letters: str) -> str:
    """Restore the letters that a lemma's own article loses after ل: للذي, لله."""
    if not lemma_letters.startswith(ARTICLE):
        return host
    return lemma_letters if lemma_letters == ARTICLE + host else "ا" + host
