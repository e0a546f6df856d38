"""How much each user has taught, kept up to date so that a limit is checked without counting."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from engine.store.limits import check_room
from engine.store.records import Claim, Key
from engine.store.users import Guest, Person


@dataclass
class Holding:
    items: int = 0
    characters: int = 0
    revision: int = 0


class Holdings:
    def __init__(self) -> None:
        self._of: dict[Person, Holding] = {}
        self._all_guests = Holding()
        self._revisions = count(1)

    def of(self, person: Person) -> Holding:
        return self._of.get(person) or Holding()

    def people(self) -> list[Person]:
        return list(self._of)

    def check_room(self, person: Person, keys: Sequence[Key]) -> None:
        own, guests, size = self.of(person), self._all_guests, sum(map(_size, keys))
        check_room(person, "items", own.items + len(keys), guests.items + len(keys))
        check_room(person, "characters", own.characters + size, guests.characters + size)

    def update(self, old: Claim | None, new: Claim | None) -> None:
        for claim, sign in (new, 1), (old, -1):
            if claim:
                for teacher in claim.teachers:
                    self._count(teacher, sign, sign * _size(claim.key))

    def _count(self, person: Person, items: int, characters: int) -> None:
        own = self._of.setdefault(person, Holding())
        for holding in (own, self._all_guests) if isinstance(person, Guest) else (own,):
            holding.items += items
            holding.characters += characters
        own.revision = next(self._revisions)
        if not own.items:
            del self._of[person]


def _size(key: Key) -> int:
    return sum(map(len, key))
