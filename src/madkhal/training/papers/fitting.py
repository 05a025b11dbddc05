"""Training a classifier on a dataset, and exporting it."""

from pathlib import Path

import torch

from madkhal.errors import MadkhalError
from madkhal.papers.batches import batch_by_length
from madkhal.papers.settings import Settings
from madkhal.training.export import export_onnx
from madkhal.training.loop import Schedule, create_autocast_context, train_network
from madkhal.training.papers.dataset import Dataset
from madkhal.training.papers.networks import Classifier

# A new output layer cannot learn thousands of classes at the rate that suits a pretrained encoder.
MIN_FILTERED_OUTPUT_RATE = 3e-4
MIN_UNFILTERED_OUTPUT_RATE = 3e-3
MAX_PRETRAINED_GRADIENT_NORM = 1.0


def fit_classifier(
    network: Classifier,
    training_set: Dataset,
    validation_set: Dataset,
    settings: Settings,
    device: str,
    checkpoint_path: Path,
) -> None:
    """Train `network`, resuming from `checkpoint_path`, and keep its best epoch on `validation_set`."""
    if not training_set.windows:
        raise MadkhalError("there is nothing to learn: no labelled word of the corpus has several readings")
    mean_batch_targets = training_set.target_count / len(training_set.windows) * settings.batch_size

    def compute_validation_loss() -> float:
        batches = batch_by_length(validation_set.windows, settings.batch_size)
        with create_autocast_context(network.output.weight.device.type, settings.mixed_precision):
            total_loss = sum(float(validation_set.compute_loss(network, batch)) for batch in batches)
        return total_loss / validation_set.target_count

    is_pretrained = settings.encoder is not None
    schedule = Schedule(
        epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        patience=settings.patience,
        anneal=is_pretrained,
        max_gradient_norm=MAX_PRETRAINED_GRADIENT_NORM if is_pretrained else None,
        mixed_precision=settings.mixed_precision,
        seed=settings.seed,
        device=device,
    )
    train_network(
        network,
        training_set.shuffle_batches,
        lambda batch: training_set.compute_loss(network, batch) / mean_batch_targets,
        compute_validation_loss if validation_set.windows else None,
        schedule,
        checkpoint_path,
        [
            {"params": network.encoder.parameters()},
            {"params": network.output.parameters(), "lr": _get_output_learning_rate(settings)},
        ],
    )


def _get_output_learning_rate(settings: Settings) -> float:
    if settings.encoder is None:
        return settings.learning_rate
    min_rate = MIN_FILTERED_OUTPUT_RATE if settings.filter else MIN_UNFILTERED_OUTPUT_RATE
    return max(settings.learning_rate, min_rate)


def export_classifier(network: Classifier, training_set: Dataset, settings: Settings, path: Path) -> None:
    """Trace `network` on the longest window of `training_set`, and save it to `path`."""
    longest_window = max(training_set.windows, key=lambda window: len(window.ids))
    inputs = training_set.create_inputs([longest_window, longest_window], torch.device("cpu"))
    output_names = ["probabilities"] if settings.filter else ["probabilities", "best"]
    export_onnx(network, inputs, output_names, path)
