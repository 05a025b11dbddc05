"""AlKhalil's derived and listed words, as stems with their inflections."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from farahidi.lexicon import Lexicon
from farahidi.normalize import word_from_root_and_pattern
from farahidi.pos import decode_noun, decode_verb

from madkhal.text.orthography import FATHA
from madkhal.training.sources.alkhalil.inflections import Inflection, Stem, split_nominal, split_verb
from madkhal.training.sources.prefixes import MADDA

_VERBS, _NOUNS = "Verbs", "Nouns"
_HAMZAS = frozenset("ءأإآؤئ")
_TRILITERAL_LENGTH = 3

type _Formula = tuple[Stem, Inflection] | None


class InflectedStem(NamedTuple):
    stem: Stem
    inflections: frozenset[Inflection]
    root: str | None


def read_derived_stems(lexicon: Lexicon, is_attested: Callable[[str, bool], bool]) -> Iterator[InflectedStem]:
    """Combine roots and patterns, which give millions of words. `is_attested(lemma, is_verb)` selects."""
    for category in (_NOUNS, _VERBS):
        lengths = lexicon.derived_map(category, "formulas")
        formulas = {length: _read_formulas(lexicon, category, length) for length in lengths}
        for table_name in ("roots_tri", "roots_quad"):
            for records in lexicon.derived_map(category, table_name).values():
                for record in records:
                    patterns = _group_formulas(record, formulas)
                    yield from _fill_patterns(record["val"], patterns, is_attested, category == _VERBS)


def read_listed_nouns(lexicon: Lexicon) -> Iterator[InflectedStem]:
    """Names and loanwords."""
    nouns = lexicon.list("propernoun_voweled")
    tags = lexicon.list("propernoun_pos")
    all_words = {noun["vowform"] for noun in nouns}
    inflections = defaultdict(set)
    for noun in nouns:
        tag = tags[int(noun["pos"]) - 1]
        if parts := split_nominal(
            noun["vowform"], noun["lemma"], noun_type=tag["type"], number=tag["number"], all_words=all_words
        ):
            inflections[parts[0], noun["root"]].add(parts[1])
    for (stem, root), group in inflections.items():
        yield InflectedStem(stem=stem, inflections=frozenset(group), root=root)


def _read_formulas(lexicon: Lexicon, category: str, length: int) -> dict[str, _Formula]:
    """The split pattern of each formula for words of `length` letters, by the formula's id."""
    decode = decode_verb if category == _VERBS else decode_noun
    words = lexicon.derived_map(category, "voweled_diac_stem")
    lemmas = lexicon.derived_map(category, "voweled_diac_lemma")
    longer_words = {word["val"] for word in words.get(length + 1, [])}
    decode_labels = cache(lambda tag_id: decode(lexicon, int(tag_id)))
    formulas = {}
    for formula_id, formula in enumerate(lexicon.formulas(category, length), start=1):
        word = words[length][int(formula["idDiacPatternStem"]) - 1]["val"]
        lemma_length, lemma_id = map(int, formula["idDiacPatternLemma"].split("."))
        lemma = lemmas[lemma_length][lemma_id - 1]["val"]
        labels = decode_labels(formula["idPartOfSpeech"])
        if category == _VERBS:
            formulas[str(formula_id)] = split_verb(word, lemma, labels)
        else:
            formulas[str(formula_id)] = split_nominal(
                word, lemma, noun_type=labels["Type"], number=labels["Number"], all_words=longer_words
            )
    return formulas


def _group_formulas(
    record: dict[str, str], formulas: dict[int, dict[str, _Formula]]
) -> dict[str, list[tuple[Stem, Inflection]]]:
    """The formulas of a root's `record`, by their lemma's pattern."""
    patterns = defaultdict(list)
    for length, table in formulas.items():
        for formula in filter(None, map(table.get, (record.get(f"len{length}") or "").split())):
            patterns[formula[0].lemma].append(formula)
    return patterns


def _fill_patterns(
    root: str,
    patterns: dict[str, list[tuple[Stem, Inflection]]],
    is_attested: Callable[[str, bool], bool],
    is_verb: bool,
) -> Iterator[InflectedStem]:
    for lemma_pattern, formulas in patterns.items():
        lemma = _fill_pattern(root, lemma_pattern)
        if not is_attested(lemma, is_verb):
            continue
        inflections = defaultdict(set)
        for stem, inflection in formulas:
            inflections[stem].add(inflection)
        for stem, group in inflections.items():
            # The seat of a hamza depends on the vowels around it.
            prefix = stem.person_form.removeprefix(MADDA)
            form = _fill_pattern(root, prefix + stem.form + FATHA)[len(prefix) :].rstrip(FATHA)
            yield InflectedStem(
                stem=stem._replace(form=form, lemma=lemma), inflections=frozenset(group), root=root
            )


def _fill_pattern(root: str, pattern: str) -> str:
    """farahidi's function is slow, and needed only for a hamza or a fourth radical."""
    if len(root) == _TRILITERAL_LENGTH and _HAMZAS.isdisjoint(root + pattern[1:]):
        return pattern.translate(str.maketrans("فعل", root))
    return str(word_from_root_and_pattern(root, pattern))
