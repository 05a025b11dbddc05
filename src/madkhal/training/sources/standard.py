"""The lexicon of Standard Arabic, assembled from its sources."""

from itertools import chain, islice
from pathlib import Path

from madkhal.text.orthography import get_vowels_key
from madkhal.training.sources.additions import read_additions
from madkhal.training.sources.attestation import Attestation
from madkhal.training.sources.camel import read_camel_stems
from madkhal.training.sources.corrections import apply_corrections
from madkhal.training.sources.derivation import StemDeriver
from madkhal.training.sources.entries import SourceLexicon, StemEntry
from madkhal.training.sources.inventory import Inventory
from madkhal.training.sources.listed_forms import read_listed_forms
from madkhal.training.sources.names import read_camel_names
from madkhal.training.sources.paradigms import GrammarBuilder
from madkhal.training.sources.regular import add_regular_paradigms
from madkhal.training.sources.regular_derivatives import (
    derive_nisbas,
    derive_sound_plurals,
    derive_verbal_derivatives,
)
from madkhal.training.sources.roots import assign_roots
from madkhal.training.sources.templates import build_templates
from madkhal.training.sources.wiktionary import read_wiktionary
from madkhal.training.sources.wordnet import read_wordnet

type Layers = dict[str, list[StemEntry]]


def read_lexicon(data_directory: Path) -> SourceLexicon:
    """Read the dictionaries in `data_directory`/lexicon, and the project's own lists.

    Each layer has only what those before it lack. The texts in `data_directory` decide which of the
    further dictionaries' words, and which regular derivatives, are in use.
    """
    dictionary_directory = data_directory / "lexicon"
    camel_directory = dictionary_directory / "camel-morph"
    builder = GrammarBuilder()
    add_regular_paradigms(builder)
    function_words = read_listed_forms("function_words.tsv", builder)
    listed_stems = function_words + read_listed_forms("irregular_forms.tsv", builder)
    camel_stems = read_camel_stems(camel_directory, builder)
    camel_stems = apply_corrections(_remove_replaced_stems(camel_stems, function_words))

    inventory = Inventory(camel_stems + listed_stems, Attestation(data_directory))
    deriver = StemDeriver(camel_stems)
    additions = read_additions(inventory, deriver)
    wiktionary_stems = read_wiktionary(dictionary_directory, inventory, deriver.conjugations)
    derived_stems = derive_verbal_derivatives(inventory)
    wordnet_stems = read_wordnet(dictionary_directory, inventory, deriver)
    derived_stems += derive_nisbas(camel_stems, inventory)
    derived_stems += derive_sound_plurals(inventory, builder)
    layers = {
        "camel-morph": camel_stems,
        "madkhal": listed_stems + apply_corrections(additions),
        "wiktionary": apply_corrections(wiktionary_stems),
        "wordnet": apply_corrections(wordnet_stems),
        "derived": apply_corrections(derived_stems),
    }
    layers = _assign_layer_roots(_remove_repeated_stems(layers), data_directory)
    layers["camel-names"] = read_camel_names(camel_directory, camel_stems + layers["madkhal"])
    return SourceLexicon(
        grammar=builder.build_grammar(),
        layers=layers,
        templates=build_templates(layers["camel-morph"], deriver.conjugations),
    )


def _remove_replaced_stems(stems: list[StemEntry], function_words: list[StemEntry]) -> list[StemEntry]:
    """Remove the nominals whose lemma is in `function_words`, and its numbers in the other gender."""
    lemma_keys = {get_vowels_key(stem.lemma) for stem in function_words if stem.pos != "INTJ"}
    number_keys = {get_vowels_key(stem.form) for stem in function_words if stem.pos == "NUM"}

    def is_replaced(stem: StemEntry) -> bool:
        key = get_vowels_key(stem.lemma)
        return key in lemma_keys or (stem.pos in ("NUM", "ADJ") and key in number_keys)

    return [stem for stem in stems if stem.pos == "VERB" or not is_replaced(stem)]


def _remove_repeated_stems(layers: Layers) -> Layers:
    """Keep each analysis in the first layer that has it."""
    first_stems: dict[tuple[str, ...], tuple[str, StemEntry]] = {}
    for name, stems in layers.items():
        for stem in stems:
            first_stems.setdefault(
                (stem.form, stem.category, stem.lemma, stem.pos, stem.features), (name, stem)
            )
    distinct_layers: Layers = {name: [] for name in layers}
    for name, stem in first_stems.values():
        distinct_layers[name].append(stem)
    return distinct_layers


def _assign_layer_roots(layers: Layers, data_directory: Path) -> Layers:
    """A lemma has one root in all layers."""
    stems = iter(assign_roots(list(chain.from_iterable(layers.values())), data_directory))
    return {name: list(islice(stems, len(layer))) for name, layer in layers.items()}
