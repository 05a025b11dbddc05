"""The API's requests and responses, as OpenAPI describes them."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError


class TextRequest(BaseModel):
    """Give `text`, or `texts` for a batch."""

    model_config = ConfigDict(
        extra="forbid", strict=True, json_schema_extra={"examples": [{"text": "وذهب الطلاب إلى مدارسهم"}]}
    )
    text: str | None = Field(None, description="One text; the response is one list")
    texts: list[str] | None = Field(
        None, fail_fast=True, description="A batch; the response has a list for each"
    )

    @model_validator(mode="after")
    def _check_exactly_one_input(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise PydanticCustomError("texts", "Give either text (a string) or texts (a list of strings)")
        return self


class LemmaRequest(TextRequest):
    vowels: bool = Field(True, description="False gives the lemmas' letters only")


class TermRequest(TextRequest):
    offsets: bool = Field(False, description="Give each term as an object, with its word's offsets")
    stop_words: bool | Annotated[list[str], Field(fail_fast=True)] = Field(
        False, description="True leaves out prepositions, pronouns and particles; a list, its words' forms"
    )
    roots: bool = Field(True, description="False gives one term a word")


class Lemmas(BaseModel):
    lemmas: list[str] | list[list[str]]


class Stems(BaseModel):
    stems: list[str] | list[list[str]]


class Term(BaseModel):
    term: str
    start: int = Field(description="In Unicode code points from the start of its text")
    end: int


class Terms(BaseModel):
    terms: list[str] | list[list[str]] | list[Term] | list[list[Term]]


class Token(BaseModel):
    text: str
    start: int = Field(description="In Unicode code points from the start of its text")
    end: int
    lemma: str
    pos: str = Field(description="The Universal POS tag")
    stem: str
    root: str | None
    segments: list[str]
    confidence: float
    alternatives: list[tuple[str, float]] = Field(description="Other lemmas, each with its probability")
    known: bool = Field(description="False where the lemma is a guess")
    features: dict[str, str] = Field(description="The host's features, as Universal Dependencies names them")
    gloss: str | None = Field(description="The lemma's meaning in English")
    pattern: str | None = Field(description="The lemma's pattern")
    diacritized: str = Field(description="The word with its vowels, without a case or mood ending")
    syntactic_words: list[str] = Field(description="The split of Universal Dependencies")
    syntactic_parts: list[tuple[str, str, str, bool]] = Field(
        description="Each syntactic word, its lemma, its POS tag, and whether it is the host"
    )
    is_dialect: bool


class Tokens(BaseModel):
    tokens: list[Token] | list[list[Token]]


class Health(BaseModel):
    status: str
    version: str
    method: str = Field(description="The training method of the served model")
    checksum: str = Field(
        description="Of the model and the overrides: when it changes, rebuild search indexes"
    )


class ErrorResponse(BaseModel):
    detail: str = Field(description="The cause")
