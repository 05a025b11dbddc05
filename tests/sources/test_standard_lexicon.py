"""`read_lexicon` and `StemDeriver`, on the miniature data directory."""

import os
import subprocess
import sys
import unicodedata
from dataclasses import replace
from typing import NamedTuple

import pytest
from miniature_data import write_data_directory

from madkhal.errors import MadkhalError
from madkhal.morphology.types import Host
from madkhal.text.orthography import remove_diacritics
from madkhal.training.sources import entries
from madkhal.training.sources.derivation import StemDeriver
from madkhal.training.sources.fields import parse_features
from madkhal.training.sources.standard import read_lexicon
from madkhal.training.sources.templates import MIN_LEMMA_COUNT, build_templates


class Analysis(NamedTuple):
    prefix: entries.AffixEntry
    stem: entries.StemEntry
    suffix: entries.AffixEntry

    @property
    def form(self):
        return unicodedata.normalize("NFC", self.prefix.form + self.stem.form + self.suffix.form)

    @property
    def features(self):
        return {
            name: value
            for entry in (self.stem, self.suffix, self.prefix)
            for name, value in parse_features(entry.features).items()
        }


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory):
    return write_data_directory(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module")
def lexicon(data_directory):
    return read_lexicon(data_directory)


@pytest.fixture(scope="module")
def deriver(lexicon):
    return StemDeriver(lexicon.layers["camel-morph"])


def analyze_word(lexicon, word, stems=None):
    grammar = lexicon.grammar
    if stems is None:
        stems = [stem for layer in lexicon.layers.values() for stem in layer]
    prefixes = [prefix for prefix in grammar.prefixes if word.startswith(remove_diacritics(prefix.form))]
    suffixes = [suffix for suffix in grammar.suffixes if word.endswith(remove_diacritics(suffix.form))]
    return [
        Analysis(prefix, stem, suffix)
        for stem in stems
        if remove_diacritics(stem.form) in word
        for prefix in prefixes
        if (prefix.category, stem.category) in grammar.prefix_stem
        for suffix in suffixes
        if (stem.category, suffix.category) in grammar.stem_suffix
        and (prefix.category, suffix.category) in grammar.prefix_suffix
        and remove_diacritics(prefix.form + stem.form + suffix.form) == word
    ]


def find_analysis(lexicon, form, stems=None):
    (analysis,) = [
        analysis
        for analysis in analyze_word(lexicon, remove_diacritics(form), stems)
        if analysis.form == form
    ]
    return analysis


def get_lemmas(lexicon, layer):
    return {stem.lemma for stem in lexicon.layers[layer]}


@pytest.mark.parametrize(
    ("form", "lemma", "features"),
    [
        ("وَسَيَكْتُبُونَهَا", "كَتَبَ", "Aspect=Imp|Gender=Masc|Number=Plur|Person=3|Voice=Act"),
        ("كَتَبْتُ", "كَتَبَ", "Aspect=Perf|Number=Sing|Person=1|Voice=Act"),
        ("كَتَبُوهُ", "كَتَبَ", "Aspect=Perf|Gender=Masc|Number=Plur|Person=3|Voice=Act"),
        ("اُكْتُب", "كَتَبَ", "Gender=Masc|Mood=Imp|Number=Sing|Person=2|Voice=Act"),
        ("يَأْكُل", "أَكَلَ", "Aspect=Imp|Gender=Masc|Number=Sing|Person=3|Voice=Act"),
        ("آكُل", "أَكَلَ", "Aspect=Imp|Number=Sing|Person=1|Voice=Act"),
        ("بِالْكُتُب", "كِتَاب", "Definite=Def|Gender=Masc|Number=Plur"),
        ("طَلَبَة", "طَالِب", "Gender=Masc|Number=Plur"),
        ("مَدْرَسَتِي", "مَدْرَسَة", "Gender=Fem|Number=Sing"),
        ("أَغَان", "أُغْنِيَة", "Gender=Fem|Number=Plur"),
        ("أَبِقَلَم", "قَلَم", "Gender=Masc|Number=Sing"),
        ("زَيْدًا", "زَيْد", "Gender=Masc|Number=Sing"),
        ("هٰذِهِ", "هٰذَا", "Gender=Fem|Number=Sing"),
        ("أَلَمْ", "لَمْ", "Polarity=Neg"),
        ("بِكَ", "بِ", ""),
        ("لَهُ", "لِ", ""),
        ("عَلَيْهِمْ", "عَلَى", ""),
        ("مِنِّي", "مِنْ", ""),
        ("عَلَيَّ", "عَلَى", ""),
        ("بِسْم", "اِسْم", "Gender=Masc|Number=Sing"),
    ],
)
def test_three_forms_concatenate_to_the_vowelled_word(lexicon, form, lemma, features):
    analysis = find_analysis(lexicon, form)
    assert analysis.stem.lemma == lemma
    assert analysis.features == parse_features(features)


@pytest.mark.parametrize("word", ["الكتابه", "بالكتابان", "الكتابا", "سيكتبوا", "أكتبون", "لايكتب", "زيده"])
def test_incompatible_affixes_have_no_analysis(lexicon, word):
    assert analyze_word(lexicon, word) == []


def test_an_affix_holds_no_stem_letter(lexicon):
    analysis = find_analysis(lexicon, "يَأْكُل")
    assert (analysis.prefix.form, analysis.stem.form) == ("يَ", "أْكُل")


def test_segments_follow_farasa(lexicon):
    analysis = find_analysis(lexicon, "وَبِمَدْرَسَتهَا")
    assert analysis.prefix.segments == ("و", "ب")
    assert analysis.suffix.segments == ("ت", "ها")
    assert analysis.suffix.inflection == "ة"


def test_only_a_stem_in_lam_absorbs_the_article(lexicon):
    assert ("ل", "ال") in {analysis.prefix.segments for analysis in analyze_word(lexicon, "للغة")}
    assert {analysis.prefix.segments for analysis in analyze_word(lexicon, "لقلم")} == {("ل",)}


def test_a_merged_enclitic_is_still_a_clitic(lexicon):
    analysis = find_analysis(lexicon, "مِمَّا")
    assert analysis.stem.lemma == "مِنْ"
    assert [clitic.lemma for clitic in analysis.suffix.clitics] == ["مَا"]


def test_duplicate_stems_merge_their_glosses(lexicon):
    assert find_analysis(lexicon, "كِتَاب").stem.gloss == "book; written message"


def test_a_function_word_replaces_the_dictionary_entry(lexicon):
    assert {analysis.stem.pos for analysis in analyze_word(lexicon, "مع")} == {"ADP"}


def test_names_lose_their_article_and_are_not_repeated(lexicon):
    assert get_lemmas(lexicon, "camel-names") == {"لندن", "قاع", "الاباما"}


def test_wiktionary_adds_headwords_but_no_variant(lexicon):
    assert get_lemmas(lexicon, "wiktionary") == {"قَلَم", "عُصْفُور", "فَتَحَ"}
    assert find_analysis(lexicon, "أَقْلَام").features["Number"] == "Plur"
    assert find_analysis(lexicon, "عَصَافِير").stem.gloss == "small bird; sparrow"
    assert find_analysis(lexicon, "يَفْتَح").stem.lemma == "فَتَحَ"


def test_wordnet_adds_only_attested_lemmas(lexicon):
    assert get_lemmas(lexicon, "wordnet") == {"حَتْف"}


def test_only_attested_derivatives_are_added(lexicon):
    assert get_lemmas(lexicon, "derived") == {"مُعَلِّم", "كَاتِب", "تَعْلِيم", "مَدْرَسِيّ"}


def test_every_stem_category_is_in_the_grammar(lexicon):
    named = {value for name, value in vars(entries).items() if name.startswith(("BACKOFF_", "REGULAR_"))}
    used = {stem.category for layer in [*lexicon.layers.values(), lexicon.templates] for stem in layer}
    assert named | used <= {stem for _, stem in lexicon.grammar.prefix_stem}
    assert named | used <= {stem for stem, _ in lexicon.grammar.stem_suffix}


@pytest.mark.parametrize(
    ("lemma", "pos", "options", "forms"),
    [
        ("سَلَّة", "NOUN", {}, ["سَلَّتِي", "الْسَلَّات"]),
        ("مَقْهَى", "NOUN", {}, ["مَقْهَى", "مَقْهَاهُ", "مَقْهَيَانِ"]),
        ("سَاعِي", "ADJ", {}, ["سَاع", "سَاعِيَة", "سَاعُونَ"]),
        ("غِطَاء", "NOUN", {}, ["غِطَاء", "غِطَاؤهَا"]),
        ("قَنَاة", "NOUN", {}, ["قَنَاة", "قَنَاتِي"]),
        ("غِطَاء", "NOUN", {"plural": "أَغْطِيَة"}, ["أَغْطِيَة", "أَغْطِيَتهَا"]),
        ("حَمَّلَ", "VERB", {}, ["حَمَّلْنَا", "يُحَمِّلُونَ"]),
        ("زَحَفَ", "VERB", {"imperfect": "يَزْحَفُ"}, ["يَزْحَف", "اِزْحَف"]),
        ("رَقَدَ", "VERB", {}, ["يَرْقُد"]),
    ],
)
def test_a_new_lemma_gets_its_inflected_forms(lexicon, deriver, lemma, pos, options, forms):
    stems = deriver.derive_stems(lemma, pos, **options)
    assert [find_analysis(lexicon, form, stems).stem.lemma for form in forms] == [lemma] * len(forms)


def test_a_verb_without_a_model_gets_no_stems(deriver):
    assert deriver.derive_stems("اِسْتَخْرَجَ", "VERB") == []


def test_a_frequent_pattern_becomes_templates(deriver):
    stems = [
        replace(stem, root=f"{radical}ذر")
        for radical in "بجحخدزسشصضطظعغ"[:MIN_LEMMA_COUNT]
        for stem in deriver.derive_stems(f"{radical}َذَّرَ", "VERB")
    ]
    templates = [
        template for template in build_templates(stems, deriver.conjugations) if template.pos == "VERB"
    ]
    assert {(template.lemma, template.root, template.lemma_count) for template in templates} == {
        ("1َ2َّ3َ", "123", MIN_LEMMA_COUNT)
    }
    assert [template.form for template in templates if template.host is Host.IMPERFECT] == ["1َ2ِّ3"]
    assert not [
        template for template in build_templates(stems[:1], deriver.conjugations) if template.pos == "VERB"
    ]


def test_the_lexicon_does_not_depend_on_the_hash_seed(data_directory):
    script = (
        "import sys, pathlib; from madkhal.training.sources.standard import read_lexicon;"
        "lexicon = read_lexicon(pathlib.Path(sys.argv[1])); grammar = lexicon.grammar;"
        "print(ascii([lexicon.layers, lexicon.templates, grammar.suffixes, sorted(grammar.stem_suffix)]))"
    )
    command = [sys.executable, "-c", script, str(data_directory)]
    outputs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"}
    assert len(outputs) == 1


def test_a_missing_dictionary_is_named(tmp_path):
    with pytest.raises(MadkhalError, match=r"suffixes\.tsv\.xz does not exist"):
        read_lexicon(tmp_path)
