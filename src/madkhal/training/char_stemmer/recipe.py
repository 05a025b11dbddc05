"""From word and stem pairs to a Char Stemmer's model directory."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from madkhal.corpora.pairs import Pair
from madkhal.corpora.split import split_dataset
from madkhal.model.manifest import Source
from madkhal.model.storage import write_json
from madkhal.stemmers.alphabet import END_ID, Alphabet
from madkhal.stemmers.char import ALPHABET_FILE, DECODER_FILE, ENCODER_FILE, METHOD, STEMS_FILE
from madkhal.stemmers.presets import Preset
from madkhal.training.char_stemmer.augment import insert_letters, substitute_radicals, swap_affixes
from madkhal.training.char_stemmer.network import Network
from madkhal.training.export import export_onnx
from madkhal.training.loop import Schedule, resolve_device, train_network
from madkhal.training.workspace import Workspace

PADDING_ID = -100
VALIDATION_BATCH_SIZE = 256


def train_char_stemmer(
    pairs: Sequence[Pair],
    output_directory: str | os.PathLike[str],
    preset: Preset,
    *,
    sources: Iterable[Source] = (),
    device: str = "cpu",
    overwrite: bool = False,
) -> Path:
    """Train a Char Stemmer, and return its directory. An interrupted run resumes when it is repeated.

    Args:
        pairs: The dataset, from `read_pairs`.
        output_directory: The model directory to create.
        preset: The hyperparameters.
        sources: The provenance to record in the manifest.
        device: A PyTorch device name.
        overwrite: Whether to replace an existing model, or another run's checkpoints.
    """
    torch_device = resolve_device(device)
    training_set, validation_set = split_by_word(pairs, preset)
    workspace = Workspace(output_directory, [METHOD, asdict(preset), pairs], overwrite)
    alphabet = Alphabet(sorted({letter for pair in pairs for letter in pair.word + pair.stem}))
    torch.manual_seed(preset.seed)
    network = Network(len(alphabet.letters), preset)

    def create_epoch_batches(rng: np.random.Generator) -> list[list[Pair]]:
        size = len(training_set)
        synthetic_pairs = [
            *swap_affixes(training_set, round(preset.affix_swap_ratio * size), rng),
            *substitute_radicals(training_set, round(preset.radical_substitution_ratio * size), rng),
            *insert_letters(training_set, round(preset.letter_insertion_ratio * size), rng),
        ]
        return _create_batches(training_set + synthetic_pairs, preset.batch_size, rng)

    def compute_loss(batch: list[Pair]) -> Tensor:
        word_ids = torch.tensor([alphabet.encode(pair.word) for pair in batch], device=torch_device)
        stem_ids = [torch.tensor(alphabet.encode(pair.stem)) for pair in batch]
        targets = pad_sequence(stem_ids, batch_first=True, padding_value=PADDING_ID).to(torch_device)
        previous_ids = torch.cat([word_ids[:, -1:], targets[:, :-1].clamp(min=END_ID)], 1)
        scores = network(word_ids, previous_ids).flatten(0, 1)
        return cross_entropy(
            scores, targets.flatten(), ignore_index=PADDING_ID, label_smoothing=preset.label_smoothing
        )

    def compute_validation_loss() -> float:
        batches = _create_batches(validation_set, VALIDATION_BATCH_SIZE, np.random.default_rng(0))
        return sum(compute_loss(batch).item() * len(batch) for batch in batches) / len(validation_set)

    schedule = Schedule(
        epochs=preset.epochs,
        learning_rate=preset.learning_rate,
        patience=preset.patience,
        anneal=preset.anneal,
        max_gradient_norm=preset.max_gradient_norm,
        weight_decay=preset.weight_decay,
        mixed_precision=preset.mixed_precision,
        seed=preset.seed,
        device=device,
    )
    validation_losses = train_network(
        network,
        create_epoch_batches,
        compute_loss,
        compute_validation_loss if validation_set else None,
        schedule,
        workspace.scratch_directory / "network.pt",
    )
    _export_networks(network, workspace.model_directory)
    write_json(workspace.model_directory / ALPHABET_FILE, alphabet.letters[1:])
    if preset.known_stem_bonus:
        write_json(workspace.model_directory / STEMS_FILE, sorted({pair.stem for pair in training_set}))
    settings = {
        **asdict(preset),
        "growth": max(0, *(len(pair.stem) - len(pair.word) for pair in pairs)),
        "parameters": sum(weights.numel() for weights in network.parameters()),
        "validation_losses": [round(loss, 5) for loss in validation_losses],
    }
    return workspace.commit_model(METHOD, settings, sources)


def split_by_word(pairs: Sequence[Pair], preset: Preset) -> tuple[list[Pair], list[Pair]]:
    """Split `pairs` into a training set and a validation set that share no word, as `preset` specifies."""
    words = sorted({pair.word for pair in pairs})
    validation_words = set(split_dataset(words, preset.validation, preset.seed)[1])
    training_set = [pair for pair in pairs if pair.word not in validation_words]
    validation_set = [pair for pair in pairs if pair.word in validation_words]
    return training_set, validation_set


def _create_batches(pairs: Sequence[Pair], batch_size: int, rng: np.random.Generator) -> list[list[Pair]]:
    """Return shuffled batches, in each of which the words have equal lengths."""
    pairs_by_length = defaultdict(list)
    for index in rng.permutation(len(pairs)).tolist():
        pairs_by_length[len(pairs[index].word)].append(pairs[index])
    batches = [
        group[start : start + batch_size]
        for group in pairs_by_length.values()
        for start in range(0, len(group), batch_size)
    ]
    return [batches[index] for index in rng.permutation(len(batches))]


def _export_networks(network: Network, model_directory: Path) -> None:
    word = torch.full((2, 3), END_ID)
    with torch.no_grad():
        memory, hidden, cell = network.encoder(word)
    decoder_inputs = {
        "previous": word[:, :1].clone(),
        "hidden": hidden,
        "cell": cell,
        "word": word,
        "memory": memory,
    }
    export_onnx(network.encoder, {"word": word}, ["memory", "hidden", "cell"], model_directory / ENCODER_FILE)
    export_onnx(
        network.decoder,
        decoder_inputs,
        ["scores", "next_hidden", "next_cell"],
        model_directory / DECODER_FILE,
        feature_input_names=["hidden", "cell", "memory"],
    )
