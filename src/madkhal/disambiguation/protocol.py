"""What the pipeline asks of a disambiguator, and the records that they exchange."""

from typing import Final, Protocol, final

from librt.vecs import vec
from mypy_extensions import i64

from madkhal.disambiguation.candidates import CandidateTable
from madkhal.morphology.records import Analysis
from madkhal.runtime.arrays import Arrays

PADDING_ID: Final = 0  # the word id that fills the positions between two sentences
PADDING_WORD: Final = " "
Alternatives = tuple[tuple[str, float], ...]


@final
class TokenSequence:
    """The tokens of some texts as word ids, with padding before and after each sentence."""

    def __init__(self, *, word_ids: vec[i64], text_offsets: list[int]) -> None:
        self.word_ids = word_ids
        self.text_offsets = text_offsets  # where each text begins; the last item is where they end


@final
class Choices:
    """One value for each position of a TokenSequence. Only `rows` and `other_lemmas` are always filled."""

    def __init__(self, rows: vec[i64]) -> None:
        self.rows = rows
        self.other_lemmas: dict[int, str] = {}  # by position: a choice that is not among the candidates
        self.confidences: list[float] = []
        self.alternatives: list[Alternatives] = []
        self.tags: list[str] = []  # empty if they are the lexicon's


class Disambiguator(Protocol):
    """Chooses a candidate for each token. It keeps what it needs of each word under the word's id."""

    beam: float  # for Analyzer.analyze
    padding_size: int  # the positions that it needs between two sentences

    def add_words(self, words: list[list[Analysis]]) -> list[list[int]]:
        """Take the analyses of the next word ids. Return the indexes of each word's candidates, in order."""

    def truncate(self, word_count: int, row_count: int) -> None:
        """Drop all but the first words and their candidates."""

    def choose(self, sequence: TokenSequence, table: CandidateTable, for_tokens: bool) -> Choices:
        """Choose in context. Confidences, alternatives and tags are needed only `for_tokens`."""

    def choose_alone(self, word_ids: list[int], table: CandidateTable) -> Choices:
        """Choose for each of `word_ids` out of context."""

    def get_probabilities(self, analyses: list[Analysis]) -> list[float]:
        """Return the probability of each of one word's `analyses`, out of context."""

    def export_words(self) -> Arrays:
        """Return what it keeps of all words, by the names under which precomputed words are stored."""

    def restore_words(self, arrays: Arrays) -> None:
        """Take what `export_words` returned, before any word is added."""
