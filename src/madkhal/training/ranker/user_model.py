"""`madkhal train default`: the built-in model's networks, trained on a user's corpus."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from madkhal.corpora import Sentence
from madkhal.corpora.split import split_dataset
from madkhal.evaluation.seen import read_seen_words, write_seen_words
from madkhal.model.manifest import Source, open_model
from madkhal.model.storage import parse_arrays
from madkhal.runtime.precomputed import PRECOMPUTED_FILE, list_words
from madkhal.training.inflections import copy_built_in_weights
from madkhal.training.lexicon.adaptation import create_lexicon
from madkhal.training.loop import Schedule, resolve_device
from madkhal.training.parallel import SharedAnalyzer
from madkhal.training.ranker.defaults import (
    EPOCHS,
    FINE_TUNING_LEARNING_RATE,
    LEARNING_RATE,
    MAX_BATCH_SIZE,
    PATIENCE,
    VALIDATION_FRACTION,
)
from madkhal.training.ranker.objective import RUN_LENGTH
from madkhal.training.ranker.training import (
    Trainer,
    create_labelled_parts,
    create_networks,
    load_networks,
    save_model,
)
from madkhal.training.supervision import Register
from madkhal.training.workspace import Workspace

WEIGHT_DECAY = 0.02
MIN_BATCH_COUNT = 50  # in an epoch, unless the batches would be shorter than a run
EPOCH_FRACTION = 1.5  # of the corpus, over all its copies
PRECOMPUTED_WORD_COUNT = 60_000


def train_default(
    sentences: Sequence[Sentence],
    output_directory: str | os.PathLike[str],
    *,
    fine_tune: bool = False,
    overwrite: bool = False,
    sources: Sequence[Source] = (),
    validation: float | None = None,
    epochs: int | None = None,
    patience: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    seed: int | None = None,
    device: str | None = None,
) -> Path:
    """Train on `sentences`, from scratch or, with `fine_tune`, from the built-in model.

    The other parameters are the command's options; None is each one's default. `batch_size` counts tokens.
    """
    schedule = Schedule(
        epochs=epochs or EPOCHS,
        learning_rate=learning_rate or (FINE_TUNING_LEARNING_RATE if fine_tune else LEARNING_RATE),
        patience=patience or PATIENCE,
        anneal=True,
        weight_decay=WEIGHT_DECAY,
        seed=seed or 0,
        device=device or "cpu",
    )
    resolve_device(schedule.device)
    batch_size = batch_size or min(
        MAX_BATCH_SIZE, max(RUN_LENGTH, sum(map(len, sentences)) // MIN_BATCH_COUNT)
    )
    validation = VALIDATION_FRACTION if validation is None else validation
    settings = {
        "fine-tune": fine_tune,
        "epochs": schedule.epochs,
        "batch-size": batch_size,
        "learning-rate": schedule.learning_rate,
        "validation": validation,
        "seed": schedule.seed,
    }
    workspace = Workspace(output_directory, [sentences, settings, asdict(schedule)], overwrite)
    training_set, validation_set = split_dataset(sentences, validation, schedule.seed)
    files, lexicon_sources = create_lexicon(training_set)
    shared = SharedAnalyzer(files)
    built_in = open_model()
    if fine_tune:
        networks = load_networks(shared.analyzer.lexicon, built_in, schedule.seed)
    else:
        networks = create_networks(shared.analyzer.lexicon, schedule.seed)
    parts = create_labelled_parts(
        shared.analyzer.lexicon, training_set, Register.MODERN, EPOCH_FRACTION, 1.0, schedule.seed
    )
    trainer = Trainer(shared, parts, validation_set, schedule)
    parameters = trainer.train(networks, batch_size, workspace.scratch_directory / "ranker.pt")
    write_seen_words(
        workspace.model_directory, training_set, (read_seen_words(built_in) or ()) if fine_tune else ()
    )
    return save_model(
        workspace,
        files=files,
        networks=networks,
        parameters=parameters,
        precomputed_words=list_words(parse_arrays(built_in.read(PRECOMPUTED_FILE)))[:PRECOMPUTED_WORD_COUNT],
        write_inflection_weights=copy_built_in_weights,
        settings=settings,
        sources=[*lexicon_sources, *sources],
    )
