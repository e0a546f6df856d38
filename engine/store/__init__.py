"""The bot's memory, in DuckDB: facts, wordings, votes, feedback. The only package with SQL."""

from engine.store.database import StoreError
from engine.store.feedback import Feedback
from engine.store.formats import FORMATS
from engine.store.formats.reading import Report
from engine.store.listing import Page
from engine.store.records import Change, Claim, Fact, Status, Wording
from engine.store.snapshots import Snapshots
from engine.store.store import Store
from engine.store.triples import Triples
from engine.store.users import ANONYMOUS, Guest, User, identify

__all__ = [
    "ANONYMOUS",
    "FORMATS",
    "Change",
    "Claim",
    "Fact",
    "Feedback",
    "Guest",
    "Page",
    "Report",
    "Snapshots",
    "Status",
    "Store",
    "StoreError",
    "Triples",
    "User",
    "Wording",
    "identify",
]
