"""The steps that add the dialects to a standard lexicon."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from madkhal.morphology.types import Host
from madkhal.training.sources.dialect.affixes import build_affixes
from madkhal.training.sources.dialect.attestation import (
    StemMatcher,
    count_known_parts,
    count_stems,
    count_words,
)
from madkhal.training.sources.dialect.dictionaries import Headword, read_dictionaries
from madkhal.training.sources.dialect.grammar import extend_grammar
from madkhal.training.sources.dialect.lemmas import LemmaIndex
from madkhal.training.sources.dialect.paradigms import (
    StemForm,
    build_stems,
    derive_nominal_stem,
    derive_verb_stems,
)
from madkhal.training.sources.dialect.respellings import apply_sound_changes, conjugate_standard_verbs
from madkhal.training.sources.dialect.selection import (
    StemCoverage,
    select_affixes,
    select_dictionary_stems,
    select_respellings,
)
from madkhal.training.sources.dialect.spelling import fold_letters
from madkhal.training.sources.dialect.stem_classes import (
    StemClasses,
    format_category,
    has_dialect_inflection,
    infer_stem_classes,
    parse_category,
)
from madkhal.training.sources.dialect.word_lists import read_listed_stems
from madkhal.training.sources.entries import SourceLexicon, StemEntry

WORD_LIST_LAYER = "dialect-words"
RESPELLING_LAYER = "dialect-respellings"
MIN_RESPELLED_LEMMA_COUNT = 5  # tokens in the dialect texts; rarer words get no respelling


def add_dialects(lexicon: SourceLexicon, data_directory: Path) -> SourceLexicon:
    """Return `lexicon` with the dialects' affixes and layers, read from `data_directory / "dialect"`."""
    directory = data_directory / "dialect"
    prefixes = build_affixes("prefix")
    suffixes = build_affixes("suffix")
    standard_categories = infer_stem_classes(lexicon)
    standard_stems = _classify_stems(lexicon, standard_categories)
    common_stems = [stem for stem in standard_stems if stem.pos != "PROPN"]
    lemma_index = LemmaIndex(standard_stems)
    coverage = StemCoverage(standard_stems)

    listed_stems = coverage.add_stems(read_listed_stems(lemma_index))
    lemma_index.add_listed_forms(listed_stems)
    known_stems = common_stems + listed_stems
    names = [stem.form for stem in standard_stems if stem.pos == "PROPN"]
    counts = count_known_parts(count_words(directory), StemMatcher(known_stems, prefixes, suffixes), names)
    dictionaries = _build_dictionary_layers(directory, lemma_index, known_stems, coverage)
    frequent_stems = [stem for stem in known_stems if counts.lemmas[stem.lemma] >= MIN_RESPELLED_LEMMA_COUNT]
    conjugated_stems = coverage.remove_covered(conjugate_standard_verbs(frequent_stems))
    original_stems = chain(frequent_stems, conjugated_stems, *dictionaries.values())
    respellings = conjugated_stems + coverage.remove_covered(apply_sound_changes(original_stems))
    matcher = StemMatcher(chain(respellings, *dictionaries.values()), prefixes, suffixes)
    stem_counts = count_stems(counts.unknown_words, matcher)

    layers = {WORD_LIST_LAYER: listed_stems}
    standard_lemmas = {stem.lemma for stem in common_stems}
    for name, stems in select_dictionary_stems(dictionaries, stem_counts, standard_lemmas).items():
        layers[name] = coverage.add_stems(stems)
    layers[RESPELLING_LAYER] = coverage.add_stems(select_respellings(respellings, stem_counts))
    categories = sorted({stem.category for stem in chain(*layers.values())})
    grammar = extend_grammar(
        lexicon.grammar,
        prefixes=select_affixes(prefixes, counts.prefixes, lexicon.grammar.prefixes),
        suffixes=select_affixes(suffixes, counts.suffixes, lexicon.grammar.suffixes),
        standard_categories=standard_categories,
        dialect_categories={category: parse_category(category) for category in categories},
    )
    return replace(lexicon, grammar=grammar, layers=lexicon.layers | layers)


def _classify_stems(lexicon: SourceLexicon, categories: dict[str, StemClasses]) -> list[StemEntry]:
    """Return the stems that the dialects use, each with the dialect category of its stem classes."""
    names = {category: format_category(stem_classes) for category, stem_classes in categories.items()}
    return [
        replace(stem, category=names[stem.category])
        for stem in chain(*lexicon.layers.values())
        if has_dialect_inflection(stem)
    ]


def _build_dictionary_layers(
    directory: Path, lemma_index: LemmaIndex, known_stems: list[StemEntry], coverage: StemCoverage
) -> dict[str, list[StemEntry]]:
    """Return the stems of each dictionary that `coverage` lacks."""
    # The dictionaries tag many function words as nouns, each under a lemma of its own spelling.
    function_words = {fold_letters(stem.form) for stem in known_stems if stem.host is Host.PARTICLE}
    layers = {}
    for name, headwords in read_dictionaries(directory).items():
        stems: list[StemEntry] = []
        for headword in headwords:
            if headword.pos != "VERB" and fold_letters(headword.form) in function_words:
                continue
            if lexeme := lemma_index.resolve_headword(headword):
                stems.extend(build_stems(lexeme, _derive_stem_forms(headword)))
        layers[name] = coverage.remove_covered(stems)
    return layers


def _derive_stem_forms(headword: Headword) -> Iterator[StemForm]:
    match headword.pos:
        case "VERB":
            yield from derive_verb_stems(headword.form, headword.imperfect_stems)
        case "NOUN":
            yield derive_nominal_stem(headword.form, "noun")
        case "ADJ":
            yield derive_nominal_stem(headword.form, "adjective")
        case _:
            yield StemForm(headword.form, "word")
    for form in headword.irregular_forms:
        yield derive_nominal_stem(form, "plural")
