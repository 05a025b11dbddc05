"""Running each system on the dev sets. The answers of the slow ones are cached for the next run."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from peers import Tool

from madkhal import Lemmatizer
from madkhal.corpora import Sentence
from madkhal.evaluation.measures import Answer, Evaluation, judge, predict_answers
from madkhal.model.components import load_analyzer
from madkhal.model.manifest import open_model
from madkhal.papers.words import describe_words

WARM_UP_WORDS = ["ذهب", "الولد"]


class Predictions(NamedTuple):
    """One system's output on one dev set."""

    answers: list[Answer]
    cpu_seconds: float


# Each is keyed by the dev set's name.
type Corpora = dict[str, list[Sentence]]
type Run = dict[str, Predictions]
type Results = dict[str, Evaluation]


def run_model(model_directory: Path | None, corpora: Corpora) -> Run:
    """Run the model in `model_directory`, or the built-in one, with empty caches on each of `corpora`."""
    return {
        name: Predictions(*predict_answers(Lemmatizer(model_directory), sentences))
        for name, sentences in corpora.items()
    }


def run_tool(create_tool: Callable[[], Tool], corpora: Corpora) -> Run:
    """Run a new tool from `create_tool` on each of `corpora`. Loading is not timed."""
    run = {}
    for name, sentences in corpora.items():
        lemmatize = create_tool()
        lemmatize(WARM_UP_WORDS)
        start_time = time.process_time()
        lemmas = [lemma for sentence in sentences for lemma in lemmatize([token.word for token in sentence])]
        cpu_seconds = time.process_time() - start_time
        run[name] = Predictions(answers=list(map(Answer, lemmas)), cpu_seconds=cpu_seconds)
    return run


def run_first_reading(model_directory: Path, corpora: Corpora) -> Run:
    """Give each word of `corpora` its likeliest lemma in the lexicon of `model_directory`."""
    analyzer = load_analyzer(open_model(model_directory))
    run = {}
    for name, sentences in corpora.items():
        words = describe_words(analyzer, [token.word for sentence in sentences for token in sentence])
        run[name] = Predictions(answers=[Answer(word.lemmas[0]) for word in words], cpu_seconds=0.0)
    return run


def get_cached_run(cache_path: Path, version: str, create_run: Callable[[], Run]) -> Run:
    """Return the run in `cache_path` if it has this `version`. Otherwise call `create_run`, and save that."""
    cached = json.loads(cache_path.read_text("utf-8")) if cache_path.exists() else {}
    if cached.get("version") != version:
        cached = {"version": version, "run": create_run()}
        cache_path.write_text(json.dumps(cached, ensure_ascii=False), "utf-8")
    return {
        name: Predictions(answers=[Answer(*fields) for fields in answers], cpu_seconds=cpu_seconds)
        for name, (answers, cpu_seconds) in cached["run"].items()
    }


def score_run(run: Run, corpora: Corpora, seen_words: frozenset[int] | None = None) -> Results:
    """Evaluate `run` against `corpora`. `seen_words` are those of the system's training set."""
    return {name: judge(sentences, *run[name], seen_words) for name, sentences in corpora.items()}
