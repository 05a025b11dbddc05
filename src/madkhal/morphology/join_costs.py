"""What it costs, in nats, to read a token as words with a space missing between them, or as one word."""

from typing import Final

from madkhal.morphology.records import INFINITE_COST, Analysis
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.spelling_edits import MAX_TYPING_EDIT
from madkhal.morphology.types import Host, Origin

JOIN_COST: Final = 5.0
FINAL_LETTER_JOIN_COST: Final = 0.0  # after ة, which no word has inside it
MAX_PENALTY: Final = 5.0  # on a single word; less than any beam, so that the beam does not decide a split
COUNT_DISCOUNT: Final = 0.5  # a count makes a name cheaper, but is as much evidence of a common phrase

# In place of JOIN_COST, for the classes of word that a particle governs. Those that it makes likelier than
# they are elsewhere may cost less than nothing.
_COSTS_BY_PARTICLE: Final = {
    "لا": {Host.IMPERFECT: -2.0, Host.PERFECT: 1.0, Host.NOUN: 0.0},
    "ما": {Host.IMPERFECT: -2.0, Host.PERFECT: -1.0, Host.PARTICLE: -1.0, Host.NOUN: 2.0},
    "يا": {Host.NOUN: -3.0, Host.PARTICLE: 0.0},
}
_VOCATIVE: Final = "يا"
_NEGATIVE_SUFFIX: Final = "ش"
_MIN_COSTS_BY_WORD: Final = {
    prefix + particle: min(costs.values())
    for prefix in ("", "و", "ف")
    for particle, costs in _COSTS_BY_PARTICLE.items()
}
PARTICLE_WORDS: Final = tuple(_MIN_COSTS_BY_WORD)


def get_join_cost(previous: str, analysis: Analysis) -> float:
    """Return the cost of writing the word of `analysis` directly after `previous`; empty for a first word."""
    paradigm = analysis.stem.paradigm
    if previous.endswith("ة"):
        return FINAL_LETTER_JOIN_COST
    if paradigm.origin is not Origin.DICTIONARY or analysis.spelling_edit > MAX_TYPING_EDIT:
        return INFINITE_COST
    if not previous:
        return 0.0
    if previous not in PARTICLE_WORDS:
        return JOIN_COST
    if _has_negative_suffix(analysis):
        return INFINITE_COST
    particle = previous[-len(_VOCATIVE) :]
    is_definite = paradigm.pos == "PROPN" or ARTICLE in analysis.prefix.variants[0].segments
    has_proclitic = paradigm.host is Host.NOUN and bool(analysis.prefix.letters)
    if (
        has_proclitic
        or analysis.spelling.letters in PARTICLE_WORDS
        or (is_definite and particle != _VOCATIVE)
    ):
        return JOIN_COST
    return _COSTS_BY_PARTICLE[particle].get(paradigm.host, JOIN_COST)


def get_min_join_cost(previous: str) -> float:
    """Return the least that `get_join_cost` returns for `previous`."""
    if not previous:
        return 0.0
    if previous.endswith("ة"):
        return FINAL_LETTER_JOIN_COST
    return _MIN_COSTS_BY_WORD.get(previous, JOIN_COST)


def get_single_word_cost(analyses: list[Analysis], log_count: float) -> float:
    """Return the cost of a token as one word, given its `analyses` and its `log_count` in plain text."""
    min_cost = INFINITE_COST
    for analysis in analyses:
        cost = analysis.cost
        if analysis.stem.paradigm.origin is Origin.BACKOFF:
            cost += min(COUNT_DISCOUNT * log_count, MAX_PENALTY)
        elif _has_particle_proclitic(analysis):  # the analysis itself has two words
            cost += MAX_PENALTY
        min_cost = min(min_cost, cost)
    return min_cost


def _has_particle_proclitic(analysis: Analysis) -> bool:
    if not analysis.prefix.letters.startswith(PARTICLE_WORDS) or _has_negative_suffix(analysis):
        return False
    return any(clitic.text in _COSTS_BY_PARTICLE for clitic in analysis.prefix.variants[0].clitics)


def _has_negative_suffix(analysis: Analysis) -> bool:
    """Return whether `analysis` ends with the second half of the dialects' circumfix ما...ش."""
    return _NEGATIVE_SUFFIX in analysis.suffix.letters
