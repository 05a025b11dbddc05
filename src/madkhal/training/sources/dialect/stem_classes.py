"""Stem classes: which rows of `sequences.tsv` a stem category takes.

A dialect stem's category spells out its classes. A standard category's are inferred from its affixes.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain

from madkhal.morphology import types
from madkhal.morphology.types import Host
from madkhal.text.orthography import DAMMA, FATHA, KASRA
from madkhal.training.sources.entries import AffixEntry, SourceLexicon, StemEntry, StemTemplate

type StemClasses = frozenset[str]

PREFIX_CLASSES = frozenset({"conjunction", "preposition", "article", "imperfect"})
VERB_HOSTS = (Host.PERFECT, Host.IMPERFECT, Host.IMPERATIVE)

_CATEGORY_PREFIX = "dialect-stem:"
_PARTICIPLE_CLASSES = frozenset({"bare", "feminine", "masculine-plural"})
_NOMINAL_CLASSES = {"ة": "feminine", "ات": "feminine-plural", "اً": "accusative"}
_VERB_CLASSES = {"وا": "vowel", "ون": "vowel", "تم": "consonant"}
# An unknown stem takes هال and عال, but no affix of one letter, which would split most unknown words.
_BACKOFF_CLASSES = {
    types.BACKOFF_NAME: frozenset({"article", "bare"}),
    types.BACKOFF_NOUN: frozenset({"article", "bare", "masculine-plural", "feminine-plural"}),
    types.BACKOFF_FEMININE: frozenset({"article", "feminine"}),
}
_REGULAR_HOSTS = {
    types.REGULAR_NAME: Host.NOUN,
    types.REGULAR_NOUN: Host.NOUN,
    types.REGULAR_FEMININE: Host.NOUN,
    types.REGULAR_ADJECTIVE: Host.NOUN,
    types.REGULAR_PARTICLE: Host.PARTICLE,
}


def format_category(stem_classes: Iterable[str]) -> str:
    return _CATEGORY_PREFIX + "+".join(sorted(stem_classes))


@cache
def parse_category(category: str) -> StemClasses:
    return frozenset(category.removeprefix(_CATEGORY_PREFIX).split("+"))


def has_dialect_inflection(stem: StemEntry | StemTemplate) -> bool:
    """Whether the dialects use a standard stem. They have no passive, and shorten no final vowel: يرمِ."""
    takes_jussive = stem.host in (Host.IMPERFECT, Host.IMPERATIVE)
    is_shortened = takes_jussive and stem.form.endswith((FATHA, DAMMA, KASRA))
    return not is_shortened and "Voice=Pass" not in stem.features


def infer_stem_classes(lexicon: SourceLexicon) -> dict[str, StemClasses]:
    """Return the classes of each stem category of a standard lexicon that the dialects inflect."""
    hosts = dict(_REGULAR_HOSTS)
    bindable_categories = set()
    stems: Iterable[StemEntry | StemTemplate] = chain(lexicon.templates, *lexicon.layers.values())
    for stem in stems:
        if has_dialect_inflection(stem):
            hosts[stem.category] = stem.host
            if not stem.form.endswith("ى"):
                bindable_categories.add(stem.category)
    grammar = lexicon.grammar
    classes: dict[str, set[str]] = {category: set() for category in hosts}
    prefix_classes: dict[str, set[str]] = defaultdict(set)
    for prefix in grammar.prefixes:
        prefix_classes[prefix.category].update(_classify_prefix(prefix))
    for prefix_category, category in grammar.prefix_stem:
        if hosts.get(category) in (Host.NOUN, Host.PARTICLE):
            classes[category] |= prefix_classes[prefix_category]
    suffix_classes: dict[tuple[str, Host], set[str]] = defaultdict(set)
    for host in set(hosts.values()):
        for suffix in grammar.suffixes:
            suffix_classes[suffix.category, host].update(_classify_suffix(suffix, host))
    for category, suffix_category in grammar.stem_suffix:
        if category in hosts:
            classes[category] |= suffix_classes[suffix_category, hosts[category]]
    for category, host in hosts.items():
        classes[category].add("imperfect" if host is Host.IMPERFECT else "conjunction")
        # An intransitive verb takes no standard pronoun, but it takes لي and ش.
        if f"{host}-bare" in classes[category] and category in bindable_categories:
            classes[category].add(f"{host}-bound")
        if classes[category] >= _PARTICIPLE_CLASSES:
            classes[category].add("participle")
    return {category: frozenset(names) for category, names in classes.items()} | _BACKOFF_CLASSES


def _classify_prefix(prefix: AffixEntry) -> list[str]:
    tags = {clitic.pos for clitic in prefix.clitics}
    if "DET" in tags:
        return ["article"]
    return ["preposition"] if "ADP" in tags else []


def _classify_suffix(suffix: AffixEntry, host: Host) -> list[str]:
    if host in VERB_HOSTS:
        return [f"{host}-{name}" for name in _classify_verb_suffix(suffix)]
    if not suffix.inflection:
        return ["bound" if suffix.clitics else "bare"]
    if suffix.inflection == "ين":
        return ["dual" if "Number=Dual" in suffix.features else "masculine-plural"]
    if suffix.inflection in _NOMINAL_CLASSES:
        return [_NOMINAL_CLASSES[suffix.inflection]]
    return []


def _classify_verb_suffix(suffix: AffixEntry) -> list[str]:
    if suffix.inflection in _VERB_CLASSES:
        return [_VERB_CLASSES[suffix.inflection]]
    if suffix.inflection == "ت" and "Person=3" in suffix.features:
        return ["feminine"]
    if suffix.inflection:
        return []
    return ["bound" if suffix.clitics else "bare"]
