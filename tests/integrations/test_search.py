import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import madkhal
from madkhal import Entry, Lemmatizer, highlight, terms
from madkhal.errors import MadkhalError
from madkhal.runtime import batching
from madkhal.search import STOP_WORDS, checksum
from madkhal.search.encoding import MAX_TERM_BYTES, ROOT_PREFIX
from madkhal.text.tokenizer import MAX_CHUNK_CHARACTERS

AMBIGUOUS = "قرأ الولد ثلاثة كتب قديمة ثم كتب درسه ورفع علم بلاده بعد أن علم أن الخاتم من ذهب"


def test_any_two_words_of_a_document_meet_it():
    tokens = madkhal.analyze(AMBIGUOUS)
    assert any(madkhal.lemmatize(token.text) != [token.lemma] for token in tokens)
    indexed = set(terms(AMBIGUOUS))
    for first, second in combinations(AMBIGUOUS.split(), 2):
        assert set() < set(terms(f"{second} {first}")) <= indexed


@pytest.mark.parametrize(
    "forms",
    [
        "مدرسة المدارس بمدرستهم المدرسه",
        "طالب الطلاب للطالبين",
        "كتب كُتُبٌ كَتَبَ كـتـب",
        "أحمد احمد لأحمد",
        "كان يكون كانوا",
        "على عليه وعليها",
        "الكتاب ٱلْكِتَٰبُ ﺍﻟﻜﺘﺎﺏ",
        "جميل جمييييل",
        "لكن لٰكِنْ",
        "بطاقة البطاقة بطاقه وبطاقة بطاقات",
        "تعليم التعليم",
        "الجزائر جزائر للجزائر",
        "3.5 ٣٫٥",
        "1000 1,000 ١٬٠٠٠",
        "Café cafe",
        "2024 ٢٠٢٤ ۲۰۲۴",
        "Python PYTHON ｐｙｔｈｏｎ",
    ],
)
def test_forms_of_a_word_have_the_same_terms(forms):
    first, *others = map(terms, forms.split())
    assert first
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    "spellings",
    [
        "عبد الله|عبدالله|لعبدالله|عَبْدُاللهِ",
        "عبد اللطيف|عبداللطيف|وعبداللطيف",
        "نور الدين|نورالدين",
        "رام الله|رامالله",
        "أبو بكر|أبي بكر|أبا بكر|ابو بكر|أبوبكر|لأبي بكر",
        "أبو ظبي|أبوظبي|ابوظبي",
        "أمريكا|أميركا|امريكا|بأميركا",
        "الأمريكية|الأميركية|أمريكي",
        "سوريا|سورية|سوريه|وسوريا",
        "أفريقيا|إفريقية|افريقيا",
        "أوروبا|أوربا|أوربة",
        "فنزويلا|فينزويلا",
        "إنجلترا|إنغلترا|انجلترة",
        "زغبرتوفا|زجبرتوفة|زغبيرتوڤا",  # in no dictionary
    ],
)
def test_spellings_of_a_name_have_the_same_terms(spellings):
    first, *others = map(terms, spellings.split("|"))
    assert first
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    "words",
    [
        "بطاقة طاقة",
        "مكتبة مكتب",
        "إيران إيرين",
        "كوريا كيري",
        "كوبا كوب",
        "محمد محمود",
        "له الله",
        "التزام تزام",
        "علي على",
        "رأى رأي",
        "الباب ألباب",
    ],
)
def test_different_words_have_different_lemma_terms(words):
    first, second = terms(words, roots=False)
    assert first != second


@pytest.mark.parametrize(
    "word", ["الوالدين", "خالدين", "بالله", "أبواب", "أبيض", "بابا", "أباريق", "اباحية", "أبيدوس"]
)
def test_a_word_that_resembles_a_compound_name_stays_whole(word):
    assert terms(word, offsets=True, roots=False)[0][1:] == (0, len(word))


def test_each_word_of_a_compound_or_an_address_has_its_own_offsets():
    text = "(عَبْدُالرحمن) me@mail.example 2020/1/5"
    words = [text[start:end] for _, start, end in terms(text, offsets=True, roots=False)]
    assert words == ["عَبْدُ", "الرحمن", "me", "mail", "example", "2020", "1", "5"]


def test_words_that_are_run_together_give_their_own_terms():
    assert terms("الجهاز لايعمل") == terms("الجهاز لا يعمل")
    assert [term[1:] for term in terms("لايعمل", offsets=True, roots=False)] == [(0, 2), (2, 6)]


def test_long_terms_stay_distinct():
    first, second = terms("x" * 60 + "a " + "x" * 60 + "b")
    assert first != second


def test_related_words_share_their_root_alone():
    assert set(terms("الكاتب")) & set(terms("مكتبة")) == {ROOT_PREFIX + "كتب"}
    assert not set(terms("الكاتب", roots=False)) & set(terms("مكتبة", roots=False))


def test_what_is_not_a_word_gives_no_term():
    assert terms("") == terms(" ،؟ ... 😀 + ـــ \n") == []


def test_stop_words_go_only_when_asked():
    text = "في المدرسة وعليها التي"
    assert len(terms(text, roots=False)) == 4
    assert terms(text, stop_words=True) == terms("مدرسة")
    assert terms(text, stop_words=iter(["مدارس"])) == terms("في وعليها التي")
    with pytest.raises(TypeError, match="list of words"):
        terms(text, stop_words="في")


def test_a_plausible_content_word_outranks_a_stop_word():
    assert "على" in STOP_WORDS
    assert terms("على علي", stop_words=True, roots=False) == ["علي"]


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.text("الكتبمدرسةأىًَّٰـ\u200d\ufdfa\ufe70 \n.،aİ¨1٢😀ڒ,-") | st.text())
def test_terms_are_those_of_the_word_at_their_offsets(text):
    located = terms(text, offsets=True)
    assert [term for term, _, _ in located] == terms(text)
    for term, start, end in located:
        assert term.isalnum()
        assert len(term) >= 2
        assert len(term.encode()) <= MAX_TERM_BYTES
        assert term in terms(text[start:end])
    assert not any(term.startswith(ROOT_PREFIX) for term in terms(text, roots=False))


def test_offsets_hold_past_the_first_chunk_of_a_long_text():
    text = "كتاب جديد " * (MAX_CHUNK_CHARACTERS // 4) + "المدارس"
    last = terms(text, offsets=True, roots=False)[-1]
    assert (last.term, text[last.start : last.end]) == ("مدرسة", "المدارس")


def test_many_texts_threads_and_a_full_cache_change_nothing(texts):
    expected = [*map(terms, texts * 10)]
    lemmatizer = Lemmatizer()
    lemmatizer.remember_at_most(1)
    assert list(lemmatizer.terms_many(iter(texts * 10))) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lemmatizer.terms, texts * 10)) == expected


def test_workers_give_the_same_terms(texts, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_CHARACTERS", 50)
    lemmatizer = Lemmatizer(overrides={"أسعار النفط": "برميل"})
    options = {"offsets": True, "stop_words": ["مدرسة"]}
    expected = [lemmatizer.terms(text, **options) for text in texts * 5]
    assert list(lemmatizer.terms_many(texts * 5, workers=2, **options)) == expected
    with pytest.raises(MadkhalError, match="workers must be"):
        lemmatizer.terms_many(texts, workers=0)


def test_a_trained_model_makes_terms_from_its_own_lemmas(trained_directory):
    assert Lemmatizer(trained_directory).terms("مدرسة", roots=False) == ["درس"]


@pytest.fixture(scope="module")
def custom():
    return Lemmatizer(
        overrides={
            "موبايل": "هَاتِف",
            "NYC": "New York",
            "الولايات المتحدة": "أمريكا",
            "الولايات  المتحدة المكسيكية": "المكسيك",
            "KSA": "السعودية",
            "بيت لحم": "بيت لحم",
            "بيتلحم": "بيت لحم",
            "COVID-19": "كورونا",
            "غوغل": Entry(lemma="غوغل", root="بحث"),
        }
    )


@pytest.mark.parametrize(
    ("text", "synonym"),
    [
        ("بالموبايل", "هاتف"),
        ("NYC", "new york"),
        ("KSA", "السعودية"),
        ("وللولايات المتحده", "أميركا"),
        ("الولايات المتحدة المكسيكية", "المكسيك"),
        ("covid 19", "كورونا"),
    ],
)
def test_an_entry_has_the_terms_of_its_synonym(custom, text, synonym):
    assert custom.terms(text) == custom.terms(synonym) == terms(synonym)


def test_a_name_that_is_mapped_to_itself_is_one_term(custom):
    assert len(custom.terms("ببيت لحم", roots=False)) == 1
    assert custom.terms("ببيت لحم") == custom.terms("بيتلحم")
    assert not set(custom.terms("بيت لحم")) & set(custom.terms("لحم بيت"))


def test_an_entry_gives_its_root(custom):
    assert custom.terms("لغوغل") == ["غوغل", ROOT_PREFIX + "بحث"]


def test_a_key_of_several_words_affects_only_its_own_terms(custom):
    assert custom.lemmatize("الولايات المتحدة") == madkhal.lemmatize("الولايات المتحدة")
    for text in "الولايات", "الولايات. المتحدة", "الولايات غير المتحدة":
        assert custom.terms(text) == terms(text)


def test_highlight_finds_the_forms_of_the_query():
    text = "في مدارس عبدالله درسوا، وفي المدرسة"

    def find_words(query, **options):
        return [text[start:end] for start, end in highlight(text, query, **options)]

    assert find_words("مدرسه") == ["مدارس", "المدرسة"]
    assert find_words("مدرسة", roots=True) == ["مدارس", "درسوا", "المدرسة"]
    assert find_words("في عبد الله") == ["في", "عبدالله", "وفي"]
    assert find_words("في عبد الله", stop_words=True) == ["عبدالله"]
    assert find_words("") == find_words("نفط") == []
    with pytest.raises(TypeError, match="its query as a str, not a list"):
        highlight(text, ["مدرسة"])


def test_highlight_covers_a_name_of_several_words(custom):
    text = "زار الولايات المتحدة أمس"
    assert [text[start:end] for start, end in custom.highlight(text, "أميركا")] == ["الولايات المتحدة"]


def test_the_checksum_covers_the_model_the_entries_and_the_rules(custom, trained_directory, monkeypatch):
    built_in = Lemmatizer().checksum
    assert built_in == madkhal.get_default_lemmatizer().checksum
    assert pickle.loads(pickle.dumps(custom)).checksum == custom.checksum
    checksums = [built_in, custom.checksum, Lemmatizer(trained_directory).checksum]
    monkeypatch.setattr(checksum, "TERM_RULES_VERSION", checksum.TERM_RULES_VERSION + 1)
    checksums.append(Lemmatizer().checksum)
    assert len(set(checksums)) == len(checksums)


def test_the_checksum_follows_the_files_of_a_model_not_its_path(trained_directory, model_directory):
    assert Lemmatizer(model_directory).checksum == Lemmatizer(trained_directory).checksum
    manifest = json.loads((model_directory / "model.json").read_bytes())
    (model_directory / "extra.bin").write_bytes(b"")
    manifest["files"]["extra.bin"] = 0
    (model_directory / "model.json").write_text(json.dumps(manifest))
    assert Lemmatizer(model_directory).checksum != Lemmatizer(trained_directory).checksum


def test_the_wrong_method_is_named():
    with pytest.raises(TypeError, match="terms_many"):
        terms(["كتاب"])
    with pytest.raises(TypeError, match="use terms"):
        madkhal.get_default_lemmatizer().terms_many("كتاب")


def test_the_docs(import_library, run_page):
    import_library("bm25s")
    run_page("search.md", "Search", "Options", "Names", "Synonyms", "Highlighting", "bm25s")
