"""Train every system of the papers, measure them beside other tools, and write docs/lemmatizers.md."""

import argparse
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path

from page import DEV_SETS, write_page
from peers import PEERS
from predictions import get_cached_run, run_first_reading, run_model, run_tool, score_run
from systems import SYSTEMS, ensure_trained

from madkhal.corpora import read_corpus
from madkhal.evaluation.seen import read_seen_words
from madkhal.model.manifest import MANIFEST_FILE, open_model

ROOT = Path(__file__).resolve().parents[2]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that contains gold/")
    parser.add_argument("--cache", type=Path, default=ROOT / "build" / "lemmatizers")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs")
    parser.add_argument("--remeasure", action="store_true", help="run BERT and the other tools again too")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    cache_directory = arguments.cache
    cache_directory.mkdir(parents=True, exist_ok=True)
    if arguments.remeasure:
        for path in cache_directory.glob("*.answers.json"):
            path.unlink()
    corpora = {name: read_corpus(arguments.data / "gold" / f"{name.lower()}-dev.tsv") for name in DEV_SETS}
    systems = {name: ensure_trained(name, arguments.data, cache_directory) for name in SYSTEMS}

    results = {
        "built-in": score_run(run_model(None, corpora), corpora),
        "first": score_run(run_first_reading(systems["hmm"].model_directory, corpora), corpora),
    }
    for name, system in systems.items():
        print(f"measuring {name}", file=sys.stderr)
        create_run = partial(run_model, system.model_directory, corpora)
        if "bert" in name:
            manifest = (system.model_directory / MANIFEST_FILE).read_text("utf-8")
            run = get_cached_run(cache_directory / f"{name}.answers.json", manifest, create_run)
        else:
            run = create_run()
        results[name] = score_run(run, corpora, read_seen_words(open_model(system.model_directory)))
    for name, create_tool in PEERS.items():
        create_run = partial(run_tool, create_tool, corpora)
        run = get_cached_run(cache_directory / f"{name}.answers.json", version(name), create_run)
        results[name] = score_run(run, corpora)
    write_page(results, {name: system.cpu_seconds for name, system in systems.items()}, arguments.docs)


if __name__ == "__main__":
    main()
