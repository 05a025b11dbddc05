import itertools
import operator
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import madkhal
from madkhal.text.tokenizer import MAX_CHUNK_CHARACTERS

SENTENCE = "وذهب الطلاب إلى مدارسهم"
LEMMAS = ["ذَهَبَ", "طَالِب", "إِلَى", "مَدْرَسَة"]


@pytest.fixture
def lemmatizer():
    return madkhal.get_default_lemmatizer()


def test_the_module_functions():
    assert madkhal.lemmatize(SENTENCE) == LEMMAS
    assert madkhal.lemmatize(SENTENCE + " ٰ", vowels=False) == ["ذهب", "طالب", "إلى", "مدرسة", "ٰ"]
    assert madkhal.stem(SENTENCE) == ["ذهب", "طلاب", "إلى", "مدارس"]
    tags = [token.pos for token in madkhal.analyze(SENTENCE + " 5 x!")]
    assert tags == ["VERB", "NOUN", "ADP", "NOUN", "NUM", "X", "PUNCT"]
    assert madkhal.lemmatize("") == madkhal.analyze(" \n") == madkhal.readings("") == []


def test_confidence_and_alternatives():
    (token,) = madkhal.analyze("علم")
    probabilities = [probability for _, probability in token.alternatives]
    assert len(probabilities) >= 2
    assert [token.confidence, *probabilities] == sorted([token.confidence, *probabilities], reverse=True)
    assert 0.9 < token.confidence + sum(probabilities) <= 1.0001
    assert token.lemma not in dict(token.alternatives)


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda lemmatizer: lemmatizer.lemmatize(["ذهب"]), "lemmatize_many"),
        (lambda lemmatizer: lemmatizer.stem(["ذهب"]), "stem_many"),
        (lambda lemmatizer: lemmatizer.analyze(["ذهب"]), "analyze_words"),
        (lambda lemmatizer: lemmatizer.lemmatize("ذهب".encode()), "decode"),
        (lambda lemmatizer: lemmatizer.lemmatize_many("ذهب"), "use lemmatize"),
        (lambda lemmatizer: lemmatizer.analyze_words("ذهب الولد"), "use analyze"),
        (lambda lemmatizer: list(lemmatizer.analyze_many([["ذهب"]])), "analyze_sentences"),
    ],
)
def test_a_wrong_type_names_the_method_to_use(lemmatizer, call, hint):
    with pytest.raises(TypeError, match=hint):
        call(lemmatizer)


def test_analyze_words_gives_one_token_a_word(lemmatizer):
    words = ["ذهب", "", "الولد،", "New York", " ", "إلى"]
    tokens = lemmatizer.analyze_words(words)
    assert [token.lemma for token in tokens][1:] == ["", "وَلَد", "New York", " ", "إِلَى"]
    assert [" ".join(words)[token.start : token.end] for token in tokens] == words
    assert lemmatizer.analyze_words([]) == []


def test_many_is_lazy_and_in_order(lemmatizer):
    texts = (f"{SENTENCE} {index}" for index in itertools.count())
    assert list(itertools.islice(lemmatizer.lemmatize_many(texts), 3)) == [
        [*LEMMAS, digit] for digit in "012"
    ]


@pytest.mark.parametrize("workers", [1, 2])
def test_results_before_a_bad_text_are_not_lost(lemmatizer, workers):
    results = lemmatizer.lemmatize_many([SENTENCE, None], workers)
    assert next(results) == LEMMAS
    with pytest.raises(TypeError, match="text 1 is a NoneType"):
        next(results)


def test_a_long_text_is_never_truncated(lemmatizer):
    text = "الكتاب الجديد في المكتبة " * (6 * MAX_CHUNK_CHARACTERS // 25)
    first, tokens, last = lemmatizer.analyze_many(["نعم", text, "لا"])
    assert [token.text for token in tokens] == text.split()
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert lemmatizer.lemmatize(text) == [token.lemma for token in tokens]
    assert (len(first), len(last)) == (1, 1)


@pytest.mark.parametrize("boundary", [". ", "\n"])
def test_word_order_matters_only_within_a_sentence_and_a_line(lemmatizer, boundary):
    """The dialect summary spans the whole text, so the texts that are compared have the same words."""

    def analyze_last_words(separator):
        texts = [f"{before}{separator}ذهب الولد" for before in ("خاتم من", "من خاتم")]
        return [[token[3:] for token in tokens[-2:]] for tokens in lemmatizer.analyze_many(texts)]

    assert operator.eq(*analyze_last_words(boundary))
    assert operator.ne(*analyze_last_words(" "))


def test_context_stops_at_the_end_of_a_text(lemmatizer):
    texts = ["خاتم من", "ذهب الولد", "شو بدك هلق"]
    assert list(lemmatizer.analyze_many(texts)) == [lemmatizer.analyze(text) for text in texts]


def test_a_word_of_a_million_letters_passes_through():
    word = "كتب" * 333_334
    (token,) = madkhal.analyze(word)
    assert (token.lemma, token.known) == (word, False)


def test_a_pickle_contains_no_model():
    data = pickle.dumps(madkhal.Lemmatizer(overrides={"مدى": "مدى"}))
    assert len(data) < 500
    assert pickle.loads(data).lemmatize("بمدى") == ["مدى"]


def test_running_needs_no_training_library():
    code = "import sys, madkhal; madkhal.analyze('كتب'); print(*sys.modules)"
    module_names = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "madkhal.pipeline" in module_names
    assert not {"torch", "farahidi", "madkhal.training"} & set(module_names)


def test_a_run_leaves_no_telemetry(tmp_path):
    environment = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment["PYTHONPATH"] = str(Path(madkhal.__file__).parents[1])
    code = "import madkhal, os; madkhal.lemmatize('كتب'); assert os.environ['ORT_DISABLE_TELEMETRY'] == '1'"
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert not [*tmp_path.iterdir()]


def test_a_str_subclass_gives_the_same_results(lemmatizer):
    texts = np.array([SENTENCE, "وبزرافاتهن", "2024", "OPEC", ""])
    assert isinstance(texts[0], np.str_)
    expected = list(lemmatizer.analyze_many(texts.tolist()))
    assert list(madkhal.Lemmatizer().analyze_many(texts)) == expected
    assert list(map(lemmatizer.analyze, texts)) == expected
    assert madkhal.Lemmatizer().analyze_words(texts) == lemmatizer.analyze_words(texts.tolist())
    assert lemmatizer.readings(texts[1]) == lemmatizer.readings(str(texts[1]))
    assert lemmatizer.terms(texts[0]) == lemmatizer.terms(SENTENCE)
    assert madkhal.Lemmatizer(overrides={texts[1]: texts[3]}).lemmatize(texts[1]) == ["OPEC"]


def test_results_pickle(lemmatizer):
    results = [
        lemmatizer.analyze(SENTENCE),
        lemmatizer.readings("علم"),
        lemmatizer.terms(SENTENCE, offsets=True),
    ]
    assert pickle.loads(pickle.dumps(results)) == results
