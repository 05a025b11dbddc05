"""The strings that the inflection weights are keyed by: an inflection's labels, and its context's predicates.

They contain no id, so one file of weights serves any lexicon.
"""

import sys
from typing import Final, final

from mypy_extensions import mypyc_attr

from madkhal.morphology.feature_sets import Features
from madkhal.morphology.inflections import Inflection, InflectionType
from madkhal.morphology.records import Stem
from madkhal.morphology.types import Host, SyntacticWord

BIAS_PREDICATE: Final = "bias"
LEMMA_TEMPLATE: Final = "lemma "
STEM_LABEL_PREFIX: Final = "stem "
# A predicate is a template followed by a value. `get_context_values` gives the values in this order.
CONTEXT_TEMPLATES: Final = [
    "-1 lemma ",
    "-1 shape ",
    "-1 agreement ",
    "-2 agreement ",
    "+1 lemma ",
    "+1 shape ",
    "+1 agreement ",
    "+2 shape ",
    "-1 +1 pos ",
    "+1 pos ",
    "shape ",
    "last verb ",
    "last noun ",
    "last speaker ",
    "next speaker ",
]
MAX_LOOKBACK: Final = 12  # tokens that are searched for the last verb, noun and speaker
NO_VALUE: Final = "none"


@final
@mypyc_attr(acyclic=True)
class WordSummary:
    """What a token tells its neighbours."""

    __slots__ = ("agreement", "lemma", "pos", "shape", "speaker")

    def __init__(self, *, lemma: str, pos: str, shape: str, agreement: str, speaker: str) -> None:
        self.lemma = lemma
        self.pos = pos
        self.shape = shape  # its tag, clitics and article
        self.agreement = agreement  # its tag, person, gender and number
        self.speaker = speaker  # the first or second person that it mentions, or ""


BOUNDARY: Final = WordSummary(lemma=NO_VALUE, pos=NO_VALUE, shape=NO_VALUE, agreement=NO_VALUE, speaker="")


def summarize_non_word(text: str, pos: str) -> WordSummary:
    return WordSummary(lemma=text if pos == "PUNCT" else pos, pos=pos, shape=pos, agreement=pos, speaker="")


@final
class InflectionProfile:
    """What the model needs of `inflection_type`, computed once for all the words that have it."""

    def __init__(self, inflection_type: InflectionType, prior_costs: list[float]) -> None:
        self.prior_costs = prior_costs
        self._type = inflection_type
        self._labels = _create_labels(inflection_type)
        self._summaries: dict[str, WordSummary] = {}  # by tag; they have no lemma

    def get_labels(self, stem: Stem) -> list[str]:
        """Return the labels of this inflection of `stem` that every predicate has a weight for."""
        if self._type.host is Host.PARTICLE:
            return [f"{stem.paradigm.pos} {stem.form}{self._type.affixes.suffix_form}", *self._labels]
        return self._labels

    def summarize_word(self, lemma: str, pos: str) -> WordSummary:
        """Summarize a word whose likeliest inflection out of context has this type."""
        shared = self._summaries.get(pos)
        if shared is None:
            shared = _summarize_type(self._type, pos)
            self._summaries[pos] = shared
        return WordSummary(
            lemma=lemma, pos=pos, shape=shared.shape, agreement=shared.agreement, speaker=shared.speaker
        )


def _summarize_type(inflection_type: InflectionType, pos: str) -> WordSummary:
    affixes = inflection_type.affixes
    features = inflection_type.features
    shape = pos + " " + features.get("Aspect", "")
    if affixes.proclitics:
        shape = affixes.proclitics[-1].pos + "+" + shape
    if affixes.has_article:
        shape += "Def"
    if affixes.enclitics:
        shape += "+PRON"
    if affixes.suffix.inflection == "اً":
        shape += "Acc"
    speaker = ""
    agreement = _format_agreement(features)
    if features.get("Person", "3") != "3":
        speaker = agreement
    elif affixes.enclitics and affixes.enclitics[0].lemma.startswith(("أَن", "نَحْن")):
        speaker = affixes.enclitics[0].lemma
    agreement = sys.intern(pos + " " + agreement)
    return WordSummary(lemma=NO_VALUE, pos=pos, shape=sys.intern(shape), agreement=agreement, speaker=speaker)


def _create_labels(inflection_type: InflectionType) -> list[str]:
    affixes = inflection_type.affixes
    features = inflection_type.features
    host = inflection_type.host
    clitics = f"clitics {_format_clitics(affixes.proclitics)}_{_format_clitics(affixes.enclitics)}"
    if host is Host.PARTICLE:
        return [clitics]
    if host is Host.NOUN:
        article = "Def" if affixes.has_article else ""
        return [f"nominal {features.get('Number', '')}{article} {affixes.suffix.inflection}", clitics]
    return [f"verb {_format_agreement(features)}", f"{host} {features.get('Voice', '')}", clitics]


def get_stem_label(inflection: Inflection) -> str:
    """Return the label that tells the stems of one lemma apart. It has a weight for BIAS_PREDICATE alone."""
    stem = inflection.analysis.stem
    return f"{STEM_LABEL_PREFIX}{stem.lemma} {stem.form} {stem.features}"


def format_predicates(lemma: str, context_values: list[str]) -> list[str]:
    """Return all the predicates of a token, from its `lemma` and the result of `get_context_values`."""
    context = [template + value for template, value in zip(CONTEXT_TEMPLATES, context_values, strict=True)]
    return [BIAS_PREDICATE, LEMMA_TEMPLATE + lemma, *context]


def get_context_values(before: list[WordSummary], word: WordSummary, after: list[WordSummary]) -> list[str]:
    """Return the values of CONTEXT_TEMPLATES. `before` and `after` have two or more tokens, nearest first."""
    verb = NO_VALUE
    noun = NO_VALUE
    speaker = ""
    for other in before:
        if verb == NO_VALUE and other.pos == "VERB":
            verb = other.agreement
        if noun == NO_VALUE and (other.pos == "NOUN" or other.pos == "PROPN"):
            noun = other.agreement
        speaker = speaker or other.speaker
    return [
        before[0].lemma,
        before[0].shape,
        before[0].agreement,
        before[1].agreement,
        after[0].lemma,
        after[0].shape,
        after[0].agreement,
        after[1].shape,
        f"{before[0].pos} {after[0].pos}",
        f"{after[0].pos} lemma {word.lemma}",
        word.shape,
        verb,
        noun,
        speaker,
        after[0].speaker or after[1].speaker,
    ]


def _format_agreement(features: Features) -> str:
    return features.get("Person", "") + features.get("Gender", "") + features.get("Number", "")


def _format_clitics(clitics: tuple[SyntacticWord, ...]) -> str:
    return "+".join([clitic.lemma for clitic in clitics if clitic.pos != "CCONJ"])
