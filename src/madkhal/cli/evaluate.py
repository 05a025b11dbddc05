"""The `evaluate` command: score models against gold files."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from madkhal.cli.options import parse_uint32
from madkhal.corpora import read_corpus
from madkhal.corpora.files import list_corpus_files
from madkhal.corpora.pairs import has_pairs_header, read_pairs, starts_with_unnamed_pair
from madkhal.errors import MadkhalError
from madkhal.evaluation import report
from madkhal.evaluation.chart import check_chart_path, draw_chart
from madkhal.evaluation.confusion import draw_confusion_matrices
from madkhal.evaluation.measures import Evaluation, evaluate
from madkhal.evaluation.seen import read_seen_words
from madkhal.evaluation.stems import StemEvaluation, evaluate_stemmer, load_word_stemmer
from madkhal.io.output import check_output_path, open_output, write_text
from madkhal.lemmatizer import Lemmatizer
from madkhal.model.manifest import BUILT_IN_DIRECTORY, open_model
from madkhal.stemmers.char import METHOD as CHAR_STEMMER_METHOD

BUILT_IN_NAME = "built-in"


def add_commands(subparsers: Any) -> None:
    """Add `evaluate` to `subparsers`."""
    summary = "measure models against gold files"
    parser = subparsers.add_parser("evaluate", help=summary, description=summary)
    add = parser.add_argument
    add("gold", nargs="+", type=Path, metavar="GOLD", help="labelled files or directories, scored separately")
    add(
        "--model",
        action="append",
        type=_parse_model_directory,
        default=[],
        metavar="DIR",
        help="a model directory, or `built-in`, the default; repeat it to compare several",
    )
    add("--input", default="word", metavar="COLUMN", help="the gold table's input column (default: word)")
    add("--errors", type=parse_uint32, default=10, metavar="N", help="how many errors to list (default: 10)")
    add("--json", type=Path, metavar="FILE", help="also write the results as JSON")
    add("--chart", type=Path, metavar="FILE", help="also draw them, as .png, .svg or .pdf")
    parser.set_defaults(run_command=_run_command)


def _parse_model_directory(text: str) -> Path:
    return BUILT_IN_DIRECTORY if text == BUILT_IN_NAME and not Path(text).exists() else Path(text)


def _run_command(arguments: argparse.Namespace) -> None:
    gold_files = list_corpus_files(arguments.gold)
    _check_outputs(arguments, gold_files)
    gold_paths = _name_paths(arguments.gold)
    model_directories = _name_paths(arguments.model or [BUILT_IN_DIRECTORY])
    if _is_stem_evaluation(gold_files, model_directories.values()):
        _evaluate_stems(arguments, gold_paths, model_directories)
    else:
        _evaluate_lemmas(arguments, gold_paths, model_directories)


def _check_outputs(arguments: argparse.Namespace, gold_files: list[Path]) -> None:
    if arguments.chart:
        check_chart_path(arguments.chart)
    for path in filter(None, (arguments.json, arguments.chart)):
        check_output_path(str(path), map(str, gold_files))
        if path.is_dir() or not path.parent.is_dir():
            raise MadkhalError(f"cannot write {path}: name a file in a directory that exists")


def _is_stem_evaluation(gold_files: list[Path], model_directories: Iterable[Path]) -> bool:
    if any(open_model(directory).method == CHAR_STEMMER_METHOD for directory in model_directories):
        return True
    for path in filter(starts_with_unnamed_pair, gold_files):
        raise MadkhalError(
            f"{path} has no header, so its second column may be lemmas or stems: "
            "add the first line word<TAB>lemma or word<TAB>stem"
        )
    return any(map(has_pairs_header, gold_files))


def _evaluate_lemmas(
    arguments: argparse.Namespace, gold_paths: dict[str, Path], model_directories: dict[str, Path]
) -> None:
    corpora = {gold_name: read_corpus(path) for gold_name, path in gold_paths.items()}
    for gold_name, sentences in corpora.items():
        if not any(token.is_arabic and token.lemmas for sentence in sentences for token in sentence):
            raise MadkhalError(f"{gold_name} has no Arabic word with a lemma")
    results: dict[str, dict[str, Evaluation]] = {gold_name: {} for gold_name in corpora}
    for model_name, directory in model_directories.items():
        seen_words = read_seen_words(open_model(directory))
        for gold_name, sentences in corpora.items():
            lemmatizer = Lemmatizer(directory)  # with an empty cache, for comparable timings
            results[gold_name][model_name] = evaluate(lemmatizer, sentences, arguments.input, seen_words)
    print(report.format_text_report(results, arguments.errors))
    if arguments.json:
        _write_json(arguments.json, report.build_json_records(results, arguments.errors))
    if arguments.chart:
        percentages = {
            gold_name: {
                model_name: {measure: evaluation.accuracy[measure] for measure in report.LEMMA_MEASURES}
                for model_name, evaluation in evaluations.items()
            }
            for gold_name, evaluations in results.items()
        }
        draw_chart(percentages, arguments.chart)


def _evaluate_stems(
    arguments: argparse.Namespace, gold_paths: dict[str, Path], model_directories: dict[str, Path]
) -> None:
    if arguments.input != "word":
        raise MadkhalError("--input selects a column of a gold table, and word<TAB>stem files have no other")
    corpora = {gold_name: read_pairs(path) for gold_name, path in gold_paths.items()}
    results: dict[str, dict[str, StemEvaluation]] = {gold_name: {} for gold_name in corpora}
    for model_name, directory in model_directories.items():
        stem_words = load_word_stemmer(directory)
        for gold_name, pairs in corpora.items():
            results[gold_name][model_name] = evaluate_stemmer(stem_words, pairs)
    print(report.format_stem_report(results, arguments.errors))
    if arguments.json:
        _write_json(arguments.json, report.build_stem_json_records(results, arguments.errors))
    if arguments.chart:
        matrices = {
            f"{model_name} on {gold_name}": evaluation.confusion
            for gold_name, evaluations in results.items()
            for model_name, evaluation in evaluations.items()
        }
        draw_confusion_matrices(matrices, arguments.chart)


def _write_json(path: Path, records: list[dict[str, Any]]) -> None:
    with open_output(str(path), input_paths=()) as output:
        write_text(output, [json.dumps(records, ensure_ascii=False, indent=1), "\n"])


def _name_paths(paths: list[Path]) -> dict[str, Path]:
    """Return `paths` by their last components, or by the complete paths if two last components are equal."""
    are_names_unique = len({path.resolve().name for path in paths}) == len(paths)

    def get_name(path: Path) -> str:
        if path == BUILT_IN_DIRECTORY:
            return BUILT_IN_NAME
        return path.resolve().name if are_names_unique else str(path)

    return {get_name(path): path for path in paths}
