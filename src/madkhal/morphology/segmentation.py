"""The light stem and the segments of an analysis."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from madkhal.morphology.records import Analysis
from madkhal.morphology.spelling_edits import NO_EDIT
from madkhal.morphology.types import Host, Origin
from madkhal.text.orthography import FATHATAN, remove_diacritics

ARTICLE: Final = "ال"
_FEMININE_INFLECTIONS: Final = frozenset(["ة", "ت", "تان", "تين", "تا", "تي"])


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Segmentation:
    """The stem is spelled as the dictionary has it. The segments keep the writer's hamzas, as Farasa's do."""

    __slots__ = ("proclitic_count", "segments", "stem")

    def __init__(
        self, *, stem: str, proclitics: tuple[str, ...], host: str, endings: tuple[str, ...]
    ) -> None:
        """`host` is the segment that holds the stem."""
        host_segments: tuple[str, ...] = (host,)
        self.stem = stem
        self.segments = proclitics + host_segments + endings
        self.proclitic_count = len(proclitics)


def segment_word(analysis: Analysis) -> Segmentation:
    """Split the word of `analysis`."""
    paradigm = analysis.stem.paradigm
    word = analysis.spelling.letters
    if paradigm.origin is Origin.NON_WORD:
        return Segmentation(stem=word, proclitics=(), host=word, endings=())
    prefix = analysis.prefix.variants[0]
    suffix = analysis.suffix.variants[0]
    lemma = analysis.stem.lemma
    start = analysis.split.start
    host_start = start - len(prefix.inflection)
    host = word[host_start : analysis.split.end]
    stem = host
    if analysis.spelling_edit != NO_EDIT:
        stem = word[host_start:start].replace("ا", "أ").replace("إ", "أ") + analysis.stem.letters
        if stem[-1] in "ىية":
            host = host[:-1] + stem[-1]
    elif paradigm.origin is Origin.BACKOFF and not analysis.suffix.letters and stem[-1] != lemma[-1]:
        stem = stem[:-1] + lemma[-1]  # its last letter lacked the dots
        host = stem
    if paradigm.host is Host.NOUN or paradigm.host is Host.PARTICLE:
        return _segment_nominal(analysis, stem, host)
    if suffix.clitics and not suffix.inflection and stem[-1] == "ا" and lemma[-1] == "ى":
        stem = stem[:-1] + "ى"
    return Segmentation(stem=stem, proclitics=prefix.segments, host=host, endings=suffix.segments)


def _segment_nominal(analysis: Analysis, stem: str, host: str) -> Segmentation:
    paradigm = analysis.stem.paradigm
    lemma = analysis.stem.lemma
    suffix = analysis.suffix.variants[0]
    is_noun = paradigm.host is Host.NOUN
    is_name = paradigm.pos == "PROPN"

    proclitics = analysis.prefix.variants[0].segments
    if host[0] == "ل" and proclitics and proclitics[-1] == "ل":
        if (is_name or paradigm.pos == "PRON") and remove_diacritics(lemma).startswith(ARTICLE):  # للذي
            stem = "ا" + stem
            host = "ا" + host
        elif is_noun and not is_name and not suffix.clitics:  # للغة
            proclitics = (*proclitics, ARTICLE)
    if is_name and is_noun and len(host) > 4 and host.startswith(ARTICLE) and ARTICLE not in proclitics:
        proclitics = (*proclitics, ARTICLE)
        host = host.removeprefix(ARTICLE)

    endings = suffix.segments
    inflection = suffix.inflection
    inner_ending = _find_inner_ending(stem, lemma) if host[-1] in "ةات" and not inflection else ""
    if inner_ending:
        host = host[: -len(inner_ending)]
        endings = (inner_ending, *endings)
        if inner_ending != "ة":
            stem = remove_diacritics(lemma) if lemma[-1] == "ة" else stem[: -len(inner_ending)]
    elif inflection == "ات" and lemma[-1] == "ة" and stem[-1] in "وي":  # a restored radical: سنوات, فتيات
        stem = remove_diacritics(lemma)
    elif inflection in _FEMININE_INFLECTIONS or (
        inflection == "ات" and (lemma[-1] == "ة" or paradigm.pos == "ADJ")
    ):
        stem += "ة"
    elif inflection == "آت":
        stem += "أة" if lemma[-1] == "ة" else "أ"
    elif endings and stem.endswith(("اؤ", "ائ")) and lemma[-1] != "ئ":
        stem = stem[:-1] + "ء"
    elif suffix.clitics and not inflection and lemma[-1] == "ى" and stem[-1] == ("ا" if is_noun else "ي"):
        stem = stem[:-1] + "ى"
    return Segmentation(stem=stem, proclitics=proclitics, host=host, endings=endings)


def _find_inner_ending(stem: str, lemma: str) -> str:
    """Return an ending that the dictionary stores as part of `stem`: the ات of سنوات, or the alef of جدًا."""
    if len(stem) < 3:
        return ""
    if stem[-1] == "ا":
        return "ا" if FATHATAN in lemma[-3:] else ""
    if stem[-1] == "ة":
        return "ة"
    if (
        stem.endswith("ات")
        and len(stem) > 4
        and (lemma[-1] == "ة" or (len(stem) > 5 and lemma.endswith("ات")))
    ):
        return "ات"
    return ""
