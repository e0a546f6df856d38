"""What is one user's alone: their private imports, exporting and erasing it all, and a guest's expiry."""

from collections import Counter
from datetime import timedelta
from pathlib import Path
from typing import Any

from engine.store.feedback import FeedbackBox
from engine.store.formats import read_graph
from engine.store.formats.reading import Layout, Reading, Report
from engine.store.guests import GuestBook
from engine.store.learning import Learning
from engine.store.ledger import slot_of
from engine.store.limits import PRIVATE_FILE, allowance
from engine.store.memory import locked
from engine.store.notes import Notes
from engine.store.records import CONVERSATION, Claim, Fact, checked_value, now
from engine.store.users import ANONYMOUS, Guest, User, decode_user, identify

GUEST_LIFE = timedelta(days=7)


class Personal(Learning):
    def __init__(self, path: str | Path) -> None:
        super().__init__(path)
        self.feedback = FeedbackBox(self.database)
        self.notes = Notes(self.database)
        self._guests = GuestBook(self.database)

    def load_private(
        self, path: str | Path, user: User, layout: Layout = "auto", entity: str | None = None
    ) -> Report:
        """Adds a small file's facts for this user alone, all or none. Their source is the file's name."""
        person = identify(user)
        reading = Reading(Path(path).expanduser(), layout, entity, PRIVATE_FILE, allowance(person).items)
        triples, source = read_graph(reading), checked_value(reading.path.name, "file's name")
        with self.database.lock:
            new = [key for key in dict.fromkeys(triples) if not self._ledger.get(key, person)]
            self._ledger.holdings.check_room(person, new)
            time = now()
            self._settle(
                {(key, person): Claim(Fact(*key, "private"), (person,), source, time) for key in new}
            )
        return reading.report(triples, len(new))

    def own_count(self, user: User) -> int:
        """How many facts and wordings a user has taught or imported. It never waits for the store."""
        return self._ledger.holdings.of(identify(user)).items

    @locked
    def private_sources(self, user: User) -> dict[str, int]:
        """How many facts each of this user's private imports gave."""
        return Counter(claim.source for claim in self._imported_by(user))

    @locked
    def forget_private(self, user: User, source: str) -> int:
        """Deletes one of this user's private imports. Returns how many facts it had."""
        edits = {slot_of(claim): None for claim in self._imported_by(user) if claim.source == source}
        self._settle(edits)
        return len(edits)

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
        """Deletes all that is one user's, or nothing. What rested on their votes is judged again."""
        person = identify(user)
        claims = [*self._ledger.group(("teacher", person)), *self._ledger.group(("voter", person))]
        with self.database.transaction():
            self.feedback.erase(person)
            self.notes.erase(person)
            if isinstance(person, Guest):
                self._guests.erase(person)
            self._commit(self._without(person, claims))
        self._recount()

    def touch(self, user: User) -> None:
        """A guest is here, so their time to expiry starts again. It never waits for the store."""
        if isinstance(user, Guest):
            self._guests.sign(user)

    def expire_guests(self, after: timedelta = GUEST_LIFE) -> list[Guest]:
        """Erases the guests who have been away that long, and returns them. Call it every few minutes."""
        with self.database.lock:
            others = self.database.run("SELECT person FROM notes UNION SELECT person FROM feedback")
            people = [*self._ledger.holdings.people(), *(decode_user(person) for (person,) in others)]
            guests = {person for person in people if isinstance(person, Guest) and person != ANONYMOUS}
            expired = self._guests.sweep(guests, after)
        for guest in expired:
            self.erase_user(guest)
        return expired

    def _imported_by(self, user: User) -> list[Claim]:
        claims = self._ledger.group(("own", identify(user), None))
        return [claim for claim in claims if claim.status == "private" and claim.source != CONVERSATION]


def _described(claim: Claim) -> dict[str, Any]:
    votes = {"confirmations": claim.confirmations, "denials": claim.denials}
    return claim.item._asdict() | {"source": claim.source, "time": claim.time.isoformat()} | votes
