"""The open conversations of all visitors. Their number is bounded, and so is the server's memory."""

import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cachetools import TTLCache

from demo.visitor import Visitor
from engine.store import Store

T = TypeVar("T")
MAX_CONVERSATIONS = 2000
FACTS_AS_ONE = 100  # a conversation indexes its user's own facts, and this many take the room of another
IDLE = 4 * 3600  # seconds after which an unused one is dropped


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    held: Any = None
    size: int = 1


class Sessions:
    """One for a store: `store.shared(Sessions)`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._slots: TTLCache[tuple[object, str, object], _Slot] = TTLCache(
            MAX_CONVERSATIONS, IDLE, getsizeof=lambda slot: slot.size
        )

    @contextmanager
    def use(self, kind: Callable[[Store, Visitor], T], visitor: Visitor, shared: bool = False) -> Iterator[T]:
        """The visitor's `kind` in their window, for one request at a time.

        The user is part of the key, so knowing a window's id opens nobody else's conversation, and
        switching back to a profile resumes its own. A `shared` one serves all of a window's profiles.
        """
        self._store.touch(visitor.user)
        key = None if shared else visitor.user, visitor.window, kind
        facts = 0 if shared else self._store.own_count(visitor.user)
        with self._lock:
            slot = self._slots.pop(key, None) or _Slot()
            slot.size = 1 + min(facts // FACTS_AS_ONE, MAX_CONVERSATIONS // 10)
            self._slots[key] = slot
        with slot.lock:
            slot.held = slot.held or kind(self._store, visitor)
            yield slot.held

    def drop(self, users: Collection[object]) -> None:
        with self._lock:
            for key in [key for key in self._slots if key[0] in users]:
                self._slots.pop(key, None)
