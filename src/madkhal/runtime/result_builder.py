"""The last stage: from the chosen candidates to each text's strings, or to their WordForms."""

from enum import StrEnum
from typing import Any, Final, final

from madkhal.disambiguation.protocol import PADDING_ID, Choices, TokenSequence
from madkhal.runtime.word_cache import WordCache
from madkhal.runtime.word_forms import WordForm, WordFormFactory
from madkhal.text.arabert import format_word
from madkhal.text.orthography import remove_diacritics
from madkhal.text.spellings import get_spellings

# The limits, as multiples of the word cache's. A WordForm, with its attributes, takes the most memory.
MAX_FORMS_FRACTION: Final = 0.3
MAX_STRINGS_FRACTION: Final = 3.0


class Task(StrEnum):
    """What is returned for each token."""

    LEMMAS = "lemmas"
    LETTERS = "letters"  # the lemma without its vowels
    STEMS = "stems"
    SEGMENTS = "segments"
    TOKENS = "tokens"


@final
class ResultBuilder:
    """It keeps what it derives from a candidate under the candidate's row, until `clear`."""

    def __init__(self, *, cache: WordCache, factory: WordFormFactory) -> None:
        self._cache = cache
        self._factory = factory
        self._forms: dict[int, WordForm] = {}  # by row
        self._strings: dict[Task, list[str | None]] = {}  # by row
        self._string_count = 0

    def enforce_limits(self) -> None:
        """Drop the strings if they are too many, and likewise the rarer half of the forms."""
        if self._string_count > MAX_STRINGS_FRACTION * self._cache.max_words:
            self._strings = {}
            self._string_count = 0
        max_form_count = int(MAX_FORMS_FRACTION * self._cache.max_words)
        if len(self._forms) > max_form_count:
            rows = sorted(self._forms)[: max_form_count // 2]  # the commoner a word, the lower its rows
            self._forms = {row: self._forms[row] for row in rows}

    def clear(self) -> None:
        self._forms = {}
        self._strings = {}
        self._string_count = 0

    def build_strings(self, task: Task, sequence: TokenSequence, choices: Choices) -> list[list[str]]:
        """Return one string for each token of each text."""
        word_ids = sequence.word_ids
        rows = choices.rows
        table = self._cache.table
        needs_forms = task is Task.STEMS or task is Task.SEGMENTS or self._factory.user_dictionary is not None
        is_lemma = task is Task.LEMMAS and not needs_forms
        strings = [] if is_lemma else self._get_strings(task, sequence, choices, needs_forms)
        other_strings = self._get_other_strings(task, sequence, choices)
        results = []
        for text_index in range(len(sequence.text_offsets) - 1):
            result = []
            for position in range(sequence.text_offsets[text_index], sequence.text_offsets[text_index + 1]):
                if other_strings and position in other_strings:
                    result.append(other_strings[position])
                elif word_ids[position] != PADDING_ID:
                    result.append(table.get_lemma(rows[position]) if is_lemma else strings[rows[position]])
            results.append(result)
        return results

    def get_forms(self, sequence: TokenSequence, choices: Choices) -> list[WordForm]:
        """Return the WordForm at each position."""
        forms = self._forms
        word_ids_by_row: dict[int, int] = {}
        for position in range(len(choices.rows)):
            row: int = choices.rows[position]
            if row not in forms:
                word_ids_by_row[row] = sequence.word_ids[position]
        if word_ids_by_row:
            forms.update(zip(word_ids_by_row, self._create_forms(word_ids_by_row), strict=True))
        return [forms[row] for row in choices.rows]

    def _create_forms(self, word_ids_by_row: dict[int, int]) -> list[WordForm]:
        tokens = [self._cache.get_word(word_id) for word_id in word_ids_by_row.values()]
        analyses = [
            self._cache.restore_analysis(tokens[index], row) for index, row in enumerate(word_ids_by_row)
        ]
        return self._factory.create_forms(tokens, analyses)

    def _get_strings(
        self, task: Task, sequence: TokenSequence, choices: Choices, needs_forms: bool
    ) -> list[Any]:
        """Return a list that has the result of `task` at each row of `choices`."""
        table = self._cache.table
        strings = self._strings.setdefault(task, [])
        strings.extend([None] * (table.count_rows() - len(strings)))
        word_ids_by_row: dict[int, int] = {}
        for position in range(len(choices.rows)):
            row: int = choices.rows[position]
            if strings[row] is None:
                word_ids_by_row[row] = sequence.word_ids[position]
        forms = self._create_forms(word_ids_by_row) if needs_forms and word_ids_by_row else []
        for index, (row, word_id) in enumerate(word_ids_by_row.items()):
            word = self._cache.get_word(word_id)
            if needs_forms:
                strings[row] = _format_form(task, word, forms[index])
            else:
                strings[row] = _format_lemma(task, word, table.get_lemma(row))
        self._string_count += len(word_ids_by_row)
        return strings

    def _get_other_strings(self, task: Task, sequence: TokenSequence, choices: Choices) -> dict[int, str]:
        """Return, by position, the results that are lemmas from outside the candidates."""
        if not choices.other_lemmas or task is Task.STEMS or task is Task.SEGMENTS:
            return {}
        forms = self.get_forms(sequence, choices)
        return {
            position: _format_lemma(task, self._cache.get_word(sequence.word_ids[position]), lemma)
            for position, lemma in choices.other_lemmas.items()
            if not forms[position].is_user_entry
        }


def _format_form(task: Task, word: str, form: WordForm) -> str:
    if task is Task.STEMS:
        return form.stem
    if task is Task.SEGMENTS:
        count = form.proclitic_count
        return format_word(word, form.segments[:count], form.segments[count], form.segments[count + 1 :])
    return _format_lemma(task, word, form.lemma)


def _format_lemma(task: Task, word: str, lemma: str) -> str:
    """A token that is not an Arabic word keeps any diacritics."""
    if task is Task.LEMMAS or (lemma == word and not get_spellings(word)):
        return lemma
    return remove_diacritics(lemma)
