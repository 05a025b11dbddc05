"""Argument types, and the options that several commands share."""

import argparse
import codecs
import math
from collections.abc import Callable
from pathlib import Path

from madkhal.io.overrides import read_overrides
from madkhal.lemmatizer import Lemmatizer


def _create_number_parser(
    convert: Callable[[str], float], is_valid: Callable[[float], bool], description: str
) -> Callable[[str], float]:
    def parse_number(text: str) -> float:
        try:
            if is_valid(value := convert(text)):
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected {description}, not {text!r}")

    return parse_number


parse_positive_int = _create_number_parser(int, lambda value: value > 0, "an integer above 0")
parse_uint32 = _create_number_parser(int, lambda value: 0 <= value < 2**32, "an integer from 0 to 4294967295")
parse_positive_float = _create_number_parser(float, lambda value: 0 < value < math.inf, "a number above 0")
parse_fraction = _create_number_parser(
    float, lambda value: 0 <= value < 1, "a fraction from 0 to below 1, such as 0.2"
)


def decode_argument(text: str) -> str:
    """In an ASCII locale, an argument's UTF-8 bytes arrive undecoded."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _parse_encoding(name: str) -> str:
    try:
        "text".encode(name)  # also rejects binary codecs such as base64
    except LookupError, ValueError:
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}") from None
    return codecs.lookup(name).name


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `load_lemmatizer` reads to `parser`."""
    add = parser.add_argument
    add("--model", metavar="DIR", help="a trained model's directory (default: the built-in model)")
    add("--overrides", metavar="FILE", help="your own words: a word, lemma [, POS, root] on each line")


def load_lemmatizer(arguments: argparse.Namespace) -> Lemmatizer:
    """Return the lemmatizer that `--model` and `--overrides` in `arguments` describe."""
    overrides = read_overrides(arguments.overrides) if arguments.overrides else None
    return Lemmatizer(arguments.model, overrides=overrides)


def add_text_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `open_session` reads to `parser`, except `-o`."""
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="text, plain or gzipped (default: standard input)")
    add("--encoding", type=_parse_encoding, help="the input's encoding (default: detect it)")
    add_model_options(parser)
    add("--workers", type=parse_positive_int, default=1, metavar="N", help="processes to use (default: 1)")


def add_corpus_options(parser: argparse.ArgumentParser) -> None:
    """Add the options for the training data and the output directory to `parser`."""
    add = parser.add_argument
    add("corpus", nargs="+", type=Path, metavar="CORPUS", help="files or directories, plain or gzipped")
    add("--out", required=True, type=Path, metavar="DIR", help="the model directory to create")
    add("--overwrite", action="store_true", help="replace a model or another unfinished run at --out")
    add("--seed", type=parse_uint32, metavar="N", help="determines the split and every other random choice")
    add("--validation", type=parse_fraction, metavar="FRACTION", help="held out; 0 trains on everything")


def add_training_options(parser: argparse.ArgumentParser) -> None:
    """Add the corpus options and the optimizer's to `parser`. None selects the method's own default."""
    add_corpus_options(parser)
    add = parser.add_argument
    add("--device", help="cpu, cuda, cuda:1, mps...")
    add("--epochs", type=parse_positive_int, metavar="N", help="the maximum number of passes over the corpus")
    add("--patience", type=parse_positive_int, metavar="N", help="stop after N epochs that do not improve")
    add("--batch-size", type=parse_positive_int, metavar="N")
    add("--learning-rate", type=parse_positive_float, metavar="RATE")
