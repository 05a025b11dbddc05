"""NEMLAR's XML: `<sentence>` elements that contain `<ArabicLexical word="…" lemma="…"/>`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.parsers import expat

from madkhal.corpora.files import CorpusError, NumberedLine
from madkhal.corpora.gold import GoldToken, Sentence, check_lemmas, split_alternatives


def read_nemlar(path: Path, lines: Iterable[NumberedLine]) -> Iterator[Sentence]:
    """Yield the sentences in `lines`. `path` is for error messages."""
    parser = expat.ParserCreate()
    sentences: list[Sentence] = []
    open_sentences: list[Sentence] = []

    def create_error(cause: str) -> CorpusError:
        return CorpusError(path, parser.CurrentLineNumber, cause)

    def start_element(name: str, attributes: dict[str, str]) -> None:
        if _get_local_name(name) == "sentence":
            open_sentences.append([])
        elif _get_local_name(name) == "arabiclexical":
            if not open_sentences:
                raise create_error("this <ArabicLexical> is outside any <sentence>")
            if not attributes.get("word", "").strip() or "lemma" not in attributes:
                raise create_error("an <ArabicLexical> needs the attributes word and lemma")
            token = GoldToken(
                word=attributes["word"].strip(),
                lemmas=split_alternatives(attributes["lemma"].strip("#")),
                root=attributes.get("root", "").strip(" #-_") or None,
            )
            open_sentences[-1].append(check_lemmas(token, path, parser.CurrentLineNumber))

    def end_element(name: str) -> None:
        if _get_local_name(name) == "sentence":
            sentences.append(open_sentences.pop())

    def reject_entity(*_: object) -> None:
        raise create_error("a corpus may not declare XML entities")

    parser.StartElementHandler = start_element
    parser.EndElementHandler = end_element
    parser.EntityDeclHandler = reject_entity
    try:
        for _, line in lines:
            parser.Parse(line + "\n")
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise CorpusError(path, error.lineno, f"invalid XML: {expat.ErrorString(error.code)}") from None
    yield from sentences


def _get_local_name(qualified_name: str) -> str:
    return qualified_name.rpartition(":")[2].lower()
