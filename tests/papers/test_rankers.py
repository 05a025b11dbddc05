"""The HMM, Viterbi, the windows and the settings, on words that need no lexicon."""

import itertools
import math
import random
from dataclasses import fields

import pytest

from madkhal.papers.batches import create_windows
from madkhal.papers.hmm import START_STATE, Hmm, HmmRanker, decode_counts, encode_counts
from madkhal.papers.hybrid import HybridRanker
from madkhal.papers.settings import Settings, decode_settings, encode_settings
from madkhal.papers.viterbi import find_best_path
from madkhal.papers.word_ids import WordIndexer
from madkhal.papers.words import Word
from madkhal.rankers.papers.settings import settings_for
from madkhal.training.papers.counting import count_hmm_events
from madkhal.training.papers.examples import Examples, match_gold_lemmas


def create_word(form, *lemmas, priors=None):
    priors = priors or (1 / len(lemmas),) * len(lemmas)
    return Word(form=form, is_arabic=form.isalpha(), lemmas=lemmas, priors=priors, segmented=form)


NOUN_LEMMA = "ذَهَب"
VERB_LEMMA = "ذَهَبَ"
HOMOGRAPH = create_word("ذهب", NOUN_LEMMA, VERB_LEMMA)
PREFIXED_HOMOGRAPH = create_word("وذهب", NOUN_LEMMA, VERB_LEMMA, "ذَهَّبَ")
THEN = create_word("ثم", "ثُمَّ")
RING = create_word("خاتم", "خَاتَم")
PERIOD = create_word(".", ".")
EXAMPLES = Examples(
    words=[[THEN, HOMOGRAPH, PERIOD]] * 3 + [[RING, HOMOGRAPH, PERIOD]] * 2 + [[PREFIXED_HOMOGRAPH, THEN]],
    gold_lemmas=[[("ثُمَّ",), (VERB_LEMMA,), ()]] * 3 + [[("خَاتَم",), (NOUN_LEMMA,), ()]] * 2 + [[(), ("ثُمَّ",)]],
)
COUNTS = count_hmm_events(EXAMPLES)
HMM_RANKER = HmmRanker(Hmm(COUNTS, discount=0.5), use_priors=True)


def choose_lemmas(ranker, *sentence):
    return [next(iter(ranking)) for ranking in ranker.rank_sentences([sentence])[0]]


@pytest.mark.parametrize("seed", range(60))
def test_viterbi_equals_brute_force(seed):
    rng = random.Random(seed)
    state_counts = [rng.randint(1, 4) for _ in range(rng.randint(1, 6))]
    draw_cost = rng.random if seed % 2 else lambda: rng.randint(0, 2)  # integers give many ties
    steps = [
        [[-draw_cost() for _ in range(previous_count)] for _ in range(count)]
        for previous_count, count in itertools.pairwise([1, *state_counts])
    ]
    scores = {
        path: sum(step[j][i] for step, i, j in zip(steps, (0, *path), path, strict=False))
        for path in itertools.product(*map(range, state_counts))
    }
    best_path, probabilities = find_best_path(steps)
    assert scores[tuple(best_path)] == pytest.approx(max(scores.values()))
    for position, count in enumerate(state_counts):
        weights = [
            max(math.exp(score) for path, score in scores.items() if path[position] == state)
            for state in range(count)
        ]
        assert probabilities[position] == pytest.approx([weight / sum(weights) for weight in weights])


@pytest.mark.parametrize("discount", [0.1, 0.5, 0.9])
def test_the_smoothed_distributions_sum_to_one(discount):
    hmm = Hmm(COUNTS, discount)
    lemmas = {*COUNTS.emissions, *COUNTS.unseen_forms, "جَدِيد"}
    for previous in (START_STATE, *lemmas):
        assert sum(hmm.get_transition_probability(previous, lemma) for lemma in lemmas) == pytest.approx(1)
    for lemma in lemmas:
        forms = {word.form for sentence in EXAMPLES.words for word in sentence if lemma in word.lemmas}
        forms.add("أخرى")
        assert sum(hmm.get_emission_probability(lemma, form) for form in forms) == pytest.approx(1)


def test_the_estimates_are_those_of_the_paper():
    hmm = Hmm(COUNTS, 0.5)
    expected_transition = (3 - 0.5) / 3 + 0.5 / 3 * (3 - 0.5) / 16
    assert hmm.get_transition_probability("ثُمَّ", VERB_LEMMA) == pytest.approx(expected_transition)
    assert hmm.get_emission_probability(VERB_LEMMA, "ذهب") == pytest.approx((3 - 0.5) / 3)
    assert hmm.get_emission_probability(VERB_LEMMA, "وذهب") == pytest.approx(0.5 / (3 * 2))


def test_the_hmm_chooses_by_context_and_backs_off_to_the_priors():
    assert choose_lemmas(HMM_RANKER, THEN, HOMOGRAPH, PERIOD) == ["ثُمَّ", VERB_LEMMA, "."]
    assert choose_lemmas(HMM_RANKER, RING, HOMOGRAPH) == ["خَاتَم", NOUN_LEMMA]
    unseen_word = create_word("علم", "عَلَم", "عِلْم", priors=(0.2, 0.8))
    expected = [[], [pytest.approx({"عِلْم": 0.8, "عَلَم": 0.2})]]
    assert HMM_RANKER.rank_sentences([[], [unseen_word]]) == expected


def test_the_hmm_does_not_underflow_on_a_long_sentence():
    assert choose_lemmas(HMM_RANKER, *[RING, HOMOGRAPH] * 3000) == ["خَاتَم", NOUN_LEMMA] * 3000


def test_the_hybrid_leaves_only_words_outside_the_vocabulary_to_the_hmm():
    class FirstReadingRanker:
        def rank_sentences(self, sentences):
            return [[{word.lemmas[0]: 0.75} for word in sentence] for sentence in sentences]

    ranker = HybridRanker(network=FirstReadingRanker(), hmm=HMM_RANKER, vocabulary=frozenset({"ذهب"}))
    assert ranker.rank_sentences([[THEN, HOMOGRAPH]])[0][1] == {NOUN_LEMMA: 0.75}
    assert choose_lemmas(ranker, THEN, PREFIXED_HOMOGRAPH)[1] == VERB_LEMMA


@pytest.mark.parametrize("word_count", [0, 1, 5, 6, 57, 500])
def test_windows_fit_and_contain_every_word_once(word_count):
    sentence = list(itertools.islice(itertools.cycle([THEN, HOMOGRAPH, PERIOD, RING]), word_count))
    indexer = WordIndexer(
        get_ids=lambda word: list(map(ord, word.form)) if word.is_arabic else [],
        max_ids=10,
        prefix_ids=[1],
        suffix_ids=[2],
    )
    forms = []
    for ids, targets in create_windows([sentence], indexer, lambda sentence_index, word_index: True):
        assert len(ids) <= 12
        assert (ids[0], ids[-1]) == (1, 2)
        forms += [
            (target.word_index, "".join(map(chr, ids[target.start : target.stop]))) for target in targets
        ]
    assert forms == [(index, word.form) for index, word in enumerate(sentence) if word.is_arabic]


@pytest.mark.parametrize(
    ("lemmas", "tags", "expected"),
    [
        (["ذَهَب"], ["VERB"], (VERB_LEMMA,)),
        (["ذَهَبٌ"], ["NOUN"], (NOUN_LEMMA,)),
        (["ذَهَّب", "ذَهَب"], ["VERB"], (VERB_LEMMA, "ذَهَّبَ")),
        (["ذهب"], [], PREFIXED_HOMOGRAPH.lemmas),
        (["مَذْهَب"], [], ("مَذْهَب",)),
        ([], [], ()),
    ],
)
def test_gold_lemmas_are_matched_to_readings(lemmas, tags, expected):
    assert match_gold_lemmas(PREFIXED_HOMOGRAPH, lemmas, tags) == expected


def test_options_override_the_preset_which_overrides_the_defaults():
    settings = settings_for("filtered-bilstm", "safar", dropout=0.0, units=None)
    assert (settings.epochs, settings.arabic_only, settings.dropout, settings.units) == (20, True, 0.0, 128)


def test_every_setting_and_count_has_a_stored_key():
    settings = Settings(**{field.name: index for index, field in enumerate(fields(Settings))})
    assert decode_settings(encode_settings(settings)) == settings
    assert decode_counts(encode_counts(COUNTS)) == COUNTS
