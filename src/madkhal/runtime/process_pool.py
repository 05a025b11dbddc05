"""The one process pool: the standard library's, with a copy of some state in each worker."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from madkhal.errors import MadkhalError
from madkhal.runtime.locks import create_fork_safe_lock

PREFETCH_DEPTH = 3  # jobs in flight for each worker
MAX_BUFFERED_JOBS = 12  # for each process, whose results wait for an earlier one's
_worker_state: Any = None
_main_module_lock = create_fork_safe_lock()


class ProcessPool[State]:
    """`worker_count` processes, which start at the first need by the program's own start method."""

    def __init__(self, state: State, worker_count: int) -> None:
        # Asking for the default context would fix it, and the program may yet want to set it.
        method = (
            multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
        )
        self._is_forking = method == "fork"
        self._executor = ProcessPoolExecutor(
            worker_count, multiprocessing.get_context(method), _start_worker, (state,)
        )

    def submit[Result](self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Run `function(state, *arguments)` in a worker."""
        if self._is_forking:
            return self._executor.submit(_run_in_worker, function, *arguments)
        with _hide_main_module():
            return self._executor.submit(_run_in_worker, function, *arguments)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


def map_in_processes[State, Item, Result](
    function: Callable[[State, Item], Result], state: State, items: Iterable[Item], process_count: int
) -> Iterator[Result]:
    """Yield `function(state, item)` for each of `items`, in order, from up to `process_count` processes.

    This process is one of them. It takes an item whenever the others have enough, and it takes the last
    items, so a short input starts no other. A daemonic process may have no children, and takes all.
    """
    worker_count = 0 if multiprocessing.current_process().daemon else process_count - 1
    jobs: deque[Future[Result]] = deque()
    pool: ProcessPool[State] | None = None
    read_errors: list[Exception] = []
    try:
        for item, is_near_end in _look_ahead(items, read_errors):
            running_count = len([job for job in jobs if not job.done()])
            if not is_near_end and running_count < PREFETCH_DEPTH * worker_count:
                pool = pool or ProcessPool(state, worker_count)
                jobs.append(pool.submit(function, item))
            else:
                jobs.append(Future())
                jobs[-1].set_result(function(state, item))
            while jobs and (jobs[0].done() or len(jobs) > MAX_BUFFERED_JOBS * process_count):
                yield jobs.popleft().result()
        while jobs:
            yield jobs.popleft().result()
        if read_errors:
            raise read_errors[0]
    except BrokenProcessPool as error:
        raise MadkhalError(
            "a worker process ended early: it was killed, ran out of memory, or could not load the model"
        ) from error
    finally:
        if pool:
            pool.close()


def _look_ahead[Item](items: Iterable[Item], read_errors: list[Exception]) -> Iterator[tuple[Item, bool]]:
    """Yield each item, and whether it is among the last few.

    An error in reading goes into `read_errors`, so that the results so far can come first.
    """
    buffer: deque[Item] = deque()
    try:
        for item in items:
            buffer.append(item)
            if len(buffer) > PREFETCH_DEPTH:
                yield buffer.popleft(), False
    except Exception as error:
        read_errors.append(error)
    yield from ((item, True) for item in buffer)


@contextmanager
def _hide_main_module() -> Iterator[None]:
    """Keep a new worker from running the program's script again, which it has no use for.

    multiprocessing finds the script by `__file__` and `__spec__`. Other threads still see its other names.
    """
    with _main_module_lock:
        main_module = sys.modules["__main__"]
        substitute = ModuleType("__main__")
        vars(substitute).update(vars(main_module), __file__=None, __spec__=None)
        sys.modules["__main__"] = substitute
        try:
            yield
        finally:
            sys.modules["__main__"] = main_module


def _start_worker(state: Any) -> None:
    global _worker_state
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports it, once
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork inherits the parent's handler
    gc.freeze()  # or collecting would copy the pages that a fork shares
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _worker_state = state


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_in_worker[Result](function: Callable[..., Result], *arguments: Any) -> Result:
    return function(_worker_state, *arguments)
