from pathlib import Path
from runpy import run_path

import pytest

RULES = run_path(str(Path(__file__).parents[2] / "benchmarks" / "stemmers" / "rule_stemmers.py"))
ROOTS = {"كتب", "خرج", "درس", "قول", "مدد", "ءمن"}


@pytest.mark.parametrize(
    ("word", "light10", "p_stemmer", "khoja"),
    [
        ("المكتبات", "مكتب", "مكتبات", "كتب"),
        ("يستخرجون", "يستخرج", "يستخرجون", "خرج"),
        ("والمدرسة", "مدرس", "مدرسة", "درس"),
        ("وقال", "قال", "قال", "قول"),
        ("الإيمان", "ايم", "إيمان", "الإيمان"),
        ("مؤمن", "مؤمن", "مؤمن", "ءمن"),
        ("ومد", "ومد", "مد", "مدد"),
    ],
)
def test_the_benchmarks_own_baselines(word, light10, p_stemmer, khoja):
    assert RULES["stem_light10"](word) == light10
    assert RULES["stem_prefixes"](word) == p_stemmer
    assert RULES["stem_khoja"](word, ROOTS) == khoja
