"""The bot's one memory. Any thread may call any method, and a write is whole or absent."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from engine.errors import InputError
from engine.store.formats import read_graph, write_graph
from engine.store.formats.reading import MAX_BYTES, Layout, Reading, Report
from engine.store.listing import Listing
from engine.store.personal import Personal
from engine.store.records import Triple, checked_triple, checked_value
from engine.store.triples import Triples
from engine.store.users import User

T = TypeVar("T")


class Store(Personal, Listing):
    def __init__(self, path: str | Path = ":memory:") -> None:
        super().__init__(path)
        self._shared: dict[Hashable, Any] = {}
        self._building = threading.RLock()

    def close(self) -> None:
        self.database.close()
        self._shared.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_new(self) -> bool:
        """Whether it has never held a trusted fact."""
        return not self._trusted.ever_filled

    def add(self, facts: Iterable[Sequence[object]], source: str = "operator") -> int:
        """Adds trusted facts, all or none. Returns how many were new."""
        triples = Triples.of(_checked(number, fact) for number, fact in enumerate(facts, 1))
        return self._import(triples, checked_value(source, "source"))

    def load(
        self,
        path: str | Path,
        layout: Layout = "auto",
        source: str | None = None,
        entity: str | None = None,
        max_bytes: int = MAX_BYTES,
    ) -> Report:
        """Adds a file's facts as trusted, all or none. Their source defaults to the file's name."""
        reading = Reading(Path(path).expanduser(), layout, entity, max_bytes)
        triples = read_graph(reading)
        added = self._import(triples, checked_value(source or reading.path.name, "source"))
        return reading.report(triples, added)

    def dump(self, path: str | Path, user: User = None) -> int:
        """Writes `facts(user=user)` in the format that the suffix names. Returns how many there were."""
        target = Path(path).expanduser()
        if target.resolve() == self.database.file:
            raise InputError(f"{path} is the store itself")
        with self.database.lock:
            triples = self._triples(user)
        write_graph(target, triples)
        return len(triples)

    def shared(self, build: Callable[..., T], *arguments: Hashable) -> T:
        """`build(store, *arguments)`, made once for this store: the place for a shared index."""
        key = build, arguments
        if key not in self._shared:
            with self._building:
                if key not in self._shared:
                    self._shared[key] = build(self, *arguments)
        return self._shared[key]


def _checked(number: int, fact: Sequence[object]) -> Triple:
    try:
        return checked_triple(fact)
    except InputError as error:
        raise InputError(f"fact {number}: {error}") from error
