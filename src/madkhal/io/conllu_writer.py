"""Tokens as CoNLL-U, in NFC."""

import unicodedata
from typing import Any, Final, cast, final

from librt.strings import BytesWriter
from mypy_extensions import mypyc_attr

from madkhal.io.conllu_reader import NO_SPACE_AFTER, UNSPECIFIED
from madkhal.io.tagged_lines import TaggedLine, TaggedLines
from madkhal.io.token_fields import FormatOptions, encode_text, format_integer, format_probability
from madkhal.results import SyntacticWord
from madkhal.runtime.attributes import TokenAttributes
from madkhal.runtime.tagged_words import TaggedWord
from madkhal.text.tokenizer import starts_with_arabic_letter

CONFIDENCE: Final = "Confidence"
ANALYSIS_ATTRIBUTES: Final = (CONFIDENCE, "Dialect", "Gloss", "Root")  # of MISC
_EMPTY_FIELDS: Final = "\t".join(UNSPECIFIED * 7)  # LEMMA to DEPS
_normalize: Final = unicodedata.normalize
_EMPTY_MISC: Final = UNSPECIFIED.encode()
_NO_SPACE_AFTER: Final = NO_SPACE_AFTER.encode()


def to_nfc(text: str) -> str:
    return _normalize("NFC", text)


@final
@mypyc_attr(acyclic=True)
class Annotation:
    """A word's `lemma`, `upos` and `feats` fields, and its MISC `attributes` other than the confidence."""

    def __init__(
        self, *, lemma: str, upos: str, feats: str, attributes: list[str], has_confidence: bool
    ) -> None:
        self.lemma = lemma
        self.upos = upos
        self.feats = feats
        self.attributes = attributes
        self.has_confidence = has_confidence


def annotate_host(
    *, lemma: str, pos: str, root: str | None, token_attributes: TokenAttributes, options: FormatOptions
) -> Annotation:
    """Describe a token's host, or all of the token. Only an Arabic word has a confidence."""
    attributes = []
    if token_attributes["is_dialect"]:
        attributes.append("Dialect=Yes")
    if gloss := token_attributes["gloss"]:
        attributes.append("Gloss=" + _format_field(gloss.replace("|", " ").replace("=", " ")))
    if root:
        attributes.append("Root=" + root)
    return Annotation(
        lemma=_format_field(options.format_lemma(lemma)),
        upos=pos,
        feats=token_attributes["features"].format() or UNSPECIFIED,
        attributes=attributes,
        has_confidence=starts_with_arabic_letter(lemma),
    )


def annotate_clitic(part: SyntacticWord, options: FormatOptions) -> Annotation:
    lemma = _format_field(options.format_lemma(part.lemma))
    return Annotation(lemma=lemma, upos=part.pos, feats=UNSPECIFIED, attributes=[], has_confidence=False)


@final
@mypyc_attr(acyclic=True)
class _Row:
    """A word's line without its ID, its confidence and its spacing."""

    __slots__ = ("attributes", "fields", "has_confidence")

    def __init__(self, form: str, annotation: Annotation) -> None:
        fields = f"\t{form}\t{annotation.lemma}\t{annotation.upos}\t_\t{annotation.feats}\t_\t_\t_\t"
        self.has_confidence = annotation.has_confidence
        self.fields = encode_text(to_nfc(f"{fields}{CONFIDENCE}=" if self.has_confidence else fields))
        self.attributes = encode_text(to_nfc("|".join(annotation.attributes)))

    def write_line(self, writer: BytesWriter, word_id: int, confidence: float, is_attached: bool) -> None:
        writer.write(format_integer(word_id))
        writer.write(self.fields)
        misc_start = len(writer)
        if self.has_confidence:
            writer.write(format_probability(confidence))
        if len(self.attributes) > 0:
            _write_attribute(writer, self.attributes, misc_start)
        _end_line(writer, misc_start, is_attached)


@final
class ConlluFormatter:
    """Writes sentences without a tree."""

    def __init__(self, options: FormatOptions) -> None:
        self._options = options

    def __reduce__(self) -> tuple[Any, ...]:
        return ConlluFormatter, (self._options,)

    def process_lines(self, lines: TaggedLines, first_line_number: int, offset: int) -> list[list[bytes]]:
        """Return each line's sentences, each from its `# text` comment to the blank line after it."""
        return [self._format_line(TaggedLine(sentences)) for sentences in lines]

    def _format_line(self, line: TaggedLine) -> list[bytes]:
        return [self._format_sentence(line, start, end) for start, end in line.spans.split_sentences()]

    def _format_sentence(self, line: TaggedLine, start: int, end: int) -> bytes:
        writer = BytesWriter()
        writer.write(encode_text(f"# text = {to_nfc(line.spans.join_tokens(start, end))}\n"))
        word_id = 1
        for index in range(start, end):
            word = line.get_inflected_word(index)
            if word.memo_key is not self:
                word.set_memo(self, self._create_rows(word))
            rows = cast(tuple[_Row, ...], word.memo)
            is_attached = not line.spans.has_space_after(index)
            if len(rows) > 1:
                word_range = f"{word_id}-{word_id + len(rows) - 1}"
                writer.write(encode_text(f"{word_range}\t{to_nfc(word.text)}\t{_EMPTY_FIELDS}\t"))
                _end_line(writer, len(writer), is_attached)
                is_attached = False
            for row in rows:
                row.write_line(writer, word_id, line.get_confidence(index), is_attached)
                word_id += 1
        writer.write(b"\n")
        return writer.getvalue()

    def _create_rows(self, word: TaggedWord) -> tuple[_Row, ...]:
        options = self._options
        attributes = word.compute_attributes()
        host = annotate_host(
            lemma=word.lemma, pos=word.pos, root=word.root, token_attributes=attributes, options=options
        )
        parts = attributes["syntactic_parts"]
        if not options.split_clitics or len(parts) == 1:
            return (_Row(word.text, host),)
        return tuple(
            _Row(_format_field(part.text), host if part.is_host else annotate_clitic(part, options))
            for part in parts
        )


def _write_attribute(writer: BytesWriter, attribute: bytes, misc_start: int) -> None:
    """Append `attribute` to the MISC field that begins at `misc_start` in `writer`."""
    if len(writer) > misc_start:
        writer.write(b"|")
    writer.write(attribute)


def _end_line(writer: BytesWriter, misc_start: int, is_attached: bool) -> None:
    if is_attached:
        _write_attribute(writer, _NO_SPACE_AFTER, misc_start)
    elif len(writer) == misc_start:
        writer.write(_EMPTY_MISC)
    writer.write(b"\n")


def _format_field(text: str) -> str:
    return " ".join(text.split()) or UNSPECIFIED
