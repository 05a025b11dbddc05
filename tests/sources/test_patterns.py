import unicodedata

import pytest

from madkhal.morphology.patterns import get_pattern

EXAMPLES = """
كَتَبَ كتب فَعَلَ; مَدْرَسَة درس مَفْعَلَة; اِسْتَخْرَجَ خرج اِسْتَفْعَلَ; عَلَّمَ علم فَعَّلَ; عِلْمِيّ علم فِعْلِيّ; رَحْمٰن رحم فَعْلَان
قَالَ قول فَعَلَ; أَقَامَ قوم أَفْعَلَ; قَائِل قول فَاعِل; مَبِيع بيع مَفْعِل; مَقُول قول مَفْعُول; سَيِّد سود فَيْعِل; اِخْتَارَ خير اِفْتَعَلَ
دَعَا دعو فَعَلَ; رَضِيَ رضو فَعِلَ; قَاضِي قضي فَاعِل; دُعَاء دعو فُعَال; مُبَارَاة بري مُفَاعَلَة; تَحَدِّي حدو تَفَعُّل
مَدَّ مدد فَعَلَ; حَقّ حقق فَعْل; اِسْتَمَرَّ مرر اِسْتَفْعَلَ; مَادَّة مدد فَاعِلَة; اِحْمَرَّ حمر اِفْعَلَّ
اِتَّصَلَ وصل اِفْتَعَلَ; مِيزَان وزن مِفْعَال; ثِقَة وثق فِعْلَة; اِضْطَرَبَ ضرب اِفْتَعَلَ; اِزْدَادَ زيد اِفْتَعَلَ
آمَنَ ءمن أَفْعَلَ; إِيمَان ءمن إِفْعَال; سُؤَال سءل فُعَال; دَحْرَجَ دحرج فَعْلَلَ; زِلْزَال زلزل فِعْلَال
"""


@pytest.mark.parametrize("example", EXAMPLES.strip().replace("\n", ";").split(";"))
def test_the_pattern_is_the_underlying_one(example):
    lemma, root, expected = example.split()
    assert get_pattern(lemma, root) == unicodedata.normalize("NFC", expected)


@pytest.mark.parametrize(
    ("lemma", "root"),
    [
        ("كَتَبَ", None),
        ("نَامَ", "منن"),
        ("أَمْرِيكَا", "ءمر"),
        ("بِيتْزَا", "بيت"),
        ("", "كتب"),
        ("يَد", "يد"),
        ("abc", "abc"),
    ],
)
def test_there_is_no_pattern_without_a_fitting_root(lemma, root):
    assert get_pattern(lemma, root) is None
