"""`madkhal train`: a model directory from a labelled corpus."""

import argparse
import sys
from dataclasses import fields
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from madkhal.cli import char_stemmer
from madkhal.cli.options import (
    add_corpus_options,
    add_training_options,
    parse_fraction,
    parse_positive_float,
    parse_positive_int,
)
from madkhal.extras import require_extra
from madkhal.papers.settings import DEFAULTS, PRESETS, Settings, settings_for
from madkhal.training.ranker import defaults as ranker_defaults

if TYPE_CHECKING:
    from madkhal.corpora import Sentence
    from madkhal.model.manifest import Source

_SUMMARIES = {
    "hmm": "a hidden Markov model over each word's readings; needs no PyTorch",
    "bilstm": "Belayachi and Mazroui's baseline: a softmax over all lemmas",
    "filtered-bilstm": "the same, choosing only among each word's readings",
    "hmm-filtered-bilstm": "that, with the HMM for words outside its vocabulary",
    "bert": "SafarLemmatizer2's classifier on a Hugging Face encoder",
}


def add_commands(subparsers: Any) -> None:
    """Add `train` and its methods to `subparsers`."""
    summary = "train a model on a labelled corpus"
    train = subparsers.add_parser("train", help=summary, description=summary)
    methods = train.add_subparsers(title="methods", metavar="METHOD", dest="method", required=True)

    summary = "the built-in model's recipe"
    parser = methods.add_parser("default", help=summary, description=summary)
    add_training_options(parser)
    parser.add_argument("--fine-tune", action="store_true", help="start from the built-in model")
    parser.epilog = (
        f"Defaults: --epochs {ranker_defaults.EPOCHS} --patience {ranker_defaults.PATIENCE} "
        f"--learning-rate {ranker_defaults.LEARNING_RATE} ({ranker_defaults.FINE_TUNING_LEARNING_RATE} "
        f"with --fine-tune) --validation {ranker_defaults.VALIDATION_FRACTION}. --batch-size counts tokens, "
        f"and grows with the corpus up to {ranker_defaults.MAX_BATCH_SIZE}"
    )
    parser.set_defaults(run_command=_train_default)

    for method, summary in _SUMMARIES.items():
        parser = methods.add_parser(method, help=summary, description=summary)
        _add_paper_options(parser, DEFAULTS[method])
        parser.set_defaults(run_command=_train_paper)
    char_stemmer.add_method(methods)


def _add_paper_options(parser: argparse.ArgumentParser, defaults: Settings) -> None:
    def add_option(flag: str, help_text: str, **options: Any) -> None:
        default = getattr(defaults, flag[2:].replace("-", "_"), None)
        default_note = "" if default is None else f" (default: {default})"
        parser.add_argument(flag, default=None, help=help_text + default_note, **options)

    switch = {"action": argparse.BooleanOptionalAction}
    count = {"type": parse_positive_int, "metavar": "N"}
    if defaults.has_network:
        add_training_options(parser)
    else:
        add_corpus_options(parser)
    add_option("--analyzer", "where the readings come from", choices=["all", "alkhalil"])
    if defaults.filter:
        add_option("--priors", "weigh readings by the lexicon's probabilities", **switch)
    if defaults.has_hmm:
        add_option("--discount", "what smoothing takes from each count", type=_parse_discount, metavar="D")
    if not defaults.has_network:
        return
    parser.epilog = (
        f"Defaults: --epochs {defaults.epochs} --patience {defaults.patience} --batch-size "
        f"{defaults.batch_size} --learning-rate {defaults.learning_rate} --validation {defaults.validation}"
    )
    add_option(
        "--dropout", "the fraction of values dropped in training", type=parse_fraction, metavar="FRACTION"
    )
    add_option("--max-tokens", "a longer sentence is read in several windows", **count)
    add_option("--arabic-only", "leave punctuation and non-Arabic words out of the context", **switch)
    add_option("--mixed-precision", "train in bfloat16, which is faster, if the hardware has it", **switch)
    if defaults.encoder:
        add_option("--encoder", "a Hugging Face name or a directory", metavar="NAME")
        add_option("--filter", "choose only among each word's readings; the paper does not", **switch)
        add_option("--segment", "feed Farasa-style segments (default: only to AraBERT v1 and v2)", **switch)
        return
    if defaults.filter:
        add_option(
            "--preset", "SafarLemmatizer2's settings: 20 epochs, dropout, Arabic only", choices=PRESETS
        )
    add_option("--vocabulary-size", "how many of the most frequent words the network knows", **count)
    add_option(
        "--vocabulary-from", "count them on this plain text too", action="append", type=Path, metavar="TEXT"
    )
    add_option("--embedding-size", "dimensions of a word's embedding", **count)
    add_option("--units", "of the LSTM, in each direction", **count)


def _parse_discount(text: str) -> float:
    parse_fraction(text)
    return parse_positive_float(text)


def _read_training_data(paths: list[Path]) -> tuple[list[Sentence], list[Source]]:
    from madkhal.corpora import read_corpus
    from madkhal.model.manifest import Source

    sentences = read_corpus(paths)
    labelled_count = len([token for token in chain(*sentences) if token.is_arabic and token.lemmas])
    print(f"read {len(sentences):,} sentences with {labelled_count:,} labelled Arabic words", file=sys.stderr)
    return sentences, [Source(path.resolve().name) for path in paths]


def _train_default(arguments: argparse.Namespace) -> None:
    require_extra("train", "torch", "onnx")
    sentences, sources = _read_training_data(arguments.corpus)
    from madkhal.training.ranker.user_model import train_default

    names = ("validation", "epochs", "patience", "batch_size", "learning_rate", "seed", "device")
    options = {name: getattr(arguments, name) for name in (*names, "fine_tune", "overwrite")}
    train_default(sentences, arguments.out, sources=sources, **options)
    print(f"wrote {arguments.out}", file=sys.stderr)


def _train_paper(arguments: argparse.Namespace) -> None:
    from madkhal.corpora.split import split_dataset
    from madkhal.evaluation.measures import evaluate
    from madkhal.evaluation.report import LEMMA_MEASURES
    from madkhal.lemmatizer import Lemmatizer
    from madkhal.training.papers.recipe import require_libraries, train

    options = vars(arguments)
    changes = {field.name: options.get(field.name) for field in fields(Settings) if field.name != "method"}
    settings = settings_for(arguments.method, options.get("preset"), **changes)
    require_libraries(settings)
    sentences, sources = _read_training_data(arguments.corpus)
    model_directory = train(
        sentences,
        arguments.out,
        settings,
        overwrite=arguments.overwrite,
        sources=sources,
        vocabulary_from=options.get("vocabulary_from") or (),
        device=options.get("device") or "cpu",
    )
    print(f"wrote {arguments.out}", file=sys.stderr)
    _, validation_set = split_dataset(sentences, settings.validation, settings.seed)
    if accuracy := evaluate(Lemmatizer(model_directory), validation_set).accuracy:
        print(
            "validation",
            *(f"{name} {accuracy[name]:.2f}" for name in LEMMA_MEASURES if name in accuracy),
            sep="  ",
        )
