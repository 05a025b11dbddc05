"""Compiling a SourceLexicon, with counts from text, into the lexicon's files."""

import math
from collections.abc import Sequence

import numpy as np

from madkhal.disambiguation.features import STEM_EVIDENCE
from madkhal.model.lexicon_files import LexiconFiles, encode_grammar, encode_layer, sort_stems
from madkhal.morphology.records import Paradigm, Stem
from madkhal.morphology.templates import Template
from madkhal.morphology.types import Origin, Variety
from madkhal.runtime.arrays import Array
from madkhal.text.characters import fold_letters
from madkhal.text.orthography import remove_diacritics
from madkhal.training.lexicon.backoff import compile_backoff
from madkhal.training.lexicon.estimation import Evidence, EvidenceType, StemCounts, estimate_costs
from madkhal.training.lexicon.grammar import BUILT_IN_PARADIGMS, ParadigmKey, compile_grammar
from madkhal.training.lexicon.lemmas import LemmaTable, compute_lemma_features
from madkhal.training.lexicon.word_frequencies import FrequencyCounter, count_words, quantize_counts
from madkhal.training.parallel import SharedAnalyzer
from madkhal.training.sources.entries import SourceLexicon, StemEntry, StemTemplate
from madkhal.training.texts import Text

DICTIONARY_LAYER = (
    "dictionaries"  # the sources are stored together, as each layer costs a look-up for each split
)
NAMES_LAYER = "camel-names"
CORE_LAYERS = ("camel-morph", "madkhal", "alkhalil")
# Where text cannot tell two stems apart, the one that starts cheaper takes the word.
INITIAL_COST = 12.0
LAYER_COSTS = {"camel-morph": 0.0, "madkhal": 0.0, "alkhalil": 0.0, NAMES_LAYER: 1.0}
OTHER_LAYER_COST = 1.0
MARKED_FORM_COST = 1.5  # of a passive, an imperative or a name
TEMPLATE_COST = 23.5  # for a template that one lemma follows
TEMPLATE_COUNT_WEIGHT = 0.7
COUNT_DISCOUNT = 2  # the ranker trains on the counted text, where a word must not vouch for itself


def compile_lexicon(
    source: SourceLexicon,
    evidence: Sequence[Evidence],
    standard_texts: Sequence[Text],
    dialect_texts: Sequence[Text],
) -> LexiconFiles:
    """Estimate the probabilities of `source` from `evidence`, and count how the texts use each word."""
    standard_counts = count_words(standard_texts)
    frequencies = FrequencyCounter(standard_counts, count_words(dialect_texts))
    entry_keys = [_get_entry_key(entry) for entries in source.layers.values() for entry in entries]
    keys = list(dict.fromkeys([*BUILT_IN_PARADIGMS, *entry_keys, *map(_get_template_key, source.templates)]))
    grammar = compile_grammar(source.grammar, keys)
    paradigms = dict(zip(keys, grammar.paradigms, strict=True))
    lemmas = LemmaTable()
    stems: list[Stem] = []
    core_stems = []
    for name, entries in source.layers.items():
        for entry in entries:
            # The backoff gives such a name the same lemma, and it would mostly be a false analysis.
            if name == NAMES_LAYER and fold_letters(entry.form) not in frequencies.rows_by_key:
                continue
            stem = _create_stem(
                entry, paradigms[_get_entry_key(entry)], lemmas, LAYER_COSTS.get(name, OTHER_LAYER_COST)
            )
            stems.append(stem)
            if name in CORE_LAYERS:
                core_stems.append(stem)
    stems = sort_stems(stems)
    standard_stems = [stem for stem in stems if stem.paradigm.variety is Variety.STANDARD]
    templates = [
        _create_template(template, paradigms[_get_template_key(template)]) for template in source.templates
    ]
    backoff = compile_backoff(standard_stems, templates, standard_counts.total())

    def encode_files() -> LexiconFiles:
        return LexiconFiles(
            grammar=encode_grammar(grammar),
            backoff=backoff,
            lemmas=lemmas.encode(),
            frequencies=frequencies.encode(),
            layers={DICTIONARY_LAYER: encode_layer(stems, len(STEM_EVIDENCE))},
        )

    counts = estimate_costs(SharedAnalyzer(encode_files()), grammar, stems, evidence)
    lemma_ids = np.array([stem.lemma_id for stem in stems])
    lemma_features = compute_lemma_features(lemmas.lemmas, core_stems)[lemma_ids]
    for stem, row in zip(
        stems, np.hstack([_compute_count_features(stems, counts), lemma_features]), strict=True
    ):
        stem.evidence = row.tobytes()
    files = encode_files()
    neighbors = frequencies.compute_neighbor_distribution(
        SharedAnalyzer(files), [*standard_texts, *dialect_texts]
    )
    return files._replace(frequencies=frequencies.encode(neighbors))


def _get_entry_key(entry: StemEntry) -> ParadigmKey:
    return ParadigmKey(category=entry.category, host=entry.host, pos=entry.pos, variety=entry.variety)


def _get_template_key(template: StemTemplate) -> ParadigmKey:
    return ParadigmKey(
        category=template.category, host=template.host, pos=template.pos, origin=Origin.TEMPLATE
    )


def _create_stem(entry: StemEntry, paradigm: Paradigm, lemmas: LemmaTable, layer_cost: float) -> Stem:
    lemma_id = lemmas.get_id(entry.lemma, entry.pos, entry.root)
    is_marked = entry.pos == "PROPN" or "Voice=Pass" in entry.features or "Mood=Imp" in entry.features
    return Stem(
        letters=remove_diacritics(entry.form),
        form=entry.form,
        paradigm=paradigm,
        lemma=lemmas.lemmas[lemma_id],
        cost=INITIAL_COST + layer_cost + (MARKED_FORM_COST if is_marked else 0),
        lemma_id=lemma_id,
        gloss_id=lemmas.get_gloss_id(entry.gloss),
        features=entry.features,
        forbidden_diacritics=0 if entry.is_lenient else None,
    )


def _create_template(template: StemTemplate, paradigm: Paradigm) -> Template:
    return Template(
        form=template.form,
        paradigm=paradigm,
        lemma=template.lemma,
        root=template.root,
        features=template.features,
        cost=round(TEMPLATE_COST - TEMPLATE_COUNT_WEIGHT * math.log(template.lemma_count), 2),
    )


def _compute_count_features(stems: Sequence[Stem], counts: StemCounts) -> Array:
    """Return the count columns of STEM_EVIDENCE. A lemma's stems with equal letters count together."""
    group_ids: dict[tuple[int, str], int] = {}
    groups = np.array([group_ids.setdefault((stem.lemma_id, stem.letters), len(group_ids)) for stem in stems])
    lemma_ids = np.array([stem.lemma_id for stem in stems])
    plain = counts.by_type[EvidenceType.PLAIN]
    labelled = counts.by_type[EvidenceType.LABELLED]
    modern = counts.by_type[EvidenceType.MODERN_VOWELLED]
    vowelled = modern + counts.by_type[EvidenceType.CLASSICAL_VOWELLED]
    dialect = counts.by_type[EvidenceType.DIALECT]

    def sum_by(ids: Array, values: Array, discount: int = 0) -> Array:
        sums: Array = (np.bincount(ids, values)[ids] - discount).clip(min=0)
        return sums

    columns = [
        sum_by(groups, plain),
        sum_by(groups, labelled, COUNT_DISCOUNT),
        sum_by(groups, modern, COUNT_DISCOUNT),
        sum_by(groups, vowelled, COUNT_DISCOUNT),
        sum_by(groups, dialect),
        sum_by(lemma_ids, plain),
        sum_by(lemma_ids, labelled, COUNT_DISCOUNT),
        sum_by(lemma_ids, vowelled, COUNT_DISCOUNT),
        sum_by(lemma_ids, dialect),
        sum_by(lemma_ids, counts.distinct_forms),
    ]
    return quantize_counts(np.stack(columns, 1))
