"""What the chat remembers of one user between visits. It lives in their private notes."""

from engine.store import ANONYMOUS, Store, User, identify

_REMEMBERED = 50  # topics


class Acquaintance:
    def __init__(self, store: Store, user: User):
        self._store, self._user = store, identify(user)
        # Everyone who gives no name is the same anonymous guest, so nothing may be kept for them.
        self._kept = self._user != ANONYMOUS
        self._notes = store.notes.of(self._user) if self._kept else {}

    @property
    def visits(self) -> int:
        return int(self._notes.get("visits", 0))

    @property
    def name(self) -> str | None:
        return self._notes.get("name") or (self._user if isinstance(self._user, str) else None)

    @property
    def liked(self) -> list[str]:
        return [topic for topic, liked in self._notes.get("tastes", {}).items() if liked]

    @property
    def disliked(self) -> set[str]:
        return {topic for topic, liked in self._notes.get("tastes", {}).items() if not liked}

    def count_visit(self) -> None:
        self._note("visits", self.visits + 1)

    def call(self, name: str) -> None:
        self._note("name", name)

    def feel(self, topic: str, liked: bool) -> None:
        others = [taste for taste in self._notes.get("tastes", {}).items() if taste[0] != topic]
        self._note("tastes", dict([*others, (topic, liked)][-_REMEMBERED:]))

    def _note(self, name: str, value: object) -> None:
        self._notes[name] = value
        if self._kept:
            self._store.notes.set(self._user, name, value)
