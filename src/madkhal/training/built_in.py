"""Running a Recipe: compile the lexicon, train the networks on every kind of text, and precompute."""

import hashlib
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from madkhal.evaluation.seen import write_seen_words
from madkhal.model.lexicon_files import LexiconFiles
from madkhal.model.manifest import MANIFEST_FILE, open_model, write_manifest
from madkhal.text.orthography import remove_diacritics
from madkhal.text.spellings import is_normal_form
from madkhal.text.tokenizer import is_sentence_end, tokenize
from madkhal.training import credits
from madkhal.training.corpora import LoadedCorpus, load_corpus
from madkhal.training.inflections import train_inflection_weights
from madkhal.training.lexicon.built_in import compile_built_in_lexicon
from madkhal.training.loop import Schedule, resolve_device
from madkhal.training.parallel import SharedAnalyzer
from madkhal.training.ranker.augmentation import create_spelling_noise
from madkhal.training.ranker.examples import Part
from madkhal.training.ranker.training import Trainer, create_labelled_parts, create_networks, save_model
from madkhal.training.recipe import CorpusType, Recipe, encode_recipe
from madkhal.training.sources.dialect import read_lemma_variants
from madkhal.training.supervision import Register
from madkhal.training.workspace import Workspace

WEIGHT_DECAY = 0.02
NOISY_COPY_FRACTION = 0.1  # of a plain standard text, which is also shown with spelling noise
NOISY_SPELLING_WEIGHT = 0.1  # how often a word is hastily spelled, beside its right spelling
_DICTIONARY_DIRECTORIES = ("lexicon", "dialect")
_ROOTS_FILE = "gold/quran-train.tsv"


def build_model(
    recipe: Recipe, data_directory: Path, output_directory: Path, device: str, overwrite: bool
) -> Path:
    """Build a model from `data_directory`. After a kill, the same call resumes, on any `device`."""
    resolve_device(device)
    settings = encode_recipe(recipe)
    checksums = _compute_checksums(recipe, data_directory)
    workspace = Workspace(output_directory, [settings, checksums], overwrite)

    print("reading the corpora", file=sys.stderr)
    lemma_variants = read_lemma_variants()
    corpora = [load_corpus(corpus, recipe, data_directory, lemma_variants) for corpus in recipe.corpora]
    files = _get_lexicon(workspace, recipe, corpora, data_directory)

    print("preparing the examples", file=sys.stderr)
    shared = SharedAnalyzer(files)
    schedule = Schedule(
        epochs=recipe.epochs,
        learning_rate=recipe.learning_rate,
        anneal=True,
        weight_decay=WEIGHT_DECAY,
        seed=recipe.seed,
        device=device,
    )
    parts = [part for loaded in corpora for part in create_parts(shared, loaded, recipe.seed)]
    validation_set = [sentence for loaded in corpora for sentence in loaded.validation_sentences]
    trainer = Trainer(shared, parts, validation_set, schedule)
    networks = create_networks(shared.analyzer.lexicon, recipe.seed)
    parameters = trainer.train(networks, recipe.batch_size, workspace.scratch_directory / "ranker.pt")

    print("precomputing the commonest words", file=sys.stderr)
    write_seen_words(
        workspace.model_directory, [sentence for loaded in corpora for sentence in loaded.sentences]
    )
    return save_model(
        workspace,
        files=files,
        networks=networks,
        parameters=parameters,
        precomputed_words=select_commonest_words(corpora, recipe),
        write_inflection_weights=lambda directory: train_inflection_weights(
            directory, data_directory, recipe.inflection_corpora, recipe.seed
        ),
        settings=settings,
        sources=credits.BUILT_IN_SOURCES,
        provenance={"commit": _get_commit(), "data-sha256": checksums},
    )


def create_parts(shared: SharedAnalyzer, loaded: LoadedCorpus, seed: int) -> list[Part]:
    corpus = loaded.corpus
    if loaded.sentences:
        lexicon = shared.analyzer.lexicon
        return create_labelled_parts(
            lexicon, loaded.sentences, corpus.register, corpus.epoch_fraction, corpus.loss_weight, seed
        )
    part = Part(
        text=loaded.text,
        register=corpus.register,
        epoch_fraction=corpus.epoch_fraction,
        loss_weight=corpus.loss_weight,
        is_labelled=False,
    )
    if corpus.type is not CorpusType.PLAIN or corpus.register is Register.DIALECT:
        return [part]
    noisy_part = part._replace(
        text=loaded.text.take_first(NOISY_COPY_FRACTION), respell=create_spelling_noise(seed, 1.0)
    )
    return [part, noisy_part]


def select_commonest_words(corpora: Sequence[LoadedCorpus], recipe: Recipe) -> list[str]:
    """Return the words to precompute, from every kind of text, since people write more than encyclopedias."""
    weights: dict[str, float] = defaultdict(float)
    add_spelling_noise = create_spelling_noise(recipe.seed, 1.0)
    for loaded in corpora:
        for token, count in loaded.text.count_tokens().items():
            word = token.word if loaded.corpus.type is CorpusType.PLAIN else remove_diacritics(token.word)
            weight = count * min(loaded.corpus.lexicon_weight, 1.0)
            if tokenize(word) == [word] and not is_sentence_end(word):
                weights[word] += weight
            if is_normal_form(word):
                weights[add_spelling_noise(word)] += weight * NOISY_SPELLING_WEIGHT
    return sorted(weights, key=lambda word: -weights[word])[: recipe.precomputed_word_count]


def _get_lexicon(
    workspace: Workspace, recipe: Recipe, corpora: Sequence[LoadedCorpus], data_directory: Path
) -> LexiconFiles:
    """Compile the lexicon, unless an interrupted run has."""
    directory = workspace.scratch_directory / "lexicon"
    if not (directory / MANIFEST_FILE).exists():
        print("compiling the lexicon", file=sys.stderr)
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir()
        compile_built_in_lexicon(recipe, corpora, data_directory).write(directory)
        write_manifest(directory, "lexicon", {}, [])
    return LexiconFiles.read(open_model(directory))


def _compute_checksums(recipe: Recipe, data_directory: Path) -> dict[str, Any]:
    paths = {
        data_directory / corpus.path
        for corpus in recipe.corpora
        if corpus.type is not CorpusType.MODEL_LABELLED
    }
    paths |= {path for name in _DICTIONARY_DIRECTORIES for path in data_directory.glob(f"{name}/**/*.*")}
    paths |= {data_directory / corpus.path for corpus in recipe.inflection_corpora}
    paths |= set(data_directory.glob(_ROOTS_FILE))
    return {
        path.relative_to(data_directory).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted(paths)
    }


def _get_commit() -> str | None:
    """Return the commit of this source tree, with -dirty if it has changes; None outside a checkout."""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    try:
        return subprocess.run(
            command, cwd=Path(__file__).parent, capture_output=True, text=True, check=True
        ).stdout.strip()
    except (OSError, subprocess.CalledProcessError) as _:
        return None
