"""What the store holds and hands out: facts, wordings, and the claims that say who taught them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

from engine.errors import InputError
from engine.store.users import Person

Status = Literal["trusted", "private", "pending", "verified", "rejected"]
Key = tuple[str, ...]
Triple = tuple[str, str, str]
MAX_VALUE = 10_000  # characters
CONVERSATION = "conversation"  # the source of what was taught, not imported


class Fact(NamedTuple):
    head: str
    relation: str
    tail: str
    status: Status = "trusted"

    @property
    def key(self) -> Triple:
        return self.head, self.relation, self.tail


class Wording(NamedTuple):
    """`text` means `meaning` (any JSON) within `scope`: an app's name, or "knowledge"."""

    scope: str
    kind: str
    text: str
    meaning: Any
    status: Status = "pending"

    @property
    def key(self) -> Key:
        return self.scope, self.kind, self.text, json.dumps(self.meaning, ensure_ascii=False, sort_keys=True)


Item = Fact | Wording


class Change(NamedTuple):
    """An item became visible to everyone, or ceased to be."""

    item: Item
    added: bool


@dataclass(frozen=True)
class Claim:
    """An item with its provenance. An imported fact has no teacher."""

    item: Item
    teachers: tuple[Person, ...]  # the first one, then those who taught it again
    source: str
    time: datetime
    votes: Mapping[str, bool | None] = field(default_factory=dict)  # None is a skip

    @cached_property
    def key(self) -> Key:
        return self.item.key

    @property
    def status(self) -> Status:
        return self.item.status

    @property
    def scope(self) -> str | None:
        """None for a fact."""
        return self.item.scope if isinstance(self.item, Wording) else None

    @property
    def teacher(self) -> Person | None:
        return self.teachers[0] if self.teachers else None

    @property
    def confirmations(self) -> int:
        return sum(vote is True for vote in self.votes.values())

    @property
    def denials(self) -> int:
        return sum(vote is False for vote in self.votes.values())

    @property
    def skips(self) -> int:
        return sum(vote is None for vote in self.votes.values())


def now() -> datetime:
    """UTC without a zone, as the database keeps it."""
    return datetime.now(UTC).replace(tzinfo=None)


def item_of(key: Sequence[str], status: Status) -> Item:
    if len(key) == 3:
        return Fact(key[0], key[1], key[2], status)
    return Wording(key[0], key[1], key[2], json.loads(key[3]), status)


def checked_value(value: object, what: str) -> str:
    if not isinstance(value, (str, int, float)):
        raise InputError(f"the {what} must be text, not {type(value).__name__}")
    text = str(value).strip()
    if not text:
        raise InputError(f"the {what} is empty")
    if len(text) > MAX_VALUE:
        raise InputError(f"the {what} has {len(text):,} characters; the limit is {MAX_VALUE:,}")
    if not text.isprintable() and any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise InputError(f"the {what} holds a character that is not text")
    return text


def checked_triple(fact: Sequence[object]) -> Triple:
    if not isinstance(fact, tuple | list) or (len(fact) != 3 and not isinstance(fact, Fact)):
        raise InputError(f"a fact is a head, a relation and a tail, not {fact!r:.80}")
    return checked_value(fact[0], "head"), checked_value(fact[1], "relation"), checked_value(fact[2], "tail")


def checked_json(value: object, what: str, limit: int = MAX_VALUE) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False, sort_keys=True, allow_nan=False)
        size = len(text.encode())
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the {what} cannot be kept as JSON: {error}") from error
    if size > limit:
        raise InputError(f"the {what} takes {size:,} bytes; the limit is {limit:,}")
    return text


def checked_key(item: Sequence[object]) -> Key:
    if not isinstance(item, Wording):
        return checked_triple(item)
    texts = (checked_value(getattr(item, name), name) for name in ("scope", "kind", "text"))
    return *texts, checked_json(item.meaning, "meaning")
