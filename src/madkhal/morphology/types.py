"""The enumerations and small records that the lexicon, its compiler and the results share."""

from enum import StrEnum
from typing import NamedTuple

# The networks' outputs are in this order.
POS_TAGS = ["NOUN", "PROPN", "ADJ", "VERB", "ADP", "ADV", "NUM", "DET"]
POS_TAGS += ["PRON", "SCONJ", "CCONJ", "PART", "INTJ", "X", "PUNCT", "SYM"]
UNIVERSAL_POS = sorted([*POS_TAGS, "AUX"])


class Host(StrEnum):
    """The class of affixes that a stem takes."""

    NOUN = "noun"
    PERFECT = "perfect"
    IMPERFECT = "imperfect"
    IMPERATIVE = "imperative"
    PARTICLE = "particle"
    OTHER = "other"  # a token that is not an Arabic word


class Variety(StrEnum):
    """The variety of Arabic that a stem or an affix belongs to."""

    STANDARD = "standard"
    DIALECT = "dialect"


class Clitic(NamedTuple):
    """A word that is written attached to its host."""

    text: str  # its letters as a word of its own: "ال" also in لل
    lemma: str
    pos: str  # DET for the article, which Universal Dependencies does not split off


class SyntacticWord(NamedTuple):
    """A clitic or its host: one line of CoNLL-U."""

    text: str
    lemma: str
    pos: str
    is_host: bool


class Origin(StrEnum):
    """What proposes the stems of a paradigm."""

    DICTIONARY = "dictionary"
    WORD_LIST = "word list"  # listed as written, without a known lemma
    TEMPLATE = "template"
    BACKOFF = "backoff"
    NON_WORD = "non-word"


class AffixVariant(NamedTuple):
    """One vowelled form of an affix, with one set of features."""

    form: str  # a suffix begins with the vowel of the stem's last letter
    features: str  # Universal Dependencies: "Gender=Masc|Number=Plur"
    inflection: str  # the letters that are no clitic
    clitics: tuple[Clitic, ...]
    segments: tuple[str, ...]  # in Farasa's scheme
    variety: Variety
    category_mask: int  # as in Affix


# The paradigms that every grammar has, for stems that come from no dictionary.
BACKOFF_NAME = "backoff-name"  # proclitics and the article; no suffix but the tanwin alef
BACKOFF_NOUN = "backoff-noun"  # proclitics and the article; sound plurals, the dual, ة, tanwin alef, pronouns
BACKOFF_FEMININE = "backoff-feminine"  # a stem less its ة: ات, the dual, and ت before a pronoun
REGULAR_NAME = "regular-name"  # as BACKOFF_NAME
REGULAR_NOUN = "regular-noun"  # every ending of a masculine noun, ات and pronouns, but not ة
REGULAR_FEMININE = "regular-feminine"  # a stem less its ة, with every feminine ending
REGULAR_ADJECTIVE = "regular-adjective"  # every ending of both genders
REGULAR_PARTICLE = "regular-particle"  # conjunctions, prepositions and pronouns
