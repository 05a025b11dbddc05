"""The Char Stemmer's settings. Importing this needs no PyTorch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preset:
    """The architecture and the training hyperparameters. `Schedule` documents those that it shares.

    Attributes:
        embedding_size: The dimensions of a letter's embedding.
        hidden_size: The decoder's units. A bidirectional encoder has half as many in each direction.
        copy_attention: Whether the decoder attends to the word, and may copy its letters.
        affix_swap_ratio: The pairs from `swap_affixes` in each epoch, for each real pair.
        radical_substitution_ratio: Likewise, from `substitute_radicals`.
        letter_insertion_ratio: Likewise, from `insert_letters`.
        known_stem_bonus: Added to the log probability of a stem that the training set has.
        embedding_dropout: Whether dropout also applies to the encoder's input, besides each LSTM's output.
        validation: The fraction of words in the validation set.
    """

    embedding_size: int
    hidden_size: int
    copy_attention: bool
    label_smoothing: float
    batch_size: int
    epochs: int
    learning_rate: float
    anneal: bool
    mixed_precision: bool
    affix_swap_ratio: float = 0.0
    radical_substitution_ratio: float = 0.0
    letter_insertion_ratio: float = 0.0
    known_stem_bonus: float = 0.0
    patience: int | None = None
    max_gradient_norm: float | None = None
    weight_decay: float = 0.0
    bidirectional: bool = True
    dropout: float = 0.3
    embedding_dropout: bool = False
    validation: float = 0.1
    seed: int = 0


PRESETS = {
    "default": Preset(
        embedding_size=96,
        hidden_size=192,
        copy_attention=True,
        label_smoothing=0.1,
        batch_size=64,
        epochs=20,
        learning_rate=0.005,
        anneal=True,
        mixed_precision=False,
        affix_swap_ratio=0.5,
        radical_substitution_ratio=1.0,
        letter_insertion_ratio=0.2,
        known_stem_bonus=2.5,
        embedding_dropout=True,
        max_gradient_norm=1.0,
        weight_decay=0.1,
    ),
    "paper": Preset(
        embedding_size=512,
        hidden_size=1024,
        copy_attention=False,
        label_smoothing=0.1,
        batch_size=32,
        epochs=20,
        learning_rate=0.001,
        anneal=False,
        mixed_precision=True,
        patience=5,
    ),
}
