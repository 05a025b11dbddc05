from collections import defaultdict

import pytest

from madkhal.text.orthography import get_vowels_key, remove_diacritics
from madkhal.training.sources import entries
from madkhal.training.sources.alkhalil import read_alkhalil, read_lemma_counts

pytest.importorskip("farahidi")


@pytest.fixture(scope="module")
def lexicon():
    return read_alkhalil({"المستكتب": 1, "مستكتبون": 1, "المستلعب": 1})


@pytest.fixture(scope="module")
def analyze(lexicon):
    grammar = lexicon.grammar
    prefixes, stems, suffixes = tables = [defaultdict(list) for _ in range(3)]
    for table, rows in zip(
        tables, (grammar.prefixes, lexicon.layers["alkhalil"], grammar.suffixes), strict=True
    ):
        for row in rows:
            table[remove_diacritics(row.form)].append(row)

    def analyze_word(word):
        return [
            (prefix, stem, suffix)
            for start in range(len(word))
            for end in range(start + 1, len(word) + 1)
            for prefix in prefixes.get(word[:start], ())
            for stem in stems.get(word[start:end], ())
            if (prefix.category, stem.category) in grammar.prefix_stem
            for suffix in suffixes.get(word[end:], ())
            if (stem.category, suffix.category) in grammar.stem_suffix
            and (prefix.category, suffix.category) in grammar.prefix_suffix
        ]

    return analyze_word


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("وَسَيَكْتُبُونَهَا", "كَتَبَ"),
        ("كَتَبْتُمُوهَا", "كَتَبَ"),
        ("آمَنَّا", "آمَنَ"),
        ("رَمَاهَا", "رَمَى"),
        ("قَرَؤُوا", "قَرَأَ"),
        ("بِمَدْرَسَتهَا", "مَدْرَسَة"),
        ("مُعَلِّمُو", "مُعَلِّم"),
        ("لِلَّذِي", "الَّذِي"),
        ("فِيهَا", "فِي"),
    ],
)
def test_a_word_has_its_lemma_and_vowels(analyze, word, lemma):
    analyses = {
        (get_vowels_key(prefix.form + stem.form + suffix.form), get_vowels_key(stem.lemma))
        for prefix, stem, suffix in analyze(remove_diacritics(word))
    }
    assert (get_vowels_key(word), get_vowels_key(lemma)) in analyses


@pytest.mark.parametrize("word", ["الكتابها", "سنكتبون", "ياكتاب", "لايكتب"])
def test_incompatible_affixes_give_no_analysis(analyze, word):
    assert analyze(word) == []


def test_a_rare_lemma_is_kept_if_the_corpus_has_it_twice(analyze):
    assert analyze("مستكتب")
    assert not analyze("مستلعب")


def test_the_regular_and_backoff_categories_are_defined(lexicon):
    categories = {value for name, value in vars(entries).items() if name.startswith(("REGULAR_", "BACKOFF_"))}
    assert categories <= {stem for stem, _ in lexicon.grammar.stem_suffix}


def test_lemma_counts_are_in_arabic_letters():
    counts = {lemma: count for word, lemma, count in read_lemma_counts() if word == "قال"}
    assert get_vowels_key(max(counts, key=counts.get)) == get_vowels_key("قَالَ")
