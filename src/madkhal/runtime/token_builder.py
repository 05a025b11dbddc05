"""The last stage for `analyze`: from the chosen candidates to each text's tagged sentences and Tokens."""

from typing import final

from madkhal.disambiguation.protocol import PADDING_ID, Choices, TokenSequence
from madkhal.results import Token
from madkhal.runtime.attribute_sources import JoinedWord, TaggedSentence
from madkhal.runtime.attributes import PendingAttributes, create_tuple, set_state
from madkhal.runtime.result_builder import ResultBuilder
from madkhal.runtime.tagged_words import TaggedWord
from madkhal.runtime.word_cache import WordCache
from madkhal.runtime.word_forms import WordForm, WordFormFactory


@final
class TokenBuilder:
    """Joins each token's WordForm, from `builder`, with its position and its context."""

    def __init__(self, *, builder: ResultBuilder, cache: WordCache, factory: WordFormFactory) -> None:
        self._builder = builder
        self._cache = cache
        self._factory = factory

    def build_tokens(
        self, sequence: TokenSequence, choices: Choices, texts: list[str], start_offsets: list[int]
    ) -> list[list[Token]]:
        """Return the Tokens of each of `texts`, which begin at `start_offsets` in the caller's texts."""
        results = []
        for sentences in self.build_sentences(sequence, choices, texts, start_offsets):
            tokens = []
            for sentence in sentences:
                pending: PendingAttributes = {"_source": sentence}
                for index in range(len(sentence.words)):
                    tokens.append(_create_token(sentence, index, pending))
            results.append(tokens)
        return results

    def build_sentences(
        self, sequence: TokenSequence, choices: Choices, texts: list[str], start_offsets: list[int]
    ) -> list[list[TaggedSentence]]:
        """Like `build_tokens`, but return each text's sentences, for a caller that needs no Token."""
        results = self.build_contexts(sequence, choices)
        for text_index, text in enumerate(texts):
            start_offset = start_offsets[text_index]
            end = 0
            for sentence in results[text_index]:
                for word in sentence.words:
                    start = text.index(word.text, end)
                    end = start + len(word.text)
                    sentence.starts.append(start_offset + start)
        return results

    def build_sentence_tokens(
        self, sequence: TokenSequence, choices: Choices, sentences: list[list[str]]
    ) -> list[list[Token]]:
        """Return one Token for each word of `sentences`, with the offsets of the words joined by spaces."""
        contexts = self.build_contexts(sequence, choices)
        return [self._create_word_tokens(words, contexts[index]) for index, words in enumerate(sentences)]

    def build_contexts(self, sequence: TokenSequence, choices: Choices) -> list[list[TaggedSentence]]:
        """Return the sentences of each text, without their `starts`."""
        forms = self._builder.get_forms(sequence, choices)
        word_ids = sequence.word_ids
        results = []
        for text_index in range(len(sequence.text_offsets) - 1):
            sentences = []
            start = sequence.text_offsets[text_index]
            text_end = sequence.text_offsets[text_index + 1]
            while start < text_end:
                end = start
                while end < text_end and word_ids[end] != PADDING_ID:
                    end += 1
                if end > start:
                    sentences.append(self._tag_sentence(choices, forms, start, end))
                start = end + 1
            results.append(sentences)
        return results

    def _tag_sentence(self, choices: Choices, forms: list[WordForm], start: int, end: int) -> TaggedSentence:
        """Return the sentence at the positions `start` to `end` of the batch."""
        sentence = TaggedSentence(choices.confidences[start:end], choices.alternatives[start:end])
        for position in range(start, end):
            form = forms[position]
            if form.is_user_entry:
                sentence.confidences[position - start] = 1.0
                sentence.alternatives[position - start] = ()
            sentence.words.append(self._tag_word(choices, form, position))
        return sentence

    def _tag_word(self, choices: Choices, form: WordForm, position: int) -> TaggedWord:
        pos = choices.tags[position] if choices.tags and not form.has_user_pos else form.pos
        if choices.other_lemmas and position in choices.other_lemmas and not form.is_user_entry:
            return self._factory.create_unanalyzed_word(form, choices.other_lemmas[position], pos)
        return self._factory.get_tagged_word(form, pos)

    def _create_word_tokens(self, words: list[str], sentences: list[TaggedSentence]) -> list[Token]:
        """Return one Token for each of `words`, which were read as `sentences`."""
        tokens: list[Token] = []
        start = 0
        for sentence in sentences:
            pending: PendingAttributes = {"_source": sentence}
            while len(sentence.starts) < len(sentence.words):
                index = len(sentence.starts)
                word = words[len(tokens)]
                joined = self._cache.joined_words.get(word)
                if joined is None:
                    sentence.starts.append(start)
                    tokens.append(_create_token(sentence, index, pending))
                else:
                    sentence.starts.extend([start] * len(joined.parts))
                    tokens.append(_create_joined_token(word, sentence, index, index + joined.host_index))
                start += len(word) + 1
        return tokens


def _create_token(sentence: TaggedSentence, index: int, pending: PendingAttributes) -> Token:
    """Return the Token at `index` in `sentence`. Its state is `pending`, unless its attributes are known."""
    word = sentence.get_tagged_word(index)
    start = sentence.starts[index]
    fields = (
        word.text,
        start,
        start + len(word.text),
        word.lemma,
        word.pos,
        word.stem,
        word.root,
        word.segments,
        sentence.confidences[index],
        sentence.alternatives[index],
        word.is_known,
    )
    token: Token = create_tuple(Token, fields)
    set_state(token, pending if word.attributes is None else word.attributes)
    return token


def _create_joined_token(text: str, sentence: TaggedSentence, first_index: int, host_index: int) -> Token:
    """Return one Token for `text`, which is the words of `sentence` from `first_index` to its last start."""
    end_index = len(sentence.starts)
    source = JoinedWord(sentence=sentence, start=first_index, end=end_index, host_index=host_index)
    pending: PendingAttributes = {"_source": source}
    segments = tuple([segment for word in sentence.words[first_index:end_index] for segment in word.segments])
    host = _create_token(sentence, host_index, pending)
    token: Token = host._replace(text=text, end=host.start + len(text), segments=segments)
    set_state(token, pending)
    return token
