"""Training any system of the papers: from labelled sentences to a model directory."""

import os
from collections.abc import Sequence
from pathlib import Path

from madkhal.corpora import Sentence
from madkhal.corpora.files import Paths, list_corpus_files
from madkhal.corpora.split import split_dataset
from madkhal.errors import MadkhalError
from madkhal.evaluation.seen import write_seen_words
from madkhal.extras import require_extra
from madkhal.model.manifest import Source
from madkhal.model.storage import write_json
from madkhal.papers.hmm import COUNTS_FILE, encode_counts
from madkhal.papers.settings import Settings, encode_settings
from madkhal.training.lexicon.adaptation import write_lexicon
from madkhal.training.papers.counting import count_hmm_events, count_words
from madkhal.training.papers.examples import create_examples, remove_word_diacritics
from madkhal.training.workspace import Workspace


def require_libraries(settings: Settings) -> None:
    """Raise an error that names the missing extra, if training with `settings` needs one."""
    if settings.encoder:
        require_extra("train,bert", "torch", "onnx", "transformers", "tokenizers")
    elif settings.has_network:
        require_extra("train", "torch", "onnx")
    if settings.analyzer == "alkhalil":
        require_extra("sources", "farahidi")


def train(
    sentences: Sequence[Sentence],
    output_directory: str | os.PathLike[str],
    settings: Settings,
    *,
    overwrite: bool = False,
    sources: Sequence[Source] = (),
    vocabulary_from: Paths = (),
    device: str = "cpu",
) -> Path:
    """Train a system and return its model directory. The same call resumes an interrupted run.

    Args:
        sentences: The labelled corpus.
        output_directory: Where to write the model.
        settings: The system, from `settings_for`.
        overwrite: Whether to replace an existing model, or another run's checkpoints.
        sources: The corpora to credit in the manifest.
        vocabulary_from: Plain text whose words count toward a BiLSTM's vocabulary.
        device: A PyTorch device name.
    """
    require_libraries(settings)
    training_sentences, validation_sentences = split_dataset(
        remove_word_diacritics(sentences), settings.validation, settings.seed
    )
    if not any(token.is_arabic and token.lemmas for sentence in training_sentences for token in sentence):
        raise MadkhalError("no Arabic word of the training sentences has a lemma")
    plain_text_counts = count_words(list_corpus_files(vocabulary_from))
    if settings.has_network:
        from madkhal.training.papers.neural import NetworkRecipe

        recipe = NetworkRecipe(settings, device, plain_text_counts)
        settings = recipe.settings
    stored_settings = encode_settings(settings)
    workspace = Workspace(output_directory, [stored_settings, sentences, plain_text_counts], overwrite)

    directory = workspace.model_directory
    analyzer, lexicon_sources = write_lexicon(directory, training_sentences, settings.analyzer)
    examples = create_examples(training_sentences, analyzer)
    if settings.has_hmm:
        write_json(directory / COUNTS_FILE, encode_counts(count_hmm_events(examples)))
    if settings.has_network:
        recipe.write_network(examples, create_examples(validation_sentences, analyzer), workspace)
    write_seen_words(directory, training_sentences)
    encoder_sources = [Source(settings.encoder)] if settings.encoder else []
    return workspace.commit_model(
        settings.method, stored_settings, [*sources, *encoder_sources, *lexicon_sources]
    )
