"""Cutting text into tokens, sentences and chunks of bounded size."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Final

# Letters of the Arabic script with their presentation forms, less the ligatures of whole phrases.
LETTERS = (
    "\u0620-\u063f\u0641-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u06ee\u06ef\u06fa-\u06fc\u06ff\u0750-\u077f"
    "\u08a0-\u08c8\ufb50-\ufbb1\ufbd3-\ufc5d\ufc64-\ufcf1\ufcf5-\ufd3d\ufd50-\ufdc7\ufdf0-\ufdf9\ufe80-\ufefc"
)
MARKS = (
    "\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed\u08ca-\u08e1\u08e3-\u08ff"
    "\ufc5e-\ufc63\ufcf2-\ufcf4\ufe70-\ufe74\ufe76-\ufe7f"
)
JOINERS = "\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_INVISIBLE = f"\\s\x00-\x1f\x7f-\x9f{JOINERS}"
_ACCENTS = "\u0300-\u034e\u0350-\u036f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e3a\u0e47-\u0e4e\u0591-\u05bd"
_INSIDE = f"{LETTERS}\u0640{MARKS}"
_FOREIGN = f"[^\\W_{_INSIDE}\ufdfa\ufdfb]"
_EMOJI_TAIL = "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"

ARABIC_WORD = f"[{LETTERS}\u0640][{_INSIDE}]*+(?:[{JOINERS}]++[{_INSIDE}]++)*+"
NUMBER = "\\d++(?:[.,:/\u066b\u066c]\\d++)*+"
URL_PREFIX = r"(?i:https?://|www\.)"
_TOKEN = "|".join(
    [
        ARABIC_WORD,
        f'{URL_PREFIX}[^{_INVISIBLE}<>"«»،؛]*[^{_INVISIBLE}<>"«»،؛.,;:!?؟)\\]\']',
        r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}+@[A-Za-z0-9-]{1,63}+(?:\.[A-Za-z0-9-]{1,63}+)++",
        r"@[A-Za-z0-9_]++",
        f"{NUMBER}(?![A-Za-z\u20e3\ufe0f])",
        f"{_FOREIGN}++(?:[{_ACCENTS}]++{_FOREIGN}*+|['’]{_FOREIGN}++)*+{_EMOJI_TAIL}*+",
        r"\.++",
        "[\U0001f1e6-\U0001f1ff]{2}",
        f"[^{_INVISIBLE}](?:{_EMOJI_TAIL}|\u200d[\u2600-\u2bff\U0001f300-\U0001faff])*+",
    ]
)
_find_tokens: Final = re.compile(_TOKEN).findall
_ARABIC_LETTER = re.compile(f"[{LETTERS}]")
_SENTENCE_ENDS: Final = ".!?؟…۔۝"
_SEPARATOR = re.compile("[\\s،؛«»]")
_CHUNK_ENDS = [
    re.compile(".*" + end, re.S) for end in ("[\n\r]", f"[{_SENTENCE_ENDS}]\\s", _SEPARATOR.pattern)
]

MAX_CHUNK_CHARACTERS = 1 << 16
MAX_TOKEN_CHARACTERS = 1 << 21  # without a separator, after which a chunk ends regardless


def tokenize(text: str) -> list[str]:
    """Split `text` into words, numbers, addresses, emoji and punctuation.

    Every visible character is in exactly one token, and no token contains whitespace.
    """
    return _find_tokens(text)


def starts_with_arabic_letter(token: str) -> bool:
    return _ARABIC_LETTER.match(token) is not None


def is_sentence_end(token: str) -> bool:
    return not token.strip(_SENTENCE_ENDS) and token != ""


def split_chunks(fragments: Iterable[str]) -> Iterator[str]:
    """Split one text, given in `fragments` of any size, into chunks of about MAX_CHUNK_CHARACTERS at most.

    A chunk ends after its last line, failing that its last sentence, failing that its last word.
    The chunks do not depend on where the fragments end.
    """
    buffer: list[str] = []
    buffered_size = 0
    required_size = MAX_CHUNK_CHARACTERS
    text = ""
    for fragment in chain(fragments, [None]):
        if fragment is not None:
            buffer.append(fragment)
            buffered_size += len(fragment)
            if buffered_size <= required_size:
                continue
        text = "".join(buffer)
        start = 0
        while len(text) - start > MAX_CHUNK_CHARACTERS and (end := _find_chunk_end(text, start)):
            yield text[start:end]
            start = end
        text = text[start:]
        buffer = [text]
        buffered_size = len(text)
        # Doubling keeps the search through a run without a separator linear.
        required_size = max(MAX_CHUNK_CHARACTERS, 2 * len(text))
    if text:
        yield text


def _find_chunk_end(text: str, start: int) -> int | None:
    """Return None if more text is needed to tell."""
    for pattern in _CHUNK_ENDS:
        if match := pattern.match(text, start, start + MAX_CHUNK_CHARACTERS):
            return match.end()
    if separator := _SEPARATOR.search(text, start + MAX_CHUNK_CHARACTERS, start + MAX_TOKEN_CHARACTERS):
        return separator.end()
    return start + MAX_TOKEN_CHARACTERS if len(text) - start > MAX_TOKEN_CHARACTERS else None
