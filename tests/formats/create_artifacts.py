"""Saves what a user of format 1 may have kept, with its results. It runs on the code of that release.

It writes into the working directory.
"""

import json
import pickle
import shutil
from pathlib import Path

import spacy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from tiny_encoder import write_tiny_encoder

import madkhal
from madkhal.cli import main
from madkhal.integrations.sklearn import Analyzer, Transformer

TEXTS = Path(__file__).with_name("texts.txt").read_text("utf-8").splitlines()
IRREGULAR_TEXT = Path(__file__).with_name("irregular_spellings.txt").read_text("utf-8")
OVERRIDES = {"نفط": "بِتْرُول", "OPEC": "أوبك"}
CORPUS = """\
ثم/ثُمَّ ذهب/ذَهَبَ الولد/وَلَد إلى/إِلَى المدرسة/مَدْرَسَة ./.
اشترى/اِشْتَرَى خاتم/خَاتَم ذهب/ذَهَب من/مِنْ السوق/سُوق ./.
رفع/رَفَعَ علم/عَلَم البلاد/بَلَد ./.
درس/دَرَسَ علم/عِلْم اللغة/لُغَة في/فِي 2020/2020 ./.
هذه/ذَا خوارزميات/خَوَارِزْم زنغبارية/زِنْغِبَارِيّ ./.
"""
STEMS = ["كتاب", "قلم", "ولد", "سوق", "علم", "درس", "بلد", "خاتم"]
LSTM_OPTIONS = "--units 16 --embedding-size 16 --epochs 6 --learning-rate 0.03 --batch-size 4"
BERT_OPTIONS = "--encoder encoder --epochs 4 --learning-rate 0.01 --batch-size 4 --max-tokens 40"
TRAINING_COMMANDS = {
    "default": "default corpus.txt --epochs 2",
    "fine-tuned": "default corpus.txt --epochs 1 --fine-tune",
    "hmm": "hmm corpus.txt",
    "hmm-alkhalil": "hmm corpus.txt --analyzer alkhalil",
    "bilstm": f"bilstm corpus.txt {LSTM_OPTIONS}",
    "filtered-bilstm": f"filtered-bilstm corpus.txt {LSTM_OPTIONS}",
    "hmm-filtered-bilstm": f"hmm-filtered-bilstm corpus.txt {LSTM_OPTIONS}",
    "bert": f"bert corpus.txt {BERT_OPTIONS} --segment",
    "char-stemmer": "char-stemmer pairs.tsv --units 32 --epochs 30 --learning-rate 0.02",
}


def write_models():
    Path("corpus.txt").write_text(CORPUS * 6, "utf-8")
    pairs = [f"{prefix}{stem}\t{stem}\n" for stem in STEMS for prefix in ("", "ال", "و", "بال", "وال")]
    Path("pairs.tsv").write_text("".join(pairs), "utf-8")
    write_tiny_encoder(Path("encoder"))
    for name, command in TRAINING_COMMANDS.items():
        assert main(["train", *command.split(), "--out", name]) == 0
    shutil.copytree(madkhal.Lemmatizer().model.folder, "built-in")
    for name in [*TRAINING_COMMANDS, "built-in"]:
        results = madkhal.Lemmatizer(name).analyze_many(TEXTS)
        write_snapshot(name, [token._asdict() for tokens in results for token in tokens])
    tokens = madkhal.Lemmatizer("built-in").analyze(IRREGULAR_TEXT)
    write_snapshot("irregular-spellings", [token._asdict() for token in tokens])


def write_pickles():
    lemmatizer = madkhal.Lemmatizer("hmm", overrides=OVERRIDES)
    write_pickle("lemmatizer", lemmatizer)
    write_snapshot("lemmatizer", list(lemmatizer.lemmatize_many(TEXTS)))
    write_pickle("built-in-lemmatizer", madkhal.Lemmatizer(overrides=OVERRIDES))

    results = {
        "tokens": lemmatizer.analyze(TEXTS[0]),
        "readings": lemmatizer.readings("علم"),
        "terms": lemmatizer.terms(TEXTS[0], offsets=True),
    }
    for name, records in results.items():
        write_pickle(name, records)
        write_snapshot(name, [record._asdict() for record in records])

    steps = {
        "sklearn-analyzer": [TfidfVectorizer(analyzer=Analyzer(lemmatizer=lemmatizer))],
        "sklearn-transformer": [Transformer("stems", lemmatizer=lemmatizer), TfidfVectorizer()],
    }
    labels = [index % 2 for index in range(len(TEXTS))]
    for name, feature_steps in steps.items():
        pipeline = make_pipeline(*feature_steps, LogisticRegression()).fit(TEXTS, labels)
        write_pickle(name, pipeline)
        write_snapshot(name, pipeline.decision_function(TEXTS).tolist())


def write_spacy_pipelines():
    """The pipeline's model directory is then removed, as on another machine."""
    shutil.copytree("hmm", "removed")
    nlp = spacy.blank("ar")
    nlp.add_pipe("madkhal", config={"model": "removed", "overrides": OVERRIDES})
    nlp.to_disk("spacy")
    Path("spacy.bytes").write_bytes(nlp.to_bytes())
    write_pickle("spacy", nlp)
    write_snapshot("spacy", [[token.lemma_ for token in doc] for doc in nlp.pipe(TEXTS)])
    shutil.rmtree("removed")


def write_pickle(name, value):
    Path(f"{name}.pickle").write_bytes(pickle.dumps(value))


def write_snapshot(name, value):
    Path(f"{name}.json").write_text(json.dumps(value), "utf-8")


if __name__ == "__main__":
    write_models()
    write_pickles()
    write_spacy_pipelines()
