"""Training the networks on some parts, and saving them as a model."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch

from madkhal.corpora import Sentence
from madkhal.disambiguation.features import STEM_EVIDENCE
from madkhal.disambiguation.parameters import NeuralParameters, encode_parameters
from madkhal.model.components import load_components
from madkhal.model.lexicon_files import LexiconFiles
from madkhal.model.manifest import Model, Source, open_model, write_manifest
from madkhal.model.storage import write_arrays
from madkhal.morphology.joined_words import WordSplitter
from madkhal.morphology.lexicon import Lexicon
from madkhal.morphology.spelling_edits import SPELLING_EDITS
from madkhal.runtime.precomputed import PRECOMPUTED_FILE, export_words
from madkhal.runtime.word_cache import WordCache
from madkhal.text.characters import LETTER_ID_COUNT
from madkhal.training.lexicon.word_frequencies import RANKED_WORD_COUNT
from madkhal.training.loop import Schedule, resolve_device, train_network
from madkhal.training.parallel import SharedAnalyzer
from madkhal.training.ranker.augmentation import LexiconGaps, create_spelling_noise, substitute_names
from madkhal.training.ranker.examples import Dataset, Part, create_dataset
from madkhal.training.ranker.networks import Networks, Sizes
from madkhal.training.ranker.objective import Objective, create_batches
from madkhal.training.ranker.onnx_graphs import export_networks, load_weights, read_sizes
from madkhal.training.supervision import Register
from madkhal.training.texts import encode_sentences
from madkhal.training.workspace import Workspace

METHOD = "default"
PARAMETERS = NeuralParameters(
    beam=8.0,
    min_probability_ratio=0.003,
    window_offsets=(-3, -2, -1, 0, 1, 2, 3),
    temperature=1.0,
    settled_tag_lead=4.0,
    max_tags=4,
    max_tag_gap=8.0,
    name_lead=1.0,
    tagged_hosts=("noun",),
    evidence_size=len(STEM_EVIDENCE),
    pair_bits=19,
)
TABLE_RATE_FACTOR = 3.0  # the tables of lemmas, words and pairs learn this much faster than the layers
TEMPERATURES = np.arange(1.0, 2.05, 0.1).round(2).tolist()
VALIDATION_BATCH_SIZE = 8192
PATTERN_ID_COUNT = 256
# For each copy of a labelled text: its fraction of the epoch, its spelling noise rate, and its lexicon gaps.
_COPIES = [(0.45, 0.0, None), (0.2, 0.0, (0.6, 0.3)), (0.15, 0.15, (0.6, 0.3)), (0.2, 0.9, (0.3, 0.1))]
RENAMED_COPY_COUNT = 3
RENAMED_FRACTION = 0.06
RENAMED_GAPS = (0.7, 0.0)


def create_labelled_parts(
    lexicon: Lexicon,
    sentences: Sequence[Sentence],
    register: Register,
    epoch_fraction: float,
    loss_weight: float,
    seed: int,
) -> list[Part]:
    """Return `sentences` as they are, hastily spelled, and with words that the lexicon lacks."""
    base = Part(
        text=encode_sentences(sentences),
        register=register,
        epoch_fraction=0,
        loss_weight=loss_weight,
        is_labelled=True,
    )
    parts = [
        base._replace(
            epoch_fraction=epoch_fraction * fraction,
            respell=create_spelling_noise(seed + index, noise_rate),
            gaps=gaps and LexiconGaps(seed + index, *gaps),
        )
        for index, (fraction, noise_rate, gaps) in enumerate(_COPIES)
    ]
    if renamed := substitute_names(lexicon, sentences, RENAMED_COPY_COUNT, seed):
        gaps = LexiconGaps(seed, *RENAMED_GAPS)
        parts.append(
            base._replace(
                text=encode_sentences(renamed), epoch_fraction=epoch_fraction * RENAMED_FRACTION, gaps=gaps
            )
        )
    return parts


def create_networks(lexicon: Lexicon, seed: int) -> Networks:
    """Return untrained networks for `lexicon`, in which its commonest lemmas have embeddings."""
    torch.manual_seed(seed)
    sizes = _compute_sizes(lexicon)
    networks = Networks(sizes, PARAMETERS)
    probabilities = np.zeros(len(lexicon.lemmas))
    for stem in lexicon.list_stored_stems():
        probabilities[stem.lemma_id] += np.exp(-stem.cost)
    commonest = (-probabilities).argsort(kind="stable")[: sizes.lemma_embeddings - 1]
    networks.words.lemma_slots[torch.from_numpy(commonest + 1)] = torch.arange(1, len(commonest) + 1).int()
    return networks


def load_networks(lexicon: Lexicon, model: Model, seed: int) -> Networks:
    """Return the networks of `model` for further training. `lexicon` is the model's, or extends it."""
    torch.manual_seed(seed)
    networks = Networks(read_sizes(_compute_sizes(lexicon), model), PARAMETERS)
    load_weights(networks, model)
    return networks


def _compute_sizes(lexicon: Lexicon) -> Sizes:
    grammar = lexicon.grammar
    affix_counts = [
        1 + max(table.get_affix(affix_id).feature_id for affix_id in range(table.affix_ids.max() + 1))
        for table in (grammar.prefixes, grammar.suffixes)
    ]
    part_counts = (
        len(grammar.paradigms),
        *affix_counts,
        len(SPELLING_EDITS),
        LETTER_ID_COUNT,
        PATTERN_ID_COUNT,
    )
    return Sizes(lemma_count=len(lexicon.lemmas), part_counts=part_counts, word_embeddings=RANKED_WORD_COUNT)


class Trainer:
    """Trains on `parts`. The `validation` sentences serve to fit the temperature and to stop early."""

    def __init__(
        self,
        shared: SharedAnalyzer,
        parts: Sequence[Part],
        validation: Sequence[Sentence],
        schedule: Schedule,
    ) -> None:
        self._parts = parts
        self._schedule = schedule
        self._shared = shared
        device = resolve_device(schedule.device)
        self._validation_batches = []
        if validation:
            part = Part(
                text=encode_sentences(validation),
                register=Register.MODERN,
                epoch_fraction=1,
                loss_weight=1,
                is_labelled=True,
            )
            dataset = create_dataset(shared, [part], PARAMETERS)
            self._validation = Objective(dataset, [part], device)
            self._validation_batches = create_batches(
                dataset, [part], VALIDATION_BATCH_SIZE, np.random.default_rng(0)
            )

    @cached_property
    def _dataset(self) -> Dataset:
        """It takes minutes to create, and a run that resumes after its last epoch does without."""
        return create_dataset(self._shared, self._parts, PARAMETERS)

    @cached_property
    def _objective(self) -> Objective:
        return Objective(self._dataset, self._parts, resolve_device(self._schedule.device))

    def train(self, networks: Networks, batch_size: int, checkpoint_path: Path) -> NeuralParameters:
        """Train `networks`, and return the parameters to run them with."""
        tables = [table.weight for table in (networks.words.lemma, networks.words.word, networks.words.pair)]
        layers = [weight for weight in networks.parameters() if all(weight is not table for table in tables)]
        stops_early = bool(self._validation_batches) and self._schedule.patience is not None
        train_network(
            networks,
            lambda rng: create_batches(self._dataset, self._parts, batch_size, rng),
            lambda batch: self._objective.compute_loss(networks, batch),
            (lambda: self._compute_validation_loss(networks, 1.0)) if stops_early else None,
            self._schedule,
            checkpoint_path,
            [{"params": layers}, {"params": tables, "lr": self._schedule.learning_rate * TABLE_RATE_FACTOR}],
        )
        networks.to(self._schedule.device)
        temperature = min(TEMPERATURES, key=lambda value: self._compute_validation_loss(networks, value))
        networks.cpu()
        return PARAMETERS._replace(temperature=temperature)

    @torch.no_grad()
    def _compute_validation_loss(self, networks: Networks, temperature: float) -> float:
        total = 0.0
        token_count = 0
        for batch in self._validation_batches:
            scores = self._validation.compute_scores(networks, batch)
            total += scores.compute_gold_loss(scores.in_context / temperature)[0].sum().item()
            token_count += len(scores.label_ids)
        return total / max(token_count, 1)


def save_model(
    workspace: Workspace,
    *,
    files: LexiconFiles,
    networks: Networks,
    parameters: NeuralParameters,
    precomputed_words: list[str],
    write_inflection_weights: Callable[[Path], None],
    settings: Mapping[str, Any],
    sources: Sequence[Source],
    provenance: Mapping[str, Any] | None = None,
) -> Path:
    """Write the model's files, with `precomputed_words` analyzed so that no run has to.

    `write_inflection_weights` is called last, with the directory of a model that can be loaded.
    """
    directory = workspace.model_directory
    files.write(directory)
    export_networks(networks, directory)
    write_manifest(directory, METHOD, settings, sources, encode_parameters(parameters))
    components = load_components(open_model(directory))
    cache = WordCache(
        analyzer=components.analyzer,
        disambiguator=components.disambiguator,
        precomputed=None,
        splitter=WordSplitter(components.analyzer),
    )
    cache.encode_sentences([precomputed_words])
    words = [cache.get_word(word_id) for word_id in range(cache.table.count_words())]
    write_arrays(
        directory / PRECOMPUTED_FILE,
        export_words(words, cache.table, components.disambiguator, components.analyzer.lexicon.lemmas),
    )
    write_manifest(directory, METHOD, settings, sources, encode_parameters(parameters))
    write_inflection_weights(directory)
    return workspace.commit_model(METHOD, settings, sources, encode_parameters(parameters), provenance)
