"""The bot's one memory. Every method is safe to call from any thread, and a write is whole or absent."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

import numpy as np

from engine.store.database import Database
from engine.store.feed import KEPT, Feed
from engine.store.feedback import FeedbackBox
from engine.store.ledger import Edits, Ledger, slot_of
from engine.store.notes import Notes
from engine.store.records import (
    Change,
    Claim,
    Fact,
    Item,
    Key,
    Status,
    Wording,
    checked_key,
    checked_triple,
    checked_value,
    item_of,
    now,
)
from engine.store.trusted import Triples, TrustedFacts
from engine.store.users import Guest, User, identify

P, T = ParamSpec("P"), TypeVar("T")
NO_ROWS = np.arange(0)


class Page(NamedTuple):
    claims: list[Claim]
    total: int


def locked(method: Callable[Concatenate["Store", P], T]) -> Callable[Concatenate["Store", P], T]:
    @wraps(method)
    def wrapper(store: "Store", /, *arguments: P.args, **options: P.kwargs) -> T:
        with store._database.lock:
            return method(store, *arguments, **options)

    return wrapper


class Store:
    def __init__(self, path: str | Path = ":memory:") -> None:
        self._database = Database(path)
        self._trusted = TrustedFacts(self._database)
        self._ledger = Ledger(self._database)
        self._feed = Feed()
        self._shared: dict[object, Any] = {}
        self._building = threading.RLock()
        self.feedback = FeedbackBox(self._database)
        self.notes = Notes(self._database)

    def close(self) -> None:
        self._database.close()
        self._shared.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def add(self, facts: Iterable[Sequence[object]], source: str = "operator") -> int:
        return self._import(Triples.of(map(checked_triple, facts)), source)

    def load(self, path: str | Path, source: str | None = None) -> int:
        from engine.text.files import read_text

        rows = [line.split("\t") for line in read_text(path).splitlines() if line]
        return self.add(rows[rows[0] == ["head", "relation", "tail"] :], source or Path(path).name)

    @locked
    def _import(self, triples: Triples, source: str) -> int:
        rows = self._trusted.add(triples, checked_value(source, "source"))
        if len(rows) > KEPT:
            self._feed.publish_too_many()
        elif len(rows):
            facts = self._trusted.facts(rows)
            old = [c.item for f in facts if (c := self._ledger.get(f.key)) and c.status == "verified"]
            self._feed.publish([Change(f, False) for f in old] + [Change(f, True) for f in facts])
        return len(rows)

    @locked
    def facts(
        self, head: str | None = None, relation: str | None = None, tail: str | None = None, user: User = None
    ) -> list[Fact]:
        entity = tail if head is None else head
        verified = self._ledger.group(
            ("status", "verified", None) if entity is None else ("entity", "verified", entity)
        )
        learned = [c.item for c in verified if c.item.key not in self._trusted] + (
            [] if user is None else self._own(user)
        )
        return self._trusted.facts(self._trusted.find(head, relation, tail)) + [
            f
            for f in learned
            if isinstance(f, Fact)
            and head in (None, f.head)
            and relation in (None, f.relation)
            and tail in (None, f.tail)
        ]

    @locked
    def public_facts(self) -> tuple[Triples, int]:
        verified = [c.item for c in self._ledger.group(("status", "verified", None))]
        extra = Triples.of(f.key for f in verified if isinstance(f, Fact) and f.key not in self._trusted)
        return self._trusted.triples(extra), self.revision

    @locked
    def own_facts(self, user: User) -> list[Fact]:
        return [item for item in self._own(user) if isinstance(item, Fact)]

    @locked
    def wordings(self, scope: str, user: User = None) -> list[Wording]:
        public = [c.item for c in self._ledger.group(("status", "verified", scope))]
        return [w for w in public if isinstance(w, Wording)] + (
            [] if user is None else self.own_wordings(scope, user)
        )

    @locked
    def own_wordings(self, scope: str, user: User) -> list[Wording]:
        return [item for item in self._own(user) if isinstance(item, Wording) and item.scope == scope]

    def _own(self, user: User) -> list[Item]:
        claims = self._ledger.group(("teacher", identify(user)))
        items = {c.item.key: c.item for c in claims if c.status in ("pending", "private")}
        return [item for key, item in items.items() if not self._public(key)]

    def _public(self, key: Key) -> Item | None:
        if key in self._trusted:
            return item_of(key, "trusted")
        claim = self._ledger.get(key)
        return claim.item if claim and claim.status == "verified" else None

    @property
    def is_new(self) -> bool:
        return not self._trusted._imports

    @property
    def revision(self) -> int:
        return self._feed.revision

    @locked
    def changes(self, since: int) -> tuple[list[Change] | None, int]:
        return self._feed.since(since), self.revision

    def shared(self, build: Callable[..., T], *arguments: Any) -> T:
        key = build, arguments
        if key not in self._shared:
            with self._building:
                if key not in self._shared:
                    self._shared[key] = build(self, *arguments)
        return self._shared[key]

    @locked
    def teach(self, item: Any, user: User, private: bool = False, source: str = "conversation") -> Any:
        key, person = checked_key(item), identify(user)
        if known := self._public(key):
            return known
        private = private or isinstance(person, Guest)
        claim = self._ledger.get(key, person if private else None)
        if claim is None:
            claim = Claim(item_of(key, "private" if private else "pending"), (person,), source, now())
        elif person in claim.teachers:
            return claim.item
        else:
            claim = self._judged(
                replace(claim, teachers=(*claim.teachers, person), votes={**claim.votes, str(person): True})
            )
        self._commit({slot_of(claim): claim})
        return claim.item

    def _judged(self, claim: Claim) -> Claim:
        if not claim.teachers:
            return claim
        return replace(claim, item=claim.item._replace(status=self._ledger.reputation.verdict(claim)))

    @locked
    def vote(self, item: Any, user: User, agrees: bool | None) -> Status | None:
        key, person = checked_key(item), identify(user)
        claim = self._ledger.get(key)
        if claim is None and key in self._trusted:
            claim = Claim(item_of(key, "trusted"), (), *self._trusted.origin(self._trusted.find(*key)[0]))
        if (
            claim is None
            or isinstance(person, Guest)
            or person in claim.teachers
            or claim.votes.get(person) is not None
        ):
            return None
        claim = self._judged(replace(claim, votes={**claim.votes, person: agrees}))
        self._commit({slot_of(claim): claim})
        return "trusted" if key in self._trusted else claim.status

    @locked
    def to_verify(self, user: User, near: Iterable[str] | None = None, scope: str | None = None) -> Any:
        person = identify(user)
        if isinstance(person, Guest):
            return None
        labels = (
            [("status", "pending", scope)] if near is None else [("entity", "pending", name) for name in near]
        )
        for label in labels:
            for claim in self._ledger.group(label):
                if (
                    person not in claim.teachers
                    and person not in claim.votes
                    and claim.item.key not in self._trusted
                ):
                    return claim.item
        return None

    @locked
    def retract(self, item: Any, user: User) -> bool:
        key, person = checked_key(item), identify(user)
        claims = [self._ledger.get(key, person), self._ledger.get(key)]
        edits = {slot_of(c): None for c in claims if c and c.teachers == (person,) and c.status != "rejected"}
        self._commit(edits)
        return bool(edits)

    @locked
    def forget(self, item: Any) -> bool:
        key = checked_key(item)
        rows = self._trusted.find(*key) if len(key) == 3 else NO_ROWS
        edits: Edits = {(key, None): None} if self._ledger.get(key) else {}
        self._commit(edits, rows)
        return bool(edits or len(rows))

    def _commit(self, edits: Edits, forgotten: np.ndarray = NO_ROWS) -> None:
        keys = dict.fromkeys(
            [key for key, _ in edits] + [f.key for f in self._trusted.facts(forgotten[: KEPT + 1])]
        )
        before = [self._public(key) for key in keys]
        with self._database.transaction():
            self._ledger.write(edits)
            self._trusted.delete(forgotten)
        self._ledger.apply(edits)
        self._trusted.discard(forgotten)
        pairs = [(old, new) for old, new in zip(before, map(self._public, keys), strict=True) if old != new]
        self._feed.publish(Change(item, item is new) for old, new in pairs for item in (old, new) if item)
