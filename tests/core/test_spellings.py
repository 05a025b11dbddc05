"""Reversed ligatures, the Quran's encodings, and the letters of other languages."""

import random

import pytest

import madkhal
from madkhal.text.characters import ALPHABET, DIACRITICS, fold_letters
from madkhal.text.orthography import remove_diacritics
from madkhal.text.spellings import get_spellings


@pytest.mark.parametrize(
    ("damaged", "expected"),
    [
        ("األسرة", "الأسرة"),
        ("اآلثار", "الآثار"),
        ("اإلعالم", "الإعلام"),
        ("االنتخابات", "الانتخابات"),
        ("حاالت", "حالات"),
        ("العالقات", "العلاقات"),
        ("لألمم", "للأمم"),
        ("املالبس", "الملابس"),
        ("اجلامعة", "الجامعة"),
        ("واخلدمات", "والخدمات"),
        ("إىل", "إلى"),
        ("املسلمني", "المسلمين"),
    ],
)
def test_reversed_ligatures_are_repaired(damaged, expected):
    (token,) = madkhal.analyze(damaged)
    (reference,) = madkhal.analyze(expected)
    assert token.text == damaged
    assert (token.lemma, token.stem, token.segments) == (reference.lemma, reference.stem, reference.segments)


def test_context_tells_a_reversed_word_from_a_word_with_its_letters():
    assert madkhal.lemmatize("جلس الولد يف البيت")[2] == "فِي"
    assert madkhal.lemmatize("لم يف بوعده")[1] == "وَفَى"


@pytest.mark.parametrize(
    "word", ["سالم", "مالك", "ثالثة", "عالم", "أمل", "حمل", "مدري", "منو", "يبعت", "احلل"]
)
def test_a_common_word_is_not_repaired(word):
    readings = madkhal.Lemmatizer().readings(word)
    assert {fold_letters("".join(reading.segments)) for reading in readings} == {fold_letters(word)}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        # Tanzil
        ("قَٰتِلُوا۟", "قاتل"),
        ("ٱلرِّبَوٰٓا۟", "ربا"),
        ("ٱلْقُرْءَانِ", "قرآن"),
        ("ءَامَنَ", "آمن"),
        ("وَٱلَّيْلِ", "ليل"),
        ("نِعْمَتَ", "نعمة"),
        ("يَٰنُوحُ", "نوح"),
        ("ذَٰلِكَ", "ذلك"),
        # King Fahd Complex, Hafs
        ("بِـَٔايَٰتِنَا", "آية"),
        ("ٱلۡعُلَمَٰٓؤُاْ", "عالم"),
        ("يَبۡدَؤُاْ", "بدأ"),
        ("وَبَآءُو", "باء"),
        ("يَسۡـَٔلُونَكَ", "سأل"),
        ("عَظِيمٞ", "عظيم"),
        # King Fahd Complex, Warsh
        ("فِے", "في"),
        ("اَ۬لَارْضِ", "أرض"),
        ("يُومِنُونَ", "آمن"),
        ("شَئْاٗ", "شيء"),
        ("اَ۬لْكٰ۪فِرِينَ", "كافر"),
        ("مُوس۪يٰ", "موسى"),
        # IndoPak
        ("اٰمَنُوْا", "آمن"),
        ("الزَّكٰوةَ", "زكاة"),
        ("اِبْرٰهٖمَ", "إبراهيم"),
        ("حَدَآىِٕقَ", "حديقة"),
        ("خَزَآٮِٕنُ", "خزانة|خزينة"),
        ("هَدٰىكُمْ", "هدى"),
        ("الۡڪِتٰبُ", "كتاب"),
        ("رَسُوْلُهٗ", "رسول"),
    ],
)
def test_quranic_encodings(word, expected):
    (token,) = madkhal.analyze(word)
    assert token.known
    assert remove_diacritics(token.lemma) in expected.split("|")


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        # A fatha typed after its alef.
        ("لاَ", "لا"),
        ("وَلاَ", "و+لا"),
        ("كاَنَ", "كان"),
        ("أدنىَ", "أدنى"),
        # A dagger alef in an unvowelled word.
        ("اللٰه", "الله"),
        ("فيٰ", "في"),
        # A joined vocative, and a word that only begins like one.
        ("يَـٰٓأَيُّهَا", "يا+أيها"),
        ("يَـٰعِيسَى", "يا+عيسى"),
        ("وَيَٰقَوْمِ", "و+يا+قوم"),
        ("يَٰبِسَٰتٍ", "يابس+ات"),
    ],
)
def test_segments_of_words_with_irregular_marks(word, expected):
    (token,) = madkhal.analyze(word)
    assert "+".join(token.segments) == expected


@pytest.mark.parametrize(
    "word", ["ہے", "کے", "لڑکا", "میں", "ٹوپی", "کۆتایی", "ڕێگا", "ئەم", "ښار", "ٻار", "ئۇيغۇر"]
)
def test_words_of_other_languages_are_unchanged(word):
    (token,) = madkhal.analyze(word)
    assert (token.lemma, token.stem, token.root, token.known) == (word, word, None, False)
    assert madkhal.lemmatize(word, vowels=False) == [word]


@pytest.mark.parametrize(
    ("word", "expected"),
    [("کبیرۃ", "كبيرة"), ("ھذا", "هذا"), ("اللہ", "الله"), ("ڨال", "ڤال"), ("ݣال", "گال"), ("پاچة", "پاچة")],
)
def test_letter_variants_are_readable(word, expected):
    assert get_spellings(word) == [expected]


def test_any_marked_word_has_normal_spellings_and_a_lemma():
    rng = random.Random(0)
    characters = (
        "اوىيءآأإلهمةےٱٮـ" + DIACRITICS + "\u0670\u0653\u0654\u0655\u0656\u0657\u06df\u06e5\u06e6\u06ea"
    )
    for _ in range(2000):
        word = "".join(rng.choices(characters, k=rng.randint(1, 8)))
        for spelling in get_spellings(word):
            assert spelling[0] in ALPHABET
            assert set(spelling) <= set(ALPHABET[1:] + DIACRITICS)
        assert all(madkhal.lemmatize(word))


@pytest.mark.parametrize("word", ["إِيطَالْيَا", "إِيطَالِيَا", "بَلْغَارْيَا", "يُونْيُو"])
def test_a_names_glide_may_follow_a_kasra_or_a_sukun(word):
    assert madkhal.lemmatize(word) == madkhal.lemmatize(remove_diacritics(word))


@pytest.mark.parametrize("name", ["مِيلُوفِيتْشْ", "بِيتْرُوفِيتْشْ"])
def test_a_vowelled_foreign_name_is_not_read_as_a_rare_word(name):
    assert remove_diacritics(madkhal.lemmatize(f"وصل اللاعب {name} أمس")[2]) == remove_diacritics(name)
