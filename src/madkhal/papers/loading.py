"""From a model directory to the disambiguator of a paper's system."""

from madkhal.errors import ModelError
from madkhal.model.manifest import Model
from madkhal.papers.disambiguator import SentenceDisambiguator
from madkhal.papers.hmm import COUNTS_FILE, Hmm, HmmRanker, decode_counts
from madkhal.papers.hybrid import HybridRanker
from madkhal.papers.network import NetworkRanker
from madkhal.papers.settings import DEFAULTS, decode_settings
from madkhal.papers.word_ids import VOCABULARY_FILE
from madkhal.papers.words import SentenceRanker


def load_paper_disambiguator(model: Model) -> SentenceDisambiguator:
    """Load the HMM, the network or both of `model`."""
    return SentenceDisambiguator(_load_ranker(model))


def _load_ranker(model: Model) -> SentenceRanker:
    if model.method not in DEFAULTS:
        raise ModelError(
            f"the model in {model.directory} has the unknown method {model.method}: upgrade madkhal"
        )
    try:
        settings = decode_settings(model.settings)
    except KeyError as error:
        raise ModelError(
            f"the model in {model.directory} is damaged or too new: the setting {error} is missing or unknown"
        ) from None
    if not settings.has_hmm:
        return NetworkRanker(model, settings)
    counts = decode_counts(model.read_json(COUNTS_FILE))
    hmm = HmmRanker(Hmm(counts, settings.discount), settings.priors)
    if not settings.has_network:
        return hmm
    vocabulary = frozenset(model.read_json(VOCABULARY_FILE))
    return HybridRanker(network=NetworkRanker(model, settings), hmm=hmm, vocabulary=vocabulary)
