"""Format 1's lexicon as a Lexicon, for the one analyzer.

It stored a hash of each stem's letters, and not the letters. They are those of the key that finds the stem.
"""

import io
from functools import lru_cache

import numpy as np

from madkhal.model.manifest import Model
from madkhal.model.migrations.format1_grammar import apply_shape, convert_flags, load_grammar
from madkhal.model.migrations.format1_spellings import FORMAT_1_SPELLING_RULES
from madkhal.model.storage import decode_json
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.backoff import NominalBackoff
from madkhal.morphology.diacritics import BITS_PER_LETTER
from madkhal.morphology.grammar import Grammar
from madkhal.morphology.lexicon import Lexicon
from madkhal.morphology.records import Split, Stem
from madkhal.morphology.tables import HashIndex, StringTable, encode_strings
from madkhal.morphology.word_frequencies import PairCounts, WordFrequencies
from madkhal.runtime.arrays import Arrays
from madkhal.text.characters import get_letter_id

MAX_CACHED_STEMS = 50_000
TOPICS_FILE = "topics.npz"
_HASH_BASE = 0x9E3779B97F4A7C15
_HASH_MASK = (1 << 64) - 1
_STEM_COLUMNS = ("key", "shape", "unfit", "unfit_before", "paradigm", "lemma", "cost", "counts")


def read_npz(model: Model, name: str) -> Arrays:
    with np.load(io.BytesIO(model.read(name)), allow_pickle=False) as file:
        return dict(file)


def hash_key(key: str) -> int:
    key_hash = 0
    for index in reversed(range(len(key))):
        key_hash = (key_hash + get_letter_id(key, index)) * _HASH_BASE & _HASH_MASK
    return key_hash


class HashedLayer:
    """The stems of all of a model's source files, in their order."""

    def __init__(self, sources: list[Arrays], grammar: Grammar, lemmas: list[str]) -> None:
        # A spare stem repeats one of an earlier source.
        columns = {name: np.concatenate([s[name][~s["spare"]] for s in sources]) for name in _STEM_COLUMNS}
        order = columns["key"].argsort(kind="stable")
        self._columns = {name: column[order] for name, column in columns.items()}
        self._index = HashIndex(self._columns["key"])
        self._grammar = grammar
        self._paradigm_ids: list[int] = self._columns["paradigm"].tolist()
        self._create_stem = lru_cache(MAX_CACHED_STEMS)(self._convert_stem)
        self._lemmas = lemmas

    def find_stems(self, split: Split) -> list[Stem]:
        rows = range(*self._index.find_range(split.key_hash))
        return [
            self._create_stem(split.key, row)
            for row in rows
            if self._grammar.allows(self._paradigm_ids[row], split)
        ]

    def _convert_stem(self, key: str, row: int) -> Stem:
        columns = self._columns
        letters = apply_shape(key, columns["shape"].item(row))
        forbidden = convert_flags(columns["unfit"][row].tolist()) << BITS_PER_LETTER
        return Stem(
            letters=letters,
            form=letters,
            paradigm=self._grammar.paradigms[columns["paradigm"].item(row)],
            lemma=self._lemmas[columns["lemma"].item(row)],
            cost=columns["cost"].item(row),
            lemma_id=columns["lemma"].item(row),
            evidence=columns["counts"][row].tobytes(),
            forbidden_diacritics=forbidden | columns["unfit_before"].item(row),
        )


def load_analyzer(model: Model) -> Analyzer:
    grammar_arrays = read_npz(model, "grammar.npz")
    frequency_arrays = read_npz(model, "usage.npz")
    sources = [read_npz(model, f"stems-{name}.npz") for name in decode_json(grammar_arrays["sources"])]
    lemma_count = max(source["lemma_ids"].max(initial=0) for source in sources) + 1
    lemmas = np.full(lemma_count, "", object)
    roots = np.full(lemma_count, "", object)
    pair_counts = None
    for source in sources:  # a later source overrules an earlier one
        lemmas[source["lemma_ids"]] = decode_json(source["lemmas"])
        roots[source["root_ids"]] = [root or "" for root in decode_json(source["roots"])]
        if "pair_key" in source:
            pair_counts = PairCounts(hashes=source["pair_key"], counts=source["pair_count"])
    grammar = load_grammar(grammar_arrays)
    lexicon = Lexicon(
        grammar=grammar,
        layers=[HashedLayer(sources, grammar, lemmas.tolist())],
        frequencies=WordFrequencies(
            hashes=frequency_arrays["key"],
            counts=frequency_arrays["counts"],
            neighbors=frequency_arrays["company"],
            ranks=frequency_arrays["rank"],
            is_feminine=frequency_arrays["feminine"],
            pair_counts=pair_counts,
        ),
        lemmas=lemmas.tolist(),
        roots=StringTable(encode_strings(roots.tolist())),
        glosses=StringTable(encode_strings([])),
        hash_key=hash_key,
    )
    backoff = NominalBackoff(
        lexicon=lexicon,
        stem_costs=grammar_arrays["guess_costs"],
        edge_costs=grammar_arrays["guess_edges"],
        vowel_patterns=decode_json(frequency_arrays["patterns"]),
    )
    return Analyzer(lexicon=lexicon, backoff=backoff, spelling_rules=FORMAT_1_SPELLING_RULES)
