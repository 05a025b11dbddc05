"""From the marks of the Quran's editions, and hamzas typed as marks, to ordinary letters and diacritics.

The rules cover Tanzil's Uthmani text, the King Fahd Complex's Hafs and Warsh, and the IndoPak script.
"""

import re
from functools import cache
from typing import Final

from madkhal.text.characters import DIACRITICS
from madkhal.text.orthography import DAGGER, DAMMA, FATHA, FATHATAN, KASRA, KASRATAN, SHADDA, SUKUN
from madkhal.text.tokenizer import JOINERS, LETTERS, MARKS

_TATWEEL: Final = "\u0640"
_MADDA: Final = "\u0653"
_HAMZA_MARK: Final = "[\u0654\u0655]"
_SUBSCRIPT_ALEF: Final = "\u0656"
_INVERTED_DAMMA: Final = "\u0657"
_SILENT_MARK: Final = "\u06df"
_IMALA_MARK: Final = "\u06ea"
_WARSH_WASL_MARK: Final = "[\u06df\u06ea\u06ec]"
_UNSEATED_HAMZA: Final = "\0"  # a placeholder, until `_choose_hamza_seat` replaces it
_LETTER: Final = f"[{LETTERS}]"
_VOWELS: Final = f"[{DIACRITICS}]*"
_PROCLITICS: Final = f"^(?:[وف]{_VOWELS})?(?:[بلك]{_VOWELS})?"
# Typists put a letter's fatha after its alef, as in لاَ and عَلىَ. That alef is neither a hamza nor a yeh.
_NOT_LATE_FATHA: Final = f"(?!(?<={_LETTER})[اى]{FATHA}(?!{SHADDA}))"

# Each rule is a pattern and its replacement. They apply in this order.
_VOWEL_RULES: Final = [
    (f"[{JOINERS}]", ""),
    (f"(?<={_LETTER}){_TATWEEL}+(?!{_VOWELS}{DAGGER}?{_MADDA}?{_HAMZA_MARK})", ""),
    (f"^ا[{FATHA}{DAMMA}{KASRA}]{_WARSH_WASL_MARK}", "ا"),
    # Warsh marks an inclined fatha with a dot, and writes alef maksura with dots.
    (f"{DAGGER}{_IMALA_MARK}", DAGGER),
    (f"{_IMALA_MARK}ي(?={DAGGER})", FATHA + "ى"),
    (_IMALA_MARK, FATHA),
    (f"(?<=[{FATHA}{SHADDA}])ي(?={DAGGER}(?!.*{_LETTER}))", "ى"),
    # Within a word and on the pronoun ه, these marks are IndoPak's long vowels; elsewhere, tanwin.
    (f"{_SUBSCRIPT_ALEF}(?={_LETTER})", KASRA + "ي"),
    (f"(?<=[وء]){_INVERTED_DAMMA}(?![اىي])(?={_LETTER})", DAMMA + "و"),
    (f"(?<=[هي]){_SUBSCRIPT_ALEF}|(?<=ه){_INVERTED_DAMMA}(?!ا)", ""),
    (_SUBSCRIPT_ALEF, KASRATAN),
    (f"ي{_INVERTED_DAMMA}(?!ا)", "ى" + FATHATAN),
    (_INVERTED_DAMMA, FATHATAN),
    # A small waw or yeh is a letter, except where it lengthens the vowel of a pronoun.
    (f"(?:(?<=[هم].)|(?<=[هم].{SHADDA})|(?<=ه))[\u06e5\u06e6](?!.*{_LETTER})", ""),
    ("\u06e5", "و"),
    ("\u06e6", "ي"),
]
_SILENT_LETTER_RULES: Final = [
    (
        f"(?<={DAMMA}و){SUKUN}|(?<={KASRA}ي){SUKUN}|(?<={DAMMA}{SHADDA}و){SUKUN}|(?<={KASRA}{SHADDA}ي){SUKUN}",
        "",
    ),
    (f"ا[{SUKUN}{_SILENT_MARK}](?=[ىي]{SUKUN}|[ىيء{_TATWEEL}]{_VOWELS}{_HAMZA_MARK})", ""),
    (f"(?<={FATHA}إ{KASRA})ي(?:{_SILENT_MARK}|(?=[هن]))", ""),
    (f"ا{SUKUN}", "ا"),
    # A waw or alef maksura that only carries a dagger alef: صَلَوٰة, هُدَىٰهُم and IndoPak's صَلٰوة, هُدٰىهُم.
    (f"و{DAGGER}(?=ة)|{DAGGER}و(?=ة)|(?:و{DAGGER}{_MADDA}?|{DAGGER}{_MADDA}?و)ا(?!.*{_LETTER})", "ا"),
    (f"(?:ى{DAGGER}{_MADDA}?|{DAGGER}ى)(?={_LETTER})", "ا"),
    (f"ى{DAGGER}", "ى"),
    (f"{FATHA}?({SHADDA}?){DAGGER}{_MADDA}?[ىي](?!.*(?:{_LETTER}|[{DIACRITICS}]))", FATHA + r"\1ى"),
]
_HAMZA_RULES: Final = [
    (f"^([وف]?{FATHA}?[يه]){FATHA}?{_TATWEEL}?{DAGGER}{_MADDA}", f"\\1{FATHA}{DAGGER}"),
    (f"[ىي]({_VOWELS})\u0655|ى({_VOWELS})\u0654", r"ئ\1\2"),
    (f"{_TATWEEL}({_VOWELS}{DAGGER}?){_MADDA}?{_HAMZA_MARK}", _UNSEATED_HAMZA + r"\1"),
    (f"(?<={FATHA})ئ{SUKUN}", f"ي{SUKUN}ئ"),  # Warsh's hamza on a consonantal yeh, which NFC has composed
    (_HAMZA_MARK, "ء"),
    (f"أ{_MADDA}", "آ"),
    (
        f"({_PROCLITICS}|^ي{FATHA}{DAGGER}){_NOT_LATE_FATHA}ا{FATHA}(?!ل(?!{FATHA}[^{SHADDA}]|{KASRA}ي))",
        f"\\1أ{FATHA}",
    ),
    # A madda lengthens an alef; it is not a hamza.
    (
        f"(?:(?<={FATHA})|(?<={FATHA}{SHADDA}))آ(?=[ءؤئ{_UNSEATED_HAMZA}]|.{_VOWELS}{SHADDA}|(?!.*{_LETTER}))",
        "ا",
    ),
    (f"ا{DAGGER}|أ{FATHA}?[ا{DAGGER}](?=.*{_LETTER})", "آ"),
    (f"({_PROCLITICS}(?:ا?ل)?|[^وي]{SUKUN})[ء{_UNSEATED_HAMZA}]{FATHA}?[اآ{DAGGER}](?=.*{_LETTER})", r"\1آ"),
]
_LAST_RULES: Final = [
    (f"(?![{DIACRITICS}{DAGGER}])[{MARKS}{_TATWEEL}]", ""),
    (f"^[{DIACRITICS}{DAGGER}]+", ""),
    (f"ى(?={_VOWELS}[{LETTERS}{_UNSEATED_HAMZA}])|{_NOT_LATE_FATHA}ى(?=[\u064c-{SUKUN}])", "ي"),
    (f"({KASRA}{SHADDA}?)ى", r"\1ي"),
]
_DAGGER_WITHOUT_FATHA: Final = re.compile(
    f"(?<=[^{DIACRITICS}{_UNSEATED_HAMZA}])(?={SHADDA}?{DAGGER})"
)  # IndoPak
_OMITTED_ALEF: Final = re.compile(
    f"(^(?:[أوفبلك]{_VOWELS})*[هذط]{_VOWELS}|ل{_VOWELS}(?={DAGGER}(?:ه|ئ|ك{_VOWELS}ن))|ح{_VOWELS}م{_VOWELS}){DAGGER}"
)
_VOCATIVE: Final = re.compile(f"^(?:و{FATHA}?)?ي{FATHA}?{DAGGER}(?=.*{_LETTER})")
_HAMZA_WITH_VOWELS: Final = re.compile(f"{_UNSEATED_HAMZA}({_VOWELS})([ا{DAGGER}](?=.*{_LETTER}))?")


# Finds the conventions of these rules that need no character but the alphabet and its diacritics.
find_quranic_diacritics = re.compile(
    f"[وي]{SUKUN}(?<=[{DAMMA}{KASRA}{SHADDA}]..)|ا[{FATHA}{SUKUN}]|[{FATHA}{SHADDA}]آ|ء{FATHA}ا|ئ{SUKUN}"
    f"|[{KASRA}{SHADDA}]ى|ى[\u064c-{SUKUN}]"
).search


@cache
def _compile_rules() -> list[tuple[re.Pattern[str], str]]:
    """Most programs never need these, and start sooner without them."""
    rules = [*_VOWEL_RULES, *_SILENT_LETTER_RULES, *_HAMZA_RULES, *_LAST_RULES]
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


def resolve_quranic_marks(word: str) -> list[str]:
    """Return the spellings that `word`, which is in NFC, may stand for; the likeliest first."""
    for pattern, replacement in _compile_rules():
        word = pattern.sub(replacement, word)
    if word.replace(DAGGER, "").isalpha():  # in unvowelled text, any dagger alef may be one that is omitted
        return list(dict.fromkeys([*_expand_dagger_alefs(word), word.replace(DAGGER, "")]))
    word = _DAGGER_WITHOUT_FATHA.sub(FATHA, word)
    return _expand_dagger_alefs(_HAMZA_WITH_VOWELS.sub(_choose_hamza_seat, word))


def _choose_hamza_seat(match: re.Match[str]) -> str:
    """Return a match of _HAMZA_WITH_VOWELS as standard spelling writes it."""
    vowels = match[1]
    alef = match[2] or ""
    preceding = match.string[: match.start()].rstrip(SUKUN + SHADDA)
    if KASRA in vowels or preceding.endswith((KASRA, "ي")):
        return "ئ" + vowels + alef
    if DAMMA in vowels or preceding.endswith(DAMMA):
        return "ؤ" + vowels + alef
    if preceding.endswith(("ا", DAGGER)):
        return "ء" + vowels + alef
    return "آ" if alef else "أ" + vowels


def _expand_dagger_alefs(word: str) -> list[str]:
    """A dagger alef stands for an alef that today's spelling writes (كِتَٰب), or in a few words omits (هٰذا)."""
    spellings = [word, _OMITTED_ALEF.sub(r"\1", word), _VOCATIVE.sub("", word)]
    return [text.replace(DAGGER, "ا") for text in dict.fromkeys(spellings)]
