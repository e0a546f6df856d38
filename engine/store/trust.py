"""Who is believed: how votes settle a claim, and how settled claims weigh a user's later votes."""

from collections import Counter
from collections.abc import Iterator

from engine.store.records import Claim, Status
from engine.store.users import Person

MARGIN = 2  # confirmations over denials, or the reverse, that settle a claim


class Reputation:
    """How often each user's word, a teaching or a vote, was upheld or overturned by the others."""

    def __init__(self) -> None:
        self._upheld: Counter[Person] = Counter()
        self._overturned: Counter[Person] = Counter()

    def count(self, claim: Claim, times: int) -> None:
        if claim.status in ("verified", "rejected"):
            for person, word in _words(claim):
                record = self._upheld if word == (claim.status == "verified") else self._overturned
                record[person] += times

    def weight(self, person: Person) -> float:
        upheld, overturned = self._upheld[person], self._overturned[person]
        if overturned < 2 or 4 * overturned <= upheld:
            return 1.0
        return ((upheld + 1) / (upheld + overturned + 1)) ** 2

    def verdict(self, claim: Claim) -> Status:
        lead = sum(
            self.weight(v) * (1 if vote else -1) for v, vote in claim.votes.items() if vote is not None
        )
        return "verified" if lead >= MARGIN else "rejected" if lead <= -MARGIN else "pending"


def _words(claim: Claim) -> Iterator[tuple[Person, bool]]:
    yield claim.teachers[0], True
    yield from ((voter, vote) for voter, vote in claim.votes.items() if vote is not None)
