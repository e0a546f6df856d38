"""Teaching, cross-verification and forgetting: the same steps for a fact and for a wording."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, overload

from engine.store.ledger import Edits, Slot, slot_of
from engine.store.memory import NO_ROWS, Memory, locked
from engine.store.records import (
    CONVERSATION,
    Claim,
    Fact,
    Status,
    Wording,
    checked_key,
    checked_value,
    item_of,
    now,
)
from engine.store.users import Guest, Person, User, identify

MANY_SKIPS = 3
RECOUNTS = 5  # rounds in which changed weights may change verdicts, and those weights again


class Learning(Memory):
    @overload
    def teach(self, item: Wording, user: User, private: bool = ..., source: str = ...) -> Wording: ...  # type: ignore[overload-overlap]
    @overload
    def teach(self, item: Sequence[str], user: User, private: bool = ..., source: str = ...) -> Fact: ...
    def teach(
        self, item: Sequence[Any], user: User, private: bool = False, source: str = CONVERSATION
    ) -> Fact | Wording:
        """The item with the status it now has. To teach what another user taught is to confirm it."""
        key, person = checked_key(item), identify(user)
        private = private or isinstance(person, Guest)
        owner = person if private else None
        with self.database.lock:
            if known := self._public(key):
                return known
            claim = self._ledger.get(key, owner)
            if claim is None:
                taught = item_of(key, "private" if private else "pending")
                claim = Claim(taught, (person,), checked_value(source, "source"), now())
            elif person in claim.teachers:
                return claim.item
            else:
                votes = {**claim.votes, str(person): True}
                claim = self._judged(replace(claim, teachers=(*claim.teachers, person), votes=votes))
            self._ledger.holdings.check_room(person, [key])
            self._settle({(key, owner): claim})
            return (self._ledger.get(key, owner) or claim).item

    @locked
    def to_verify(self, user: User, near: Iterable[str] | None = None, scope: str | None = None) -> Any:
        """The pending fact (with a scope, the wording) to ask this user about, or None.

        The oldest comes first, so that users cannot choose what they vote on. Last come the
        claims of discredited teachers, and those that several users could not judge.
        """
        person = identify(user)
        if isinstance(person, Guest):
            return None
        labels = [("status", "pending", scope)] if near is None else [("entity", "pending", e) for e in near]
        last_resort = None
        for claim in chain.from_iterable(map(self._ledger.group, labels)):
            if person in claim.teachers or person in claim.votes:
                continue
            doubtful = claim.skips >= MANY_SKIPS or not self._ledger.reputation.weight(claim.teachers[0])
            if (doubtful and last_resort) or claim.key in self._trusted:
                continue
            if not doubtful:
                return claim.item
            last_resort = claim.item
        return last_resort

    @locked
    def vote(self, item: Sequence[Any], user: User, agrees: bool | None) -> Status | None:
        """The status after the vote, or None if it does not count. `agrees=None` is a skip.

        A user has one vote on a claim, which they may change. On a trusted fact it is only recorded.
        """
        key, person = checked_key(item), identify(user)
        claim = self._ledger.get(key) or self._imported(key)
        if claim is None or isinstance(person, Guest) or person in claim.teachers:
            return None
        if person in claim.votes and agrees in (None, claim.votes[person]):
            return None
        votes = {**claim.votes, person: None if agrees is None else bool(agrees)}
        self._settle({(key, None): self._judged(replace(claim, votes=votes))})
        return "trusted" if key in self._trusted else (self._ledger.get(key) or claim).status

    @locked
    def weight(self, user: User) -> float:
        """What this user's vote counts for now: 1, 0.5 or 0."""
        person = identify(user)
        return 0.0 if isinstance(person, Guest) else self._ledger.reputation.weight(person)

    @locked
    def retract(self, item: Sequence[Any], user: User) -> bool:
        """A user takes back their own teaching. What was rejected stays, with its votes."""
        key, person = checked_key(item), identify(user)
        claims = filter(None, [self._ledger.get(key, person), self._ledger.get(key)])
        edits = self._without(person, [c for c in claims if person in c.teachers and c.status != "rejected"])
        self._settle(edits)
        return bool(edits)

    @locked
    def forget(self, item: Sequence[Any]) -> bool:
        """The operator deletes a fact or wording with its votes. Users' private copies stay theirs."""
        key = checked_key(item)
        rows = self._trusted.find(*key) if len(key) == 3 else NO_ROWS
        edits: Edits = {(key, None): None} if self._ledger.get(key) else {}
        self._commit(edits, rows)
        self._recount()
        return bool(edits or len(rows))

    @locked
    def forget_source(self, source: str) -> int:
        """The operator deletes the facts of one import. Returns how many there were."""
        rows = self._trusted.search([], source)
        disputes = self._ledger.group(("status", "trusted", None))
        self._commit({slot_of(claim): None for claim in disputes if claim.source == source}, rows)
        return len(rows)

    def _without(self, person: Person, claims: Iterable[Claim]) -> Edits:
        """These claims as if the user had never spoken. One that others also taught passes to them."""
        edits: dict[Slot, Claim | None] = {}
        for claim in claims:
            teachers = tuple(teacher for teacher in claim.teachers if teacher != person)
            votes = {
                voter: vote for voter, vote in claim.votes.items() if voter not in (person, *teachers[:1])
            }
            remains = teachers if claim.teachers else votes
            edits[slot_of(claim)] = (
                self._judged(replace(claim, teachers=teachers, votes=votes)) if remains else None
            )
        return edits

    def _judged(self, claim: Claim) -> Claim:
        if claim.status == "trusted" or (status := self._ledger.reputation.verdict(claim)) == claim.status:
            return claim
        return replace(claim, item=claim.item._replace(status=status))

    def _settle(self, edits: Edits) -> None:
        if edits:
            self._commit(edits)
            self._recount()

    def _recount(self) -> None:
        """A user's weight applies to their past votes too, so what liars settled is opened again."""
        for _ in range(RECOUNTS):
            voters = self._ledger.reputation.take_changed()
            claims = chain.from_iterable(self._ledger.group(("voter", voter)) for voter in voters)
            edits = {slot_of(claim): new for claim in claims if (new := self._judged(claim)) is not claim}
            if not edits:
                return
            self._commit(edits)
