"""One sentence a line, as `word/lemma` pairs separated by spaces."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from madkhal.corpora.files import CorpusError, NumberedLine
from madkhal.corpora.gold import ARABIC_LETTER, GoldToken, Sentence, check_lemmas, split_alternatives


def read_slashed(path: Path, lines: Iterable[NumberedLine]) -> Iterator[Sentence]:
    """Yield the sentences in `lines`. `path` is for error messages."""
    for line_number, line in lines:
        if pairs := line.split():
            yield [check_lemmas(_parse_pair(pair, path, line_number), path, line_number) for pair in pairs]


def _parse_pair(pair: str, path: Path, line_number: int) -> GoldToken:
    first_half = pair[: len(pair) // 2]
    if first_half and pair == f"{first_half}/{first_half}":  # the lemma equals the word, which may contain /
        return GoldToken(word=first_half, lemmas=(first_half,))
    parts = pair.split("/")
    if len(parts) == 2 and parts[0]:
        return GoldToken(word=parts[0], lemmas=split_alternatives(parts[1]))
    if ARABIC_LETTER.search(pair):
        cause = f"expected word/lemma, not {pair[:40]!r}; write word/_ for no lemma"
        raise CorpusError(path, line_number, cause)
    return GoldToken(pair)
