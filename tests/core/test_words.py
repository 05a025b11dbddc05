"""Linguistic behaviour, as tables. In each text the word under test stands between square brackets."""

import unicodedata

import pytest

import madkhal
from madkhal.text.orthography import remove_diacritics


def analyze_marked_word(text):
    start = text.index("[")
    plain_text = text.replace("[", "").replace("]", "")
    (token,) = [token for token in madkhal.analyze(plain_text) if token.start == start]
    assert token.end == text.index("]") - 1
    return token


def parse_table(text):
    return [tuple(cell.strip() for cell in line.split("=")) for line in text.strip().splitlines()]


CONVENTIONS = """
هن نساء [كبيرات] في السن = كَبِير
بنيت [مدارس] جديدة = مَدْرَسَة
جاءت [وهي] تضحك = هِيَ
[هذه] مدينة قديمة = هٰذَا
الرسالة [التي] وصلت = الَّذِي
قال [لها] الحقيقة = لِ
حكم [القاضي] بالعدل = قَاضِي
اشترى [ثلاث] سيارات = ثَلَاثَة
عمره [عشرون] عاما = عِشْرُون
أكل [مما] زرع = مِنْ
يحب [الناس] الخير في كل عام = نَاس|إِنْسَان
الحمد [لله] = اللّٰه
شكرا [للذين] حضروا = الَّذِي
[استخرجوا] الماء من البئر = اِسْتَخْرَجَ
"""
SPELLING = """
لعب [الاطفال] في الحديقة = طِفْل
زرنا [الجامعه] امس = جَامِعَة
يسكن [فى] القرية = فِي
ذهبت الى [المستشفي] = مُسْتَشْفَى
هو [مسئول] عن القسم = مَسْؤُول
شاهدت [الإجتماع] = اِجْتِمَاع
الطعام [لذييييذ] = لَذِيذ
[مبرووووك] النجاح = مَبْرُوك
شكرا يا[أستاذ] = أُسْتَاذ
يا[صديقي] العزيز = صَدِيق
قرأت [الـــقـــصـــة] = قِصَّة
"""
UNICODE = """
دخل [ﺍﻟﻤﺪﺭﺳﺔ] = مَدْرَسَة
وصل [ﺍﻷﻭﻻﺩ] = وَلَد
بسم [ﷲ] = اللّٰه
زار [المکتبة] = مَكْتَبَة
يسكن [فی] القرية = فِي
طرح [سو\u0654الا] مهما = سُؤَال
هذه [ا\u0653ثار] قديمة = أَثَر
زار [المت\u200cحف] = مَتْحَف
زار \u200f[المتحف]\u200e = مَتْحَف
#[اليوم]_الوطني = يَوْم
حضر 25[طالبا] = طَالِب
لغة Python[والبرمجة] = بَرْمَجَة
"""
VOWELS = """
[عَلَّمَ] = عَلَّمَ
[عَل\u0651\u064eمَ] = عَلَّمَ
[عَلِمَ] = عَلِمَ
[ذَهَبٌ] = ذَهَب
[ذَهَبَ] الرجل = ذَهَبَ
[مُدرِّسة] = مُدَرِّس|مُدَرِّسَة
[شَعْر] = شَعْر
[شِعر] = شِعْر
[يُخرِج] = أَخْرَجَ
[يَخرج] = خَرَجَ
[أنتِ] = أَنْتِ
[إلاّ] = إِلَّا
قرأت [كتاباً] = كِتَاب
قرأت [الكُتُاب] الجديد = كِتَاب|كَاتِب
"""
UTHMANI = """
وَيُؤْتُونَ [ٱلزَّكَوٰةَ] = زَكَاة
ذَٰلِكَ [ٱلْكِتَٰبُ] = كِتَاب
[ذَٰلِكَ] ٱلْكِتَٰبُ = ذٰلِكَ
مِنَ [ٱلسَّمَآءِ] = سَمَاء
[وَٱلَّيْلِ] إِذَا يَغْشَىٰ = لَيْل
وَٱلَّيْلِ إِذَا [يَغْشَىٰ] = غَشِيَ
تِلْكَ [ءَايَٰتُ] ٱللَّهِ = آيَة
عِندَ [رَبِّهِۦ] = رَبّ
لَا [رَيْبَۛ] فِيهِ = رَيْب
وَلَا [يُسْـَٔلُ] = سَأَلَ
"""


@pytest.mark.parametrize(
    ("text", "lemmas"),
    parse_table("".join(map(str.rstrip, [CONVENTIONS, SPELLING, UNICODE, VOWELS, UTHMANI]))),
)
def test_lemma(text, lemmas):
    assert analyze_marked_word(text).lemma in unicodedata.normalize("NFC", lemmas).split("|")


MISFILED = """
[رآه] أمس = رَأَى
يحتوي على [الزئبق] = زِئْبَق
دفن في [مقبرة] المدينة = مَقْبَرَة
كانت [مستعمرة] بريطانية = مُسْتَعْمَرَة
غزوات [الفايكنغ] = فايكنغ
"""


@pytest.mark.parametrize(("text", "lemma"), parse_table(MISFILED))
def test_a_word_that_the_dictionaries_misfile_or_lack(text, lemma):
    assert analyze_marked_word(text).lemma == unicodedata.normalize("NFC", lemma)


@pytest.mark.parametrize(
    ("text", "tag"), [("أنشد الشاعر [قصيدة]", "NOUN"), ("يعمل في [تيليغرام] منذ عام", "PROPN")]
)
def test_context_alone_seldom_changes_whether_a_word_is_a_name(text, tag):
    assert analyze_marked_word(text).pos == tag


SEGMENTATIONS = """
قدم الطلب [للحكومة] = حكومة = ل+ال+حكوم+ة = حكم
[وبمدرستهم] ملعب = مدرسة = و+ب+مدرس+ت+هم = درس
[كانت] هناك = كان = كان+ت = كون
[وسيكتبونها] غدا = يكتب = و+س+يكتب+ون+ها = كتب
قرأت [كتابا] = كتاب = كتاب+ا = كتب
بين [الدولتين] = دولة = ال+دول+ت+ين = دول
مرت [السنوات] = سنة = ال+سنو+ات = سنو
هو مدرس [للغة] العربية = لغة = ل+ال+لغ+ة = لغو
ارتفع [مستواه] = مستوى = مستوا+ه = سوي
جاء مع [أصدقائه] = أصدقاء = أصدقائ+ه = صدق
لعب [الاطفال] = أطفال = ال+اطفال = طفل
سلمت [عليهم] = على = علي+هم = None
سافر إلى [واشنطن] = واشنطن = واشنطن = None
"""


@pytest.mark.parametrize(("text", "stem", "segments", "root"), parse_table(SEGMENTATIONS))
def test_stem_segments_and_root(text, stem, segments, root):
    token = analyze_marked_word(text)
    assert (token.stem, "+".join(token.segments), str(token.root)) == (stem, segments, root)


def test_the_form_that_arabert_expects():
    assert madkhal.segment("قدم الطلب للحكومة.") == "قدم ال+ طلب ل+ ال+ حكوم +ة ."


@pytest.mark.parametrize(
    ("text", "name", "segments"),
    parse_table("""
    التقى بوتين [وزيلينسكي] أمس = زيلينسكي = و+زيلينسكي
    زار مدينة [تشيليابينسك] الروسية = تشيليابينسك = تشيليابينسك
    يستخدم تويتر [والتيليغرام] = تيليغرام = و+ال+تيليغرام
    """),
)
def test_a_new_name_keeps_its_letters(text, name, segments):
    token = analyze_marked_word(text)
    assert (token.lemma, token.stem, token.known, token.root) == (name, name, False, None)
    assert "+".join(token.segments) == segments


DIALECT = """
دلوقتي = دلوقتي
عشان = عشان
شلونك = شلون
بزاف = بزاف
معلش = معلش
ازيك = إزاي
ليش = ليش
كدا = كده
"""


@pytest.mark.parametrize(("word", "lemma_letters"), parse_table(DIALECT))
def test_a_dialect_word_gets_its_dialect_lemma(word, lemma_letters):
    (token,) = madkhal.analyze(word)
    assert (remove_diacritics(token.lemma), token.known, token.is_dialect) == (lemma_letters, True, True)


def test_readings_are_ranked_and_complete():
    readings = madkhal.readings("علم")
    assert {"عِلْم", "عَلَم", "عَلِمَ", unicodedata.normalize("NFC", "عَلَّمَ")} <= {r.lemma for r in readings}
    probabilities = [reading.probability for reading in readings]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("text", ["هو عم يدرس هلق", "رح نروح بكرا", "شو بدك تاكل"])
def test_an_auxiliary_of_a_dialect_is_tagged_as_one(text):
    assert [token.pos for token in madkhal.analyze(text)].count("AUX") == 1


@pytest.mark.parametrize(("word", "lemma", "root"), [("يصطعب", "اِصْطَعَبَ", "صعب"), ("اضطعنوا", "اِضْطَعَنَ", "ضعن")])
def test_an_unknown_verb_with_an_assimilated_infix_gets_its_pattern(word, lemma, root):
    (token,) = madkhal.analyze(word)
    assert (token.lemma, token.root, token.known) == (lemma, root, False)


@pytest.mark.parametrize(
    "url",
    ["https://ar.wikipedia.org/wiki/مدرسة", "HTTP://example.org/?q=الكِتَابُ&n=1", "www.example.org/لايعمل"],
)
def test_a_url_with_arabic_letters_is_unchanged(url):
    (token,) = madkhal.analyze(url)
    assert (token.lemma, token.stem, token.pos, token.root) == (url, url, "X", None)
    assert madkhal.lemmatize(url) == madkhal.lemmatize(url, vowels=False) == madkhal.stem(url) == [url]
