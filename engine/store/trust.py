"""Who is believed: how votes settle a claim, and how settled claims weigh a user's votes."""

from collections import Counter
from collections.abc import Iterator

from engine.store.records import Claim, Status
from engine.store.users import Person

MARGIN = 2  # confirmations over denials, or the reverse, that settle a claim
OFTEN = 3  # a user overturned fewer times than this has a full vote


class Reputation:
    """How often each user's word was upheld or overturned by the others.

    Teaching and voting are counted apart, so that honest votes cannot pay for false teaching.
    """

    def __init__(self) -> None:
        self._record: Counter[tuple[Person, str, bool]] = Counter()
        self._weights: dict[Person, float] = {}
        self._changed: dict[Person, None] = {}

    def weight(self, person: Person) -> float:
        return self._weights.get(person, 1.0)

    def verdict(self, claim: Claim) -> Status:
        votes = [(self.weight(voter), vote) for voter, vote in claim.votes.items() if vote is not None]
        lead = sum(weight if vote else -weight for weight, vote in votes)
        return "verified" if lead >= MARGIN else "rejected" if lead <= -MARGIN else "pending"

    def update(self, old: Claim | None, new: Claim | None) -> None:
        before, after = list(_outcomes(old)), list(_outcomes(new))
        self._record.subtract(before)
        self._record.update(after)
        for person, _, _ in before + after:
            weight = min(self._earned(person, "teacher"), self._earned(person, "voter"))
            if weight != self.weight(person):
                self._weights[person] = weight
                self._changed[person] = None

    def take_changed(self) -> list[Person]:
        """Those whose weight has changed since the last call."""
        changed, self._changed = list(self._changed), {}
        return changed

    def _earned(self, person: Person, role: str) -> float:
        upheld, overturned = self._record[person, role, True], self._record[person, role, False]
        if overturned < OFTEN or upheld >= 3 * overturned:
            return 1.0
        return 0.5 if upheld > overturned else 0.0  # no better than a coin


def _outcomes(claim: Claim | None) -> Iterator[tuple[Person, str, bool]]:
    """Who spoke on a settled claim, in which role, and whether they were upheld."""
    if claim and claim.status in ("verified", "rejected"):
        true = claim.status == "verified"
        yield claim.teachers[0], "teacher", true
        yield from ((voter, "voter", vote == true) for voter, vote in claim.votes.items() if vote is not None)
