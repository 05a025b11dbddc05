"""Processing small requests together, in the server's own process."""

import asyncio

from madkhal import Lemmatizer
from madkhal.server.endpoints import Operation, Request, compute_responses, parse_request

PendingRequest = tuple[Request, asyncio.Future[bytes]]


class InProcessBatcher:
    """Runs `lemmatizer` on the event loop. The requests that arrive in one iteration share a batch."""

    def __init__(self, lemmatizer: Lemmatizer, max_tokens: int) -> None:
        self._lemmatizer = lemmatizer
        self._max_tokens = max_tokens
        self._pending: dict[Operation, list[PendingRequest]] = {}

    async def process_request(self, endpoint_name: str, body: bytes) -> bytes:
        """Return the response body for a request to `endpoint_name` with `body`."""
        request = parse_request(endpoint_name, body, self._max_tokens)
        loop = asyncio.get_running_loop()
        if request.operation not in self._pending:
            self._pending[request.operation] = []
            loop.call_soon(lambda: self._process_batch(self._pending.pop(request.operation)))
        future: asyncio.Future[bytes] = loop.create_future()
        self._pending[request.operation].append((request, future))
        return await future

    def _process_batch(self, batch: list[PendingRequest]) -> None:
        requests, futures = zip(*batch, strict=True)
        try:
            responses = compute_responses(self._lemmatizer, requests)
        except Exception as error:
            if len(batch) > 1:  # retry separately, so that only the request that caused the error fails
                for pending_request in batch:
                    self._process_batch([pending_request])
            elif not futures[0].cancelled():
                futures[0].set_exception(error)
            return
        for future, response in zip(futures, responses, strict=True):
            if not future.cancelled():
                future.set_result(response)
