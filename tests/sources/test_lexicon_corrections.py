import pytest

from madkhal.morphology.types import REGULAR_FEMININE, Host
from madkhal.text.orthography import get_vowels_key, normalize_lemma
from madkhal.training.sources.corrections import apply_corrections, correct_label
from madkhal.training.sources.entries import StemEntry
from madkhal.training.sources.tables import read_project_table

ROWS = list(read_project_table("lemma_corrections.tsv"))


def create_stem(form, lemma, pos="NOUN", features=""):
    return StemEntry(form=form, category="X", host=Host.NOUN, lemma=lemma, pos=pos, features=features)


def test_a_lemma_without_a_correction_is_unchanged():
    stems = [create_stem("كِتَاب", "كِتَاب")]
    assert apply_corrections(stems) == stems


def test_a_plural_is_merged_into_its_singular():
    stem = create_stem("فَرَامِل", "فَرَامِل", features="Gender=Masc|Number=Sing")
    assert apply_corrections([stem]) == [create_stem("فَرَامِل", "فَرْمَلَة", features="Gender=Masc|Number=Plur")]


def test_a_variant_keeps_its_form():
    assert apply_corrections([create_stem("مِيدَان", "مِيدَان")]) == [create_stem("مِيدَان", "مَيْدَان")]


def test_wrong_vowels_are_corrected_in_the_singular_stem_only():
    corrected = apply_corrections([create_stem("ثَمْر", "ثَمْرَة"), create_stem("ثِمَار", "ثَمْرَة")])
    assert corrected == [create_stem("ثَمَر", "ثَمَرَة"), create_stem("ثِمَار", "ثَمَرَة")]


def test_a_correction_applies_to_its_pos_only():
    noun = create_stem("لَيِس", "لَيِس")
    assert apply_corrections([create_stem("لَيِس", "لَيِسَ", "VERB"), noun]) == [noun]


def test_a_feminine_noun_gets_one_copy_of_the_singular_stem():
    stems = [
        create_stem("أَمِير", "أَمِير"),
        create_stem("أَمِير", "أَمِير", features="Number=Sing"),
        create_stem("أُمَرَاء", "أَمِير"),
    ]
    (added,) = set(apply_corrections(stems)) - set(stems)
    assert (added.form, added.lemma, added.category) == ("أَمِير", "أَمِيرَة", REGULAR_FEMININE)
    assert set(stems) < set(apply_corrections(stems))


def test_a_feminine_nisba_is_added_as_a_noun():
    corrected = apply_corrections([create_stem("خَارِجِيّ", "خَارِجِيّ", "ADJ")])
    assert {(stem.lemma, stem.pos) for stem in corrected} == {("خَارِجِيّ", "ADJ"), ("خَارِجِيَّة", "NOUN")}


@pytest.mark.parametrize(
    ("word", "lemma", "pos", "expected"),
    [
        ("الميدان", "مِيدَان", "NOUN", "مَيْدَان"),
        ("وأميرتهم", "أَمِير", "NOUN", "أَمِيرَة"),
        ("الأميرات", "أَمِير", "NOUN", "أَمِيرَة"),
        ("الأمير", "أَمِير", "NOUN", "أَمِير"),
        ("الخارجية", "خَارِجِيّ", "ADJ", "خَارِجِيّ"),
    ],
)
def test_a_corpus_label_is_corrected(word, lemma, pos, expected):
    assert correct_label(word, lemma, pos) == expected


def test_corrected_lemmas_are_normalized():
    for row in ROWS:
        assert normalize_lemma(row["corrected_lemma"], row["pos"]) == row["corrected_lemma"]


def test_a_corrected_lemma_needs_no_second_correction():
    renames = [row for row in ROWS if row["type"] != "feminine" and not row["stem"]]
    targets = {(get_vowels_key(row["lemma"]), row["pos"]): row["corrected_lemma"] for row in renames}
    assert len(targets) == len(renames)
    for (_, pos), lemma in targets.items():
        assert targets.get((get_vowels_key(lemma), pos), lemma) == lemma
