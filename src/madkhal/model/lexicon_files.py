"""The lexicon's files in format 2. Every stored name of the lexicon is in this module.

The functions that begin with `encode` give the arrays of one file, and LexiconFiles reads them back.
"""

import json
import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from madkhal.model.manifest import Model
from madkhal.model.storage import decode_json, encode_json, format_json, parse_arrays, write_arrays
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.backoff import NominalBackoff
from madkhal.morphology.grammar import AffixTable, Grammar
from madkhal.morphology.lexicon import STEM_RECORD, Layer, Lexicon, StoredLayer
from madkhal.morphology.records import Affix, Paradigm, Stem
from madkhal.morphology.tables import StringTable, decode_strings, encode_strings, hash_key
from madkhal.morphology.templates import Template, TemplateLayer
from madkhal.morphology.types import AffixVariant, Clitic, Host, Origin, Variety
from madkhal.morphology.word_frequencies import WordFrequencies
from madkhal.runtime.arrays import Array, Arrays
from madkhal.text.characters import fold_letters

GRAMMAR_FILE = "grammar.safetensors"
BACKOFF_FILE = "backoff.safetensors"
LEMMAS_FILE = "lemmas.safetensors"
FREQUENCIES_FILE = "usage.safetensors"
LAYER_FILE_PREFIX = "stems-"


class LexiconFiles(NamedTuple):
    """The arrays of each file."""

    grammar: Arrays
    backoff: Arrays
    lemmas: Arrays
    frequencies: Arrays
    layers: dict[str, Arrays]  # by the layer's name, in the order of the names

    @classmethod
    def read(cls, model: Model) -> LexiconFiles:
        layer_files = [name for name in model.checksums if name.startswith(LAYER_FILE_PREFIX)]
        return cls(
            grammar=parse_arrays(model.read_array(GRAMMAR_FILE)),
            backoff=parse_arrays(model.read_array(BACKOFF_FILE)),
            lemmas=parse_arrays(model.read_array(LEMMAS_FILE)),
            frequencies=parse_arrays(model.read_array(FREQUENCIES_FILE)),
            layers={
                Path(name).stem.removeprefix(LAYER_FILE_PREFIX): parse_arrays(model.read_array(name))
                for name in layer_files
            },
        )

    def write(self, directory: Path) -> None:
        write_arrays(directory / GRAMMAR_FILE, self.grammar)
        write_arrays(directory / BACKOFF_FILE, self.backoff)
        write_arrays(directory / LEMMAS_FILE, self.lemmas)
        write_arrays(directory / FREQUENCIES_FILE, self.frequencies)
        for name, arrays in self.layers.items():
            write_arrays(directory / f"{LAYER_FILE_PREFIX}{name}.safetensors", arrays)

    def create_analyzer(self) -> Analyzer:
        grammar = _decode_grammar(self.grammar)
        lemmas = decode_strings(self.lemmas["lemmas"])
        layers: list[Layer] = []
        row_offset = 0
        for name in sorted(self.layers):
            layer = _decode_layer(self.layers[name], row_offset, grammar, lemmas)
            layers.append(layer)
            row_offset += layer.row_count
        lexicon = Lexicon(
            grammar=grammar,
            layers=layers,
            frequencies=_decode_frequencies(self.frequencies),
            lemmas=lemmas,
            roots=StringTable(self.lemmas["roots"]),
            glosses=StringTable(self.lemmas["glosses"]),
            hash_key=hash_key,
        )
        backoff = NominalBackoff(
            lexicon=lexicon,
            stem_costs=self.backoff["stem-costs"],
            edge_costs=self.backoff["edge-costs"],
            vowel_patterns=decode_json(self.backoff["vowel-patterns"]),
        )
        templates = [
            Template(
                form=form,
                paradigm=grammar.paradigms[index],
                lemma=lemma,
                root=root,
                features=features,
                cost=cost,
            )
            for form, index, lemma, root, features, cost in decode_json(self.backoff["templates"])
        ]
        template_layer = TemplateLayer(templates=templates, roots=lexicon.roots)
        return Analyzer(lexicon=lexicon, backoff=backoff, templates=template_layer)


def encode_grammar(grammar: Grammar) -> Arrays:
    paradigms = [[p.name, p.host, p.pos, p.origin, p.variety, p.has_root] for p in grammar.paradigms]
    arrays = {"paradigms": encode_json(paradigms), "edit-costs": np.array(grammar.edit_costs, np.float32)}
    for side, table in (("prefix", grammar.prefixes), ("suffix", grammar.suffixes)):
        affixes = map(table.get_affix, range(table.affix_ids.max() + 1))
        arrays[f"{side}-surfaces"] = encode_strings(table.surfaces)
        arrays[f"{side}-ids"] = table.affix_ids.T
        arrays[f"{side}-costs"] = table.costs.T.astype(np.float32)
        variant_ids: dict[str, int] = {}
        arrays[f"{side}-records"] = encode_strings([_format_affix(affix, variant_ids) for affix in affixes])
        arrays[f"{side}-variants"] = encode_strings(list(variant_ids))
    return arrays


def _decode_grammar(arrays: Arrays) -> Grammar:
    paradigms = [
        Paradigm(
            index=index,
            name=name,
            host=Host(host),
            pos=pos,
            origin=Origin(origin),
            variety=Variety(variety),
            has_root=has_root,
        )
        for index, (name, host, pos, origin, variety, has_root) in enumerate(decode_json(arrays["paradigms"]))
    ]
    return Grammar(
        paradigms=paradigms,
        prefixes=_decode_affix_table(arrays, "prefix"),
        suffixes=_decode_affix_table(arrays, "suffix"),
        edit_costs=arrays["edit-costs"].tolist(),
    )


def _decode_affix_table(arrays: Arrays, side: str) -> AffixTable:
    records = StringTable(arrays[f"{side}-records"])
    variants = StringTable(arrays[f"{side}-variants"])

    @cache
    def get_variant(variant_id: str) -> AffixVariant:
        return _parse_variant(json.loads(variants.get(int(variant_id))))

    return AffixTable(
        is_suffix=side == "suffix",
        surfaces=decode_strings(arrays[f"{side}-surfaces"]),
        affix_ids=arrays[f"{side}-ids"].T,
        costs=arrays[f"{side}-costs"].T,
        load_affix=lambda affix_id: _parse_affix(affix_id, records.get(affix_id), get_variant),
    )


def _format_affix(affix: Affix, variant_ids: dict[str, int]) -> str:
    records = [
        format_json([v.form, v.features, v.inflection, v.clitics, v.segments, v.variety, v.category_mask])
        for v in affix.variants
    ]
    encoded_ids = " ".join([str(variant_ids.setdefault(record, len(variant_ids))) for record in records])
    return (
        f"{affix.feature_id},{affix.letters},{affix.category_mask},{affix.forbidden_diacritics},{encoded_ids}"
    )


def _parse_affix(affix_id: int, record: str, get_variant: Callable[[str], AffixVariant]) -> Affix:
    feature_id, letters, category_mask, forbidden_diacritics, variant_ids = record.split(",")
    return Affix(
        index=affix_id,
        feature_id=int(feature_id),
        letters=letters,
        category_mask=int(category_mask),
        forbidden_diacritics=int(forbidden_diacritics),
        load_variants=lambda: list(map(get_variant, variant_ids.split())),
    )


def _parse_variant(fields: list[Any]) -> AffixVariant:
    form, features, inflection, clitics, segments, variety, category_mask = fields
    return AffixVariant(
        form=form,
        features=features,
        inflection=inflection,
        clitics=tuple(Clitic(text=text, lemma=lemma, pos=pos) for text, lemma, pos in clitics),
        segments=tuple(segments),
        variety=Variety(variety),
        category_mask=category_mask,
    )


def sort_stems(stems: Iterable[Stem]) -> list[Stem]:
    """Return `stems` in the order of their rows in a layer."""
    return sorted(stems, key=_hash_stem)


def _hash_stem(stem: Stem) -> int:
    return hash_key(fold_letters(stem.letters))


def encode_layer(stems: Iterable[Stem], evidence_size: int) -> Arrays:
    """A stem whose `forbidden_diacritics` is 0 is lenient: no written diacritic excludes it."""
    ordered = sort_stems(stems)
    feature_set_ids = {
        features: index for index, features in enumerate(sorted({s.features for s in ordered}))
    }
    record = struct.Struct(f"{STEM_RECORD}{evidence_size}s")
    records = [
        record.pack(
            s.lemma_id,
            s.gloss_id,
            feature_set_ids[s.features],
            s.cost,
            s.forbidden_diacritics == 0,
            s.evidence or b"",
        )
        for s in ordered
    ]
    return {
        "hashes": np.array([_hash_stem(stem) for stem in ordered], np.uint32),
        "paradigm-ids": np.array([stem.paradigm.index for stem in ordered], np.int16),
        "spellings": encode_strings([f"{stem.letters} {stem.form}" for stem in ordered]),
        "feature-sets": encode_strings(list(feature_set_ids)),
        "records": np.frombuffer(b"".join(records), np.uint8).reshape(-1, record.size),
    }


def _decode_layer(arrays: Arrays, row_offset: int, grammar: Grammar, lemmas: list[str]) -> StoredLayer:
    return StoredLayer(
        row_offset=row_offset,
        grammar=grammar,
        lemmas=lemmas,
        feature_sets=decode_strings(arrays["feature-sets"]),
        hashes=arrays["hashes"],
        paradigm_ids=arrays["paradigm-ids"],
        spellings=arrays["spellings"],
        records=arrays["records"],
    )


def encode_lemmas(*, lemmas: Sequence[str], roots: Sequence[str], glosses: Sequence[str]) -> Arrays:
    return {
        "lemmas": encode_strings(lemmas),
        "roots": encode_strings(roots),
        "glosses": encode_strings(glosses),
    }


def encode_frequencies(
    *, hashes: Array, counts: Array, neighbors: Array, ranks: Array, is_feminine: Array
) -> Arrays:
    return {
        "hashes": hashes,
        "counts": counts,
        "neighbors": neighbors,
        "ranks": ranks,
        "is-feminine": is_feminine,
    }


def _decode_frequencies(arrays: Arrays) -> WordFrequencies:
    return WordFrequencies(
        hashes=arrays["hashes"],
        counts=arrays["counts"],
        neighbors=arrays["neighbors"],
        ranks=arrays["ranks"],
        is_feminine=arrays["is-feminine"],
    )


def encode_backoff(
    *, stem_costs: Array, edge_costs: Array, vowel_patterns: Mapping[str, str], templates: Iterable[Template]
) -> Arrays:
    return {
        "stem-costs": stem_costs,
        "edge-costs": edge_costs,
        "vowel-patterns": encode_json(vowel_patterns),
        "templates": encode_json(
            [[t.form, t.paradigm.index, t.lemma, t.root, t.features, t.cost] for t in templates]
        ),
    }
