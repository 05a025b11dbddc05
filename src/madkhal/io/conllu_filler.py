"""Adding lemmas, tags and features to CoNLL-U input. Its tokens, comments and tree do not change."""

from collections.abc import Iterable, Iterator, Sequence

from madkhal.io.batches import BATCH_CHARACTERS
from madkhal.io.conllu_reader import UNSPECIFIED, Column, Sentence, SurfaceToken
from madkhal.io.conllu_writer import (
    ANALYSIS_ATTRIBUTES,
    CONFIDENCE,
    Annotation,
    annotate_clitic,
    annotate_host,
    to_nfc,
)
from madkhal.io.token_fields import FormatOptions
from madkhal.lemmatizer import Lemmatizer
from madkhal.results import Reading, SyntacticWord, Token
from madkhal.runtime.attributes import resolve_attributes
from madkhal.text.orthography import remove_diacritics

MAX_RESTORED_LETTERS = 1  # treebanks differ in whether they restore the alef of the article after ل


class ConlluFiller:
    """Fills the LEMMA, UPOS and FEATS that are `_`, or with `overwrite` replaces all of them."""

    def __init__(self, lemmatizer: Lemmatizer, options: FormatOptions, overwrite: bool) -> None:
        self._lemmatizer = lemmatizer
        self._options = options
        self._overwrite = overwrite

    def fill_sentences(self, sentences: Iterable[Sentence | None]) -> Iterator[str]:
        """Yield `sentences` as chunks of CoNLL-U. None marks idle input, and flushes the pending ones."""
        batch: list[Sentence] = []
        character_count = 0
        for sentence in sentences:
            if sentence is not None:
                batch.append(sentence)
                character_count += sentence.character_count
            if sentence is None or character_count >= BATCH_CHARACTERS:
                yield self._fill_batch(batch)
                batch = []
                character_count = 0
        yield self._fill_batch(batch)

    def _fill_batch(self, sentences: list[Sentence]) -> str:
        forms = ([token.form for token in sentence.tokens] for sentence in sentences)
        lines = []
        for sentence, tokens in zip(sentences, self._lemmatizer.analyze_sentences(forms), strict=True):
            for surface_token, token in zip(sentence.tokens, tokens, strict=True):
                self._fill_token(surface_token, token)
            lines += [*sentence.comments, *map("\t".join, sentence.rows), ""]
        return "".join([to_nfc(line) + "\n" for line in lines])

    def _fill_token(self, surface_token: SurfaceToken, token: Token) -> None:
        """Use the reading in context, or the likeliest one with the input's split, or each word's own."""
        rows = surface_token.rows
        if len(rows) == 1:
            self._fill_row(rows[0], token, None)
            return
        forms = [row[Column.FORM] for row in rows]
        result = token if _has_split(token, forms) else self._find_reading(token.text, forms)
        if result is None:
            for row, word_token in zip(rows, self._lemmatizer.analyze_words(forms), strict=True):
                self._fill_row(row, word_token, None)
        else:
            for row, part in zip(rows, result.syntactic_parts, strict=True):
                self._fill_row(row, result, part)

    def _find_reading(self, word: str, forms: Sequence[str]) -> Reading | None:
        readings = self._lemmatizer.readings("".join(word.split()))
        return next((reading for reading in readings if _has_split(reading, forms)), None)

    def _fill_row(self, row: list[str], result: Token | Reading, part: SyntacticWord | None) -> None:
        annotation = self._annotate_word(result, part)
        if self._overwrite or row[Column.LEMMA] == UNSPECIFIED:
            row[Column.LEMMA] = annotation.lemma
            attributes = annotation.attributes
            if annotation.has_confidence:
                confidence = result.confidence if isinstance(result, Token) else result.probability
                attributes = [f"{CONFIDENCE}={confidence:.3f}", *attributes]
            row[Column.MISC] = self._merge_attributes(row[Column.MISC], attributes)
        if self._overwrite or row[Column.UPOS] == UNSPECIFIED:
            row[Column.UPOS] = annotation.upos
        # The features of another part of speech would contradict the input's tag.
        if (self._overwrite or row[Column.FEATS] == UNSPECIFIED) and row[Column.UPOS] == annotation.upos:
            row[Column.FEATS] = annotation.feats

    def _annotate_word(self, result: Token | Reading, part: SyntacticWord | None) -> Annotation:
        """Describe one syntactic `part` of `result`, or all of it as its host if `part` is None."""
        if part is not None and not part.is_host:
            return annotate_clitic(part, self._options)
        return annotate_host(
            lemma=result.lemma,
            pos=result.pos,
            root=result.root,
            token_attributes=resolve_attributes(result),
            options=self._options,
        )

    def _merge_attributes(self, misc: str, new_attributes: list[str]) -> str:
        attributes = [] if misc == UNSPECIFIED else misc.split("|")
        if self._overwrite:
            attributes = [item for item in attributes if _get_name(item) not in ANALYSIS_ATTRIBUTES]
        names = set(map(_get_name, attributes))
        attributes += [item for item in new_attributes if _get_name(item) not in names]
        return "|".join(attributes) or UNSPECIFIED


def _get_name(attribute: str) -> str:
    return attribute.partition("=")[0]


def _has_split(result: Token | Reading, forms: Sequence[str]) -> bool:
    """Compare lengths and not letters, since treebanks respell a host without its clitics in several ways."""
    words = result.syntactic_words
    return len(words) == len(forms) and all(
        abs(len(remove_diacritics(word)) - len(remove_diacritics(form))) <= MAX_RESTORED_LETTERS
        for word, form in zip(words, forms, strict=True)
    )
