"""Locks that a forked child never inherits in their locked state."""

import os
import threading
from weakref import WeakSet

_locks: WeakSet[threading.Lock] = WeakSet()
_registry_lock = threading.Lock()
_held_locks: list[threading.Lock] = []


def create_fork_safe_lock() -> threading.Lock:
    """Return a lock that a fork waits for, so that the child gets what it guards in a consistent state.

    No other such lock may be created or acquired while it is held.
    """
    lock = threading.Lock()
    with _registry_lock:
        _locks.add(lock)
    return lock


def _acquire_all() -> None:
    _registry_lock.acquire()
    for lock in list(_locks):
        lock.acquire()
        _held_locks.append(lock)


def _release_all() -> None:
    while _held_locks:
        _held_locks.pop().release()
    _registry_lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_acquire_all, after_in_parent=_release_all, after_in_child=_release_all)
