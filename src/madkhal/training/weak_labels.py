"""Rules that give plain text partial labels. They act in training alone.

Each line of `data/weak_labels.txt` is a word, then each of its lemmas with that lemma's rules, which are
model-labelled. `كرة_` chooses the lemma after that word, `_المساواة` before that word, and `*` where no other
rule applies; these also hold for the word after و. `>LEMMA` says that the other lemma gives way to this one
in every word that has the same two stems.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files

import numpy as np

from madkhal.corpora import GoldToken
from madkhal.morphology.analyzer import UNLIMITED_BEAM, Analyzer
from madkhal.morphology.records import Analysis
from madkhal.morphology.spelling_edits import NO_EDIT
from madkhal.morphology.types import Origin
from madkhal.training.gold import find_exact_matches
from madkhal.training.texts import Text

DEFAULT_RULE = "*"
PRIORITY_PREFIX = ">"
MIN_NAME_GAP = 3.0  # nats behind a dictionary's analysis, from which an inflected word is no new name
_INFLECTED_WORD = re.compile("^و?(ب?ال|لل)...|...(ة|ات)$")
_WITH_ARTICLE = re.compile("و?(?:ب?ال|لل)(...+)")
type _StemKey = tuple[str, str]  # a lemma, and the folded letters that stand for it


def read_rules() -> Iterator[tuple[str, str, list[str]]]:
    """Yield each word with one of its lemmas, and that lemma's rules."""
    for line in files("madkhal.training").joinpath("data", "weak_labels.txt").read_text("utf-8").splitlines():
        word, senses = line.split(" ", 1)
        for lemma, *rules in map(str.split, senses.split("|")):
            yield word, lemma, rules


def apply_collocation_rules(text: Text) -> Text:
    """Return `text` with a lemma on each token that a rule decides, unless its two neighbours disagree."""
    lemmas_by_rule: dict[str, dict[str, str]] = defaultdict(dict)
    for word, lemma, rules in read_rules():
        lemmas_by_rule[word] |= {rule: lemma for rule in rules if not rule.startswith(PRIORITY_PREFIX)}
    words = [token.word for token in text.tokens]
    rules_by_id = [lemmas_by_rule.get(word) or lemmas_by_rule.get(word.removeprefix("و")) for word in words]
    ids = text.token_ids.tolist()
    new_ids = text.token_ids.copy()
    labelled_ids: dict[tuple[str, str], int] = {}
    for position in np.array(list(map(bool, rules_by_id)))[text.token_ids].nonzero()[0].tolist():
        word_rules = rules_by_id[ids[position]] or {}
        neighbors = (words[ids[position - 1]] + "_", "_" + words[ids[position + 1]])
        lemmas = {word_rules[rule] for rule in neighbors if rule in word_rules} or {
            word_rules.get(DEFAULT_RULE)
        }
        if len(lemmas) == 1 and (chosen := lemmas.pop()):
            new_ids[position] = labelled_ids.setdefault(
                (words[ids[position]], chosen), len(words) + len(labelled_ids)
            )
    labelled = [GoldToken(word=word, lemmas=(lemma,)) for word, lemma in labelled_ids]
    return Text(tokens=text.tokens + labelled, token_ids=new_ids)


def find_preferred_indexes(analyzer: Analyzer, analyses: Sequence[Analysis]) -> list[int]:
    """Return the indexes of the analyses that no other outranks, for a word of modern standard text."""
    winners = _compile_priorities(analyzer)
    kept = [
        index for index, analysis in enumerate(analyses) if not _is_outranked(analysis, analyses, winners)
    ]
    return kept or list(range(len(analyses)))


def _is_outranked(
    analysis: Analysis, analyses: Sequence[Analysis], winners: dict[_StemKey, set[_StemKey]]
) -> bool:
    competing_analyses = [other for other in analyses if other.spelling_edit <= analysis.spelling_edit]
    if analysis.spelling_edit != NO_EDIT and any(
        _is_literal(other) and other.cost < analysis.cost for other in competing_analyses
    ):
        return True
    if analysis.stem.paradigm.origin is Origin.DICTIONARY:
        stem_winners = winners.get(_get_stem_key(analysis))
        return stem_winners is not None and not stem_winners.isdisjoint(
            map(_get_stem_key, competing_analyses)
        )
    # An unknown name loses its article.
    if _WITH_ARTICLE.fullmatch(analysis.stem.lemma) and any(
        other.split.start for other in competing_analyses
    ):
        return True
    is_inflected = _INFLECTED_WORD.search(analysis.spelling.letters) is not None
    return is_inflected and any(
        _is_literal(other) and analysis.cost > other.cost + MIN_NAME_GAP for other in competing_analyses
    )


def _is_literal(analysis: Analysis) -> bool:
    return analysis.stem.paradigm.origin is Origin.DICTIONARY and analysis.spelling_edit == NO_EDIT


def _get_stem_key(analysis: Analysis) -> _StemKey:
    return analysis.stem.lemma, analysis.split.key


@lru_cache(maxsize=1)
def _compile_priorities(analyzer: Analyzer) -> dict[_StemKey, set[_StemKey]]:
    winners: dict[_StemKey, set[_StemKey]] = defaultdict(set)
    for word, lemma, rules in read_rules():
        losers = [rule.removeprefix(PRIORITY_PREFIX) for rule in rules if rule.startswith(PRIORITY_PREFIX)]
        analyses = analyzer.analyze(word, UNLIMITED_BEAM) if losers else []
        winning = find_exact_matches(analyses, GoldToken(word=word, lemmas=(lemma,)))
        for loser in losers:
            for index in set(find_exact_matches(analyses, GoldToken(word=word, lemmas=(loser,)))) - set(
                winning
            ):
                winners[_get_stem_key(analyses[index])].update(_get_stem_key(analyses[i]) for i in winning)
    return dict(winners)
