"""Who sees what: trusted facts and claims as one memory, and the one way in which it changes."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from engine.store.database import Database
from engine.store.feed import KEPT, Feed
from engine.store.ledger import Edits, Ledger
from engine.store.records import Change, Claim, Fact, Item, Key, Wording, item_of
from engine.store.triples import Triples
from engine.store.trusted import TrustedFacts
from engine.store.users import User, identify

M = TypeVar("M", bound="Memory")
P = ParamSpec("P")
T = TypeVar("T")
NO_ROWS = np.arange(0)


def locked(method: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[M, P], T]:
    @wraps(method)
    def wrapper(memory: M, /, *arguments: P.args, **options: P.kwargs) -> T:
        with memory.database.lock:
            return method(memory, *arguments, **options)

    return wrapper


class Memory:
    def __init__(self, path: str | Path) -> None:
        self.database = Database(path)
        self._feed = Feed()
        try:
            self._trusted = TrustedFacts(self.database)
            self._ledger = Ledger(self.database)
        except BaseException:
            self.database.close()
            raise

    @locked
    def facts(
        self, head: str | None = None, relation: str | None = None, tail: str | None = None, user: User = None
    ) -> list[Fact]:
        """The matching facts that everyone may see, and with a user also that user's own."""

        def matches(fact: Fact) -> bool:
            return (
                head in (None, fact.head) and relation in (None, fact.relation) and tail in (None, fact.tail)
            )

        verified = filter(matches, self._verified(None, tail if head is None else head))
        trusted = self._trusted.facts(self._trusted.find(head, relation, tail))
        return [*trusted, *verified, *self._own(None, user, matches)]

    @locked
    def wordings(self, scope: str, user: User = None) -> list[Wording]:
        """The verified wordings of a scope, and with a user also that user's own."""
        return self._verified(scope) + self._own(scope, user)

    @locked
    def own_facts(self, user: User) -> list[Fact]:
        """The pending and private facts that this user sees and the public does not."""
        return self._own(None, identify(user))

    @locked
    def own_wordings(self, scope: str, user: User) -> list[Wording]:
        return self._own(scope, identify(user))

    @locked
    def public_facts(self) -> tuple[Triples, int]:
        """A copy of all that everyone may see, and the revision that it stands at."""
        return self._triples(None), self.revision

    @property
    def revision(self) -> int:
        """Grows with every change to a fact or wording, private ones too. It starts at 0 on opening."""
        return self._feed.revision

    @locked
    def own_revision(self, user: User) -> tuple[int, int]:
        """Changes whenever this user's view may have, but not with what others keep to themselves."""
        return self._ledger.holdings.of(identify(user)).revision, self._feed.public_revision

    @locked
    def changes(self, since: int) -> tuple[list[Change] | None, int]:
        """The public changes after a revision, or None if there were too many; and the revision now."""
        return self._feed.since(since), self.revision

    def _triples(self, user: User) -> Triples:
        learned = self._verified(None) + self._own(None, user)
        return self._trusted.triples(Triples.of(fact.key for fact in learned))

    # These two give facts where the scope is None, and otherwise wordings.
    def _verified(self, scope: str | None, entity: str | None = None) -> list[Any]:
        label = ("status", "verified", scope) if entity is None else ("entity", "verified", entity)
        return [claim.item for claim in self._ledger.group(label) if claim.key not in self._trusted]

    def _own(self, scope: str | None, user: User, matches: Callable[[Any], bool] = bool) -> list[Any]:
        claims = () if user is None else self._ledger.group(("own", identify(user), scope))
        own = {claim.key: claim.item for claim in claims if matches(claim.item)}
        return [item for key, item in own.items() if not self._public(key)]

    def _public(self, key: Key) -> Item | None:
        """An import outranks a claim on the same fact, which counts again if the import is forgotten."""
        if key in self._trusted:
            return item_of(key, "trusted")
        claim = self._ledger.get(key)
        return claim.item if claim and claim.status == "verified" else None

    def _imported(self, key: Key) -> Claim | None:
        """A trusted fact's provenance, with the votes of those who disputed it."""
        if key not in self._trusted:
            return None
        source, time = self._trusted.origin(self._trusted.find(*key)[0])
        claim = self._ledger.get(key)
        return Claim(item_of(key, "trusted"), (), source, time, claim.votes if claim else {})

    @locked
    def _import(self, triples: Triples, source: str) -> int:
        rows = self._trusted.add(triples, source)
        if len(rows) > KEPT:
            self._feed.publish_too_many()
        elif len(rows):
            facts = self._trusted.facts(rows)
            claims = filter(None, (self._ledger.get(fact.key) for fact in facts))
            outranked = [Change(claim.item, False) for claim in claims if claim.status == "verified"]
            self._feed.publish(outranked + [Change(fact, True) for fact in facts])
        return len(rows)

    def _commit(self, edits: Edits, forgotten: np.ndarray = NO_ROWS) -> None:
        """Edits claims and deletes trusted rows: on disk first, so that a failure changes nothing."""
        few = len(forgotten) <= KEPT
        facts = self._trusted.facts(forgotten) if few else []
        keys = dict.fromkeys([key for key, _ in edits] + [fact.key for fact in facts])
        before = [self._public(key) for key in keys]

        def publish() -> None:
            if few:
                pairs = zip(before, map(self._public, keys), strict=True)
                moves = (move for old, new in pairs if old != new for move in ((old, False), (new, True)))
                self._feed.publish([Change(item, added) for item, added in moves if item])
            else:
                self._feed.publish_too_many()

        with self.database.transaction():
            self._ledger.write(edits)
            self._trusted.delete(forgotten)
            self.database.on_commit(publish)
