"""The Uthmani rasm: where the Quran's letters depart from standard spelling, with no mark to show it."""

import re
from typing import Final

from madkhal.text.characters import DIACRITICS
from madkhal.text.orthography import DAMMA, FATHA, FATHATAN, KASRA, SHADDA, SUKUN

MAX_VARIANTS: Final = 24

_VOWELS: Final = f"[{DIACRITICS}]*"
_SHORT_VOWEL: Final = f"[{FATHA}{DAMMA}{KASRA}]"
_ARTICLE: Final = f"^(?:[وف]{_VOWELS})?(?:(?:[بك]{_VOWELS})?ا{_VOWELS}|ل{_VOWELS})"

# Each rule is a pattern and what standard spelling may have in its place.
_CONVENTIONS: Final = [
    # Final letters.
    (f"(?<=ا)ؤ({_VOWELS})ا$|(?<=ا)ئ({KASRA})ي?$", r"ء\1\2"),  # جَزَاؤُا, تِلْقَائِ
    (f"(?<={FATHA})ؤ({_VOWELS})ا$|(?<={SHADDA})ؤ{DAMMA}ا$|إ({KASRA})ي{SUKUN}?$", r"أ\1\2"),  # يَبْدَؤُا
    (f"و({SUKUN}?)$", r"و\1ا"),  # جَاءُو
    (f"(?<=[{FATHA}{SHADDA}])ا$", "ى"),  # أَقْصَا
    (f"(?<=[{FATHA}{SHADDA}])ت(?={_SHORT_VOWEL}$)", "ة"),  # رَحْمَتَ
    (f"(?:(?<=و)|(?<={FATHA}))ا$", ""),  # نَدْعُوا, ثَمُودَا
    (f"(?:(?<={KASRA})|(?<={KASRA}{SHADDA}))$", "ي"),  # فَاتَّقُونِ, يُحْيِ
    (f"(?<=أ{FATHATAN})ا$", ""),  # خَطَأًا
    # Letters that are left out.
    (f"^([وف]{FATHA})(?=[^ل]{SUKUN}أ)", r"\1ا"),  # فَسْأَلْ
    (f"({_ARTICLE})ل(?={_VOWELS}{SHADDA}|ي)", r"\1لل"),  # الَّيْل
    # Hamza and alef in place of a madda.
    (f"ء{FATHA}?ا(?=.)", "آ"),  # ءَامَنَ
    (f"(?<={KASRA}{SHADDA})آ", f"ئ{FATHA}ا"),  # سَيِّآت
    (f"(?<=ر{FATHA})[ءأ]{FATHA}?[اآ]$|(?<=ر{FATHA})آ$", f"أ{FATHA}ى"),  # رَءَا
    # Warsh drops a hamza, or moves its vowel to the article's lam.
    (f"({_ARTICLE})ل({_SHORT_VOWEL})ا", f"\\1ل{SUKUN}ا\\2"),  # الَارْض
    (f"(?<=[{DAMMA}{SHADDA}])و(?![{DIACRITICS}]|ا?$|ن{_VOWELS}$)", "ؤ"),  # يُومِنُ
    (f"(?<=[{DAMMA}{SHADDA}])و(?={FATHA})", "ؤ"),  # يُوَاخِذُ
    (f"(?<=[{KASRA}{SHADDA}ا])ي(?=[^{DIACRITICS}])", "ئ"),  # بِيسَ, ايتِ
    (f"(?<={KASRA})ي[ءئ]", "ي" + SHADDA),  # نَبِيء
]
_RULES: Final = [(re.compile(pattern), replacement) for pattern, replacement in _CONVENTIONS]


def get_rasm_variants(spellings: list[str]) -> list[str]:
    """Return the other standard spellings that the vowelled `spellings` of one word may stand for."""
    variants = spellings.copy()
    for pattern, replacement in _RULES:
        for text in variants[:MAX_VARIANTS]:
            variant = pattern.sub(replacement, text, count=1)
            if variant not in variants:
                variants.append(variant)
    return variants[len(spellings) : MAX_VARIANTS]
