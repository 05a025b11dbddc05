"""The `train char-stemmer` command."""

import argparse
import sys
from dataclasses import fields, replace
from typing import Any

from madkhal.cli.options import add_training_options, parse_fraction, parse_positive_int
from madkhal.corpora.pairs import read_pairs
from madkhal.evaluation.stems import evaluate_stemmer, load_word_stemmer
from madkhal.extras import require_extra
from madkhal.model.manifest import Source
from madkhal.stemmers.presets import PRESETS, Preset


def add_method(methods: Any) -> None:
    """Add `char-stemmer` to the subparsers `methods`."""
    summary = "a character-level encoder and decoder, from word<TAB>stem files"
    parser = methods.add_parser("char-stemmer", help=summary, description=summary)
    add_training_options(parser)
    add = parser.add_argument
    switch = argparse.BooleanOptionalAction
    add("--preset", choices=PRESETS, default="default", help="the settings that the other options change")
    add("--embedding-size", type=parse_positive_int, metavar="N", help="dimensions of a letter's embedding")
    add("--units", dest="hidden_size", type=parse_positive_int, metavar="N", help="of the decoder's LSTM")
    add("--dropout", type=parse_fraction, metavar="FRACTION", help="of the values dropped in training")
    add("--bidirectional", action=switch, help="whether the encoder reads in both directions")
    add("--mixed-precision", action=switch, help="train in bfloat16, which is faster, if the hardware has it")
    parser.epilog = " ".join(_format_defaults(name, preset) for name, preset in PRESETS.items())
    parser.set_defaults(run_command=_train_char_stemmer)


def _format_defaults(preset_name: str, preset: Preset) -> str:
    patience = "" if preset.patience is None else f" --patience {preset.patience}"
    return (
        f"Defaults of --preset {preset_name}: --epochs {preset.epochs}{patience} "
        f"--batch-size {preset.batch_size} --learning-rate {preset.learning_rate} "
        f"--validation {preset.validation} --embedding-size {preset.embedding_size} "
        f"--units {preset.hidden_size} --dropout {preset.dropout}."
    )


def _train_char_stemmer(arguments: argparse.Namespace) -> None:
    options = {field.name: getattr(arguments, field.name, None) for field in fields(Preset)}
    changes = {name: value for name, value in options.items() if value is not None}
    preset = replace(PRESETS[arguments.preset], **changes)
    require_extra("train", "torch", "onnx")
    pairs = read_pairs(arguments.corpus)
    print(f"read {len(pairs):,} pairs", file=sys.stderr)
    from madkhal.training.char_stemmer.recipe import split_by_word, train_char_stemmer

    model_directory = train_char_stemmer(
        pairs,
        arguments.out,
        preset,
        sources=[Source(path.resolve().name) for path in arguments.corpus],
        device=arguments.device or "cpu",
        overwrite=arguments.overwrite,
    )
    print(f"wrote {arguments.out}", file=sys.stderr)
    _, validation_set = split_by_word(pairs, preset)
    if validation_set:
        metrics = evaluate_stemmer(load_word_stemmer(model_directory), validation_set).metrics
        print("validation", *(f"{name} {value:.2f}" for name, value in metrics.items()), sep="  ")
