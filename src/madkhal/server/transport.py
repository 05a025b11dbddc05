"""Reading a request's body within limits, and detecting that its client has disconnected."""

import asyncio
from collections.abc import Coroutine
from http import HTTPStatus
from typing import Any

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect


async def read_body(request: Request, max_bytes: int, timeout_seconds: float) -> bytes:
    """Return the body of `request`, unless it exceeds `max_bytes` or takes over `timeout_seconds`."""
    _check_body_size(int(request.headers.get("content-length", 0)), max_bytes)
    body = bytearray()
    try:
        async with asyncio.timeout(timeout_seconds):
            async for chunk in request.stream():
                body += chunk
                _check_body_size(len(body), max_bytes)
        return bytes(body)
    except ClientDisconnect:
        raise HTTPException(HTTPStatus.BAD_REQUEST, "the connection closed before the body's end") from None
    except TimeoutError:
        detail = f"the body did not arrive within {timeout_seconds:g} s: raise --upload-timeout"
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, detail, {"Connection": "close"}) from None
    finally:
        body.clear()  # an exception's traceback would keep it alive


async def run_until_disconnect(request: Request, computation: Coroutine[Any, Any, bytes]) -> bytes:
    """Await `computation`, or cancel it if the client of `request`, whose body was read, disconnects."""
    computation_task = asyncio.create_task(computation)
    disconnect_task = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([computation_task, disconnect_task], return_when=asyncio.FIRST_COMPLETED)
        if not computation_task.done():
            raise HTTPException(HTTPStatus.BAD_REQUEST, "the connection closed before the response")
        return computation_task.result()
    finally:
        computation_task.cancel()
        disconnect_task.cancel()


def _check_body_size(byte_count: int, max_bytes: int) -> None:
    if byte_count > max_bytes:
        detail = f"the body is over {max_bytes:,} bytes: send it in parts, or raise --max-body"
        raise HTTPException(HTTPStatus.CONTENT_TOO_LARGE, detail)
