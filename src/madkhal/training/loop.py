"""The training loop: seeded, with progress bars, early stopping and resumable checkpoints."""

import copy
import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from madkhal.errors import MadkhalError

CHECKPOINT_INTERVAL_SECONDS = 120
WARM_UP_FRACTION = 0.03
_BFLOAT16_CAPABILITIES = ("avx512_bf16", "amx_bf16", "bf16")


@dataclass(frozen=True)
class Schedule:
    """The hyperparameters of `train_network`.

    Attributes:
        epochs: The maximum number of passes over the training set.
        learning_rate: AdamW's peak learning rate.
        patience: Stop early after this many epochs without a lower validation loss.
        anneal: Warm up, then decay the learning rate linearly to zero.
        weight_decay: AdamW's weight decay.
        max_gradient_norm: The norm to which gradients are clipped.
        mixed_precision: Compute in bfloat16 if the device supports it.
        seed: The seed of every random number generator.
        device: A PyTorch device name.
    """

    epochs: int
    learning_rate: float = 0.001
    patience: int | None = None
    anneal: bool = False
    weight_decay: float = 0.0
    max_gradient_norm: float | None = None
    mixed_precision: bool = False
    seed: int = 0
    device: str = "cpu"


@dataclass
class _Progress:
    """What a checkpoint stores besides the network and the optimizer."""

    epoch: int = 0
    step: int = 0
    validation_losses: list[float] = field(default_factory=list)
    best_weights: dict[str, Any] | None = None


def resolve_device(name: str) -> torch.device:
    """Return the device called `name`, or raise MadkhalError if it is unavailable."""
    try:
        return torch.empty(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise MadkhalError(f"cannot train on --device {name}: {str(error).splitlines()[0]}") from None


def create_autocast_context(device_type: str, mixed_precision: bool) -> torch.autocast:
    """Enable bfloat16 if `mixed_precision`, except on a CPU that lacks it, where PyTorch's LSTM fails."""
    capabilities = torch.cpu.get_capabilities()
    is_supported = device_type != "cpu" or any(map(capabilities.get, _BFLOAT16_CAPABILITIES))
    return torch.autocast(device_type, torch.bfloat16, enabled=mixed_precision and is_supported)


def train_network[Batch](
    network: torch.nn.Module,
    create_batches: Callable[[np.random.Generator], Sequence[Batch]],
    compute_loss: Callable[[Batch], torch.Tensor],
    compute_validation_loss: Callable[[], float] | None,
    schedule: Schedule,
    checkpoint_path: Path,
    parameter_groups: list[dict[str, Any]] | None = None,
) -> list[float]:
    """Train a network, and return the validation loss of each epoch.

    Args:
        network: Ends on the CPU, with the weights of the best epoch.
        create_batches: Returns one epoch's batches, and takes all its randomness from the generator.
        compute_loss: Returns a batch's loss, and moves the batch to the device itself.
        compute_validation_loss: If None, the last epoch's weights are kept.
        schedule: The hyperparameters.
        checkpoint_path: Where checkpoints are saved. Training resumes from it if it exists.
        parameter_groups: The optimizer's groups, for layers with different learning rates.
    """
    device = resolve_device(schedule.device)
    network.to(device)
    optimizer = torch.optim.AdamW(
        parameter_groups or network.parameters(),
        schedule.learning_rate,
        weight_decay=schedule.weight_decay,
        fused=device.type in ("cpu", "cuda"),
    )
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    torch.manual_seed(schedule.seed)
    torch.set_flush_denormal(True)
    progress = _load_checkpoint(checkpoint_path, network, optimizer)
    last_save_time = time.monotonic()
    while progress.epoch < schedule.epochs and not _should_stop_early(progress, schedule.patience):
        batches = create_batches(np.random.default_rng([schedule.seed, progress.epoch]))
        title = f"epoch {progress.epoch + 1}/{schedule.epochs}"
        network.train()
        for step in tqdm(range(progress.step, len(batches)), title, leave=False, disable=None):
            completed_fraction = (progress.epoch + (step + 0.5) / len(batches)) / schedule.epochs
            if schedule.anneal:
                _anneal_learning_rates(optimizer, peak_rates, completed_fraction)
            with create_autocast_context(device.type, schedule.mixed_precision):
                loss = compute_loss(batches[step])
            optimizer.zero_grad()
            loss.backward()
            if schedule.max_gradient_norm:
                torch.nn.utils.clip_grad_norm_(network.parameters(), schedule.max_gradient_norm)
            optimizer.step()
            progress.step = step + 1
            if time.monotonic() - last_save_time > CHECKPOINT_INTERVAL_SECONDS:
                _save_checkpoint(checkpoint_path, network, optimizer, progress)
                last_save_time = time.monotonic()
        network.eval()
        if compute_validation_loss:
            with torch.no_grad():
                validation_loss = float(compute_validation_loss())
            if validation_loss <= min(progress.validation_losses, default=math.inf):
                progress.best_weights = copy.deepcopy(network.state_dict())
            progress.validation_losses.append(validation_loss)
            tqdm.write(f"{title}: validation loss {validation_loss:.4f}", file=sys.stderr)
        progress.epoch += 1
        progress.step = 0
        _save_checkpoint(checkpoint_path, network, optimizer, progress)
        last_save_time = time.monotonic()
    if progress.best_weights is not None:
        network.load_state_dict(progress.best_weights)
    network.cpu().eval()
    torch.set_flush_denormal(False)
    return progress.validation_losses


def _anneal_learning_rates(
    optimizer: torch.optim.Optimizer, peak_rates: list[float], completed_fraction: float
) -> None:
    factor = min(completed_fraction / WARM_UP_FRACTION, 1 - completed_fraction)
    for group, peak_rate in zip(optimizer.param_groups, peak_rates, strict=True):
        group["lr"] = peak_rate * factor


def _should_stop_early(progress: _Progress, patience: int | None) -> bool:
    losses = progress.validation_losses
    if patience is None or not losses:
        return False
    epochs_since_best = len(losses) - 1 - int(np.argmin(losses))
    return epochs_since_best >= patience


def _load_checkpoint(path: Path, network: torch.nn.Module, optimizer: torch.optim.Optimizer) -> _Progress:
    if not path.exists():
        return _Progress()
    checkpoint = torch.load(path, map_location="cpu", weights_only=True)
    network.load_state_dict(checkpoint["network"])
    optimizer.load_state_dict(checkpoint["optimizer"])
    torch.set_rng_state(checkpoint["random"])
    state = checkpoint["state"]
    return _Progress(
        epoch=state["epoch"],
        step=state["step"],
        validation_losses=state["losses"],
        best_weights=state["best"],
    )


def _save_checkpoint(
    path: Path, network: torch.nn.Module, optimizer: torch.optim.Optimizer, progress: _Progress
) -> None:
    checkpoint = {
        "network": network.state_dict(),
        "optimizer": optimizer.state_dict(),
        "random": torch.get_rng_state(),
        "state": {
            "epoch": progress.epoch,
            "step": progress.step,
            "losses": progress.validation_losses,
            "best": progress.best_weights,
        },
    }
    temporary_path = path.with_suffix(".new")
    torch.save(checkpoint, temporary_path)
    temporary_path.replace(path)
