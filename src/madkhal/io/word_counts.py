"""A text's lemmas or roots by frequency, each with what a flashcard needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any, Final, NamedTuple, cast, final

from madkhal.io.context import MAX_CONTEXT_CHARACTERS, Context
from madkhal.io.table_output import Row
from madkhal.io.tagged_lines import TaggedLine, TaggedLines
from madkhal.runtime.attributes import create_tuple
from madkhal.runtime.tagged_words import TaggedWord
from madkhal.text.tokenizer import starts_with_arabic_letter

type Inflector = Callable[[str, Mapping[str, str]], list[str]]

_SHARED_COLUMN_WIDTHS = {"gloss": 28, "plural": 16, "imperfect": 16, "example": 80}
LEMMA_COLUMN_WIDTHS = {"lemma": 16, "count": 8, "pos": 8, "root": 8, **_SHARED_COLUMN_WIDTHS}
ROOT_COLUMN_WIDTHS = {"root": 8, "count": 8, "lemmas": 40, "pos": 8, **_SHARED_COLUMN_WIDTHS}
LIST_SEPARATOR = "، "
MAX_LISTED_FORMS = 3
PLURAL = {"Number": "Plur"}
IMPERFECT = {"Aspect": "Imp", "Voice": "Act", "Person": "3", "Gender": "Masc", "Number": "Sing"}

MIN_EXAMPLE_TOKENS: Final = 4
MAX_EXAMPLE_TOKENS: Final = 20
MIN_EXAMPLE_CONFIDENCE: Final = 0.9

# An example's rank is the sum of those that apply.
_CONFIDENT_RANK: Final = 2
_SUITABLE_LENGTH_RANK: Final = 1
_NO_EXAMPLE_RANK: Final = -1


class SenseKey(NamedTuple):
    lemma: str
    pos: str
    root: str | None
    gloss: str | None


type SenseCount = tuple[SenseKey, int, str, int]  # with a count, an example and its rank


@final
class Sense:
    """A `lemma` with one `pos`, `root` and `gloss`, its `count`, and the best `example` sentence so far."""

    __slots__ = ("count", "example", "example_rank", "gloss", "key", "lemma", "pos", "root")

    def __init__(self, key: SenseKey) -> None:
        self.key = key
        self.lemma = key.lemma
        self.pos = key.pos
        self.root = key.root
        self.gloss = key.gloss
        self.count = 0
        self.example = ""
        self.example_rank = _NO_EXAMPLE_RANK


@final
class SenseCounter:
    """Counts the Arabic words of one process's batches. Memory grows only with the distinct lemmas."""

    def __init__(self) -> None:
        self._senses: dict[object, Sense] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return SenseCounter, ()

    def process_lines(self, lines: TaggedLines, first_line_number: int, offset: int) -> list[SenseCount]:
        """Return the senses of `lines` in the order of their first use, with their counts in `lines`."""
        senses: list[Sense] = []
        for sentences in lines:
            line = TaggedLine(sentences)
            for start, end in line.spans.split_sentences():
                for index in range(start, end):
                    sense = self._get_sense(line.get_inflected_word(index))
                    if sense is not None:
                        if sense.count == 0:
                            senses.append(sense)
                        sense.count += 1
                        _update_example(sense, line, (start, end), index)
        counts = [(sense.key, sense.count, sense.example, sense.example_rank) for sense in senses]
        for sense in senses:
            sense.count = 0
        return counts

    def _get_sense(self, word: TaggedWord) -> Sense | None:
        """Return None if `word` is not an Arabic word."""
        if word.memo_key is not self:
            sense = None
            if starts_with_arabic_letter(word.lemma) and len(word.text) <= MAX_CONTEXT_CHARACTERS:
                key = create_tuple(SenseKey, (word.lemma, word.pos, word.root, word.find_gloss()))
                sense = _find_sense(self._senses, key)
            word.set_memo(self, sense)
        return cast(Sense | None, word.memo)


def merge_counts(batches: Iterable[list[SenseCount]]) -> list[Sense]:
    """Add up the results of `SenseCounter.process_lines`, which are in the order of the input."""
    senses: dict[object, Sense] = {}
    for counts in batches:
        for key, count, example, example_rank in counts:
            sense = _find_sense(senses, key)
            sense.count += count
            if example_rank > sense.example_rank:
                sense.example = example
                sense.example_rank = example_rank
    return list(senses.values())


def _find_sense(senses: dict[object, Sense], key: SenseKey) -> Sense:
    """Return the sense with `key`, and add it to `senses` if it is new."""
    sense = senses.get(key)
    if sense is None:
        sense = Sense(key)
        senses[sense.key] = sense
    return sense


def build_lemma_rows(senses: Iterable[Sense], inflect: Inflector, min_count: int) -> list[Row]:
    """Return a row for each lemma with `min_count` occurrences or more, from its commonest sense."""
    rows: list[Row] = []
    for count, group in _group_senses(senses, "lemma", min_count):
        sense = group[0]
        rows.append((sense.lemma, count, sense.pos, sense.root or "", *_build_shared_cells(sense, inflect)))
    return rows


def build_root_rows(senses: Iterable[Sense], inflect: Inflector, min_count: int) -> list[Row]:
    """Return the row of each root with at least `min_count` occurrences. Its commonest lemma describes it."""
    rows: list[Row] = []
    for count, group in _group_senses((sense for sense in senses if sense.root), "root", min_count):
        lemma_senses = [lemma_group[0] for _, lemma_group in _group_senses(group, "lemma", min_count=1)]
        lemmas = LIST_SEPARATOR.join(sense.lemma for sense in lemma_senses)
        sense = lemma_senses[0]
        rows.append((sense.root, count, lemmas, sense.pos, *_build_shared_cells(sense, inflect)))
    return rows


def _update_example(sense: Sense, line: TaggedLine, sentence: tuple[int, int], index: int) -> None:
    token_count = sentence[1] - sentence[0]
    rank = _CONFIDENT_RANK if line.get_confidence(index) >= MIN_EXAMPLE_CONFIDENCE else 0
    if MIN_EXAMPLE_TOKENS <= token_count <= MAX_EXAMPLE_TOKENS:
        rank += _SUITABLE_LENGTH_RANK
    if rank > sense.example_rank:
        radius = MAX_EXAMPLE_TOKENS if token_count <= MAX_EXAMPLE_TOKENS else MAX_EXAMPLE_TOKENS // 2
        sense.example = Context(line.spans, sentence, index, radius).format_text()
        sense.example_rank = rank


def _group_senses(senses: Iterable[Sense], field_name: str, min_count: int) -> list[tuple[int, list[Sense]]]:
    """Return each group's total count and its senses. Both orders are by count, and then by first use."""
    groups = defaultdict(list)
    for sense in senses:
        groups[getattr(sense, field_name)].append(sense)
    counted_groups = [
        (count, sorted(group, key=attrgetter("count"), reverse=True))
        for group in groups.values()
        if (count := sum(sense.count for sense in group)) >= min_count
    ]
    return sorted(counted_groups, key=lambda counted_group: -counted_group[0])


def _build_shared_cells(sense: Sense, inflect: Inflector) -> tuple[str, ...]:
    is_one_word = len(sense.lemma.split()) == 1  # a user's lemma may have several
    plurals = inflect(sense.lemma, PLURAL) if is_one_word and sense.pos in ("NOUN", "ADJ") else []
    imperfects = inflect(sense.lemma, IMPERFECT) if is_one_word and sense.pos == "VERB" else []
    return (
        sense.gloss or "",
        LIST_SEPARATOR.join(plurals[:MAX_LISTED_FORMS]),
        LIST_SEPARATOR.join(imperfects[:MAX_LISTED_FORMS]),
        sense.example,
    )
