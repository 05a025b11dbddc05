"""The baselines that have no Python package, written from their published rules."""

import re
from collections.abc import Container

ARTICLES = ("وال", "بال", "كال", "فال", "ال", "لل")
FOLDED = str.maketrans("أإآةى", "اااهي")

_LIGHT10_SUFFIXES = ("ها", "ان", "ات", "ون", "ين", "يه", "ه", "ي")

_PREFIXES = ("", *ARTICLES, "ل", "ب", "ك", "س")
_ENDINGS = ("", "ات", "ون", "ين", "ان", "وا", "تم", "تن", "نا", "ية", "ة", "ت", "ن", "ا", "و", "ي")
_PRONOUNS = ("", "هما", "كما", "هم", "هن", "كم", "كن", "ها", "نا", "ني", "ه", "ك", "ي")
# P is a prefix of the imperfect or of a participle.
_PATTERN_TEMPLATES = (
    "فعل فاعل فعال فعيل فعول فعلى Pفعل افعل ءفعال افعال افتعل Pفتعل انفعل Pنفعل تفاعل Pفاعل Pتفعل مفعول "
    "مفعال تفعيل فواعل فعاءل فعلاء فعلان استفعل Pستفعل Pتفاعل افتعال انفعال مفاعيل استفعال فعلل"
)
_PATTERNS = [
    re.compile(re.sub("[فعل]", "(.)", template.replace("P", "[ءيتنم]")))
    for template in _PATTERN_TEMPLATES.split()
]


def stem_light10(word: str) -> str:
    """Larkey, Ballesteros and Connell: fold letters, strip و and an article, then each suffix in turn."""
    word = word.translate(FOLDED)
    if len(word) > 3:
        word = word.removeprefix("و")
    word = _strip_prefix(word, ARTICLES, min_remaining_letters=2)
    for suffix in _LIGHT10_SUFFIXES:
        if len(word) - len(suffix) >= 2:
            word = word.removesuffix(suffix)
    return word


def stem_prefixes(word: str) -> str:
    """Kanan and Fox: the longest prefix and no suffix. The list is that of github.com/tarekll/P-Stemmer."""
    return _strip_prefix(word, (*ARTICLES, "ول", "و", "ل"), min_remaining_letters=1)


def _strip_prefix(word: str, prefixes: tuple[str, ...], min_remaining_letters: int) -> str:
    remainders = (word[len(prefix) :] for prefix in prefixes if word.startswith(prefix))
    return min(
        (remainder for remainder in remainders if len(remainder) >= min_remaining_letters),
        key=len,
        default=word,
    )


def stem_khoja(word: str, roots: Container[str]) -> str:
    """In Khoja's manner: strip affixes, match a pattern, repair weak letters, and check a list of roots."""
    cores = dict.fromkeys(
        re.sub("[أإآؤئ]", "ء", word[len(prefix_part) : len(word) - len(suffix_part)])
        for prefix_part in (conjunction + prefix for conjunction in ("", "و", "ف") for prefix in _PREFIXES)
        if word.startswith(prefix_part)
        for suffix_part in (ending + pronoun for ending in _ENDINGS for pronoun in _PRONOUNS)
        if word.endswith(suffix_part)
    )
    longest_first = sorted(cores, key=len, reverse=True)
    matches = [pattern.fullmatch(core) for core in longest_first for pattern in _PATTERNS]
    candidate_roots = ["".join(match.groups()) for match in matches if match]
    candidate_roots += [re.sub("[اى]", weak, root) for root in candidate_roots for weak in "وي"]
    for core in (core for core in longest_first if len(core) == 2):
        candidate_roots += [core + core[1], core[0] + "و" + core[1], core + "ي", "و" + core]
    return next((root for root in candidate_roots if root in roots), word)
