"""Each system's settings, with the papers' values as defaults. A model's manifest records them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from madkhal.errors import MadkhalError


@dataclass(frozen=True)
class Settings:
    """What a system is trained with. Each field is also an option of `madkhal train`."""

    method: str
    analyzer: str = "all"
    filter: bool = True  # only a word's readings get any probability
    priors: bool = True  # the lexicon's probabilities are the back-off
    validation: float = 0.2  # the fraction of the sentences in the validation set
    seed: int = 0
    # The HMM
    discount: float = 0.5  # subtracted from each count
    # Every network
    epochs: int = 10
    patience: int = 3  # epochs without improvement before early stopping
    batch_size: int = 32
    learning_rate: float = 0.001
    dropout: float = 0.0
    max_tokens: int = 57
    arabic_only: bool = False  # other tokens are left out of the context
    mixed_precision: bool = False
    # The BiLSTMs
    vocabulary_size: int = 100_000
    embedding_size: int = 128
    units: int = 128
    # BERT
    encoder: str | None = None
    segment: bool | None = None  # feed Farasa-style segments; None decides by the encoder's name

    @property
    def has_hmm(self) -> bool:
        """Whether the method includes an HMM."""
        return self.method.startswith("hmm")

    @property
    def has_network(self) -> bool:
        """Whether the method includes a neural network."""
        return self.method != "hmm"


DEFAULTS = {
    settings.method: settings
    for settings in (
        Settings("bilstm", filter=False),
        Settings("filtered-bilstm"),
        Settings("hmm"),
        Settings("hmm-filtered-bilstm"),
        Settings(
            "bert",
            encoder="aubmindlab/bert-base-arabertv2",
            epochs=5,
            batch_size=16,
            learning_rate=5e-5,
            dropout=0.1,
            max_tokens=128,
            arabic_only=True,
        ),
    )
}
PRESETS: dict[str, dict[str, Any]] = {"safar": {"epochs": 20, "dropout": 0.3, "arabic_only": True}}
# The keys of the manifest's "settings". They are part of the stored format: a renamed field keeps its key.
_FIELD_BY_STORED_KEY = {
    "method": "method",
    "analyzer": "analyzer",
    "filter": "filter",
    "priors": "priors",
    "validation": "validation",
    "seed": "seed",
    "discount": "discount",
    "epochs": "epochs",
    "patience": "patience",
    "batch_size": "batch_size",
    "learning_rate": "learning_rate",
    "dropout": "dropout",
    "max_tokens": "max_tokens",
    "arabic_only": "arabic_only",
    "mixed_precision": "mixed_precision",
    "vocabulary_size": "vocabulary_size",
    "embedding_size": "embedding_size",
    "units": "units",
    "encoder": "encoder",
    "segment": "segment",
}


def settings_for(method: str, preset: str | None = None, **changes: Any) -> Settings:
    """Return the defaults of `method`, overridden by `preset`, then by each of `changes` that is not None."""
    if method not in DEFAULTS:
        raise MadkhalError(f"unknown method {method!r}: choose from {', '.join(DEFAULTS)}")
    if preset is not None and preset not in PRESETS:
        raise MadkhalError(f"unknown preset {preset!r}: choose from {', '.join(PRESETS)}")
    overrides = {name: value for name, value in changes.items() if value is not None}
    return replace(DEFAULTS[method], **PRESETS.get(preset or "", {}) | overrides)


def encode_settings(settings: Settings) -> dict[str, Any]:
    """Return `settings` as a manifest stores them."""
    return {key: getattr(settings, field) for key, field in _FIELD_BY_STORED_KEY.items()}


def decode_settings(stored: Mapping[str, Any]) -> Settings:
    """Invert `encode_settings`. Raise KeyError if `stored` has an unknown key, or has no method."""
    values = {_FIELD_BY_STORED_KEY[key]: value for key, value in stored.items()}
    return Settings(method=values.pop("method"), **values)
