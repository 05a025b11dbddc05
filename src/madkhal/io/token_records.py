"""Writing selected fields of tokens as records: the rows of TSV, or the objects of JSON.

Most fields depend only on a token's word and inflection. They are formatted once, into a template that has a
placeholder for each positional field.
"""

from typing import Any, Final, cast

from librt.strings import BytesWriter

from madkhal.disambiguation.protocol import Alternatives
from madkhal.io.token_fields import Field, FormatOptions, encode_literal, format_integer, format_probability
from madkhal.runtime.attribute_sources import TaggedSentence
from madkhal.runtime.attributes import TokenAttributes
from madkhal.runtime.tagged_words import TaggedWord

POSITIONAL_FIELDS: Final = [Field.LINE, Field.START, Field.END, Field.CONFIDENCE, Field.ALTERNATIVES]
# The fields that need the token's inflection, and so take the most time.
INFLECTION_FIELDS: Final = [
    Field.FEATURES,
    Field.GLOSS,
    Field.DIACRITIZED,
    Field.SYNTACTIC_WORDS,
    Field.SYNTACTIC_PARTS,
    Field.IS_DIALECT,
]
_PLACEHOLDER: Final = b"%b"


class RecordFormatter:
    """A subclass gives the syntax of the values.

    Args:
        options: The options of the format.
        fields: The fields of a record, in order.
        labels: The text before each of `fields`, and then the text that ends a record.
    """

    def __init__(self, *, options: FormatOptions, fields: list[Field], labels: list[str]) -> None:
        self.options = options
        self._fields = fields
        self._labels = [label.encode() for label in labels]
        self._is_positional = [field in POSITIONAL_FIELDS for field in fields]
        self._is_inflectional = [field in INFLECTION_FIELDS for field in fields]
        self._positional_fields = [field for field in fields if field in POSITIONAL_FIELDS]
        self._needs_inflection = any(self._is_inflectional)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.options,)

    def format_word_field(self, word: TaggedWord, field: Field) -> str:
        """Return the value of a `field` that is in neither POSITIONAL_FIELDS nor INFLECTION_FIELDS."""
        raise NotImplementedError

    def format_inflection_field(self, attributes: TokenAttributes, field: Field) -> str:
        """Return the value of one of INFLECTION_FIELDS."""
        raise NotImplementedError

    def format_alternatives(self, alternatives: Alternatives) -> bytes:
        raise NotImplementedError

    def format_probability(self, probability: float) -> bytes:
        return (
            format_probability(probability)
            if self.options.rounds_probabilities
            else str(probability).encode()
        )

    def format_record(self, sentence: TaggedSentence, index: int, line_number: int, offset: int) -> bytes:
        """Return the record of the token at `index` in `sentence`, with `offset` added to its offsets."""
        word = (
            sentence.get_inflected_word(index) if self._needs_inflection else sentence.get_tagged_word(index)
        )
        if word.memo_key is not self:
            word.set_memo(self, self._create_template(word))
        start = offset + sentence.starts[index]
        values = tuple(
            self._format_positional_field(field, sentence, index, line_number, start)
            for field in self._positional_fields
        )
        template: Any = word.memo
        return cast(bytes, template % values)

    def _format_positional_field(
        self, field: Field, sentence: TaggedSentence, index: int, line_number: int, start: int
    ) -> bytes:
        if field is Field.LINE:
            return format_integer(line_number)
        if field is Field.START:
            return format_integer(start)
        if field is Field.END:
            return format_integer(start + len(sentence.words[index].text))
        if field is Field.CONFIDENCE:
            return self.format_probability(sentence.confidences[index])
        return self.format_alternatives(sentence.alternatives[index])

    def _create_template(self, word: TaggedWord) -> bytes:
        attributes = word.compute_attributes() if self._needs_inflection else None
        writer = BytesWriter()
        for index, field in enumerate(self._fields):
            writer.write(self._labels[index])
            if self._is_positional[index]:
                writer.write(_PLACEHOLDER)
            elif attributes is not None and self._is_inflectional[index]:
                writer.write(encode_literal(self.format_inflection_field(attributes, field)))
            else:
                writer.write(encode_literal(self.format_word_field(word, field)))
        writer.write(self._labels[-1])
        return writer.getvalue()
