"""Words typed without the space between them, which readers do not miss after a non-connecting letter."""

import re
from typing import Final, NamedTuple, final

from madkhal.morphology.analyzer import DEFAULT_BEAM, MAX_KNOWN_WORD_COST, Analyzer
from madkhal.morphology.join_costs import (
    JOIN_COST,
    PARTICLE_WORDS,
    get_join_cost,
    get_min_join_cost,
    get_single_word_cost,
)
from madkhal.morphology.records import INFINITE_COST, Analysis
from madkhal.morphology.spelling_edits import MAX_TYPING_EDIT
from madkhal.morphology.types import Host, Origin
from madkhal.morphology.user_dictionary import UserDictionary
from madkhal.text.characters import DIACRITICS
from madkhal.text.orthography import DAGGER, remove_diacritics
from madkhal.text.spellings import get_spellings

MAX_PARTS: Final = 3
MIN_PART_LETTERS: Final = 2
DOUBLED_ALEF_COST: Final = 5.0  # in nats, for reading اا as a stretched alef and not as two words' edges
MAX_LOG_COUNT_LEAD: Final = 1.0  # of a joined spelling over one of its words
ESTIMATE_MARGIN: Final = 1.0  # by which an analysis may cost less than its word's count suggests
MIN_COST_OF_TWO_PARTS: Final = 14.0

_REFERENCE_WORD: Final = "في"  # common in any text, so its cost and its count give the size of the corpus
_NAME_ELEMENTS: Final = ("عبد", "أبو", "ابو")  # each forms one name with the next word
_NON_CONNECTING_LETTERS: Final = "اأإآءؤةدذرزوى"
_NON_CONNECTING_FORMS: Final = "\ufe80-\ufe88\ufe8d\ufe8e\ufe93\ufe94\ufea9-\ufeb0\ufeed-\ufef0\ufef5-\ufefc"
# A part ends with a non-connecting letter, or before an article, whose alef could pass for its last letter.
_PART_END: Final = re.compile(
    f"[{_NON_CONNECTING_LETTERS}{_NON_CONNECTING_FORMS}][{DIACRITICS}]*+(?!اا)(?=..)|.(?=ال...)"
)


class JoinedWords(NamedTuple):
    """The words of one token."""

    parts: tuple[str, ...]  # their concatenation is the token, and none of them splits again
    host_index: int  # of the content word; of the rarest, if there are several


@final
class WordSplitter:
    """Splits a token where two or three words are likelier than one word or a name, whatever its context."""

    def __init__(self, analyzer: Analyzer, user_dictionary: UserDictionary | None = None) -> None:
        """A form of an entry of `user_dictionary` is never split."""
        self._analyzer = analyzer
        self._dictionary_analyzer = Analyzer(lexicon=analyzer.lexicon, spelling_rules=analyzer.spelling_rules)
        self._lexicon = analyzer.lexicon
        reference_cost = analyzer.analyze(_REFERENCE_WORD, DEFAULT_BEAM)[0].cost
        self._log_corpus_size = reference_cost + self._lexicon.get_log_count(_REFERENCE_WORD)
        self._user_dictionary = user_dictionary

    def split_token(self, token: str) -> tuple[str, ...]:
        """Return the words of `token`, which are usually just `token`."""
        joined = self.find_joined_words(token, self._analyzer.analyze(token, DEFAULT_BEAM))
        return (token,) if joined is None else joined.parts

    def find_joined_words(self, token: str, analyses: list[Analysis]) -> JoinedWords | None:
        """Return None if `token`, whose `analyses` begin with the likeliest, is one word."""
        best = analyses[0]
        origin = best.stem.paradigm.origin
        is_known = (
            origin is Origin.DICTIONARY
            and best.cost < MAX_KNOWN_WORD_COST
            and best.spelling_edit <= MAX_TYPING_EDIT
        )
        if is_known and not best.spelling.letters.startswith(PARTICLE_WORDS):
            return None
        # The Quran's script joins a vocative by rule, with a dagger alef.
        if origin is Origin.NON_WORD or DAGGER in token:
            return None
        is_plain = best.spelling.letters == token
        log_count = self._lexicon.get_log_count(token if is_plain else _get_letters(token))
        max_cost = get_single_word_cost(analyses, log_count)
        if "اا" in token and "ااا" not in token:
            max_cost += DOUBLED_ALEF_COST
        parts = self._choose_parts(token, max_cost, is_plain)
        if not parts or self._is_commoner_than_a_part(log_count, parts):
            return None
        if self._user_dictionary is not None and self._user_dictionary.has_form(token):
            return None
        texts = [text for part in parts for text in self.split_token(part)]
        return JoinedWords(parts=tuple(texts), host_index=texts.index(max(texts, key=self._rank_as_host)))

    def _choose_parts(self, token: str, max_cost: float, is_plain: bool) -> list[str]:
        """Return the likeliest words of `token`; none if they cost more than `max_cost`."""
        best: list[str] = []
        for parts in self._propose_parts(token, "", MAX_PARTS, max_cost, is_plain):
            cost = 0.0
            previous = ""
            for part in parts:
                if cost < max_cost:
                    cost += self._get_part_cost(part, previous)
                    previous = _get_letters(part)
            if cost < max_cost:
                best = parts
                max_cost = cost
        return best

    def _propose_parts(
        self, text: str, previous: str, max_parts: int, max_cost: float, is_plain: bool
    ) -> list[list[str]]:
        """Return the cuts of `text`, after the word `previous`, that counts alone may put below `max_cost`.

        A `text` that `is_plain` is its own letters.
        """
        proposals: list[list[str]] = []
        for part_end in _PART_END.finditer(text):
            first = text[: part_end.end()]
            first_letters = first if is_plain else _get_letters(first)
            max_rest_cost = max_cost - self._estimate_cost(first_letters, previous)
            if max_rest_cost < 0 or first_letters.endswith(_NAME_ELEMENTS):
                continue
            rest = text[part_end.end() :]
            if self._estimate_cost(rest if is_plain else _get_letters(rest), first_letters) < max_rest_cost:
                proposals.append([first, rest])
            if max_parts > 2 and max_rest_cost > MIN_COST_OF_TWO_PARTS:
                for others in self._propose_parts(
                    rest, first_letters, max_parts - 1, max_rest_cost, is_plain
                ):
                    proposals.append([first, *others])
        return proposals

    def _estimate_cost(self, letters: str, previous: str) -> float:
        """Return a low estimate of `_get_part_cost`, which needs no analysis."""
        if len(letters) < MIN_PART_LETTERS:
            return INFINITE_COST
        log_count = self._lexicon.get_log_count(letters)
        join_cost = get_min_join_cost(previous)
        # An unseen word is worth analyzing only where a word boundary is likely in itself.
        if not log_count and not letters.endswith("ة") and (not previous or join_cost >= JOIN_COST):
            return INFINITE_COST
        return self._log_corpus_size - log_count + join_cost - ESTIMATE_MARGIN

    def _get_part_cost(self, text: str, previous: str) -> float:
        """Return the cost of the word `text`, with that of the missing space after the word `previous`."""
        analyzer = self._analyzer if previous.endswith("ة") else self._dictionary_analyzer
        min_cost = INFINITE_COST
        for analysis in analyzer.find_analyses(text, DEFAULT_BEAM):
            min_cost = min(min_cost, analysis.cost + get_join_cost(previous, analysis))
        return min_cost + DOUBLED_ALEF_COST if text.endswith("اا") else min_cost

    def _is_commoner_than_a_part(self, log_count: float, parts: list[str]) -> bool:
        """Joined words are seldom commoner, by their `log_count`, than one of their `parts` alone."""
        min_log_count = min([self._lexicon.get_log_count(_get_letters(part)) for part in parts])
        return log_count > min_log_count + MAX_LOG_COUNT_LEAD

    def _rank_as_host(self, word: str) -> tuple[bool, float]:
        analysis = self._analyzer.analyze(word, DEFAULT_BEAM)[0]
        return analysis.stem.paradigm.host is not Host.PARTICLE, analysis.cost


def _get_letters(text: str) -> str:
    spellings = get_spellings(text)
    return remove_diacritics(spellings[0]) if spellings else ""
