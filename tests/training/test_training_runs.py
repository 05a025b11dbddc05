"""What every method shares: the loop, the workspace and the model directory."""

import json

import pytest
import torch

from madkhal.errors import MadkhalError, ModelError
from madkhal.model.manifest import FORMAT_VERSION, MANIFEST_FILE, Source, open_model
from madkhal.training import loop
from madkhal.training.workspace import Workspace


def train_linear_network(checkpoint, epochs=3, interrupt_step=None, losses=None, patience=None):
    """Return the trained weights, and the weights before each step."""
    torch.manual_seed(0)
    network = torch.nn.Sequential(torch.nn.Dropout(0.3), torch.nn.Linear(4, 1, bias=False))
    history = []

    def compute_loss(batch):
        if len(history) == interrupt_step:
            raise KeyboardInterrupt
        history.append(network[1].weight.tolist())
        return (network(torch.tensor(batch).float()) - 1).square().mean()

    schedule = loop.Schedule(epochs, 0.1, patience)
    compute_validation_loss = losses and iter(losses).__next__
    loop.train_network(
        network,
        lambda rng: list(rng.random((5, 8, 4))),
        compute_loss,
        compute_validation_loss,
        schedule,
        checkpoint,
    )
    return network[1].weight.tolist(), history


@pytest.mark.parametrize(("seconds", "remaining_steps"), [(-1, 8), (1000, 10)])
def test_a_killed_run_resumes_to_the_same_weights(tmp_path, monkeypatch, seconds, remaining_steps):
    monkeypatch.setattr(loop, "CHECKPOINT_INTERVAL_SECONDS", seconds)
    with pytest.raises(KeyboardInterrupt):
        train_linear_network(tmp_path / "killed.pt", interrupt_step=7)
    weights, history = train_linear_network(tmp_path / "killed.pt")
    assert len(history) == remaining_steps
    assert weights == train_linear_network(tmp_path / "whole.pt")[0]


def test_early_stopping_keeps_the_best_epoch(tmp_path):
    weights, history = train_linear_network(tmp_path / "run.pt", epochs=9, losses=[3, 1, 2, 2, 0], patience=2)
    assert len(history) == 4 * 5
    assert weights == history[2 * 5]


def test_an_unknown_device_is_named():
    with pytest.raises(MadkhalError, match="--device abacus"):
        loop.resolve_device("abacus")


def build_model(output_directory, content="old", overwrite=False):
    workspace = Workspace(output_directory, content, overwrite)
    (workspace.model_directory / "weights").write_text(content)
    return workspace.commit_model("test", {"size": 1}, [Source("corpus")])


def test_a_model_is_replaced_only_when_asked_and_only_by_a_complete_one(tmp_path):
    output_directory = build_model(tmp_path / "model")
    with pytest.raises(MadkhalError, match="--overwrite"):
        build_model(output_directory, "new")
    Workspace(output_directory, "new", overwrite=True)
    assert open_model(output_directory).read("weights") == b"old"
    build_model(output_directory, "new", overwrite=True)
    assert open_model(output_directory).read("weights") == b"new"
    assert list(tmp_path.iterdir()) == [output_directory]


@pytest.mark.parametrize("directory_name", ["other", "other.partial", "model"])
def test_a_users_files_are_never_overwritten(tmp_path, directory_name):
    build_model(tmp_path / "model")
    notes = tmp_path / directory_name / "notes.txt"
    notes.parent.mkdir(exist_ok=True)
    notes.write_text("mine")
    with pytest.raises(MadkhalError):
        build_model(tmp_path / directory_name.removesuffix(".partial"), overwrite=True)
    assert notes.read_text() == "mine"


def test_checkpoints_serve_only_the_same_run(tmp_path):
    output_directory = tmp_path / "model"
    Workspace(output_directory, "failed before its first checkpoint")
    checkpoint = Workspace(output_directory, "first").scratch_directory / "checkpoint.pt"
    checkpoint.touch()
    with pytest.raises(MadkhalError, match="unfinished run"):
        Workspace(output_directory, "second")
    Workspace(output_directory, "first")
    assert checkpoint.exists()
    assert not output_directory.exists()
    Workspace(output_directory, "second", overwrite=True)
    assert not checkpoint.exists()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("weights", "odd", "checksum"),
        ("weights", None, "damaged: weights"),
        (MANIFEST_FILE, None, f"no {MANIFEST_FILE}"),
        (MANIFEST_FILE, '{"format": 1', "damaged"),
        (MANIFEST_FILE, "[]", "damaged"),
        (MANIFEST_FILE, json.dumps({"format": FORMAT_VERSION + 1}), "upgrade madkhal"),
    ],
)
def test_a_damaged_or_newer_directory_is_refused(tmp_path, name, content, cause):
    output_directory = build_model(tmp_path / "model")
    (output_directory / name).unlink()
    if content:
        (output_directory / name).write_text(content)
    with pytest.raises(ModelError, match=cause):
        open_model(output_directory).read("weights")
