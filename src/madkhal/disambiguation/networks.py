"""The two networks' inputs and outputs, as their ONNX graphs name them."""

from collections.abc import Callable
from typing import Any, Final, Protocol, final

import numpy as np

from madkhal.runtime.arrays import FLOAT32, Array, Arrays
from madkhal.runtime.onnx_sessions import Session

WORD_NETWORK_FILE: Final = "words.onnx"
CONTEXT_NETWORK_FILE: Final = "context.onnx"
ZERO_POINT: Final = 128  # of a byte that stands for a signed number

_WORD_OUTPUTS: Final = ["scores", "keys", "tags", "vectors", "coverage", "summaries"]
_QUERY_OUTPUTS: Final = ["queries"]
_QUERY_AND_TAG_OUTPUTS: Final = ["queries", "tags"]
_FLOAT_ZERO_POINT: Final[Any] = np.array(ZERO_POINT, np.float32)
_concatenate: Final[Callable[..., Array]] = np.concatenate
_vecdot: Final[Callable[..., Array]] = np.vecdot


@final
class WordOutputs:
    """What the word network gives for some words. Each `bytes` holds 32-bit floats."""

    def __init__(self, arrays: list[Array]) -> None:
        # By analysis:
        self.scores: bytes = arrays[0].tobytes()
        self.keys = arrays[1]
        self.tag_logits: bytes = arrays[2].tobytes()
        # By word:
        self.vectors = arrays[3]
        self.coverage_logits: bytes = arrays[4].tobytes()
        self.summaries = arrays[5]


@final
class ContextInputs:
    """Some tokens and their candidates."""

    def __init__(self, *, windows: Array, summaries: Array, rows: Array, token_indexes: Array) -> None:
        self.windows = windows  # by token: the word ids around it
        self.summaries = summaries  # by token: that of its text's other words
        self.rows = rows  # by candidate
        self.token_indexes = token_indexes  # by candidate


class Networks(Protocol):
    """A model's networks, whatever its format."""

    def encode_words(self, inputs: Arrays) -> WordOutputs:
        """Run the word network on the result of `FeatureExtractor.extract`."""

    def score_candidates(
        self, inputs: ContextInputs, vectors: Array, keys: Array, with_tags: bool
    ) -> list[Array]:
        """Return what context adds to each candidate's score and, `with_tags`, each token's tag logits.

        `vectors` is indexed by word id, and `keys` by row.
        """


@final
class OnnxNetworks:
    """The context graph has only the layers: NumPy gathers rows several times faster than ONNX Runtime."""

    def __init__(self, *, word_network: Session, context_network: Session) -> None:
        self._word_network = word_network
        self._context_network = context_network

    def encode_words(self, inputs: Arrays) -> WordOutputs:
        return WordOutputs(self._word_network.run(_WORD_OUTPUTS, inputs))

    def score_candidates(
        self, inputs: ContextInputs, vectors: Array, keys: Array, with_tags: bool
    ) -> list[Array]:
        windows = vectors.take(inputs.windows, 0).reshape(len(inputs.windows), -1)
        features = _concatenate((windows, inputs.summaries), 1)
        names = _QUERY_AND_TAG_OUTPUTS if with_tags else _QUERY_OUTPUTS
        outputs: list[Array] = self._context_network.run(names, {"features": features})
        candidate_keys = keys.take(inputs.rows, 0).astype(FLOAT32)
        candidate_keys -= _FLOAT_ZERO_POINT
        outputs[0] = _vecdot(outputs[0].take(inputs.token_indexes, 0), candidate_keys)
        return outputs
