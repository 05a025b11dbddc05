"""Rebuild the built-in model and its lexicon from DATA: python -m madkhal.training.build DATA."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from madkhal.errors import MadkhalError
from madkhal.extras import require_extra
from madkhal.training.recipe import BUILT_IN_RECIPE


def main(argv: Sequence[str] | None = None) -> int:
    recipe = BUILT_IN_RECIPE
    parser = argparse.ArgumentParser(prog="python -m madkhal.training.build", description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the directory that holds lexicon/, gold/, plain/ and the rest"
    )
    parser.add_argument("--out", type=Path, required=True, help="the model directory to write")
    parser.add_argument("--overwrite", action="store_true", help="replace a model that is there")
    paths = [corpus.path for corpus in recipe.corpora]
    parser.add_argument(
        "--without",
        nargs="+",
        default=[],
        choices=paths,
        metavar="CORPUS",
        help="leave out these corpora of the recipe",
    )
    parser.add_argument("--epochs", type=int, default=recipe.epochs)
    parser.add_argument("--seed", type=int, default=recipe.seed)
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args(argv)
    corpora = tuple(corpus for corpus in recipe.corpora if corpus.path not in arguments.without)
    inflection_corpora = tuple(
        corpus for corpus in recipe.inflection_corpora if corpus.path not in arguments.without
    )
    recipe = recipe._replace(
        corpora=corpora, inflection_corpora=inflection_corpora, epochs=arguments.epochs, seed=arguments.seed
    )
    try:
        require_extra("train", "torch", "onnx")
        from madkhal.training.built_in import build_model

        build_model(recipe, arguments.data, arguments.out, arguments.device, arguments.overwrite)
    except (MadkhalError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
