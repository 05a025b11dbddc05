"""AlKhalil Morpho Sys 2, read at training time from the tables of the optional `farahidi` package."""

import gzip
from collections.abc import Iterator, Mapping
from importlib.resources import files

from madkhal.extras import require_extra
from madkhal.training.sources.entries import SourceLexicon

_FROM_BUCKWALTER = str.maketrans(
    "'|>&<}AbptvjHxd*rzs$SDTZEg_fqklmnhwYyFNKaui~o`{",
    "ءآأؤإئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىي\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652\u0670ا",
)


def read_alkhalil(word_counts: Mapping[str, int]) -> SourceLexicon:
    """Read the layer "alkhalil": the lemmas that AlKhalil's own corpus or `word_counts` attests."""
    require_extra("sources", "farahidi")
    from madkhal.training.sources.alkhalil.stems import build_lexicon

    return build_lexicon({lemma for _, lemma, _ in read_lemma_counts()}, word_counts)


def read_lemma_counts() -> Iterator[tuple[str, str, int]]:
    """Yield each word of AlKhalil's corpus with a lemma, as AlKhalil spells it, and the count of the pair."""
    require_extra("sources", "farahidi")
    from farahidi.lm import LM_FILE

    path = files("farahidi").joinpath("data", LM_FILE + ".gz")
    with path.open("rb") as compressed, gzip.open(compressed, "rt", encoding="cp1252") as lines:
        for fields in (line.split() for line in lines if line.startswith("B ")):
            word = fields[2].translate(_FROM_BUCKWALTER)
            for lemma, count in zip(fields[5::3], fields[6::3], strict=False):
                if count.isdigit():
                    yield word, lemma.translate(_FROM_BUCKWALTER), int(count)
