"""Which of a word's analyses a label points to."""

from collections.abc import Sequence

from madkhal.corpora import GoldToken
from madkhal.morphology.backoff import COMMON_WORD_COST
from madkhal.morphology.records import NO_ID, Analysis
from madkhal.morphology.segmentation import ARTICLE, segment_word
from madkhal.text.orthography import FATHA, SHADDA, get_letters_key, get_vowels_key


def find_exact_matches(analyses: Sequence[Analysis], token: GoldToken) -> list[int]:
    """Return the indexes of the analyses that have a gold lemma with its vowels.

    The gold tag settles ذَهَبَ against ذَهَب; without one, the lemma's last vowel does.
    """
    keys = set(map(get_vowels_key, token.lemmas))
    matches = [
        index for index, analysis in enumerate(analyses) if get_vowels_key(analysis.stem.lemma) in keys
    ]
    matches = [index for index in matches if _is_verb(analyses[index]) == is_gold_verb(token)] or matches
    if len(matches) > 1 and token.tags != ("PROPN",):  # أَنْتَ and أَنْتِ differ in their last vowel alone
        return [index for index in matches if analyses[index].stem.lemma in token.lemmas] or matches
    return matches


def find_letter_matches(analyses: Sequence[Analysis], token: GoldToken) -> list[int]:
    """Return the indexes of the analyses that have a gold lemma's letters and word class."""
    keys = set(map(get_letters_key, token.lemmas))
    is_verb = is_gold_verb(token)
    return [
        index
        for index, analysis in enumerate(analyses)
        if get_letters_key(analysis.stem.lemma) in keys and _is_verb(analysis) == is_verb
    ]


def find_gold_indexes(analyses: Sequence[Analysis], token: GoldToken) -> list[int]:
    """Return the indexes of the analyses that come closest to the gold of `token`; none if all are wrong."""
    if not token.lemmas:
        gold_segments = set(map(get_letters_key, token.segments.split("|"))) if token.segments else set()
        return [
            index
            for index, analysis in enumerate(analyses)
            if gold_segments and get_letters_key("+".join(segment_word(analysis).segments)) in gold_segments
        ]
    exact = find_exact_matches(analyses, token)
    close = find_letter_matches(analyses, token)
    listed = [index for index in close if analyses[index].stem.lemma_id != NO_ID]
    if "PROPN" not in token.tags:
        unlisted = [] if is_common_word(analyses) else [index for index in close if index not in listed]
        return exact or unlisted or listed
    # A name is right by its letters, and best as a dictionary's name.
    if not close:
        return find_letter_matches(analyses, token._replace(lemmas=(ARTICLE + token.lemmas[0],)))
    vowelled = [index for index in exact if index in listed and not analyses[index].stem.lemma.isalpha()]
    names = [index for index in listed if analyses[index].stem.paradigm.pos == "PROPN"]
    return vowelled or names or close


def is_common_word(analyses: Sequence[Analysis]) -> bool:
    """Return whether the word is so common that a label outside the lexicon is only another convention."""
    return any(analysis.cost < COMMON_WORD_COST and analysis.stem.lemma_id != NO_ID for analysis in analyses)


def is_gold_verb(token: GoldToken) -> bool:
    if token.tags:
        return "VERB" in token.tags
    return any(lemma.rstrip(SHADDA).endswith(FATHA) for lemma in token.lemmas)


def _is_verb(analysis: Analysis) -> bool:
    return analysis.stem.paradigm.pos == "VERB"
