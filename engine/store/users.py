"""Who is speaking. A named user is a string and a guest is a `Guest`, so no typed name can pose as one."""

import secrets
from dataclasses import dataclass, field

from engine.errors import InputError

MAX_NAME = 100


@dataclass(frozen=True)
class Guest:
    """`Guest()` is a new guest; `Guest(token)` is the same one again."""

    token: str = field(default_factory=lambda: secrets.token_hex(16), repr=False)

    def __post_init__(self) -> None:
        _check(self.token, "a guest's token")

    def __str__(self) -> str:
        return "guest"


def _check(text: object, what: str) -> None:
    if not (isinstance(text, str) and 0 < len(text) <= MAX_NAME and text.isprintable()):
        raise InputError(f"{what} must be 1 to {MAX_NAME} printable characters")


Person = str | Guest
User = Person | None
ANONYMOUS = Guest("anonymous")


def identify(user: User) -> Person:
    """The user as the store knows them. No user at all is the one anonymous guest."""
    if user is None:
        return ANONYMOUS
    if isinstance(user, Guest):
        return user
    name = " ".join(user.split()) if isinstance(user, str) else user
    _check(name, "a user's name")
    return name


def encode_user(user: User) -> str:
    person = identify(user)
    return f"guest:{person.token}" if isinstance(person, Guest) else f"user:{person}"


def decode_user(text: str) -> Person:
    kind, _, name = text.partition(":")
    return Guest(name) if kind == "guest" else name
