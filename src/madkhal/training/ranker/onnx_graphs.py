"""The two networks as ONNX graphs that work on bytes, for speed and memory, and their weights read back."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import nn

from madkhal.disambiguation.encoded_words import WORD_SUMMARY_STEPS
from madkhal.disambiguation.features import COST_STEPS, DENSE_FEATURES, ID_FEATURES, POOLED_COUNT
from madkhal.disambiguation.networks import CONTEXT_NETWORK_FILE, WORD_NETWORK_FILE, ZERO_POINT
from madkhal.model.manifest import Model
from madkhal.runtime.arrays import Array
from madkhal.training.ranker.networks import (
    BYTE_STEPS,
    COST_GAP_COLUMN,
    FIRST_PART_COLUMN,
    ContextNetwork,
    Networks,
    Sizes,
    WordNetwork,
)

MAX_WEIGHT = 63  # with more, sums of products overflow on processors that lack VNNI
MIN_WEIGHT_RANGE = 1e-3
_OPSETS = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
_IR_VERSION = 8


class _Graph:
    """Each method adds a node or a constant, and returns the name of its output."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def add_input(self, name: str, element_type: int, *shape: int | None) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, element_type, shape))
        return name

    def add_constant(self, values: Any, dtype: type, name: str = "") -> str:
        name = name or f"constant-{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def add_node(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"value-{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def split(self, value: str, axis: int, sizes: dict[str, int]) -> list[str]:
        inputs = [value, self.add_constant(list(sizes.values()), np.int64)]
        self._nodes.append(helper.make_node("Split", inputs, list(sizes), axis=axis))
        return list(sizes)

    def reshape(self, value: str, *shape: int, output: str = "") -> str:
        return self.add_node("Reshape", value, self.add_constant(shape, np.int64), output=output)

    def add_scale(self, zero_point: int, steps: float = BYTE_STEPS) -> tuple[str, str]:
        return self.add_constant(1 / steps, np.float32), self.add_constant(zero_point, np.uint8)

    def embed(self, name: str, table: nn.Embedding, ids: str) -> str:
        values = np.rint(_to_array(table.weight) * BYTE_STEPS + ZERO_POINT).clip(0, 255)
        return self.add_node("Gather", self.add_constant(values, np.uint8, f"{name}.weight"), ids)

    def apply_linear(
        self,
        name: str,
        layer: nn.Linear,
        value: str,
        *,
        signed_count: int = 0,
        zero_point: int | None = None,
        output_scale: float = 1.0,
        output: str = "",
    ) -> str:
        """The first `signed_count` inputs are signed bytes. With a `zero_point` the outputs are bytes too."""
        weights = _to_array(layer.weight)
        steps = np.abs(weights).max(1).clip(min=MIN_WEIGHT_RANGE) / MAX_WEIGHT
        weights = np.rint(weights.T / steps)
        bias = (
            np.rint(_to_array(layer.bias) * BYTE_STEPS / steps) - weights[:signed_count].sum(0) * ZERO_POINT
        )
        self.add_constant(_to_array(layer.bias), np.float32, f"{name}.bias")  # unused here, but read back
        return self.add_node(
            "QGemm",
            value,
            *self.add_scale(0, BYTE_STEPS / output_scale),
            self.add_constant(weights, np.int8, f"{name}.weight"),
            self.add_constant(steps, np.float32, f"{name}.steps"),
            self.add_constant(np.zeros(len(steps)), np.int8),
            self.add_constant(bias, np.int32),
            *(() if zero_point is None else self.add_scale(zero_point)),
            output=output,
            domain="com.microsoft",
        )

    def save(self, path: Path, outputs: dict[str, int]) -> None:
        output_infos = [helper.make_tensor_value_info(name, type_, None) for name, type_ in outputs.items()]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, output_infos, self._constants)
        onnx.save(helper.make_model(graph, opset_imports=_OPSETS, ir_version=_IR_VERSION), path)


def export_networks(networks: Networks, directory: Path) -> None:
    _export_word_network(networks.words, directory / WORD_NETWORK_FILE)
    _export_context_network(networks.context, directory / CONTEXT_NETWORK_FILE)


def _export_word_network(network: WordNetwork, path: Path) -> None:
    sizes = network.sizes
    graph = _Graph()
    ids = graph.add_input("ids", TensorProto.INT32, None, len(ID_FEATURES))
    dense_features = graph.add_input("dense-features", TensorProto.UINT8, None, len(DENSE_FEATURES))
    pooled_rows = graph.add_input("pooled-rows", TensorProto.INT64, None, POOLED_COUNT)
    absent_scores = graph.add_input("absent-scores", TensorProto.FLOAT, None, POOLED_COUNT)

    id_sizes = {
        "lemma-ids": 1,
        "word-ids": 1,
        "pair-ids": 1,
        "part-ids": len(ID_FEATURES) - FIRST_PART_COLUMN,
    }
    lemma_ids, word_ids, pair_ids, part_ids = graph.split(ids, 1, id_sizes)
    part_ids = graph.add_node("Add", part_ids, graph.add_constant(_to_array(network.part_offsets), np.int32))
    lemma_slots = graph.add_constant(_to_array(network.lemma_slots), np.int32, "lemma_slots")
    embeddings = [
        graph.embed("lemma", network.lemma, graph.add_node("Gather", lemma_slots, lemma_ids)),
        graph.embed("word", network.word, word_ids),
        graph.embed("part", network.part, part_ids),
    ]
    inputs = graph.add_node(
        "Concat", *[graph.reshape(value, 0, -1) for value in embeddings], dense_features, axis=1
    )
    signed_count = network.hidden.in_features - len(DENSE_FEATURES)
    hidden = graph.apply_linear("hidden", network.hidden, inputs, signed_count=signed_count, zero_point=0)
    graph.apply_linear("key", network.key, hidden, zero_point=ZERO_POINT, output="keys")
    graph.apply_linear("tags", network.tags, hidden, output="tags")

    pair_scores = np.rint(_to_array(network.pair.weight) * BYTE_STEPS / 2) / (
        BYTE_STEPS / 2
    )  # so that they compress
    pair_scores = graph.add_node(
        "Gather", graph.add_constant(pair_scores.ravel(), np.float32, "pair.weight"), pair_ids
    )
    gap_layer = nn.Linear(len(DENSE_FEATURES), 1)
    nn.init.zeros_(gap_layer.weight)
    nn.init.zeros_(gap_layer.bias)
    gap_layer.weight.data[0, COST_GAP_COLUMN] = -BYTE_STEPS / COST_STEPS
    gap_scores = graph.apply_linear("gap", gap_layer, dense_features)
    scores = graph.add_node(
        "Sum", graph.apply_linear("score", network.score, hidden), pair_scores, gap_scores
    )
    scores = graph.reshape(scores, -1, output="scores")

    weights = graph.add_node("Add", graph.add_node("Gather", scores, pooled_rows), absent_scores)
    weights = graph.reshape(graph.add_node("Softmax", weights), 0, 1, -1)
    values = graph.add_node("Gather", graph.apply_linear("pooled", network.pooled, hidden), pooled_rows)
    pooled = graph.reshape(graph.add_node("MatMul", weights, values), 0, -1)
    vectors, summaries, _ = graph.split(
        pooled, 1, {"vector-floats": sizes.vector, "summary-logits": sizes.summary, "coverage": 1}
    )
    graph.add_node("QuantizeLinear", vectors, *graph.add_scale(ZERO_POINT), output="vectors")
    summaries = graph.add_node("Sigmoid", summaries)
    graph.add_node("QuantizeLinear", summaries, *graph.add_scale(0, WORD_SUMMARY_STEPS), output="summaries")
    float_outputs = dict.fromkeys(["scores", "tags", "coverage"], TensorProto.FLOAT)
    graph.save(path, float_outputs | dict.fromkeys(["keys", "vectors", "summaries"], TensorProto.UINT8))


def _export_context_network(network: ContextNetwork, path: Path) -> None:
    graph = _Graph()
    feature_count = network.hidden.in_features
    features = graph.add_input("features", TensorProto.UINT8, None, feature_count)
    hidden = graph.apply_linear("hidden", network.hidden, features, signed_count=feature_count, zero_point=0)
    graph.apply_linear("tags", network.tags, hidden, output="tags")
    # The queries are multiplied by the keys' bytes.
    graph.apply_linear("query", network.query, hidden, output_scale=1 / BYTE_STEPS, output="queries")
    graph.save(path, dict.fromkeys(["queries", "tags"], TensorProto.FLOAT))


def read_sizes(sizes: Sizes, model: Model) -> Sizes:
    """Return `sizes` with the embedding and layer sizes of an exported `model`."""
    shapes = {name: array.shape for name, array in _read_constants(model, WORD_NETWORK_FILE).items()}
    word_hidden, vector = shapes["key.weight"]
    return sizes._replace(
        word_embeddings=shapes["word.weight"][0],
        lemma_embeddings=shapes["lemma.weight"][0],
        lemma=shapes["lemma.weight"][1],
        word=shapes["word.weight"][1],
        part=shapes["part.weight"][1],
        word_hidden=word_hidden,
        vector=vector,
        summary=shapes["pooled.weight"][1] - vector - 1,
        context_hidden=len(_read_constants(model, CONTEXT_NETWORK_FILE)["hidden.bias"]),
    )


def load_weights(networks: Networks, model: Model) -> None:
    """Give `networks` the weights of an exported `model`. Lemmas that it lacks get no embedding."""
    for network, file_name in ((networks.words, WORD_NETWORK_FILE), (networks.context, CONTEXT_NETWORK_FILE)):
        stored = _read_constants(model, file_name)
        for name, tensor in network.state_dict().items():
            values = stored[name]
            if values.dtype == np.uint8:
                values = (values.astype(np.float32) - ZERO_POINT) / BYTE_STEPS
            elif values.dtype == np.int8:
                values = (values * stored[name.replace(".weight", ".steps")]).T
            tensor.zero_()[: len(values)] = torch.tensor(values).reshape(len(values), *tensor.shape[1:])


def _read_constants(model: Model, file_name: str) -> dict[str, Array]:
    constants = onnx.load_from_string(model.read(file_name)).graph.initializer
    return {constant.name: numpy_helper.to_array(constant) for constant in constants}


def _to_array(tensor: torch.Tensor) -> Array:
    return tensor.detach().cpu().numpy()
