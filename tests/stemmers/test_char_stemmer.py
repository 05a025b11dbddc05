import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
import torch

from madkhal.cli import main
from madkhal.corpora.pairs import Pair
from madkhal.errors import ModelError
from madkhal.model.manifest import open_model
from madkhal.stemmers.alphabet import Alphabet
from madkhal.stemmers.char import CharStemmer
from madkhal.stemmers.presets import PRESETS
from madkhal.training.char_stemmer import recipe
from madkhal.training.char_stemmer.augment import insert_letters, substitute_radicals, swap_affixes

TEMPLATES = [("{}", "{}"), ("ال{}", "{}"), ("و{}هم", "{}"), ("{}ون", "{}"), ("ال{}ات", "{}ة")]
ROOTS = ["".join(letters) for letters in permutations("درسعقح", 3)]
SEEN, UNSEEN = (
    [Pair(word.format(root), stem.format(root)) for root in roots for word, stem in TEMPLATES]
    for roots in ([root for root in ROOTS if root not in ROOTS[::10]], ROOTS[::10])
)
WORDS = [pair.word for pair in UNSEEN]
SMALL_OPTIONS = ["--embedding-size", "24", "--units", "48", "--batch-size", "16", "--learning-rate", "0.01"]
TINY_PRESET = replace(PRESETS["default"], embedding_size=8, hidden_size=8, epochs=1)


def run_command(*arguments):
    return main(list(map(str, arguments)))


def write_pairs(path, pairs):
    path.write_text("".join(f"{word}\t{stem}\n" for word, stem in pairs), "utf-8")
    return path


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="module")
def model_directory(tmp_path_factory, device):
    directory = tmp_path_factory.mktemp("stemmer")
    pairs = write_pairs(directory / "pairs.tsv", SEEN)
    options = ["--epochs", 8, "--device", device, *SMALL_OPTIONS]
    assert run_command("train", "char-stemmer", pairs, "--out", directory / "model", *options) == 0
    return directory / "model"


@pytest.fixture(scope="module")
def stemmer(model_directory):
    return CharStemmer(open_model(model_directory))


def test_it_learns_to_stem_words_whose_stems_it_never_saw(stemmer):
    is_correct = [stem == pair.stem for stem, pair in zip(stemmer.stem_words(WORDS), UNSEEN, strict=True)]
    assert np.mean(is_correct) > 0.9


def test_a_stem_does_not_depend_on_its_batch_or_thread(stemmer):
    words = ["".join(letters) for letters in permutations("الدرسة", 5)] + WORDS * 2
    with ThreadPoolExecutor(4) as pool:
        single_word_stems = [stem for (stem,) in pool.map(stemmer.stem_words, ([word] for word in words))]
    assert stemmer.stem_words(words) == single_word_stems


def test_what_it_cannot_read_comes_back_unchanged(stemmer):
    words = ["", " ", "hello", "١٢٣", "😀", "\ud800", "\u064e", "الدرسx", "د" * 41, "در" * 50_000]
    assert stemmer.stem_words(words) == words
    assert stemmer.stem_words([]) == []
    with pytest.raises(TypeError, match="list of words"):
        stemmer.stem_words("الدرس")


def test_vowels_and_tatweel_are_ignored(stemmer):
    assert stemmer.stem_words(["الدَّرْسُ", "الـدرس"]) == ["درس", "درس"]


def test_stems_are_never_empty_or_longer_than_training_allows(tmp_path):
    model = open_model(
        recipe.train_char_stemmer(SEEN, tmp_path / "m", replace(TINY_PRESET, learning_rate=1e-9))
    )
    words = [*WORDS, "د", "در" * 20]
    for word, stem in zip(words, CharStemmer(model).stem_words(words), strict=True):
        assert 0 < len(stem) <= len(word)


def test_a_known_stem_wins_over_a_somewhat_likelier_one(model_directory):
    model = open_model(model_directory)
    known_stems = set(model.read_json("stems.json"))
    words = [root + "ات" for root in ROOTS] + ["ال" + root + "ا" for root in ROOTS]

    def count_known_stems(bonus):
        stemmer = CharStemmer(model._replace(settings={**model.settings, "known_stem_bonus": bonus}))
        return sum(stem in known_stems for stem in stemmer.stem_words(words))

    assert count_known_stems(10) > count_known_stems(0)


@pytest.mark.parametrize("bidirectional", [True, False])
@pytest.mark.parametrize("name", PRESETS)
def test_the_exported_model_decodes_as_pytorch_does(tmp_path, monkeypatch, name, bidirectional):
    networks = []
    create_network = recipe.Network
    monkeypatch.setattr(
        recipe, "Network", lambda *arguments: networks.append(create_network(*arguments)) or networks[0]
    )
    small = {
        "embedding_size": 8,
        "hidden_size": 16,
        "epochs": 2,
        "learning_rate": 0.02,
        "known_stem_bonus": 0,
    }
    preset = replace(PRESETS[name], bidirectional=bidirectional, **small)
    model = open_model(recipe.train_char_stemmer(SEEN, tmp_path / "m", preset))
    alphabet = Alphabet(model.read_json("alphabet.json"))
    for word, stem in zip(WORDS, CharStemmer(model).stem_words(WORDS), strict=True):
        ids = alphabet.encode(stem)[:-1]
        scores = networks[0](torch.tensor([alphabet.encode(word)]), torch.tensor([[0, *ids[:-1]]]))
        assert (scores[0, :, 1:].argmax(-1) + 1).tolist() == ids


def test_the_seed_fixes_the_model(tmp_path):
    first, again, other = (
        open_model(
            recipe.train_char_stemmer(SEEN[:50], tmp_path / str(i), replace(TINY_PRESET, seed=seed))
        ).checksums
        for i, seed in enumerate([1, 1, 2])
    )
    assert first == again != other


def test_a_tenth_of_the_words_is_held_out_with_all_their_pairs():
    training_set, validation_set = recipe.split_by_word(SEEN * 2, TINY_PRESET)
    assert (len(training_set), len(validation_set)) == (972, 108)
    assert not set(training_set) & set(validation_set)


def test_one_pair_is_enough_to_make_a_model(tmp_path):
    model = open_model(recipe.train_char_stemmer([Pair("ab", "abc")], tmp_path / "m", TINY_PRESET))
    assert (model.settings["growth"], model.settings["validation_losses"]) == (1, [])


def test_affixes_are_swapped_between_stems_of_one_pattern():
    pairs = [Pair("الشجرات", "شجرة"), Pair("بقرته", "بقرة"), Pair("سيكتب", "يكتب")]
    assert set(swap_affixes(pairs, 200, np.random.default_rng(0))) == {("شجرته", "شجرة"), ("البقرات", "بقرة")}


def test_radicals_are_substituted_equally_in_word_and_stem():
    synthetic_pairs = substitute_radicals(
        [Pair("والدرس", "درس"), Pair("والعقل", "عقل")], 50, np.random.default_rng(0)
    )
    assert all(word == "وال" + stem for word, stem in synthetic_pairs)
    assert len(set(synthetic_pairs)) > 10


def test_a_model_of_another_method_is_refused(model_directory):
    with pytest.raises(ModelError, match="hmm model"):
        CharStemmer(open_model(model_directory)._replace(method="hmm"))


def test_stemming_needs_no_pytorch(model_directory):
    script = (
        "import sys; sys.modules['torch'] = None; from madkhal.cli import main;"
        "sys.exit(main(['stem', '--model', sys.argv[1]]))"
    )
    arguments = "الدرس، العقدات 12\n"
    completed = subprocess.run(
        [sys.executable, "-c", script, model_directory], input=arguments.encode(), capture_output=True
    )
    assert completed.stdout.decode().split() == ["درس", "،", "عقدة", "12"], completed.stderr.decode()


def test_evaluate_reports_both_accuracies_and_draws_the_matrix(model_directory, tmp_path, capsys):
    gold = write_pairs(tmp_path / "gold.tsv", [("الدرس", "درس"), ("الدرسات", "درس")])
    report = tmp_path / "r.json"
    chart_path = tmp_path / "c.png"
    assert (
        run_command("evaluate", gold, "--model", model_directory, "--json", report, "--chart", chart_path)
        == 0
    )
    (record,) = json.loads(report.read_bytes())
    assert record["accuracy"]["whole_words"] == 50
    assert record["accuracy"]["characters"] == pytest.approx(600 / 7)
    assert record["errors"] == [{"word": "الدرسات", "gold": "درس", "predicted": "درسة", "count": 1}]
    assert "85.71" in capsys.readouterr().out
    assert chart_path.read_bytes().startswith(b"\x89PNG")


def test_evaluate_measures_the_built_in_stems(tmp_path, capsys):
    assert (
        run_command("evaluate", write_pairs(tmp_path / "gold.tsv", [("word", "stem"), ("والكتاب", "كتاب")]))
        == 0
    )
    assert capsys.readouterr().out.splitlines()[2].split()[:2] == ["built-in", "100.00"]


def test_a_bad_corpus_leaves_nothing_behind(tmp_path, capsys):
    pairs = write_pairs(tmp_path / "pairs.tsv", [("الدرس", "درس"), ("العقد", "")])
    assert run_command("train", "char-stemmer", pairs, "--out", tmp_path / "m") == 1
    assert "line 2" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [pairs]


def test_inserting_letters_lengthens_the_stem_and_keeps_its_affixes():
    synthetic_pairs = insert_letters(
        [Pair("الشجرات", "شجرة"), Pair("الدرس", "درس")], 20, np.random.default_rng(0)
    )
    assert len(synthetic_pairs) == 20
    assert all(len(stem) > 5 and word == f"ال{stem[:-1]}ات" for word, stem in synthetic_pairs)
