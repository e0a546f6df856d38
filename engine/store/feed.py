"""What changed, so that the indexes of other packages can catch up without being rebuilt."""

from collections import deque
from itertools import takewhile

from engine.store.records import Change

KEPT = 5000  # changes; an index that is further behind is better rebuilt


class Feed:
    def __init__(self) -> None:
        self.revision = 0
        self.public_revision = 0  # of the last change that everyone can see
        self._complete_since = 0
        self._log: deque[tuple[int, Change]] = deque()

    def publish(self, changes: list[Change]) -> None:
        self.revision += 1
        if changes:
            self.public_revision = self.revision
        self._log.extend((self.revision, change) for change in changes)
        while len(self._log) > KEPT:
            self._complete_since = self._log.popleft()[0]

    def publish_too_many(self) -> None:
        self.revision += 1
        self._complete_since = self.public_revision = self.revision
        self._log.clear()

    def since(self, revision: int) -> list[Change] | None:
        if revision < self._complete_since:
            return None
        newer = takewhile(lambda entry: entry[0] > revision, reversed(self._log))
        return [change for _, change in newer][::-1]
