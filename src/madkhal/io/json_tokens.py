"""Tokens as JSON objects, for JSON Lines and the server."""

import json
from collections.abc import Callable
from json.encoder import encode_basestring
from typing import Final, final

from librt.strings import BytesWriter

from madkhal.disambiguation.protocol import Alternatives
from madkhal.io.tagged_lines import TaggedLines
from madkhal.io.token_fields import Field, FormatOptions, encode_text
from madkhal.io.token_records import RecordFormatter
from madkhal.morphology.feature_sets import Features
from madkhal.morphology.patterns import get_tagged_pattern
from madkhal.results import SyntacticWord
from madkhal.runtime.attribute_sources import TaggedSentence
from madkhal.runtime.attributes import TokenAttributes
from madkhal.runtime.tagged_words import TaggedWord

JSON_FIELDS: Final[list[Field]] = [field for field in Field if field is not Field.LINE]
_quote: Final[Callable[[str], str]] = encode_basestring


@final
class JsonTokenFormatter(RecordFormatter):
    """Writes an object for each token."""

    def __init__(self, options: FormatOptions) -> None:
        fields = options.fields or JSON_FIELDS
        labels = [f'{", " if index else "{"}"{field.value}": ' for index, field in enumerate(fields)]
        super().__init__(options=options, fields=fields, labels=[*labels, "}"])
        self._feature_objects: dict[str, str] = {}  # by Features.format

    def process_lines(self, lines: TaggedLines, first_line_number: int, offset: int) -> list[bytes]:
        return [self.format_tokens(sentences, offset) for sentences in lines]

    def format_tokens(self, sentences: list[TaggedSentence], offset: int = 0) -> bytes:
        """Return the comma-separated objects of the tokens of `sentences`, with `offset` added to offsets."""
        writer = BytesWriter()
        for sentence in sentences:
            for index in range(len(sentence.words)):
                if len(writer) > 0:
                    writer.write(b", ")
                writer.write(self.format_record(sentence, index, line_number=0, offset=offset))
        return writer.getvalue()

    def format_alternatives(self, alternatives: Alternatives) -> bytes:
        if len(alternatives) == 0:
            return b"[]"
        writer = BytesWriter()
        for index, (lemma, probability) in enumerate(alternatives):
            writer.write(b", [" if index > 0 else b"[[")
            writer.write(encode_text(_quote(self.options.format_lemma(lemma))))
            writer.write(b", ")
            writer.write(self.format_probability(probability))
            writer.write(b"]")
        writer.write(b"]")
        return writer.getvalue()

    def format_word_field(self, word: TaggedWord, field: Field) -> str:
        if field is Field.TEXT:
            return _quote(word.text)
        if field is Field.LEMMA:
            return _quote(self.options.format_lemma(word.lemma))
        if field is Field.POS:
            return _quote(word.pos)
        if field is Field.STEM:
            return _quote(word.stem)
        if field is Field.ROOT:
            return _format_optional(word.root)
        if field is Field.SEGMENTS:
            return _format_strings(word.segments)
        if field is Field.PATTERN:
            return _format_optional(get_tagged_pattern(word.lemma, word.root, word.pos))
        assert field is Field.KNOWN
        return _format_boolean(word.is_known)

    def format_inflection_field(self, attributes: TokenAttributes, field: Field) -> str:
        if field is Field.FEATURES:
            return self._format_features(attributes["features"])
        if field is Field.GLOSS:
            return _format_optional(attributes["gloss"])
        if field is Field.DIACRITIZED:
            return _quote(attributes["diacritized"])
        if field is Field.SYNTACTIC_WORDS:
            return _format_strings(attributes["syntactic_words"])
        if field is Field.SYNTACTIC_PARTS:
            return _format_array([self._format_part(part) for part in attributes["syntactic_parts"]])
        assert field is Field.IS_DIALECT
        return _format_boolean(attributes["is_dialect"])

    def _format_features(self, features: Features) -> str:
        key = features.format()
        text = self._feature_objects.get(key)
        if text is None:
            text = json.dumps(features)
            self._feature_objects[key] = text
        return text

    def _format_part(self, part: SyntacticWord) -> str:
        lemma = self.options.format_lemma(part.lemma)
        return f'[{_quote(part.text)}, {_quote(lemma)}, "{part.pos}", {_format_boolean(part.is_host)}]'


def _format_array(items: list[str]) -> str:
    return f"[{', '.join(items)}]"


def _format_strings(texts: tuple[str, ...]) -> str:
    return _format_array([_quote(text) for text in texts])


def _format_optional(text: str | None) -> str:
    return "null" if text is None else _quote(text)


def _format_boolean(value: bool) -> str:
    return "true" if value else "false"
