"""The word cache. It gives each distinct token an id, so that the token is tokenized and analyzed once."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from madkhal.disambiguation.candidates import CandidateTable
from madkhal.disambiguation.protocol import PADDING_ID, PADDING_WORD, Disambiguator, TokenSequence
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.joined_words import JoinedWords, WordSplitter
from madkhal.morphology.records import Analysis
from madkhal.runtime.arrays import Arrays
from madkhal.runtime.precomputed import UNKNOWN_WORD_ID, PrecomputedWords, restore_words
from madkhal.text.tokenizer import is_sentence_end, tokenize

DEFAULT_MAX_WORDS: Final = 100_000  # besides the precomputed ones
MAX_CHARACTERS: Final = 2_000_000
RUNS_PER_WORD: Final = 3  # so many runs with punctuation take the memory of one word
LINE_END_CODE: Final = 0
BATCH_SIZE: Final = 128  # new words that the disambiguator gets at a time


@final
class WordCache:
    """A run is the text between two spaces. Most runs are one word, which a single look-up finds."""

    def __init__(
        self,
        *,
        analyzer: Analyzer,
        disambiguator: Disambiguator,
        precomputed: Arrays | None,
        splitter: WordSplitter | None = None,
    ) -> None:
        self.max_words = DEFAULT_MAX_WORDS
        self._new_words: list[str] = []  # by word id, less `_precomputed_count`
        self.table = CandidateTable(analyzer.lexicon.lemmas)
        self.joined_words: dict[str, JoinedWords] = {}  # by token; its parts have word ids, and it has none
        self._analyzer = analyzer
        self._splitter = splitter
        self._disambiguator = disambiguator
        self._beam = disambiguator.beam
        self._padding_size = disambiguator.padding_size
        self._word_ids: dict[str, int] = {}  # of the tokens that are not precomputed
        # A run's code is the id of its one word or, negated, where `_run_ids` has its length and word ids.
        self._run_codes: dict[str, int] = {}
        self._run_ids = vec[i64]([PADDING_ID])
        self._compound_run_count = 0
        self._pending: list[list[Analysis]] = []  # the analyses of the last words
        self._character_count = 0
        self._precomputed: PrecomputedWords | None = None
        self._precomputed_count = 0
        if precomputed is None:
            self._add_word(PADDING_WORD, analyzer.analyze(PADDING_WORD, disambiguator.beam))
            self._flush()
        else:
            restore_words(precomputed, self.table, disambiguator)
            self._precomputed = PrecomputedWords(precomputed)
            self._precomputed_count = self.table.count_words()
        self._permanent_word_count = self.table.count_words()
        self._permanent_lemma_count = len(self.table.lemmas)

    def get_word(self, word_id: int) -> str:
        if self._precomputed is not None and word_id < self._precomputed_count:
            return self._precomputed.get_word(word_id)
        return self._new_words[word_id - self._precomputed_count]

    def encode_texts(self, texts: list[str]) -> TokenSequence:
        """Tokenize `texts`, and analyze their new words."""
        codes = vec[i64]()
        code_offsets = [0]
        new_runs: dict[int, str] = {}  # by index in `codes`
        for text in texts:
            for line in text.splitlines():
                for run in line.split():
                    code = self._run_codes.get(run)
                    if code is None:
                        code = self._find_precomputed(run)  # each is a whole run, and ends no sentence
                        if code == UNKNOWN_WORD_ID:
                            new_runs[len(codes)] = run
                        else:
                            self._run_codes[run] = code
                    codes = append(codes, code)
                codes = append(codes, LINE_END_CODE)
            code_offsets.append(len(codes))
        # In a loop of its own, the analyzer stays in the processor's cache.
        for index, run in new_runs.items():
            codes[index] = self._run_codes.get(run) or self._add_run(run)
        self._flush()
        return self._expand_codes(codes, code_offsets)

    def encode_sentences(self, sentences: list[list[str]]) -> TokenSequence:
        """Like `encode_texts`, for texts that are tokenized already."""
        word_ids = self._append_padding(vec[i64]())
        text_offsets = [len(word_ids)]
        for sentence in sentences:
            for token in sentence:
                word_ids = self._append_token(word_ids, token)
            word_ids = self._append_padding(word_ids)
            text_offsets.append(len(word_ids))
        self._flush()
        return TokenSequence(word_ids=word_ids, text_offsets=text_offsets)

    def _expand_codes(self, codes: vec[i64], code_offsets: list[int]) -> TokenSequence:
        word_ids = self._append_padding(vec[i64]())
        text_offsets = [len(word_ids)]
        for text_index in range(len(code_offsets) - 1):
            for code in codes[code_offsets[text_index] : code_offsets[text_index + 1]]:
                if code > 0:
                    word_ids = append(word_ids, code)
                elif code == LINE_END_CODE:
                    word_ids = self._append_padding(word_ids)
                else:
                    for index in range(1, self._run_ids[-code] + 1):
                        word_ids = append(word_ids, self._run_ids[-code + index])
            text_offsets.append(len(word_ids))
        return TokenSequence(word_ids=word_ids, text_offsets=text_offsets)

    def _add_run(self, run: str) -> int:
        """Give a code to `run`, which is not a precomputed word."""
        tokens = tokenize(run)
        is_one_token = len(tokens) == 1 and tokens[0] == run and not is_sentence_end(run)
        code = self._find_other_word(run) if is_one_token else UNKNOWN_WORD_ID
        if code == UNKNOWN_WORD_ID:
            code = self._add_compound_run(tokens)
            self._character_count += len(run)
        self._run_codes[run] = code
        return code

    def _add_compound_run(self, tokens: list[str]) -> int:
        start: i64 = len(self._run_ids)
        run_ids = append(self._run_ids, 0)
        for token in tokens:
            run_ids = self._append_token(run_ids, token)
        run_ids[start] = len(run_ids) - start - 1
        self._run_ids = run_ids
        self._compound_run_count += 1
        return -start

    def _append_padding(self, word_ids: vec[i64]) -> vec[i64]:
        for _ in range(self._padding_size):
            word_ids = append(word_ids, PADDING_ID)
        return word_ids

    def _append_token(self, word_ids: vec[i64], token: str) -> vec[i64]:
        word_id = self._run_codes.get(token, UNKNOWN_WORD_ID)
        if word_id > 0:
            return append(word_ids, word_id)
        word_id = self._find_precomputed(token)
        if word_id == UNKNOWN_WORD_ID:
            word_id = self._find_other_word(token)
        else:
            self._run_codes[token] = word_id
        if word_id == UNKNOWN_WORD_ID:
            for part in self.joined_words[token].parts:
                word_ids = self._append_token(word_ids, part)
            return word_ids
        word_ids = append(word_ids, word_id)
        return self._append_padding(word_ids) if is_sentence_end(token) else word_ids

    def _find_precomputed(self, token: str) -> int:
        return UNKNOWN_WORD_ID if self._precomputed is None else self._precomputed.find_word_id(token)

    def _find_other_word(self, token: str) -> int:
        """Return the id of `token`, after analyzing it if it is new; UNKNOWN_WORD_ID for joined words."""
        word_id = self._word_ids.get(token, UNKNOWN_WORD_ID)
        if word_id != UNKNOWN_WORD_ID or token in self.joined_words:
            return word_id
        analyses = self._analyzer.analyze(token, self._beam)
        joined = None if self._splitter is None else self._splitter.find_joined_words(token, analyses)
        if joined is None:
            word_id = self._add_word(token, analyses)
            self._word_ids[token] = word_id
        else:
            self.joined_words[token] = joined
            self._character_count += len(token)
        return word_id

    def _add_word(self, token: str, analyses: list[Analysis]) -> int:
        if len(self._pending) >= BATCH_SIZE:
            self._flush()
        self._pending.append(analyses)
        self._new_words.append(token)
        self._character_count += len(token)
        return self._precomputed_count + len(self._new_words) - 1

    def _flush(self) -> None:
        """Have the disambiguator select the pending words' candidates."""
        if not self._pending:
            return
        candidate_indexes = self._disambiguator.add_words(self._pending)
        for index, analyses in enumerate(self._pending):
            self.table.add_word(self.get_word(self.table.count_words()), analyses, candidate_indexes[index])
        self._pending = []

    def restore_analysis(self, word: str, row: int) -> Analysis:
        """Return the analysis of a word's candidate `row`."""
        return self.table.restore_analysis(self._analyzer, self._beam, word, row)

    def is_full(self) -> bool:
        word_count = len(self._word_ids) + len(self.joined_words) + self._compound_run_count // RUNS_PER_WORD
        return word_count > self.max_words or self._character_count > MAX_CHARACTERS

    def clear(self) -> None:
        """Drop all but the precomputed words. Their ids and rows stay valid."""
        del self._new_words[self._permanent_word_count - self._precomputed_count :]
        self.joined_words = {}
        self._run_codes = {}
        self._run_ids = vec[i64]([PADDING_ID])
        self._word_ids = {}
        self._compound_run_count = 0
        self._pending = []
        self._character_count = 0
        self.table.truncate(self._permanent_word_count, self._permanent_lemma_count)
        self._disambiguator.truncate(self._permanent_word_count, self.table.count_rows())
