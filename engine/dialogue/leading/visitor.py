"""What the chat remembers of one user between visits. It lives in their private notes."""

from engine.knowledge.understanding.meanings import speaker
from engine.store import ANONYMOUS, Store, User, identify

_REMEMBERED = 50  # topics


class Acquaintance:
    def __init__(self, store: Store, user: User):
        self._store, self.user = store, identify(user)
        # Everyone who gives no name is the same anonymous guest, so nothing may be kept for them.
        self._kept = self.user != ANONYMOUS
        self._notes = store.notes.of(self.user) if self._kept else {}

    @property
    def visits(self) -> int:
        return int(self._notes.get("visits", 0))

    @property
    def name(self) -> str | None:
        return self._notes.get("name") or (self.user if isinstance(self.user, str) else None)

    @property
    def liked(self) -> list[str]:
        return [topic for topic, liked in self._notes.get("tastes", {}).items() if liked]

    @property
    def disliked(self) -> set[str]:
        return {topic for topic, liked in self._notes.get("tastes", {}).items() if not liked}

    @property
    def unwanted(self) -> set[str]:
        """As topics: what they disliked, and they themselves."""
        return self.disliked | {speaker(self.user)}

    @property
    def brought_a_graph(self) -> bool:
        return bool(self._store.private_sources(self.user))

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
            self._store.notes.set(self.user, name, value)
