"""A line of text as tagged words. The writers read these in place of Tokens, which take longer to build."""

from collections.abc import Iterable
from typing import final

from madkhal.io.sentences import Spans
from madkhal.runtime.attribute_sources import TaggedSentence
from madkhal.runtime.tagged_words import TaggedWord

TaggedLines = Iterable[list[TaggedSentence]]  # the sentences of each line


@final
class TaggedLine:
    """The tokens of `sentences` under one index, with their `spans`."""

    def __init__(self, sentences: list[TaggedSentence]) -> None:
        self.spans = Spans()
        self._sentences: list[TaggedSentence] = []  # by token
        self._indexes: list[int] = []  # of each token in its sentence
        for sentence in sentences:
            self.spans.starts.extend(sentence.starts)
            for index, word in enumerate(sentence.words):
                self.spans.texts.append(word.text)
                self._sentences.append(sentence)
                self._indexes.append(index)

    def get_tagged_word(self, index: int) -> TaggedWord:
        return self._sentences[index].get_tagged_word(self._indexes[index])

    def get_inflected_word(self, index: int) -> TaggedWord:
        return self._sentences[index].get_inflected_word(self._indexes[index])

    def get_confidence(self, index: int) -> float:
        return self._sentences[index].confidences[self._indexes[index]]
