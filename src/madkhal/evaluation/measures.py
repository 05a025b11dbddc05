"""Scoring a lemmatizer's predictions against gold values."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import normalize

from madkhal.corpora import GoldToken, Sentence
from madkhal.errors import MadkhalError
from madkhal.evaluation.seen import compute_word_checksum
from madkhal.results import Token
from madkhal.text.orthography import DAGGER, FATHA, SUKUN, get_letters_key, get_vowels_key, normalize_lemma

if TYPE_CHECKING:
    from madkhal.lemmatizer import Lemmatizer

KeyFunction = Callable[[str], str]

MEASURES = ("exact", "vowels", "letters", "seen", "unseen", "coverage", "pos", "root", "segments")
_WARM_UP_WORD_COUNT = 3
_CONTENT_TAGS = {"NOUN", "PROPN", "ADJ", "VERB"}
_HAMZA_SEATS = str.maketrans("اأإآؤئى", "ءءءءءءي")


class Answer(NamedTuple):
    """A tool's prediction for one word. A field that is None is not scored.

    Attributes:
        lemma: The predicted lemma.
        pos: The Universal POS tag.
        root: The root.
        segments: The segments, joined by `+`.
        readings: The lemmas of all candidate readings, for the `coverage` measure.
    """

    lemma: str
    pos: str | None = None
    root: str | None = None
    segments: str | None = None
    readings: Sequence[str] | None = None


class PredictionError(NamedTuple):
    """A `word` whose `predicted` value differs from the `gold` value under `measure`."""

    measure: str
    word: str
    gold: str
    predicted: str


@dataclass
class Evaluation:
    """The result of `evaluate` or `judge`.

    Attributes:
        correct_counts: The number of correct predictions, by measure.
        total_counts: The number of scored words, by measure.
        errors: The count of each error.
        word_count: The number of lemmatized words, with or without a gold value.
        cpu_seconds: The processor time that lemmatizing them took.
    """

    correct_counts: Counter[str] = field(default_factory=Counter)
    total_counts: Counter[str] = field(default_factory=Counter)
    errors: Counter[PredictionError] = field(default_factory=Counter)
    word_count: int = 0
    cpu_seconds: float = 0.0

    @property
    def accuracy(self) -> dict[str, float]:
        """A percentage for each measure that scored at least one word."""
        return {
            name: 100 * self.correct_counts[name] / self.total_counts[name]
            for name in MEASURES
            if self.total_counts[name]
        }

    @property
    def words_per_second(self) -> float | None:
        """The throughput, or None if it was not measured."""
        return self.word_count / self.cpu_seconds if self.cpu_seconds else None


def evaluate(
    lemmatizer: Lemmatizer,
    sentences: Sequence[Sentence],
    column: str = "word",
    seen: frozenset[int] | None = None,
) -> Evaluation:
    """Lemmatize gold sentences and score the results.

    Args:
        lemmatizer: The model to evaluate.
        sentences: The gold data, from `read_corpus`.
        column: The column of a gold table that supplies the input words.
        seen: The result of `read_seen_words`, for the `seen` and `unseen` measures.
    """
    answers, cpu_seconds = predict_answers(lemmatizer, sentences, column)
    return judge(sentences, answers, cpu_seconds, seen)


def predict_answers(
    lemmatizer: Lemmatizer, sentences: Sequence[Sentence], column: str = "word"
) -> tuple[list[Answer], float]:
    """Return the answer of `lemmatizer` for each word in `column` of `sentences`, and the processor time."""
    inputs = [[_get_input_word(gold, column) for gold in sentence] for sentence in sentences]
    list(lemmatizer.analyze_sentences(words[:_WARM_UP_WORD_COUNT] for words in inputs[:1]))
    start_time = time.process_time()
    tokens = list(chain.from_iterable(lemmatizer.analyze_sentences(inputs)))
    cpu_seconds = time.process_time() - start_time

    @cache
    def list_candidate_lemmas(word: str) -> list[str]:
        if len(word.split()) != 1:
            return []
        return [reading.lemma for reading in lemmatizer.readings(word)]

    def build_answer(gold: GoldToken, token: Token) -> Answer:
        get_key = get_lemma_key_function(gold)
        is_covered = token.known and get_key(token.lemma) in map(get_key, gold.lemmas)
        needs_candidates = gold.is_arabic and gold.lemmas and not is_covered  # listing them is slow
        return Answer(
            lemma=token.lemma,
            pos=token.pos,
            root=token.root or "",
            segments="+".join(token.segments),
            readings=list_candidate_lemmas(token.text) if needs_candidates else [token.lemma],
        )

    return list(map(build_answer, chain.from_iterable(sentences), tokens, strict=True)), cpu_seconds


def judge(
    sentences: Iterable[Sentence],
    answers: Iterable[Answer],
    cpu_seconds: float = 0.0,
    seen: frozenset[int] | None = None,
) -> Evaluation:
    """Score any tool. Only Arabic words with a gold value count.

    Args:
        sentences: The gold data, from `read_corpus`.
        answers: One answer for each word of `sentences`.
        cpu_seconds: The tool's processor time, for `words_per_second`.
        seen: The result of `read_seen_words`, for the `seen` and `unseen` measures.
    """
    evaluation = Evaluation(cpu_seconds=cpu_seconds)
    for gold, answer in zip(chain.from_iterable(sentences), answers, strict=True):
        evaluation.word_count += 1
        if not gold.is_arabic:
            continue
        is_correct = _score_lemma(gold, answer) if gold.lemmas else {}
        for measure, get_key, gold_values, predicted in _list_comparisons(gold, answer):
            is_correct[measure] = get_key(predicted) in map(get_key, gold_values)
            if not is_correct[measure]:
                error = PredictionError(
                    measure=measure, word=gold.word, gold="|".join(gold_values), predicted=predicted
                )
                evaluation.errors[error] += 1
        if seen is not None and gold.lemmas:
            measure = "seen" if compute_word_checksum(gold.word) in seen else "unseen"
            is_correct[measure] = is_correct["vowels"]
        evaluation.total_counts.update(is_correct.keys())
        evaluation.correct_counts.update(measure for measure in is_correct if is_correct[measure])
    return evaluation


def get_lemma_key_function(gold: GoldToken) -> KeyFunction:
    """Return the key function of the `vowels` measure, which compares only letters if `gold` is a name."""
    return get_letters_key if "PROPN" in gold.tags else get_vowels_key


def _score_lemma(gold: GoldToken, answer: Answer) -> dict[str, bool]:
    is_correct = {
        "letters": get_letters_key(answer.lemma) in map(get_letters_key, gold.lemmas),
        "exact": any(
            _get_exact_key(lemma, tag) == _get_exact_key(answer.lemma, answer.pos or tag)
            for lemma in gold.lemmas
            for tag in gold.tags or (answer.pos,)
        ),
    }
    if answer.readings is not None:
        get_key = get_lemma_key_function(gold)
        is_correct["coverage"] = not set(map(get_key, gold.lemmas)).isdisjoint(map(get_key, answer.readings))
    return is_correct


def _list_comparisons(
    gold: GoldToken, answer: Answer
) -> Iterator[tuple[str, KeyFunction, Sequence[str], str]]:
    """Yield each measure whose errors are reported, with its key function, gold values and prediction."""
    if gold.lemmas:
        yield "vowels", get_lemma_key_function(gold), gold.lemmas, answer.lemma
    if answer.pos is not None and gold.tags and _CONTENT_TAGS.issuperset(gold.tags):
        yield "pos", str, gold.tags, answer.pos
    if answer.root is not None and gold.root:
        yield "root", _get_root_key, gold.root.split("|"), answer.root
    if answer.segments is not None and gold.segments:
        yield "segments", get_letters_key, gold.segments.split("|"), answer.segments


def _get_exact_key(lemma: str, tag: str | None) -> str:
    """Dictionaries also differ in a last sukun (مِن), a dagger alef (هَذَا) and a fatha before alef (ما)."""
    spelling = normalize_lemma(lemma, tag).removesuffix(SUKUN).replace(DAGGER, FATHA)
    return normalize("NFC", spelling.replace(FATHA + "ا", "ا"))


def _get_root_key(root: str) -> str:
    return re.sub("[^\u0621-\u064a]", "", root).translate(_HAMZA_SEATS)


def _get_input_word(gold: GoldToken, column: str) -> str:
    cells = {"word": gold.word, **dict(gold.columns)}
    if column.lower() not in cells:
        raise MadkhalError(f"the gold data has no column {column!r} to read; it has {', '.join(cells)}")
    return cells[column.lower()] or gold.word
