"""The bot's memory, in DuckDB: facts, wordings, votes, feedback. The only package with SQL."""

from engine.store.database import StoreError
from engine.store.feedback import Feedback
from engine.store.records import Change, Claim, Fact, Status, Wording
from engine.store.store import Page, Store
from engine.store.trusted import Triples
from engine.store.users import ANONYMOUS, Guest, User, identify

__all__ = [
    "ANONYMOUS",
    "Change",
    "Claim",
    "Fact",
    "Feedback",
    "Guest",
    "Page",
    "Status",
    "Store",
    "StoreError",
    "Triples",
    "User",
    "Wording",
    "identify",
]
