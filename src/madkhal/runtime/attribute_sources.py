"""The sources of pending attributes: a sentence, a word out of context, and words that were run together."""

from typing import Any, final

from madkhal.disambiguation.inflection_features import (
    BOUNDARY,
    MAX_LOOKBACK,
    WordSummary,
    get_context_values,
)
from madkhal.disambiguation.protocol import Alternatives
from madkhal.morphology.feature_sets import Features
from madkhal.morphology.types import SyntacticWord
from madkhal.runtime.attributes import AttributeSource, TokenAttributes
from madkhal.runtime.tagged_words import TaggedWord


@final
class TaggedSentence(AttributeSource):
    """One sentence's tokens as columns: all that a Token's pending attributes keep alive.

    Its Tokens share one instance dict, so it identifies each by its `start`.
    """

    def __init__(self, confidences: list[float], alternatives: list[Alternatives]) -> None:
        self.words: list[TaggedWord] = []
        self.starts: list[int] = []  # in ascending order
        self.confidences = confidences
        self.alternatives = alternatives

    def get_attributes(self, result: Any) -> TokenAttributes:
        return self.get_inflected_word(self._find_index(result.start)).get_attributes()

    def get_tagged_word(self, index: int) -> TaggedWord:
        """Return the word at `index` with its final tag. It need not be resolved."""
        word = self.words[index]
        return self.get_inflected_word(index) if word.has_several_tags else word

    def get_inflected_word(self, index: int) -> TaggedWord:
        """Return the word at `index`, resolved to the inflection that its context chooses."""
        word = self.words[index]
        if word.is_resolved:
            return word
        candidates = word.get_candidates()
        if len(candidates) == 0:
            return word
        if len(candidates) == 1:
            return word.get_variant(0)
        values = self.get_context_values(index)
        subject = self.find_subject_pronoun(index)
        return word.get_variant(word.model.ranker.choose_candidate(candidates, values, subject))

    def find_subject_pronoun(self, index: int) -> Features | None:
        """Return the features of a pronoun directly before `index`, or with only particles between."""
        for other_index in range(index - 1, max(index - MAX_LOOKBACK, 0) - 1, -1):
            word = self.words[other_index]
            if word.pos == "PRON":
                return word.get_prior_features()
            if word.pos != "PART":
                break
        return None

    def get_context_values(self, index: int) -> list[str]:
        """Return the value of each of CONTEXT_TEMPLATES for the word at `index`."""
        first_index = max(index - MAX_LOOKBACK, -2)  # a sentence starts with two boundaries
        before = [self._get_summary(other_index) for other_index in range(index - 1, first_index - 1, -1)]
        after = [self._get_summary(index + 1), self._get_summary(index + 2)]
        return get_context_values(before, self._get_summary(index), after)

    def _get_summary(self, index: int) -> WordSummary:
        if index < 0 or index >= len(self.words):
            return BOUNDARY
        return self.words[index].get_summary()

    def _find_index(self, start: int) -> int:
        """A binary search. `bisect` is several times slower, since it compares Python objects."""
        low = 0
        high = len(self.starts)
        while low < high:
            middle = (low + high) >> 1
            if self.starts[middle] < start:
                low = middle + 1
            else:
                high = middle
        return low


@final
class IsolatedWord(AttributeSource):
    """The source of a Reading's attributes: the likeliest inflection out of context."""

    def __init__(self, word: TaggedWord) -> None:
        self._word = word

    def get_attributes(self, result: Any) -> TokenAttributes:
        return self._word.resolve_alone().get_attributes()


@final
class JoinedWord(AttributeSource):
    """The source of the attributes of one token that is the words `start` to `end` of `sentence`."""

    def __init__(self, *, sentence: TaggedSentence, start: int, end: int, host_index: int) -> None:
        self._sentence = sentence
        self._start = start
        self._end = end
        self._host_index = host_index

    def get_attributes(self, result: Any) -> TokenAttributes:
        """Return the attributes of the host, with the vowels and syntactic words of the whole."""
        attributes = self._sentence.get_inflected_word(self._host_index).get_attributes().copy()
        diacritized = ""
        parts: list[SyntacticWord] = []
        for index in range(self._start, self._end):
            other = self._sentence.get_inflected_word(index).get_attributes()
            diacritized += other["diacritized"]
            for part in other["syntactic_parts"]:
                parts.append(part if index == self._host_index else part._replace(is_host=False))
        attributes["diacritized"] = diacritized
        attributes["syntactic_words"] = tuple([part.text for part in parts])
        attributes["syntactic_parts"] = tuple(parts)
        return attributes
