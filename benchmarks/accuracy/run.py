"""Measure the built-in model on the dev sets, and write docs/accuracy.md."""

import argparse
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from calibration import draw_reliability, measure_confident_accuracy, rank_by_confidence

from madkhal import Lemmatizer
from madkhal.corpora import GoldToken, Sentence, read_corpus
from madkhal.evaluation.measures import evaluate
from madkhal.evaluation.report import format_markdown_table

BENCHMARK_DIRECTORY = Path(__file__).resolve().parent
STANDARD_SETS = {
    "wikinews": "News in seven genres, with many names and real typos",
    "padt": "Newswire",
    "zaebuc": "Student essays",
    "everyday": "Short sentences in the first and second person. Model-labelled",
    "classical": "Al-Jahiz. Model-labelled",
    "maqam": "The Quran's suras that end in 5, every word",
    "quran": "The same suras, with roots; the easier words only",
    "homographs": "Sentences in which only meaning settles a word. Model-labelled",
}
DIALECT_SETS = {
    "informal": "Egyptian and Gulf tweets, and reviews. Model-labelled",
    "shami": "Lebanese",
    "curras": "Palestinian",
    "tarc": "Tunisian, transcribed from Latin script",
    "qcri": "Tweets in four dialects",
}
STANDARD_MEASURES = ["letters", "vowels", "pos", "root", "segments"]
DIALECT_MEASURES = ["letters", "segments"]
_PRESENTATION_FORMS = {
    ord(unicodedata.normalize("NFKC", chr(point))): point for point in range(0xFE80, 0xFEF5)
}


def add_spelling_noise(word: str) -> str:
    return re.sub("ي$", "ى", re.sub("[أإآ]", "ا", word).replace("ة", "ه"))


def add_input_column(sentences: list[Sentence], respell: Callable[[str], str]) -> list[Sentence]:
    return [
        [token._replace(columns=(("input", respell(token.word)),)) for token in tokens]
        for tokens in sentences
    ]


def read_dev_set(name: str, data_directory: Path) -> list[Sentence]:
    if name != "homographs":
        return read_corpus(data_directory / "gold" / f"{name}-dev.tsv")
    lines = (BENCHMARK_DIRECTORY / "homographs.tsv").read_text("utf-8").splitlines()[1:]
    return [
        [
            GoldToken(word=word, lemmas=tuple(lemmas.split("|")) if word == target else ())
            for word in text.split()
        ]
        for text, target, lemmas in (line.split("\t") for line in lines)
    ]


def format_accuracy_table(
    lemmatizer: Lemmatizer,
    dev_sets: dict[str, list[Sentence]],
    descriptions: dict[str, str],
    measures: list[str],
) -> str:
    rows = []
    for name, description in descriptions.items():
        accuracy = evaluate(lemmatizer, dev_sets[name]).accuracy
        rows.append(
            [f"`{name}`: {description}", *(f"{accuracy[m]:.2f}" if m in accuracy else "" for m in measures)]
        )
    return format_markdown_table(["Dev set", *map(str.capitalize, measures)], rows)


def format_spelling_table(lemmatizer: Lemmatizer, dev_sets: dict[str, list[Sentence]]) -> str:
    news = dev_sets["wikinews"]
    shaped_news = add_input_column(news, lambda word: word.translate(_PRESENTATION_FORMS))
    inputs = [
        ("WikiNews, with its vowels", news, "vowelled"),
        (
            "WikiNews, no hamza on alef, `ه` for `ة`, final `ى` for `ي`",
            add_input_column(news, add_spelling_noise),
            "input",
        ),
        ("WikiNews, in presentation forms", shaped_news, "input"),
        ("Quran, vowelled", dev_sets["quran"], "vowelled"),
        ("Quran, Uthmani script", dev_sets["quran"], "uthmani"),
    ]
    rows = []
    for title, sentences, column in inputs:
        accuracy = evaluate(lemmatizer, sentences, column).accuracy
        rows.append([title, f"{accuracy['letters']:.2f} / {accuracy['vowels']:.2f}"])
    return format_markdown_table(["Input", "Letters / vowels"], rows)


def measure_dialect_percentage(lemmatizer: Lemmatizer, sentences: list[Sentence]) -> float:
    analyses = lemmatizer.analyze_sentences([token.word for token in sentence] for sentence in sentences)
    flags = [
        token.is_dialect
        for sentence, tokens in zip(sentences, analyses, strict=True)
        for gold, token in zip(sentence, tokens, strict=True)
        if gold.is_arabic
    ]
    return 100 * flags.count(True) / len(flags)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds gold/")
    parser.add_argument("--docs", type=Path, default=BENCHMARK_DIRECTORY.parents[1] / "docs")
    arguments = parser.parse_args()
    dev_sets = {name: read_dev_set(name, arguments.data) for name in STANDARD_SETS | DIALECT_SETS}
    lemmatizer = Lemmatizer()
    ranked_news = rank_by_confidence(lemmatizer, dev_sets["wikinews"])
    draw_reliability(ranked_news, arguments.docs / "images" / "reliability.png")
    page = (BENCHMARK_DIRECTORY / "page.md").read_text("utf-8")
    page = page.format(
        standard=format_accuracy_table(lemmatizer, dev_sets, STANDARD_SETS, STANDARD_MEASURES),
        dialects=format_accuracy_table(lemmatizer, dev_sets, DIALECT_SETS, DIALECT_MEASURES),
        marked_as_dialect=measure_dialect_percentage(lemmatizer, dev_sets["wikinews"]),
        spellings=format_spelling_table(lemmatizer, dev_sets),
        confident_news=measure_confident_accuracy(ranked_news),
        confident_everyday=measure_confident_accuracy(rank_by_confidence(lemmatizer, dev_sets["everyday"])),
    )
    (arguments.docs / "accuracy.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main()
