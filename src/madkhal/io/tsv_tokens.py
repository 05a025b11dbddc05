"""Tokens as the rows of a TSV file."""

from typing import Final, final

from librt.strings import BytesWriter

from madkhal.io.cells import escape_tsv_cell
from madkhal.io.tagged_lines import TaggedLines
from madkhal.io.token_fields import Field, FormatOptions
from madkhal.io.token_records import RecordFormatter
from madkhal.morphology.patterns import get_tagged_pattern
from madkhal.runtime.attributes import TokenAttributes
from madkhal.runtime.tagged_words import TaggedWord

_LEADING_FIELDS: Final = [Field.LINE, Field.START, Field.END]
_NESTED_FIELDS: Final = [Field.ALTERNATIVES, Field.SYNTACTIC_PARTS]  # a cell has no syntax for them
TSV_FIELDS: Final = _LEADING_FIELDS + [
    field for field in Field if field not in _LEADING_FIELDS and field not in _NESTED_FIELDS
]


@final
class TsvTokenFormatter(RecordFormatter):
    """Writes a row for each token."""

    def __init__(self, options: FormatOptions) -> None:
        fields = options.fields or TSV_FIELDS
        separators = ["\t"] * (len(fields) - 1)
        super().__init__(options=options, fields=fields, labels=["", *separators, "\n"])
        self.header = ("\t".join(fields) + "\n").encode()

    def process_lines(self, lines: TaggedLines, first_line_number: int, offset: int) -> bytes:
        """Return the rows of the tokens of `lines`, with `offset` added to their offsets."""
        writer = BytesWriter()
        for line_index, sentences in enumerate(lines):
            for sentence in sentences:
                for index in range(len(sentence.words)):
                    writer.write(self.format_record(sentence, index, first_line_number + line_index, offset))
        return writer.getvalue()

    def format_word_field(self, word: TaggedWord, field: Field) -> str:
        if field is Field.TEXT:
            return escape_tsv_cell(word.text)
        if field is Field.LEMMA:
            return escape_tsv_cell(self.options.format_lemma(word.lemma))
        if field is Field.POS:
            return word.pos
        if field is Field.STEM:
            return escape_tsv_cell(word.stem)
        if field is Field.ROOT:
            return escape_tsv_cell(word.root or "")
        if field is Field.SEGMENTS:
            return escape_tsv_cell("+".join(word.segments))
        if field is Field.PATTERN:
            return get_tagged_pattern(word.lemma, word.root, word.pos) or ""
        assert field is Field.KNOWN
        return "true" if word.is_known else "false"

    def format_inflection_field(self, attributes: TokenAttributes, field: Field) -> str:
        if field is Field.FEATURES:
            return attributes["features"].format()
        if field is Field.GLOSS:
            return escape_tsv_cell(attributes["gloss"] or "")
        if field is Field.DIACRITIZED:
            return escape_tsv_cell(attributes["diacritized"])
        if field is Field.SYNTACTIC_WORDS:
            return escape_tsv_cell("+".join(attributes["syntactic_words"]))
        assert field is Field.IS_DIALECT
        return "true" if attributes["is_dialect"] else "false"
