"""Examples as batches of network inputs, and the loss on them."""

from collections.abc import Sequence

import numpy as np
import torch

from madkhal.papers import batches
from madkhal.papers.batches import Window
from madkhal.papers.settings import Settings
from madkhal.papers.word_ids import WordIndexer
from madkhal.training.papers.examples import Examples
from madkhal.training.papers.networks import Classifier

PADDING_COLUMN = -1


class Dataset:
    """The windows of `examples` that have a target.

    Args:
        examples: The labelled sentences.
        indexer: Converts their words to input ids.
        lemmas: The lemma of each output class.
        settings: The system's settings.
    """

    def __init__(
        self, examples: Examples, indexer: WordIndexer, lemmas: list[str], settings: Settings
    ) -> None:
        self._words = examples.words
        self._settings = settings
        self._class_ids = {lemma: class_id for class_id, lemma in enumerate(lemmas)}
        self._gold_columns = [
            [self._find_gold_columns(word.lemmas, gold) for word, gold in zip(words, labels, strict=True)]
            for words, labels in zip(examples.words, examples.gold_lemmas, strict=True)
        ]
        self.windows = list(batches.create_windows(examples.words, indexer, self._is_target))
        self.target_count = len(batches.list_targets(self.windows))

    def shuffle_batches(self, rng: np.random.Generator) -> list[Sequence[Window]]:
        """Return one epoch's batches, in an order drawn from `rng`."""
        windows = (self.windows[index] for index in rng.permutation(len(self.windows)))
        groups = batches.batch_by_length(windows, self._settings.batch_size)
        return [groups[index] for index in rng.permutation(len(groups))]

    def create_inputs(self, batch: Sequence[Window], device: torch.device) -> dict[str, torch.Tensor]:
        """Return the inputs of `batch` on `device`, in the order of the Classifier's parameters."""
        arrays = batches.create_text_inputs(batch)
        if self._settings.filter:
            words = batches.select_targets(batch, self._words)
            arrays |= batches.create_filter_inputs(words, self._class_ids, self._settings.priors)
        return {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}

    def compute_loss(self, network: Classifier, batch: Sequence[Window]) -> torch.Tensor:
        """Sum the cross-entropy of `network` on `batch`. A word's gold lemmas count as one class."""
        device = network.output.weight.device
        columns = batches.pad_rows(
            batches.select_targets(batch, self._gold_columns), PADDING_COLUMN, np.int64
        )
        gold_columns = torch.from_numpy(columns).to(device)
        logits = network.compute_logits(*self.create_inputs(batch, device).values())
        gold_scores = logits.log_softmax(-1, dtype=torch.float32).gather(1, gold_columns.clamp(min=0))
        return -gold_scores.masked_fill(gold_columns == PADDING_COLUMN, -torch.inf).logsumexp(1).sum()

    def _is_target(self, sentence_index: int, word_index: int) -> bool:
        return bool(self._gold_columns[sentence_index][word_index])

    def _find_gold_columns(self, lemmas: Sequence[str], gold_lemmas: Sequence[str]) -> list[int]:
        """Return the columns of a word's logits that belong to its `gold_lemmas`."""
        if not self._settings.filter:
            return [self._class_ids[lemma] for lemma in gold_lemmas if lemma in self._class_ids]
        if len(lemmas) == 1:
            return []
        return [column for column, lemma in enumerate(lemmas) if lemma in gold_lemmas]
