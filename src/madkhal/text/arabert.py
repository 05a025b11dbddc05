"""The input format of AraBERTv2, as `ArabertPreprocessor` of the arabert package 1.0.1 produces it.

`split_words` performs the steps before segmentation, and `format_word` those after it.
"""

import html
import re
from collections.abc import Sequence

from madkhal.text.normalization import normalize

# The only affixes that Farasa splits off, and that the model's vocabulary has.
PREFIXES = frozenset(["ال", "و", "ف", "ب", "ك", "ل", "لل", "س"])
_PRONOUN_SUFFIXES = ("ه", "ها", "هما", "هم", "هن", "ك", "كما", "كم", "كن", "ي", "نا")
_INFLECTION_SUFFIXES = ("ا", "ان", "ين", "ون", "وا", "ات", "ت", "ن", "ة")
SUFFIXES = frozenset([*_PRONOUN_SUFFIXES, *_INFLECTION_SUFFIXES])

LINK_PLACEHOLDER = "[رابط]"
EMAIL_PLACEHOLDER = "[بريد]"
MENTION_PLACEHOLDER = "[مستخدم]"

_LETTERS = "\u0621-\u063a\u0641-\u064a"
_URL_CHARACTERS = "-0-9A-Za-z_@:%.+~#="
_PLACEHOLDERS = "|".join(map(re.escape, (LINK_PLACEHOLDER, EMAIL_PLACEHOLDER, MENTION_PLACEHOLDER)))
# Applied in order. An email address with an ordinary domain name matches the first pattern.
_REPLACEMENTS = [
    (
        re.compile(rf"(?:https?://.)?[{_URL_CHARACTERS}]{{2,256}}\.[a-z]{{2,6}}\b[{_URL_CHARACTERS}?&/]*"),
        LINK_PLACEHOLDER,
    ),
    (re.compile(r"(?:https?://|www)[-0-9A-Za-z_./~?=%&]+"), LINK_PLACEHOLDER),
    (re.compile(r"(?<![A-Za-z])[A-Za-z]+\.com"), LINK_PLACEHOLDER),
    (re.compile(r"(?:http|www)\S*|://"), LINK_PLACEHOLDER),
    (re.compile(r"(?<!\S)\S+@\S+"), EMAIL_PLACEHOLDER),
    (re.compile(r"@\w+"), MENTION_PLACEHOLDER),
    (re.compile(r"<[^>]{1,1000}>"), ""),  # an HTML tag
]
_DIACRITIC = re.compile("[\u064b-\u0652]")
_ARABIC_INDIC_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩", "0123456789")
_REPEATED_CHARACTER = re.compile(r"(\D)\1\1+")
_DIGIT_LETTER_BOUNDARY = re.compile(f"(?<=[0-9])(?=[{_LETTERS}])|(?<=[{_LETTERS}])(?=[0-9])")
# Every character that is neither here nor alphanumeric is dropped: emoji, brackets and + among them.
_SYMBOLS = (
    re.escape("!\"#$%'()*,-.:;<=>?@\\^_`{|}~·«»–—‘’“”…،؛؟\u06da\u0b4d")
    + "\u0653-\u065f\u066a-\u066c\u0671-\u0674"
)
_WORD = re.compile(f"{_PLACEHOLDERS}|[0-9A-Za-z{_LETTERS}]+|[{_SYMBOLS}]")
_ARABIC_WORD = re.compile(f"[{_LETTERS}]+")


def split_words(text: str) -> list[str]:
    """Return the unsegmented words of `text`, cleaned as for AraBERTv2.

    Links, email addresses and mentions become placeholders. HTML, diacritics and emoji are removed, digits
    become ASCII, `/` becomes `-`, and a run of one character is cut to two. AraBERT deletes variant letters,
    such as Persian ک and presentation forms; this converts them to the standard letters.
    """
    text = normalize(html.unescape(text), digits=False, punctuation=False, vowels=False, spaces=False)
    text = _DIACRITIC.sub("", text)
    for pattern, placeholder in _REPLACEMENTS:
        text = pattern.sub(f" {placeholder} ", text)
    text = _REPEATED_CHARACTER.sub(r"\1\1", text.translate(_ARABIC_INDIC_DIGITS))
    text = _DIGIT_LETTER_BOUNDARY.sub(" ", text)
    return _WORD.findall(text.replace("/", "-"))


def format_word(text: str, proclitics: Sequence[str], stem: str, suffixes: Sequence[str]) -> str:
    """Return one token in AraBERTv2's format, such as `ل+ ال+ حكوم +ة`. The result may be empty.

    An affix that AraBERTv2 lacks stays attached to the stem, with every affix between the two.

    Args:
        text: The token without diacritics. Unless it is all Arabic letters, it is cleaned but not segmented.
        proclitics: The segments before the stem, without diacritics.
        stem: The stem's segment, without diacritics.
        suffixes: The segments after the stem, without diacritics.
    """
    if not _ARABIC_WORD.fullmatch(text):
        return " ".join(split_words(text))
    prefix_count = _count_leading(proclitics, PREFIXES)
    attached_count = len(suffixes) - _count_leading(suffixes[::-1], SUFFIXES)
    host = "".join([*proclitics[prefix_count:], stem, *suffixes[:attached_count]])
    parts = [
        *(prefix + "+" for prefix in proclitics[:prefix_count]),
        _REPEATED_CHARACTER.sub(r"\1\1", host),
        *("+" + suffix for suffix in suffixes[attached_count:]),
    ]
    return " ".join(parts)


def _count_leading(segments: Sequence[str], affixes: frozenset[str]) -> int:
    """Return how many of `segments`, from the first, are all in `affixes`."""
    return next((index for index, segment in enumerate(segments) if segment not in affixes), len(segments))
