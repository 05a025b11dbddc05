"""Train the Char Stemmer's variants, measure them beside other stemmers, and write docs/stemmers.md."""

import argparse
import sys
import time
from dataclasses import fields, replace
from pathlib import Path
from string import Template

from baselines import BASELINES, VERSIONS, StemWords
from rule_stemmers import FOLDED

from madkhal.corpora.pairs import Pair, read_pairs
from madkhal.evaluation.confusion import draw_confusion_matrices
from madkhal.evaluation.stems import StemEvaluation, compare_stems, load_word_stemmer
from madkhal.model.manifest import BUILT_IN_DIRECTORY, MANIFEST_FILE, Model, Source, open_model
from madkhal.stemmers.char import CharStemmer
from madkhal.stemmers.presets import PRESETS, Preset
from madkhal.text.normalization import normalize

BENCHMARK_DIRECTORY = Path(__file__).resolve().parent
PROJECT_DIRECTORY = BENCHMARK_DIRECTORY.parents[1]
MODELS = {
    "default": ("Char Stemmer, default", PRESETS["default"]),
    "paper": ("Char Stemmer, paper", PRESETS["paper"]),
    "one-way": ("Default, one-way encoder", replace(PRESETS["default"], bidirectional=False)),
    "no-dropout": ("Default, no dropout", replace(PRESETS["default"], dropout=0.0)),
}
EXAMPLES = [
    Pair("المكتبات", "مكتبة"),
    Pair("يستخرجون", "يستخرج"),
    Pair("والكاتبين", "كاتب"),
    Pair("المستغفرين", "مستغفر"),
    Pair("بالمدارس", "مدارس"),
]


def load_or_train(model_directory: Path, preset: Preset, corpus: Path) -> Model:
    """Return the model in `model_directory`, after training it on `corpus` unless it has `preset`."""
    if (model_directory / MANIFEST_FILE).exists():
        model = open_model(model_directory)
        if all(model.settings.get(f.name, f.default) == getattr(preset, f.name) for f in fields(Preset)):
            return model
    from madkhal.training.char_stemmer.recipe import train_char_stemmer

    print(f"training {model_directory.name}", file=sys.stderr)
    return open_model(
        train_char_stemmer(
            read_pairs(corpus), model_directory, preset, sources=[Source(corpus.name)], overwrite=True
        )
    )


def measure_stemmer(
    stem_words: StemWords, gold: list[Pair], warm_up: list[str]
) -> tuple[StemEvaluation, list[str]]:
    """Return the evaluation on `gold` and its table row. `warm_up` keeps loading out of the timing."""
    stem_words(warm_up)
    start_time = time.process_time()
    stems = stem_words([pair.word for pair in gold])
    speed = len(gold) / (time.process_time() - start_time)
    result = compare_stems(gold, stems)
    folded = compare_stems(
        [Pair(pair.word, pair.stem.translate(FOLDED)) for pair in gold], [s.translate(FOLDED) for s in stems]
    )
    whole_word_accuracy, *letter_metrics = result.metrics.values()
    cells = [
        f"{value:.1f}" for value in (whole_word_accuracy, folded.metrics["whole_words"], *letter_metrics)
    ]
    return result, [*cells, f"{float(f'{speed:.2g}'):,.0f}"]


def format_rows(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that contains stems/")
    parser.add_argument("--cache", type=Path, default=PROJECT_DIRECTORY / "build" / "stemmers")
    parser.add_argument("--docs", type=Path, default=PROJECT_DIRECTORY / "docs")
    arguments = parser.parse_args()
    corpus = arguments.data / "stems" / "quran-train.tsv"
    gold = read_pairs(arguments.data / "stems" / "quran-dev.tsv")
    models = {
        title: load_or_train(arguments.cache / name, preset, corpus)
        for name, (title, preset) in MODELS.items()
    }
    default = MODELS["default"][0]
    greedy = models[default]._replace(settings={**models[default].settings, "known_stem_bonus": 0})
    stemmers = {title: CharStemmer(model).stem_words for title, model in models.items()}
    stemmers["Default, no preference for known stems"] = CharStemmer(greedy).stem_words
    stemmers["Built-in model"] = load_word_stemmer(BUILT_IN_DIRECTORY)
    stemmers |= BASELINES

    warm_up = [pair.word for pair in read_pairs(corpus)[:200]]
    results = {title: measure_stemmer(stem_words, gold, warm_up) for title, stem_words in stemmers.items()}
    examples = [
        [title, *map(normalize, stem_words([pair.word for pair in EXAMPLES]))]
        for title, stem_words in stemmers.items()
        if not title.startswith("Default")
    ]
    training = []
    for title, model in models.items():
        losses = model.settings["validation_losses"]
        best_epoch = losses.index(min(losses)) + 1
        training.append([title, f"{model.settings['parameters']:,}", str(len(losses)), str(best_epoch)])
    page = Template((BENCHMARK_DIRECTORY / "page.md").read_text("utf-8")).substitute(
        VERSIONS,
        pairs=f"{len(gold):,}",
        results=format_rows([[title, *row] for title, (_, row) in results.items()]),
        training=format_rows(training),
        example_words=format_rows([["", *(pair.word for pair in EXAMPLES)]]),
        examples=format_rows([["True stem", *(pair.stem for pair in EXAMPLES)], *examples]),
    )
    (arguments.docs / "images").mkdir(parents=True, exist_ok=True)
    draw_confusion_matrices(
        {default: results[default][0].confusion}, arguments.docs / "images" / "stemmer-confusion.png"
    )
    (arguments.docs / "stemmers.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main()
