"""Each method trains, saves, loads and lemmatizes on a tiny corpus."""

import json
import pickle
import subprocess
import sys

import pytest
from tiny_encoder import write_tiny_encoder

from madkhal import Lemmatizer
from madkhal.cli import main
from madkhal.model.components import load_analyzer
from madkhal.model.manifest import open_model
from madkhal.papers.words import describe_words
from madkhal.training.papers.dataset import Dataset

CORPUS = """\
ثم/ثُمَّ ذهب/ذَهَبَ الولد/وَلَد إلى/إِلَى المدرسة/مَدْرَسَة ./.
اشترى/اِشْتَرَى خاتم/خَاتَم ذهب/ذَهَب من/مِنْ السوق/سُوق ./.
رفع/رَفَعَ علم/عَلَم البلاد/بَلَد ./.
درس/دَرَسَ علم/عِلْم اللغة/لُغَة في/فِي 2020/2020 ./.
"""
SENTENCES = [[pair.split("/") for pair in line.split()] for line in CORPUS.splitlines()]
TEXT = "وصل الوزير إلى عين شمس وكتب عن حسن الجوار بين الدول قبل أن يعد بزيارة فيسبوك"
UNSEEN_WORDS = TEXT.split()
LSTM_OPTIONS = "--units 16 --embedding-size 16 --epochs 12 --learning-rate 0.03 --batch-size 4"
BERT = "bert --encoder {encoder} --epochs 20 --learning-rate 0.01 --batch-size 4 --dropout 0 --max-tokens 40"
METHODS = {
    "hmm": "hmm",
    "hmm-alkhalil": "hmm --analyzer alkhalil --no-priors",
    "bilstm": f"bilstm {LSTM_OPTIONS}",
    "filtered-bilstm": f"filtered-bilstm {LSTM_OPTIONS}",
    "safar": f"filtered-bilstm --preset safar {LSTM_OPTIONS}",
    "hmm-filtered-bilstm": f"hmm-filtered-bilstm {LSTM_OPTIONS}",
    "bert": BERT,
    "bert-unfiltered": f"{BERT} --no-filter --segment",
}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_text(CORPUS * 6, "utf-8")
    return path


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    directory = tmp_path_factory.mktemp("encoder")
    write_tiny_encoder(directory)
    return directory


def run_training(command, corpus, output_directory):
    return main(["train", *command.split(), str(corpus), "--out", str(output_directory)])


@pytest.fixture(scope="module", params=METHODS)
def model_directory(request, corpus, encoder, device, tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("models") / request.param
    command = METHODS[request.param].format(encoder=encoder)
    if "--epochs" in command:
        command += f" --device {device}"
    with pytest.MonkeyPatch.context() as monkeypatch:
        # A few hundred of AlKhalil's word-lemma pairs suffice here, and need no process pool.
        monkeypatch.setattr("madkhal.training.lexicon.alkhalil.MIN_PAIR_COUNT", 2000)
        assert run_training(command, corpus, output_directory) == 0
    return output_directory


def lemmatize_words(lemmatizer, words):
    return [token.lemma for token in lemmatizer.analyze_words(words)]


def test_it_learns_to_choose_in_context(model_directory):
    lemmatizer = pickle.loads(pickle.dumps(Lemmatizer(model_directory)))
    for sentence in SENTENCES:
        words, gold = zip(*sentence, strict=True)
        assert lemmatize_words(lemmatizer, list(words)) == list(gold)


def test_only_an_unfiltered_model_leaves_the_readings(model_directory):
    lemmatizer = Lemmatizer(model_directory)
    other_lemmas = set()
    words = describe_words(load_analyzer(lemmatizer.model), UNSEEN_WORDS)
    for token, word in zip(lemmatizer.analyze_words(UNSEEN_WORDS), words, strict=True):
        other_lemmas |= {token.lemma, *dict(token.alternatives)} - set(word.lemmas)
        assert 0 < token.confidence + sum(dict(token.alternatives).values()) < 1.001
    assert bool(other_lemmas) != open_model(model_directory).settings["filter"]


def test_a_sentence_of_any_length_is_read_to_its_end(model_directory):
    lemmatizer = Lemmatizer(model_directory)
    assert lemmatize_words(lemmatizer, ["رفع", "علم", "البلاد", "."] * 100)[-2:] == ["بَلَد", "."]
    assert lemmatize_words(lemmatizer, ["abc", "!"]) == ["abc", "!"]
    assert lemmatize_words(lemmatizer, []) == []


def test_an_answer_does_not_depend_on_the_other_sentences(model_directory):
    lemmatizer = Lemmatizer(model_directory)
    sentences = [UNSEEN_WORDS[start : start + 5] for start in range(len(UNSEEN_WORDS))]
    batched_lemmas = [[token.lemma for token in tokens] for tokens in lemmatizer.analyze_sentences(sentences)]
    assert batched_lemmas == [lemmatize_words(lemmatizer, words) for words in sentences]


def test_it_runs_without_pytorch(model_directory):
    script = (
        "import sys, madkhal; madkhal.Lemmatizer(sys.argv[1]).lemmatize('\\u0639\\u0644\\u0645');"
        "assert not {'torch', 'transformers', 'madkhal.training'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, model_directory]).returncode == 0


@pytest.mark.parametrize("method", ["hmm", f"filtered-bilstm {LSTM_OPTIONS}"])
def test_a_vowelled_corpus_gets_its_own_convention_back(tmp_path, method):
    (tmp_path / "corpus.txt").write_text("هَذِهِ/ذَا مَدْرَسَةٌ/دَرْس فِي/فِي عِلْمِ/عِلْم\n" * 10, "utf-8")
    assert run_training(method, tmp_path / "corpus.txt", tmp_path / "model") == 0
    assert Lemmatizer(tmp_path / "model").lemmatize("هذه مدرسة") == ["ذَا", "دَرْس"]


def test_the_vocabulary_can_be_counted_on_plain_text(corpus, tmp_path):
    (tmp_path / "plain.txt").write_text("قَلَمٌ، " * 50 + "نادر", "utf-8")
    command = (
        f"hmm-filtered-bilstm {LSTM_OPTIONS} --vocabulary-size 3 --vocabulary-from {tmp_path / 'plain.txt'}"
    )
    assert run_training(command, corpus, tmp_path / "model") == 0
    vocabulary = json.loads((tmp_path / "model" / "words.json").read_bytes())
    assert len(vocabulary) == 3
    assert "قلم" in vocabulary


def test_an_interrupted_command_resumes_to_the_same_model(corpus, tmp_path, monkeypatch):
    command = METHODS["safar"] + " --patience 12"
    shuffle_batches = Dataset.shuffle_batches
    epochs = []

    def interrupt_fifth_epoch(self, rng):
        epochs.append(self)
        if len(epochs) == 5:
            raise KeyboardInterrupt
        return shuffle_batches(self, rng)

    monkeypatch.setattr(Dataset, "shuffle_batches", interrupt_fifth_epoch)
    assert run_training(command, corpus, tmp_path / "resumed") == 130
    assert not (tmp_path / "resumed").exists()
    assert run_training(command, corpus, tmp_path / "resumed") == 0
    assert len(epochs) == 13
    assert run_training(command, corpus, tmp_path / "uninterrupted") == 0
    assert open_model(tmp_path / "resumed").checksums == open_model(tmp_path / "uninterrupted").checksums


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("hmm", CORPUS + "ذهب الولد", "corpus.txt, line 5"),
        ("hmm", "ذهب/_ ./.", "no Arabic word"),
        ("bilstm --device abacus", CORPUS, "--device abacus"),
        ("bert --encoder {empty}", CORPUS, "cannot load the encoder"),
        ("bert --encoder {encoder}", CORPUS, "at most 40 tokens"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(tmp_path, encoder, capsys, command, text, cause):
    (tmp_path / "corpus.txt").write_text(text, "utf-8")
    assert (
        run_training(command.format(empty=tmp_path, encoder=encoder), tmp_path / "corpus.txt", tmp_path / "m")
        == 1
    )
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.txt"]


@pytest.mark.parametrize(
    ("method", "extra"),
    [
        ("default", "train"),
        ("bilstm", "train"),
        ("bert", "train,bert"),
        ("hmm --analyzer alkhalil", "sources"),
    ],
)
def test_a_missing_extra_is_named(corpus, tmp_path, monkeypatch, capsys, method, extra):
    monkeypatch.setattr("madkhal.extras.find_spec", lambda module: None)
    assert run_training(method, corpus, tmp_path / "model") == 1
    assert f'pip install ".[{extra}]"' in capsys.readouterr().err
    assert not (tmp_path / "model.partial").exists()


def test_an_unknown_setting_is_named(corpus, tmp_path):
    assert run_training("hmm", corpus, tmp_path / "model") == 0
    path = tmp_path / "model" / "model.json"
    manifest = json.loads(path.read_bytes())
    manifest["settings"]["order"] = 2
    path.write_text(json.dumps(manifest), "utf-8")
    with pytest.raises(ValueError, match="too new: the setting 'order'"):
        Lemmatizer(tmp_path / "model")


@pytest.mark.parametrize(("method", "epoch_count"), [("default", 12), ("bilstm", 10), ("char-stemmer", 20)])
def test_help_lists_the_defaults(monkeypatch, capsys, method, epoch_count):
    monkeypatch.setenv("COLUMNS", "1000")
    with pytest.raises(SystemExit):
        main(["train", method, "--help"])
    assert f"--epochs {epoch_count} " in capsys.readouterr().out
