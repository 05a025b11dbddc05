"""The dialect layers, added to a miniature standard lexicon."""

import gzip
from itertools import chain, product

import pytest

from madkhal.errors import MadkhalError
from madkhal.morphology.types import Clitic, Host, Variety
from madkhal.text.orthography import normalize_lemma
from madkhal.training.sources.dialect import add_dialects, read_lemma_variants
from madkhal.training.sources.dialect.lemma_spelling import standardize_lemma
from madkhal.training.sources.dialect.selection import MAX_NEW_AFFIX_SPELLINGS
from madkhal.training.sources.dialect.spelling import fold_letters
from madkhal.training.sources.entries import AffixEntry, Grammar, SourceLexicon, StemEntry

GAHWA_HEADER = "form|lemma|pos|features|root|msa_lemma|gloss"
DIALECT_FILES = {
    "maknuune.tsv.gz": [
        "form|lemma|pos|features|root|gloss",
        "تَوْر|تَوْر|NOUN|m.|ثور|bull",
        "تِيرَان|تَوْر|NOUN|pl.|ثور|bull",
        "تْمَرْجَح|تْمَرْجَح|VERB|p.|مرجح|swing",
        "زَنْبَع|زَنْبَع|VERB|p.|زنبع|boil over",
        "دَعْبَس|دَعْبَس|VERB|p.|دعبس|rummage",
    ],
    "camelmorph-egy-verbs.tsv.gz": [
        "stem|lemma|pos|features|root|cond_t|cond_s|gloss",
        "تْمَرْجَح|اِتْمَرْجِح|VERB|IV|مرجح|_|intrans|swing_[CALIMA]",
        "دَعْبِس|دَعْبِس|VERB|IV|دعبس|_|intrans|grope_[CALIMA]",
    ],
    "gahwa-gumar.tsv.gz": [GAHWA_HEADER, "دريشة|دِرِيشَة|NOUN|NOUN:FS|درش|نَافِذَة|window"],
    "gahwa-other.tsv.gz": [GAHWA_HEADER],
    "unimorph-arz.tsv.gz": ["form|lemma|pos|features"],
    "unimorph-afb.tsv.gz": ["form|lemma|pos|features"],
    "wiktionary.tsv.gz": ["form|lemma|pos|dialect|gloss"],
    "tweets.txt.gz": [
        "التور تيران اتمرجحت الدريشة",
        "بيكتبوا ماكتبتش كتبتلك بيكتبولها ماعنديش هالمطعم عالمطعم مطعمكو",
        "لذيذ " * 5 + "لزيز لزيزة",
    ],
}


def build_standard_lexicon():
    article = Clitic(text="ال", lemma="ال", pos="DET")
    preposition = Clitic(text="ب", lemma="بِ", pos="ADP")
    pronoun = Clitic(text="ها", lemma="هِيَ", pos="PRON")
    prefixes = [
        AffixEntry(form="", category="none"),
        AffixEntry(form="الْ", category="nominal", clitics=(article,)),
        AffixEntry(form="بِ", category="nominal", clitics=(preposition,)),
        AffixEntry(form="يَ", category="person", inflection="ي"),
    ]
    suffixes = [
        AffixEntry(form="", category="none"),
        AffixEntry(form="هَا", category="none", clitics=(pronoun,)),
        AffixEntry(form="َة", category="feminine", inflection="ة"),
        AffixEntry(form="ُوا", category="plural", inflection="وا"),
        AffixEntry(form="ْتُمْ", category="subject", inflection="تم"),
    ]
    affix_categories = {
        "noun": (["none", "nominal"], ["none"]),
        "adjective": (["none", "nominal"], ["none", "feminine"]),
        "feminine": (["none", "nominal"], ["feminine"]),
        "perfect": (["none"], ["none", "plural", "subject"]),
        "imperfect": (["person"], ["none", "plural"]),
    }
    grammar = Grammar(prefixes=prefixes, suffixes=suffixes)
    for category, (prefix_categories, suffix_categories) in affix_categories.items():
        grammar.prefix_stem.update(product(prefix_categories, [category]))
        grammar.stem_suffix.update(product([category], suffix_categories))
        grammar.prefix_suffix.update(product(prefix_categories, suffix_categories))
    rows = [
        ("كَتَب", "perfect", Host.PERFECT, "كَتَبَ", "VERB", "write"),
        ("كْتُب", "imperfect", Host.IMPERFECT, "كَتَبَ", "VERB", "write"),
        ("مَطْعَم", "noun", Host.NOUN, "مَطْعَم", "NOUN", "restaurant"),
        ("ثَوْر", "noun", Host.NOUN, "ثَوْر", "NOUN", "bull"),
        ("نَافِذ", "feminine", Host.NOUN, "نَافِذَة", "NOUN", "window"),
        ("لَذِيذ", "adjective", Host.NOUN, "لَذِيذ", "ADJ", "delicious"),
    ]
    stems = [
        StemEntry(form=form, category=category, host=host, lemma=lemma, pos=pos, gloss=gloss)
        for form, category, host, lemma, pos, gloss in rows
    ]
    return SourceLexicon(grammar=grammar, layers={"standard": stems})


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("data")
    (directory / "dialect").mkdir()
    for name, lines in DIALECT_FILES.items():
        text = "\n".join(lines).replace("|", "\t") + "\n"
        (directory / "dialect" / name).write_bytes(gzip.compress(text.encode()))
    return directory


@pytest.fixture(scope="module")
def lexicon(data_directory):
    return add_dialects(build_standard_lexicon(), data_directory)


def analyze_word(lexicon, word):
    """Return the (prefix, stem, suffix) triples of `word`."""
    letters = fold_letters(word)
    grammar = lexicon.grammar
    prefixes = [affix for affix in grammar.prefixes if letters.startswith(fold_letters(affix.form))]
    suffixes = [affix for affix in grammar.suffixes if letters.endswith(fold_letters(affix.form))]
    stems = [stem for stem in chain(*lexicon.layers.values()) if fold_letters(stem.form) in letters]
    return [
        (prefix, stem, suffix)
        for prefix, stem, suffix in product(prefixes, stems, suffixes)
        if (prefix.category, stem.category) in grammar.prefix_stem
        and (stem.category, suffix.category) in grammar.stem_suffix
        and (prefix.category, suffix.category) in grammar.prefix_suffix
        and fold_letters(prefix.form + stem.form + suffix.form) == letters
    ]


def get_lemmas(lexicon, word):
    return {stem.lemma for _, stem, _ in analyze_word(lexicon, word)}


@pytest.mark.parametrize(
    ("word", "lemma", "prefix_segments", "suffix_segments"),
    [
        ("بيكتبوا", "كَتَبَ", "ب", "وا"),
        ("هيكتب", "كَتَبَ", "ه", ""),
        ("كنكتبو", "كَتَبَ", "ك", "و"),
        ("ماكتبتش", "كَتَبَ", "ما", "ت ش"),
        ("كتبتلك", "كَتَبَ", "", "ت ل ك"),
        ("بيكتبولها", "كَتَبَ", "ب", "و ل ها"),
        ("هالمطعم", "مَطْعَم", "ه ال", ""),
        ("عالمطعم", "مَطْعَم", "ع ال", ""),
        ("مطعمكو", "مَطْعَم", "", "كو"),
        ("ماعنديش", "عِنْد", "ما", "ي ش"),
        ("عليج", "عَلَى", "", "ج"),
        ("شفتو", "شَافَ", "", "تو"),
        ("واللي", "اللِّي", "و", ""),
    ],
)
def test_dialect_word_has_lemma_and_segments(lexicon, word, lemma, prefix_segments, suffix_segments):
    analyses = analyze_word(lexicon, word)
    expected = (normalize_lemma(lemma), prefix_segments.split(), suffix_segments.split())
    assert expected in [(stem.lemma, [*pre.segments], [*suf.segments]) for pre, stem, suf in analyses]
    assert all(Variety.DIALECT in {part.variety for part in analysis} for analysis in analyses)


@pytest.mark.parametrize("word", ["كتب", "يكتبوا", "كتبها", "المطعم", "مطعمها", "لذيذة"])
def test_standard_word_gains_no_second_analysis(lexicon, word):
    assert analyze_word(lexicon, word) == analyze_word(build_standard_lexicon(), word)


@pytest.mark.parametrize("word", ["هالكتب", "هالمطعمكو", "مامطعمش", "مايكتب", "بيمطعم"])
def test_incompatible_parts_have_no_analysis(lexicon, word):
    assert analyze_word(lexicon, word) == []


def test_person_prefix_agrees_with_the_ending(lexicon):
    features = {prefix.features for prefix, _, _ in analyze_word(lexicon, "بتكتبي")}
    assert features == {"Gender=Fem|Number=Sing|Person=2"}


def test_cognate_and_its_plural_get_the_standard_lemma(lexicon):
    assert get_lemmas(lexicon, "التور") == get_lemmas(lexicon, "تيران") == {"ثَوْر"}


def test_translation_is_not_a_lemma(lexicon):
    assert get_lemmas(lexicon, "دريشتها") == {"دِرِيشَة"}


@pytest.mark.parametrize(
    ("form", "pos", "expected"),
    [
        ("اِتْبَهْدِل", "VERB", "تَبَهْدَلَ"),
        ("تْبَهْدَل", "VERB", "تَبَهْدَلَ"),
        ("اِدَّرَّس", "VERB", "تَدَرَّسَ"),
        ("اِتْكَتَب", "VERB", "اِتْكَتَبَ"),
        ("مْكَسِّل", "ADJ", "مُكَسِّل"),
        ("زَلَمِة", "NOUN", "زَلَمَة"),
    ],
)
def test_lemma_has_the_standard_pattern(form, pos, expected):
    assert standardize_lemma(form, pos) == normalize_lemma(expected)


def test_dictionaries_share_one_lemma_spelling(lexicon):
    assert get_lemmas(lexicon, "اتمرجحت") == get_lemmas(lexicon, "بيتمرجح") == {"تَمَرْجَحَ"}


def test_unattested_word_needs_two_dictionaries(lexicon):
    assert get_lemmas(lexicon, "بيدعبس") == {"دَعْبَسَ"}
    assert get_lemmas(lexicon, "بيزنبع") == set()


def test_only_attested_sound_changes_are_added(lexicon):
    assert get_lemmas(lexicon, "اللزيزة") == {"لَذِيذ"}
    assert get_lemmas(lexicon, "لديد") == set()


def test_affix_spellings_are_limited(lexicon):
    standard_grammar = build_standard_lexicon().grammar
    for side in ("prefixes", "suffixes"):
        spellings = {fold_letters(affix.form) for affix in getattr(lexicon.grammar, side)}
        assert len(spellings) <= len(getattr(standard_grammar, side)) + MAX_NEW_AFFIX_SPELLINGS


def test_result_is_deterministic_and_the_input_is_unchanged(lexicon, data_directory):
    standard_lexicon = build_standard_lexicon()
    assert add_dialects(standard_lexicon, data_directory) == lexicon
    assert standard_lexicon == build_standard_lexicon()


def test_missing_dictionary_is_named(tmp_path):
    with pytest.raises(MadkhalError, match=r"maknuune\.tsv\.gz"):
        add_dialects(build_standard_lexicon(), tmp_path)


def test_lemma_variants_are_normalized_and_not_chained():
    variants = read_lemma_variants()
    assert variants["عَطَى"] == "أَعْطَى"
    assert variants.keys().isdisjoint(variants.values())
    assert [lemma for lemma in chain(variants, variants.values()) if normalize_lemma(lemma) != lemma] == []


def test_name_does_not_replace_a_dialect_word_of_the_same_spelling(data_directory):
    standard_lexicon = build_standard_lexicon()
    name = StemEntry(form="شُو", category="noun", host=Host.NOUN, lemma="شُو", pos="PROPN")
    standard_lexicon.layers["names"] = [name]
    analyses = analyze_word(add_dialects(standard_lexicon, data_directory), "شو")
    assert {stem.pos for _, stem, _ in analyses} == {"PROPN", "PRON"}


def test_listed_name_is_not_dialectal(lexicon):
    (analysis,) = analyze_word(lexicon, "ويوتيوب")
    assert {part.variety for part in analysis} == {Variety.STANDARD}
