"""The bot's one memory. Any thread may call any method, and a write is whole or absent."""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from engine.errors import InputError
from engine.store.feedback import FeedbackBox
from engine.store.formats import read_graph, write_graph
from engine.store.formats.reading import MAX_BYTES, Layout, Reading, Report
from engine.store.learning import Learning
from engine.store.listing import Listing
from engine.store.memory import locked
from engine.store.notes import Notes
from engine.store.records import Claim, Triple, checked_triple, checked_value
from engine.store.triples import Triples
from engine.store.users import User, identify

T = TypeVar("T")


class Store(Learning, Listing):
    def __init__(self, path: str | Path = ":memory:") -> None:
        super().__init__(path)
        self.feedback = FeedbackBox(self._database)
        self.notes = Notes(self._database)
        self._shared: dict[Hashable, Any] = {}
        self._building = threading.RLock()

    def close(self) -> None:
        self._database.close()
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
        triples, name = read_graph(reading), reading.path.name
        added = self._import(triples, checked_value(source or name, "source"))
        sizes = len(triples.entities), len(triples.relation_names)
        return Report(name, len(triples), added, *sizes, tuple(dict.fromkeys(reading.notes)))

    def dump(self, path: str | Path, user: User = None) -> int:
        """Writes `facts(user=user)` in the format that the suffix names. Returns how many there were."""
        target = Path(path).expanduser()
        if target.resolve() == self._database.file:
            raise InputError(f"{path} is the store itself")
        with self._database.lock:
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

    @locked
    def export_user(self, user: User) -> dict[str, Any]:
        """All that is one user's, ready for JSON. It names nobody else."""
        person = identify(user)
        voted = [claim for claim in self._ledger.group(("voter", person)) if person not in claim.teachers]
        return {
            "user": str(person),
            "taught": [_described(claim) for claim in self._ledger.group(("teacher", person))],
            "votes": [claim.item._asdict() | {"vote": claim.votes[str(person)]} for claim in voted],
            "feedback": [
                entry._asdict() | {"user": str(person), "time": entry.time.isoformat()}
                for entry in self.feedback.of(person)
            ],
            "notes": self.notes.of(person),
        }

    @locked
    def erase_user(self, user: User) -> None:
        """Deletes all that is one user's. What rested on their votes is judged again."""
        person = identify(user)
        claims = [*self._ledger.group(("teacher", person)), *self._ledger.group(("voter", person))]
        with self._database.transaction():
            self.feedback.erase(person)
            self.notes.erase(person)
        self._settle(self._without(person, claims))


def _checked(number: int, fact: Sequence[object]) -> Triple:
    try:
        return checked_triple(fact)
    except InputError as error:
        raise InputError(f"fact {number}: {error}") from error


def _described(claim: Claim) -> dict[str, Any]:
    votes = {"confirmations": claim.confirmations, "denials": claim.denials}
    return claim.item._asdict() | {"source": claim.source, "time": claim.time.isoformat()} | votes
