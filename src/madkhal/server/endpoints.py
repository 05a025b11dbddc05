"""Parsing request bodies and computing response bodies, independently of HTTP."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import batched, chain, islice
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from madkhal import Lemmatizer, Term
from madkhal.errors import MadkhalError
from madkhal.io.json_tokens import JsonTokenFormatter
from madkhal.io.running_text import split_bounded_chunks
from madkhal.io.token_fields import FormatOptions
from madkhal.lemmatizer import get_pipeline
from madkhal.runtime.attribute_sources import TaggedSentence
from madkhal.server import schema
from madkhal.text.tokenizer import tokenize

MAX_REPORTED_ERRORS = 5
MAX_LOCATION_CHARACTERS = 60
SERIALIZATION_BATCH_RECORDS = 10_000
_token_formatter = JsonTokenFormatter(FormatOptions(rounds_probabilities=False))


class TooManyTokensError(MadkhalError):
    """A request exceeds the token limit."""


class Endpoint(NamedTuple):
    """A route's `summary`, the lemmatizer's `batch_method` behind it, and its two schemas."""

    summary: str
    batch_method: Callable[..., Iterator[list[Any]]]
    request_schema: type[schema.TextRequest]
    response_schema: type[BaseModel]


def _tag_texts(lemmatizer: Lemmatizer, texts: list[str]) -> Iterator[list[TaggedSentence]]:
    return get_pipeline(lemmatizer).tag_texts(texts)


ENDPOINTS = {
    "lemmatize": Endpoint(
        summary="Each word's lemma",
        batch_method=Lemmatizer.lemmatize_many,
        request_schema=schema.LemmaRequest,
        response_schema=schema.Lemmas,
    ),
    "stem": Endpoint(
        summary="Each word's light stem",
        batch_method=Lemmatizer.stem_many,
        request_schema=schema.TextRequest,
        response_schema=schema.Stems,
    ),
    "analyze": Endpoint(
        summary="Everything about each word",
        batch_method=_tag_texts,
        request_schema=schema.TextRequest,
        response_schema=schema.Tokens,
    ),
    "terms": Endpoint(
        summary="Index terms for search",
        batch_method=Lemmatizer.terms_many,
        request_schema=schema.TermRequest,
        response_schema=schema.Terms,
    ),
}


class Operation(NamedTuple):
    """An `endpoint_name` and its `options`. Requests with equal operations can share a batch."""

    endpoint_name: str
    options: tuple[tuple[str, Any], ...]


class Request(NamedTuple):
    """A validated request. `is_batch` is whether its body had `texts`, as opposed to `text`."""

    operation: Operation
    texts: list[str]
    is_batch: bool


def parse_request(endpoint_name: str, body: bytes, max_tokens: int) -> Request:
    """Validate `body` for `endpoint_name`, and check that its texts have at most `max_tokens` tokens."""
    try:
        # Unlike pydantic's parser, the standard one accepts a lone surrogate, such as half an emoji.
        document = json.loads(body.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise MadkhalError(f"the body is not UTF-8: {error.reason} at byte {error.start}") from None
    except (ValueError, RecursionError) as error:
        raise MadkhalError(f"the body: Invalid JSON: {error}") from None
    if not isinstance(document, dict):
        raise MadkhalError("the body: Input should be an object")
    try:
        options = vars(ENDPOINTS[endpoint_name].request_schema.model_validate(document))
    except ValidationError as error:
        details = error.errors(include_url=False, include_input=False)[:MAX_REPORTED_ERRORS]
        causes = (f"{_format_location(detail['loc'])}: {detail['msg']}" for detail in details)
        raise MadkhalError("; ".join(causes)) from None
    text = options.pop("text")
    texts = options.pop("texts")
    stop_words = options.get("stop_words")
    if isinstance(stop_words, list):
        options["stop_words"] = tuple(stop_words)  # an Operation must be hashable
    request = Request(
        operation=Operation(endpoint_name=endpoint_name, options=tuple(options.items())),
        texts=[text] if texts is None else texts,
        is_batch=texts is not None,
    )
    _check_token_count(
        request.texts + stop_words if isinstance(stop_words, list) else request.texts, max_tokens
    )
    return request


def compute_responses(lemmatizer: Lemmatizer, requests: Sequence[Request]) -> list[bytes]:
    """Return the response body for each of `requests`, which have equal operations."""
    endpoint_name, options = requests[0].operation
    endpoint = ENDPOINTS[endpoint_name]
    (key,) = endpoint.response_schema.model_fields
    texts = [text for request in requests for text in request.texts]
    results = endpoint.batch_method(lemmatizer, texts, **dict(options))
    if endpoint_name == "analyze":
        serialized_results = map(_serialize_tokens, results)
    elif dict(options).get("offsets"):
        serialized_results = map(_serialize_terms, results)
    else:
        serialized_results = map(_serialize_value, results)
    responses = []
    for request in requests:
        template = b'{"%b":[%b]}' if request.is_batch else b'{"%b":%b}'
        responses.append(template % (key.encode(), b",".join(islice(serialized_results, len(request.texts)))))
    return responses


def _check_token_count(texts: list[str], max_tokens: int) -> None:
    """An empty text counts as one token, since its result takes memory too."""
    if sum(map(len, texts)) + len(texts) <= max_tokens:
        return
    token_count = 0
    for chunk in chain.from_iterable(split_bounded_chunks([text]) if text else [""] for text in texts):
        token_count += max(1, len(tokenize(chunk)))
        if token_count > max_tokens:
            raise TooManyTokensError(
                f"the request has over {max_tokens:,} tokens: send it in parts, or raise --max-tokens"
            )


def _format_location(location: Sequence[int | str]) -> str:
    return ".".join(map(str, location))[:MAX_LOCATION_CHARACTERS] or "the body"


def _serialize_value(value: object) -> bytes:
    try:
        return to_json(value)
    except PydanticSerializationError:  # UTF-8 cannot represent a lone surrogate, so it stays an escape
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


def _serialize_tokens(sentences: list[TaggedSentence]) -> bytes:
    return b"[%b]" % _token_formatter.format_tokens(sentences)


def _serialize_terms(terms: list[Term]) -> bytes:
    """Return a JSON array. It is built in batches, which bounds the memory of the terms' dicts."""
    batches = batched(terms, SERIALIZATION_BATCH_RECORDS, strict=False)
    items = [_serialize_value([term._asdict() for term in batch])[1:-1] for batch in batches]
    return b"[%b]" % b",".join(items)
