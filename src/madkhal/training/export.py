"""Exporting a PyTorch network to ONNX, so that running it needs no PyTorch."""

import logging
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch

from madkhal.extras import require_extra

require_extra("train", "onnxscript")  # at import, so that a run fails before it trains

from onnxscript.ir.passes.common import ClearMetadataAndDocStringPass  # noqa: E402

OPSET_VERSION = 20


def export_onnx(
    network: torch.nn.Module,
    example_inputs: Mapping[str, torch.Tensor],
    output_names: Sequence[str],
    path: Path,
    feature_input_names: Collection[str] = (),
) -> None:
    """Save a network as one ONNX file, whose inputs may have any size along every axis.

    Args:
        network: The network, on the CPU.
        example_inputs: The arguments of `forward` in order, under the names that they get in the file.
        output_names: The names of its results.
        path: The file to write.
        feature_input_names: The inputs whose last axis has a fixed size.
    """
    dynamic_shapes = torch.export.ShapesCollection()
    for name, tensor in example_inputs.items():
        axis_count = tensor.dim() - 1 if name in feature_input_names else tensor.dim()
        dynamic_shapes[tensor] = dict.fromkeys(range(axis_count), torch.export.Dim.DYNAMIC)
    arguments = tuple(example_inputs.values())
    with _silence_exporter():
        program = torch.onnx.export(
            network.eval(),
            arguments,
            input_names=list(example_inputs),
            output_names=list(output_names),
            dynamic_shapes=dynamic_shapes.dynamic_shapes(network, arguments),
            opset_version=OPSET_VERSION,
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    ClearMetadataAndDocStringPass()(program.model)  # stack traces, with the paths of the training machine
    program.save(path, external_data=False)


@contextmanager
def _silence_exporter() -> Iterator[None]:
    """The exporter warns about its own internals, and about optional packages such as torchvision."""
    previous_level = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(previous_level)
