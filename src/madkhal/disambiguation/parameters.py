"""The numbers that the neural disambiguator runs with. A model's manifest records them."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class NeuralParameters(NamedTuple):
    beam: float  # nats behind a word's likeliest analysis within which the word network sees another
    min_probability_ratio: float  # to a word's likeliest analysis, below which one is no candidate
    window_offsets: tuple[int, ...]  # the positions, relative to a token, that the context network sees
    temperature: float  # which calibrates the confidence
    settled_tag_lead: float  # nats by which a word's likeliest tag must lead for context not to be asked
    max_tags: int  # of one candidate, among which context chooses
    max_tag_gap: float  # nats behind its likeliest tag, from which context cannot raise another
    name_lead: float  # nats by which the network must lead to overrule the lexicon on what is a name
    tagged_hosts: tuple[str, ...]  # whose tag context chooses; any other has the lexicon's
    evidence_size: int
    pair_bits: int


_STORED_KEYS = {
    "beam": "beam",
    "min_probability_ratio": "min-probability-ratio",
    "window_offsets": "window-offsets",
    "temperature": "temperature",
    "settled_tag_lead": "settled-tag-lead",
    "max_tags": "max-tags",
    "max_tag_gap": "max-tag-gap",
    "name_lead": "name-lead",
    "tagged_hosts": "tagged-hosts",
    "evidence_size": "evidence-size",
    "pair_bits": "pair-bits",
}


def decode_parameters(stored: Mapping[str, Any]) -> NeuralParameters:
    """JSON has lists where the fields are tuples, and compiled code checks the type."""
    values = {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
    fields: dict[str, Any] = {field: values[key] for field, key in _STORED_KEYS.items()}
    return NeuralParameters(**fields)


def encode_parameters(parameters: NeuralParameters) -> dict[str, Any]:
    return {key: getattr(parameters, field) for field, key in _STORED_KEYS.items()}
