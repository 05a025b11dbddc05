"""The recipe of the BiLSTMs and of BERT: from examples to the network's files in a model directory."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import torch

from madkhal.model.storage import write_json
from madkhal.papers import word_ids
from madkhal.papers.network import CLASSES_FILE, NETWORK_FILE
from madkhal.papers.settings import Settings
from madkhal.papers.word_ids import WordIndexer
from madkhal.training.loop import resolve_device
from madkhal.training.papers.counting import build_vocabulary, list_lemma_classes
from madkhal.training.papers.dataset import Dataset
from madkhal.training.papers.examples import Examples
from madkhal.training.papers.fitting import export_classifier, fit_classifier
from madkhal.training.papers.networks import BiLstm, Classifier
from madkhal.training.workspace import Workspace

if TYPE_CHECKING:
    from madkhal.training.papers.encoder import PretrainedEncoder


class NetworkRecipe:
    """Creating one checks `device` and loads the encoder, so that either fails before any work is done.

    Args:
        settings: The system's settings. The attribute of this name has those of the encoder filled in.
        device: A PyTorch device name.
        plain_text_counts: Word frequencies that count toward a BiLSTM's vocabulary.
    """

    def __init__(self, settings: Settings, device: str, plain_text_counts: Counter[str]) -> None:
        resolve_device(device)
        torch.manual_seed(settings.seed)
        self.settings = settings
        self._device = device
        self._plain_text_counts = plain_text_counts
        self._pretrained = None
        if settings.encoder:
            from madkhal.training.papers.encoder import PretrainedEncoder  # it needs the bert extra

            self._pretrained = PretrainedEncoder(settings.encoder, settings.dropout)
            self.settings = self._pretrained.resolve_settings(settings)

    def write_network(
        self, training_examples: Examples, validation_examples: Examples, workspace: Workspace
    ) -> None:
        """Train on `training_examples`, and write the best epoch on `validation_examples` to `workspace`."""
        directory = workspace.model_directory
        encoder: BiLstm | PretrainedEncoder
        if self._pretrained:
            encoder = self._pretrained
            indexer = self._prepare_pretrained(encoder, training_examples, directory)
        else:
            encoder, indexer = self._create_bilstm(training_examples, directory)
        lemmas = list_lemma_classes(training_examples, self.settings)
        write_json(directory / CLASSES_FILE, lemmas)
        network = Classifier(encoder, encoder.output_size, len(lemmas), self.settings.dropout)
        training_set = Dataset(training_examples, indexer, lemmas, self.settings)
        validation_set = Dataset(validation_examples, indexer, lemmas, self.settings)
        checkpoint_path = workspace.scratch_directory / "checkpoint.pt"
        fit_classifier(network, training_set, validation_set, self.settings, self._device, checkpoint_path)
        export_classifier(network, training_set, self.settings, directory / NETWORK_FILE)

    def _prepare_pretrained(
        self, encoder: PretrainedEncoder, examples: Examples, directory: Path
    ) -> WordIndexer:
        (directory / word_ids.TOKENIZER_FILE).write_text(encoder.tokenizer_json, "utf-8")
        indexer = word_ids.create_subword_indexer(encoder.tokenizer_json, self.settings)
        distinct_words = {word for words in examples.words for word in words}
        encoder.prune_embeddings(
            subword_id for word in distinct_words for subword_id in indexer.get_ids(word)
        )
        return indexer

    def _create_bilstm(self, examples: Examples, directory: Path) -> tuple[BiLstm, WordIndexer]:
        vocabulary = build_vocabulary(examples, self._plain_text_counts, self.settings)
        write_json(directory / word_ids.VOCABULARY_FILE, vocabulary)
        indexer = word_ids.create_vocabulary_indexer(vocabulary, self.settings)
        ids = [word_id for words in examples.words for word in words for word_id in indexer.get_ids(word)]
        return BiLstm(torch.tensor(ids).bincount(), self.settings), indexer
