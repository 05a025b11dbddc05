from dataclasses import replace

import onnxruntime
import pytest
import torch

from madkhal.papers.settings import settings_for
from madkhal.training.export import export_onnx
from madkhal.training.papers.networks import BiLstm, Classifier

VOCABULARY_SIZE = 9
CLASS_COUNT = 7


def create_inputs(batch_size, length, reading_count):
    """Return a classifier's inputs. Without readings, they are those of an unfiltered classifier."""
    starts = torch.arange(length).repeat(batch_size)
    inputs = {
        "ids": torch.randint(VOCABULARY_SIZE, (batch_size, length)),
        "rows": torch.arange(batch_size).repeat_interleave(length),
        "starts": starts,
        "stops": starts + 1,
    }
    if reading_count:
        inputs["classes"] = torch.randint(CLASS_COUNT, (len(starts), reading_count))
        inputs["offsets"] = torch.rand(len(starts), reading_count)
    return inputs


@pytest.mark.parametrize(("example_length", "has_filter"), [(3, True), (1, True), (1, False)])
def test_the_file_matches_pytorch_for_any_batch_size_and_length(tmp_path, example_length, has_filter):
    torch.manual_seed(0)
    settings = replace(settings_for("bilstm"), units=4, embedding_size=4)
    encoder = BiLstm(torch.ones(VOCABULARY_SIZE), settings)
    network = Classifier(encoder, encoder.output_size, CLASS_COUNT, 0.1)
    torch.nn.init.normal_(network.output.weight)
    path = tmp_path / "network.onnx"
    output_names = ["probabilities"] if has_filter else ["probabilities", "best"]
    export_onnx(network, create_inputs(2, example_length, 2 if has_filter else 0), output_names, path)

    assert list(tmp_path.iterdir()) == [path]
    assert b".py" not in path.read_bytes()
    session = onnxruntime.InferenceSession(path)
    for batch_size, length, reading_count in (1, 1, 1), (1, 6, 2), (5, 2, 4):
        inputs = create_inputs(batch_size, length, reading_count if has_filter else 0)
        probabilities = session.run(None, {name: tensor.numpy() for name, tensor in inputs.items()})[0]
        assert probabilities == pytest.approx(network(*inputs.values())[0].detach().numpy(), abs=1e-5)
