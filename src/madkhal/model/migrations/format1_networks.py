"""Format 1's networks, whose graphs have other inputs and outputs, and no summary of the text."""

import numpy as np

from madkhal.disambiguation.networks import ContextInputs, WordOutputs
from madkhal.runtime.arrays import Array, Arrays
from madkhal.runtime.onnx_sessions import Session


class Format1Networks:
    def __init__(self, *, word_network: Session, context_network: Session) -> None:
        self._word_network = word_network
        self._context_network = context_network

    def encode_words(self, inputs: Arrays) -> WordOutputs:
        feed = {
            "ids": inputs["ids"].T,
            "measures": inputs["dense-features"],
            "pooled": inputs["pooled-rows"],
            "absent": inputs["absent-scores"],
        }
        outputs = self._word_network.run(["scores", "keys", "tags", "vectors", "trust"], feed)
        no_summaries = np.zeros((len(feed["pooled"]), 0), np.uint8)
        return WordOutputs([*outputs, no_summaries])

    def score_candidates(
        self, inputs: ContextInputs, vectors: Array, keys: Array, with_tags: bool
    ) -> list[Array]:
        feed = {
            "vectors": vectors,
            "windows": inputs.windows,
            "keys": keys,
            "rows": inputs.rows,
            "owners": inputs.token_indexes,
        }
        outputs: list[Array] = self._context_network.run(
            ["scores", "tags"] if with_tags else ["scores"], feed
        )
        return outputs
