"""Facts and wordings with their provenance, one at a time or as the pages of a search."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from engine.errors import InputError
from engine.store.memory import NO_ROWS, Memory, locked
from engine.store.records import Claim, Status, checked_key
from engine.store.users import User, identify
from engine.text.message import checked_message

FILTERS = (*get_args(Status), "disputed")
VOTED_ON = ("pending", "verified", "rejected")
MAX_WORDS = 10


class Page(NamedTuple):
    claims: list[Claim]
    total: int


class Listing(Memory):
    @locked
    def claim(self, item: Sequence[Any], user: User = None) -> Claim | None:
        """Where an item comes from, if it is public or this user taught it."""
        key = checked_key(item)
        person = None if user is None else identify(user)
        shared = self._ledger.get(key)
        if shared and shared.status != "verified" and person not in shared.teachers:
            shared = None
        return self._imported(key) or shared or (self._ledger.get(key, person) if person else None)

    def browse(
        self,
        search: str = "",
        user: User = None,
        status: str | None = None,
        scope: str | None = None,
        source: str | None = None,
        operator: bool = False,
        offset: int = 0,
        limit: int = 50,
    ) -> Page:
        """The facts (with a scope, the wordings) that hold every word searched, the newly learned first.

        The operator also sees what others have pending or rejected. Nobody sees another's private items.
        """
        if status not in (None, *FILTERS):
            raise InputError(f"the status is one of {', '.join(FILTERS)}, not {status!r}")
        if offset < 0 or limit < 0:
            raise InputError("a page's offset and limit cannot be negative")
        words = list(dict.fromkeys(checked_message(search).lower().split())) if search.strip() else []
        if len(words) > MAX_WORDS:
            words = [" ".join(search.lower().split())]  # as a phrase: each word costs a scan
        with_imports = scope is None and status in (None, "trusted")
        for word in words if with_imports else ():
            self._trusted.look_up(word)  # before the lock, so that nobody waits for it
        with self.database.lock:
            claims = [
                claim
                for claim in self._listed(user, status, scope, operator)
                if source in (None, claim.source)
                and all(word in "\n".join(claim.key).lower() for word in words)
            ]
            claims.sort(key=lambda claim: claim.time, reverse=True)
            rows = self._trusted.search(words, source) if with_imports else NO_ROWS
            shown = rows[max(offset - len(claims), 0) : max(offset + limit - len(claims), 0)]
            imported = filter(None, (self._imported(fact.key) for fact in self._trusted.facts(shown)))
            return Page([*claims[offset : offset + limit], *imported], len(claims) + len(rows))

    @locked
    def sources(self) -> dict[str, int]:
        """How many trusted facts each import gave."""
        return self._trusted.sources()

    def _listed(self, user: User, status: str | None, scope: str | None, operator: bool) -> list[Claim]:
        def shared(*statuses: str) -> list[Claim]:
            return [claim for name in statuses for claim in self._ledger.group(("status", name, scope))]

        if status == "disputed":
            denied = (claim for claim in shared("trusted", *VOTED_ON) if claim.denials)
            return [imported for claim in denied if (imported := self._imported(claim.key))]
        wanted = [name for name in (VOTED_ON if operator else ["verified"]) if status in (None, name)]
        taught = () if user is None else self._ledger.group(("teacher", identify(user)))
        unlisted = (claim for claim in taught if claim.scope == scope and claim.status not in wanted)
        own = [claim for claim in unlisted if status in (None, claim.status)]
        return [claim for claim in shared(*wanted) + own if claim.key not in self._trusted]
