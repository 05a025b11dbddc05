"""Processing large requests in worker processes."""

import asyncio
from concurrent.futures.process import BrokenProcessPool

from madkhal import Lemmatizer
from madkhal.integrations.portable import Portable
from madkhal.runtime.process_pool import ProcessPool
from madkhal.server.endpoints import compute_responses, parse_request

MAX_PENDING_REQUESTS = 64  # running or queued


class UnavailableError(Exception):
    """The request may succeed later."""


class ProcessPoolRunner:
    """Runs `lemmatizer` in `worker_count` processes, which start on demand. A thread would hold the GIL."""

    def __init__(self, lemmatizer: Lemmatizer, max_tokens: int, worker_count: int) -> None:
        # A copy, because the model's directory may be replaced before a worker starts.
        self._portable = Portable.from_model(lemmatizer.model, lemmatizer.overrides)
        self._max_tokens = max_tokens
        self._worker_count = worker_count
        self._pending_count = 0
        self._pool: ProcessPool[Portable] | None = None

    async def process_request(self, endpoint_name: str, body: bytes) -> bytes:
        """Return the response body for `body` at `endpoint_name`. Cancelling removes it from the queue."""
        if self._pending_count >= MAX_PENDING_REQUESTS:
            raise UnavailableError(f"{MAX_PENDING_REQUESTS} large requests are waiting already: try again")
        if self._pool is None:
            self._pool = ProcessPool(self._portable, self._worker_count)
        pool = self._pool
        self._pending_count += 1
        try:
            return await asyncio.wrap_future(
                pool.submit(_process_in_worker, endpoint_name, body, self._max_tokens)
            )
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise UnavailableError("the worker stopped, perhaps for lack of memory: try again") from None
        finally:
            self._pending_count -= 1

    def close(self) -> None:
        """Stop the worker processes."""
        if self._pool:
            self._pool.close()
            self._pool = None


def _process_in_worker(portable: Portable, endpoint_name: str, body: bytes, max_tokens: int) -> bytes:
    return compute_responses(portable.load_lemmatizer(), [parse_request(endpoint_name, body, max_tokens)])[0]
