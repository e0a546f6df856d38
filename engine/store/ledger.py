"""The claims: written through to the database, and indexed in memory. It does not judge them."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import count

from engine.store.database import Database
from engine.store.holdings import Holdings
from engine.store.records import Claim, Fact, Key, item_of
from engine.store.trust import Reputation
from engine.store.users import Person, decode_user, encode_user

Slot = tuple[Key, Person | None]  # an item has one shared claim, and one private claim for each owner
Edits = Mapping[Slot, Claim | None]  # None deletes


def slot_of(claim: Claim) -> Slot:
    return claim.key, claim.teacher if claim.status == "private" else None


def _labels(claim: Claim) -> Iterator[Hashable]:
    """The groups that a claim can be looked up in."""
    item, scope = claim.item, claim.scope
    yield "all"
    yield ("status", item.status, scope)
    if item.status in ("pending", "private"):
        yield from (("own", teacher, scope) for teacher in claim.teachers)
    yield from (("teacher", teacher) for teacher in claim.teachers)
    yield from (("voter", voter) for voter in claim.votes)
    if isinstance(item, Fact) and item.status in ("pending", "verified"):
        yield from {("entity", item.status, item.head), ("entity", item.status, item.tail)}


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ids: dict[Slot, int] = {}
        self._groups: defaultdict[Hashable, dict[Slot, Claim]] = defaultdict(dict)
        self.reputation, self.holdings = Reputation(), Holdings()
        for number, key, status, teachers, source, time, votes in database.run("FROM claims ORDER BY id"):
            people = tuple(map(decode_user, json.loads(teachers)))
            claim = Claim(item_of(json.loads(key), status), people, source, time, json.loads(votes))
            self._apply({slot_of(claim): claim}, {slot_of(claim): number})
        self._next_id = count(max(self._ids.values(), default=0) + 1)

    def get(self, key: Key, owner: Person | None = None) -> Claim | None:
        return self._groups["all"].get((key, owner))

    def group(self, label: Hashable) -> Iterable[Claim]:
        """A live view, in the order in which the claims joined the group."""
        return self._groups.get(label, {}).values()

    def write(self, edits: Edits) -> None:
        """Within a transaction."""
        gone, new = [], {}
        for slot, claim in edits.items():
            if claim is None:
                gone.append(self._ids[slot])
                continue
            teachers, votes = json.dumps([*map(encode_user, claim.teachers)]), json.dumps(claim.votes)
            if slot in self._ids:
                sql = "UPDATE claims SET status = ?, teachers = ?, votes = ? WHERE id = ?"
                self._database.run(sql, claim.status, teachers, votes, self._ids[slot])
            else:
                key = json.dumps(claim.key, ensure_ascii=False)
                new[slot] = next(self._next_id), key, claim.status, teachers, claim.source, claim.time, votes
        if gone:
            self._database.run("DELETE FROM claims WHERE id IN ?", gone)
        self._database.insert("claims", list(new.values()))
        self._database.on_commit(lambda: self._apply(edits, {slot: row[0] for slot, row in new.items()}))

    def _apply(self, edits: Edits, new_ids: Mapping[Slot, int]) -> None:
        self._ids.update(new_ids)
        for slot, claim in edits.items():
            labels = set(_labels(claim)) if claim else set()
            old = self.get(*slot)
            self.reputation.update(old, claim)
            self.holdings.update(old, claim)
            if old:
                for label in set(_labels(old)) - labels:
                    del self._groups[label][slot]
                    if not self._groups[label]:
                        del self._groups[label]
            if claim:
                for label in labels:
                    self._groups[label][slot] = claim
            else:
                del self._ids[slot]
