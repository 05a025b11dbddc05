"""Which repairs of a word's reversed ligatures are worth looking up, and at what cost."""

from typing import Final

from madkhal.morphology.lexicon import Lexicon
from madkhal.text.ligatures import (
    find_reversed_lam_ligatures,
    find_reversed_ligatures,
    has_impossible_sequence,
    swap_pairs,
)

# In nats, what a repair adds to the cost of its analyses.
LAM_LIGATURE_COST: Final = 5.0
OTHER_LIGATURE_COST: Final = 8.0  # fewer fonts have these
IMPOSSIBLE_SEQUENCE_COST: Final = -2.0  # the repair is likelier than a stretched alef, which costs nothing
# How far a repair's log count must exceed that of a written word which plain text has too.
MIN_LEAD_OVER_KNOWN_WORD: Final = 4.5
MIN_LEAD_OVER_UNKNOWN_WORD: Final = 2.5
MAX_SHORT_WORD_LETTERS: Final = 4  # reversed, a short word is often another word by chance

_PROCLITICS: Final = "وفبك"


def get_repair_cost(letters: str) -> float:
    """Return the cost of any repair of `letters`."""
    if has_impossible_sequence(letters):
        return IMPOSSIBLE_SEQUENCE_COST
    return LAM_LIGATURE_COST if find_reversed_lam_ligatures(letters, 0) else OTHER_LIGATURE_COST


def find_repairs(letters: str, lexicon: Lexicon, is_known: bool) -> list[str]:
    """Return the spellings that `letters` may be a reversal of. `is_known` says if it has an analysis."""
    is_possible_word = is_known and not has_impossible_sequence(letters)
    min_lead = MIN_LEAD_OVER_KNOWN_WORD if is_possible_word else MIN_LEAD_OVER_UNKNOWN_WORD
    if is_possible_word and len(letters) > MAX_SHORT_WORD_LETTERS:
        # An ال at the start, or after a proclitic, is the article.
        start = 2 if ord(letters[1]) == ord("ا") and letters[0] in _PROCLITICS else 1
        return _find_commoner_spellings(
            letters, find_reversed_lam_ligatures(letters, start), lexicon, min_lead
        )
    repairs = _find_commoner_spellings(letters, find_reversed_ligatures(letters), lexicon, min_lead)
    if repairs or is_possible_word or lexicon.get_log_count(letters):
        return repairs
    # An inflected form may be too rare for the counts.
    return swap_pairs(letters, find_reversed_lam_ligatures(letters, 1))


def _find_commoner_spellings(
    letters: str, indexes: list[int], lexicon: Lexicon, min_lead: float
) -> list[str]:
    """Return the swaps of the pairs at `indexes` that plain text has far more often than `letters`."""
    if not indexes:
        return []
    repairs = [text for text in swap_pairs(letters, indexes) if lexicon.get_log_count(text)]
    log_count = lexicon.get_log_count(letters) if repairs else 0.0
    if not log_count:
        return repairs
    return [text for text in repairs if lexicon.get_log_count(text) >= log_count + min_lead]
