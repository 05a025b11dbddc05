"""The lexicon of the built-in model."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from madkhal.corpora import GoldToken
from madkhal.model.lexicon_files import LexiconFiles
from madkhal.text.orthography import get_letters_key
from madkhal.text.spellings import is_normal_form
from madkhal.training.corpora import LoadedCorpus
from madkhal.training.lexicon.compiler import compile_lexicon
from madkhal.training.lexicon.estimation import Evidence, EvidenceType
from madkhal.training.model_labels import DIALECT_COLUMN
from madkhal.training.recipe import Corpus, CorpusType, Recipe
from madkhal.training.sources.derivation import StemDeriver
from madkhal.training.sources.entries import SourceLexicon, StemEntry
from madkhal.training.sources.roots import assign_roots
from madkhal.training.sources.standard import read_lexicon
from madkhal.training.supervision import Register

MIN_UNLABELLED_COUNT = 2  # a rarer word is too often a typing error
_EVIDENCE_WEIGHTS = {
    EvidenceType.LABELLED: 4.0,
    EvidenceType.CLASSICAL_VOWELLED: 0.3,
    EvidenceType.DIALECT: 0.5,
}


def compile_built_in_lexicon(
    recipe: Recipe, corpora: Sequence[LoadedCorpus], data_directory: Path
) -> LexiconFiles:
    source = read_lexicon(data_directory)
    source.layers["labels"] = assign_roots(_derive_missing_lemmas(source, corpora), data_directory)
    if recipe.has_dialects:
        from madkhal.training.sources.dialect import add_dialects

        source = add_dialects(source, data_directory)
    unlabelled = [loaded for loaded in corpora if not loaded.sentences]
    standard_texts = [loaded.text for loaded in unlabelled if loaded.corpus.register is not Register.DIALECT]
    dialect_texts = [loaded.text for loaded in unlabelled if loaded.corpus.register is Register.DIALECT]
    return compile_lexicon(source, _collect_evidence(corpora), standard_texts, dialect_texts)


def _derive_missing_lemmas(source: SourceLexicon, corpora: Sequence[LoadedCorpus]) -> list[StemEntry]:
    """Return stems for the model-labelled standard nouns, adjectives and verbs that no layer has."""
    known = {
        (get_letters_key(stem.lemma), stem.pos == "VERB")
        for name, stems in source.layers.items()
        for stem in stems
        if stem.pos != "PROPN"
    }
    deriver = StemDeriver(source.layers["camel-morph"])
    stems = []
    for loaded in corpora:
        for token in loaded.text.tokens if loaded.corpus.type is CorpusType.MODEL_LABELLED else ():
            if token.tags in (("NOUN",), ("ADJ",), ("VERB",)) and DIALECT_COLUMN not in token.columns:
                lemma, pos = token.lemmas[0], token.tags[0]
                key = (get_letters_key(lemma), pos == "VERB")
                if key not in known and is_normal_form(lemma) and not lemma.isalpha():
                    known.add(key)
                    stems += deriver.derive_stems(lemma, pos)
    return stems


def _collect_evidence(corpora: Sequence[LoadedCorpus]) -> list[Evidence]:
    """Merge the corpora of one type and register, so that each distinct token is analyzed once."""
    counts: dict[tuple[EvidenceType, Register], dict[GoldToken, float]] = defaultdict(
        lambda: defaultdict(float)
    )
    occurrences: Counter[str] = Counter()
    for loaded in corpora:
        evidence_type = _get_evidence_type(loaded.corpus)
        weight = loaded.corpus.lexicon_weight / _EVIDENCE_WEIGHTS.get(evidence_type, 1.0)
        for token, count in loaded.text.count_tokens().items():
            if count and (evidence_type is not EvidenceType.LABELLED or token.lemmas or token.segments):
                counts[evidence_type, loaded.corpus.register][token] += count * weight
                occurrences[token.word] += MIN_UNLABELLED_COUNT if loaded.sentences else count
    return [
        Evidence(
            type=evidence_type,
            register=register,
            counts={
                token: count
                for token, count in token_counts.items()
                if occurrences[token.word] >= MIN_UNLABELLED_COUNT
            },
            weight=_EVIDENCE_WEIGHTS.get(evidence_type, 1.0),
        )
        for (evidence_type, register), token_counts in counts.items()
    ]


def _get_evidence_type(corpus: Corpus) -> EvidenceType:
    if corpus.type is CorpusType.PLAIN:
        return EvidenceType.DIALECT if corpus.register is Register.DIALECT else EvidenceType.PLAIN
    if corpus.type is CorpusType.VOWELLED:
        is_modern = corpus.register is Register.MODERN
        return EvidenceType.MODERN_VOWELLED if is_modern else EvidenceType.CLASSICAL_VOWELLED
    return EvidenceType.LABELLED
