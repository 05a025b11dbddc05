"""CoNLL-U, where a written word may be split into several syntactic words."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path

from madkhal.corpora.files import CorpusError, NumberedLine
from madkhal.corpora.gold import GoldToken, Sentence, check_lemmas, split_alternatives
from madkhal.text.orthography import get_letters_key

FIELD_COUNT = 10
WORD_ID = re.compile(r"(?P<first>\d{1,9})(?:(?P<separator>[-.])(?P<last>\d{1,9}))?\t")
_ROOT_ATTRIBUTE = re.compile(r"(?:^|\|)Root=([^|]+)")
_PROCLITICS = ("و", "ف", "ب", "ل", "ك", "س", "ا", "ال")


def read_conllu(path: Path, lines: Iterable[NumberedLine]) -> Iterator[Sentence]:
    """Yield the sentences in `lines`. `path` is for error messages."""
    rows = (line for line in lines if not line[1].lstrip().startswith("#"))
    for is_blank, block in groupby(rows, lambda line: not line[1].strip()):
        if not is_blank:
            yield _parse_sentence(path, block)


def _parse_sentence(path: Path, lines: Iterable[NumberedLine]) -> Sentence:
    sentence: Sentence = []
    syntactic_words: list[GoldToken] = []
    multiword_form = ""
    multiword_last_id = 0
    multiword_line_number = 0
    expected_id = 1
    for line_number, line in lines:
        fields = line.strip().split("\t")
        word_id = WORD_ID.match(line.lstrip())
        if not word_id or len(fields) != FIELD_COUNT:
            cause = f"a CoNLL-U line has an ID and 9 more tab-separated fields; this has {len(fields)} fields"
            raise CorpusError(path, line_number, cause)
        if word_id["separator"] == ".":  # an empty node is not in the text
            continue
        if int(word_id["first"]) != expected_id:
            hint = ": is a blank line missing?" if word_id["first"] == "1" else ""
            raise CorpusError(path, line_number, f"expected word {expected_id}, not {fields[0]}{hint}")
        if not fields[1].strip():
            raise CorpusError(path, line_number, "this line has no word")
        if word_id["separator"]:
            if multiword_form or int(word_id["last"]) < expected_id:
                raise CorpusError(path, line_number, f"the range {fields[0]} is empty or overlaps another")
            multiword_form = fields[1].strip()
            multiword_last_id = int(word_id["last"])
            multiword_line_number = line_number
            continue
        syntactic_words.append(check_lemmas(_parse_syntactic_word(fields), path, line_number))
        if expected_id >= multiword_last_id:
            host = _find_host(syntactic_words)
            sentence.append(host._replace(word=multiword_form or host.word))
            multiword_form = ""
            syntactic_words = []
        expected_id += 1
    if multiword_form:
        cause = f"the sentence ends before word {multiword_last_id} of this multiword token"
        raise CorpusError(path, multiword_line_number, cause)
    return sentence


def _parse_syntactic_word(fields: list[str]) -> GoldToken:
    word, lemma, tag = (field.strip() for field in fields[1:4])
    if tag == "X" and lemma == word:  # treebanks repeat a word that they leave unanalysed
        return GoldToken(word)
    root_match = _ROOT_ATTRIBUTE.search(fields[-1])
    return GoldToken(
        word=word,
        lemmas=split_alternatives(lemma),
        tags=split_alternatives(tag),
        root=root_match[1].replace("_", "") if root_match else None,
    )


def _find_host(syntactic_words: list[GoldToken]) -> GoldToken:
    """Return the first word that is not a proclitic. A preposition is the host of its pronoun."""
    for word, next_word in pairwise(syntactic_words):
        letters = get_letters_key(word.lemmas[0] if word.lemmas else word.word)
        if letters not in _PROCLITICS and word.tags != ("PUNCT",):
            return word
        if word.tags == ("ADP",) and next_word.tags == ("PRON",):
            return word
    return syntactic_words[-1]
