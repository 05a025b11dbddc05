"""The types of token that are not Arabic words. They come back unchanged, and serve as context."""

import re
import unicodedata
from enum import StrEnum

from madkhal.text.tokenizer import NUMBER, is_sentence_end


class TokenType(StrEnum):
    """Each value is also the name of a paradigm in every model."""

    YEAR = "year"
    NUMBER = "number"
    COMMA = "comma"
    COLON = "colon"
    QUOTE = "quote"
    OPENING_BRACKET = "open"
    CLOSING_BRACKET = "close"
    SENTENCE_END = "stop"
    PUNCTUATION = "punctuation"
    SYMBOL = "symbol"
    FOREIGN = "foreign"

    @property
    def pos(self) -> str:
        return _POS_BY_TYPE.get(self, "PUNCT")


_POS_BY_TYPE = {
    TokenType.YEAR: "NUM",
    TokenType.NUMBER: "NUM",
    TokenType.SYMBOL: "SYM",
    TokenType.FOREIGN: "X",
}
_TYPE_BY_CATEGORY = {"P": TokenType.PUNCTUATION, "S": TokenType.SYMBOL}
# Each group is named by the value of its TokenType.
_TYPED_TOKEN = re.compile(
    f"(?P<year>\\d{{4}})|(?P<number>{NUMBER})|(?P<comma>[,،;؛])|(?P<colon>:)"
    '|(?P<quote>["«»“”])|(?P<open>[(\\[{])|(?P<close>[)\\]}])'
)


def get_token_type(token: str) -> TokenType:
    """Classify a `token` that is not an Arabic word."""
    if match := _TYPED_TOKEN.fullmatch(token):
        return TokenType(match.lastgroup or "")
    if is_sentence_end(token):
        return TokenType.SENTENCE_END
    if not token or token[1:2].isalnum():
        return TokenType.FOREIGN
    return _TYPE_BY_CATEGORY.get(unicodedata.category(token[0])[0], TokenType.FOREIGN)
