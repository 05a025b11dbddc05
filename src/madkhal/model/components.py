"""From a model directory to the objects that the pipeline runs."""

from typing import NamedTuple

from madkhal.disambiguation.inflection_weights import INFLECTION_WEIGHTS_FILE, InflectionWeights
from madkhal.disambiguation.networks import CONTEXT_NETWORK_FILE, WORD_NETWORK_FILE, Networks, OnnxNetworks
from madkhal.disambiguation.neural import NeuralDisambiguator
from madkhal.disambiguation.parameters import decode_parameters
from madkhal.disambiguation.protocol import Disambiguator
from madkhal.disambiguation.topics import Topics
from madkhal.errors import ModelError
from madkhal.model.lexicon_files import LexiconFiles
from madkhal.model.manifest import Model, open_model
from madkhal.model.storage import parse_arrays
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.inflections import InflectionFinder
from madkhal.runtime.arrays import Arrays
from madkhal.runtime.onnx_sessions import open_network
from madkhal.runtime.precomputed import PRECOMPUTED_FILE, is_current
from madkhal.runtime.tagged_words import InflectionModel
from madkhal.runtime.word_forms import WordStemmer


class Components(NamedTuple):
    analyzer: Analyzer
    disambiguator: Disambiguator
    inflection_model: InflectionModel
    precomputed: Arrays | None
    stemmer: WordStemmer | None
    splits_joined_words: bool  # a model of format 1 keeps the tokens that it was released with


def load_components(model: Model) -> Components:
    """Load `model`. A Char Stemmer gives the stems, and the built-in model all else."""
    stemmer = None
    if model.method == "char-stemmer":
        from madkhal.stemmers.char import CharStemmer

        stemmer = CharStemmer(model).stem_words
        model = open_model()
    analyzer = load_analyzer(model)
    disambiguator: Disambiguator
    if model.method == "default":
        disambiguator = _load_neural_disambiguator(model, analyzer)
    else:
        from madkhal.papers.loading import load_paper_disambiguator

        disambiguator = load_paper_disambiguator(model)
    precomputed = None
    if PRECOMPUTED_FILE in model.checksums:
        precomputed = parse_arrays(model.read_array(PRECOMPUTED_FILE, is_mapped=True))
    return Components(
        analyzer=analyzer,
        disambiguator=disambiguator,
        inflection_model=_load_inflection_model(model, analyzer),
        precomputed=precomputed if precomputed and is_current(precomputed) else None,
        stemmer=stemmer,
        splits_joined_words=model.format_version > 1,
    )


def load_analyzer(model: Model) -> Analyzer:
    """Load the lexicon of `model`, whatever its format."""
    if model.format_version == 1:
        from madkhal.model.migrations import format1_lexicon

        return format1_lexicon.load_analyzer(model)
    return LexiconFiles.read(model).create_analyzer()


def _load_inflection_model(model: Model, analyzer: Analyzer) -> InflectionModel:
    weights = InflectionWeights()
    if INFLECTION_WEIGHTS_FILE in model.checksums:
        weights = InflectionWeights(model.read(INFLECTION_WEIGHTS_FILE))
    finder = InflectionFinder(analyzer, has_features=model.format_version > 1)
    return InflectionModel(finder=finder, weights=weights)


def _load_neural_disambiguator(model: Model, analyzer: Analyzer) -> NeuralDisambiguator:
    try:
        parameters = decode_parameters(model.parameters)
    except KeyError as error:
        raise ModelError(
            f"the model in {model.directory} is damaged: it lacks the parameter {error}"
        ) from None
    word_network = open_network(model, WORD_NETWORK_FILE)
    context_network = open_network(model, CONTEXT_NETWORK_FILE)
    networks: Networks = OnnxNetworks(word_network=word_network, context_network=context_network)
    topics = None
    if model.format_version == 1:
        from madkhal.model.migrations.format1_lexicon import TOPICS_FILE, read_npz
        from madkhal.model.migrations.format1_networks import Format1Networks

        networks = Format1Networks(word_network=word_network, context_network=context_network)
        topics = Topics(read_npz(model, TOPICS_FILE)) if TOPICS_FILE in model.checksums else None
    return NeuralDisambiguator(
        lexicon=analyzer.lexicon, parameters=parameters, networks=networks, topics=topics
    )
