"""How much the store keeps for one user. The operator's imports count against none of it."""

from typing import NamedTuple

from engine.errors import InputError
from engine.store.users import Guest, Person


class Allowance(NamedTuple):
    items: int  # facts and wordings
    characters: int  # in those items
    feedback: int  # ratings and better replies


GUEST = Allowance(items=5_000, characters=1_000_000, feedback=200)
NAMED = Allowance(items=100_000, characters=20_000_000, feedback=5_000)
# Anyone can become a new guest, so guests also share one allowance.
ALL_GUESTS = Allowance(items=250_000, characters=50_000_000, feedback=5_000)
PRIVATE_FILE = 5_000_000  # bytes, packed or unpacked


def allowance(person: Person) -> Allowance:
    return GUEST if isinstance(person, Guest) else NAMED


def check_room(person: Person, part: str, own: int, of_all_guests: int) -> None:
    """Refuses a write that would bring one part of an allowance to these amounts."""
    what = {"items": "facts and wordings", "characters": "characters", "feedback": "opinions of replies"}[
        part
    ]
    if own > (limit := getattr(allowance(person), part)):
        raise InputError(f"the limit is {limit:,} {what} of one's own; forget some to make room")
    if isinstance(person, Guest) and of_all_guests > getattr(ALL_GUESTS, part):
        raise InputError(f"the limit on all guests' {what} is reached; sign in, or try again later")
