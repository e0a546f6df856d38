"""When each guest was last here. A visit is noted in memory, and written down at the next sweep."""

from collections.abc import Set
from datetime import datetime, timedelta

from engine.store.database import Database
from engine.store.records import now
from engine.store.users import Guest


class GuestBook:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._visits: dict[Guest, datetime] = {}

    def sign(self, guest: Guest) -> None:
        self._visits[guest] = now()

    def sweep(self, guests: Set[Guest], after: timedelta) -> list[Guest]:
        """Keeps the times of these guests alone, and returns those who have been away that long."""
        written = {Guest(token): seen for token, seen in self._database.run("FROM guests")}
        visits, self._visits, time = self._visits, {}, now()
        seen = {guest: visits.get(guest) or written.get(guest, time) for guest in guests}
        if seen != written:
            try:
                with self._database.transaction():
                    self._database.run("DELETE FROM guests")
                    self._database.insert("guests", [(guest.token, last) for guest, last in seen.items()])
            except BaseException:
                self._visits = visits | self._visits
                raise
        return [guest for guest, last in seen.items() if time - last >= after]

    def erase(self, guest: Guest) -> None:
        self._database.run("DELETE FROM guests WHERE token = ?", guest.token)
