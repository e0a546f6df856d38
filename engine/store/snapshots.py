"""Closed copies of a live store, in a folder that may be a mounted bucket, and the way back from them.

A snapshot's name holds its number, its store's family and its checksum. A store notes the last snapshot
that it gave or came from, so no clock decides which of the two is newer. The folder is never locked.
"""

import glob
import hashlib
import logging
import secrets
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from engine.store.database import Database, StoreError
from engine.store.replacing import DRAFT, replacing
from engine.store.store import Store

KEPT = 3
OUTDATED = 24 * 3600  # seconds for which a snapshot outlives the next one, and with it what was erased
NAMES = "hearsay-" + "[0-9]" * 8 + "-*-*.duckdb"
log = logging.getLogger(__name__)
_saving = threading.Lock()


class Mark(NamedTuple):
    """A store's last snapshot, and the fingerprint of what is known to be safe in it."""

    name: str
    fingerprint: str = ""

    @classmethod
    def of(cls, database: Database) -> "Mark":
        return cls(*database.run("FROM last_snapshot")[0])

    def write(self, database: Database) -> None:
        database.run("UPDATE last_snapshot SET name = ?, fingerprint = ?", *self)

    def has_not_seen(self, snapshot: Path) -> bool:
        is_earlier = self.is_related(snapshot) and _number(snapshot.name) < _number(self.name)
        return snapshot.name != self.name and not is_earlier

    def is_related(self, snapshot: Path) -> bool:
        return _family(snapshot.name) == _family(self.name)

    def next_name(self, others: list[Path], checksum: str) -> str:
        last = _number(self.name) - (not self.fingerprint)  # an attempt that failed uses up no number
        number = max(0, last, *(_number(snapshot.name) for snapshot in others)) + 1
        return f"hearsay-{number:08}-{_family(self.name) or secrets.token_hex(4)}-{checksum}.duckdb"


class Snapshots:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser()

    def save(self, store: Store) -> Path | None:
        """The new snapshot, or None if nothing changed. The store serves its users meanwhile."""
        with _saving, self._explained():
            mark, saved = Mark.of(store.database), None
            is_there = any(snapshot.name == mark.name for snapshot in self._all())
            if not is_there or mark.fingerprint != store.database.fingerprint():
                saved = self._take(store.database, mark)
            self._prune(Mark.of(store.database))
            return saved

    def restore(self, path: str | Path) -> Path | None:
        """Brings a closed or missing store up to date. Returns the snapshot used, if one was."""
        path, mark, has_changed = Path(path).expanduser(), Mark(""), False
        if path.exists():
            with closing(Database(path)) as database:
                mark = Mark.of(database)
                has_changed = mark.fingerprint != database.fingerprint()
        with self._explained():
            unseen = [*filter(mark.has_not_seen, self._all())]
            newest = next(filter(_is_whole, reversed(unseen)), None)
            if unseen and not newest and not path.exists():
                raise StoreError(
                    f"every snapshot in {self.folder} is damaged; move them away to start with an empty store"
                )
            if newest and path.exists() and (has_changed or not mark.is_related(newest)):
                raise StoreError(
                    f"{path} and the snapshot {newest} each hold changes that the other may lack; "
                    "move away the store to restore the snapshot, or the snapshots to keep the store"
                )
            if newest:
                _install(newest, path)
            return newest

    def _all(self) -> list[Path]:
        """Oldest first. A folder that cannot be read is an error, not an empty one."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return sorted(path for path in self.folder.iterdir() if path.match(NAMES))

    def _take(self, database: Database, mark: Mark) -> Path:
        for leftover in self.folder.glob(f"{DRAFT}*-{NAMES}"):
            leftover.unlink()
        earlier = self._all()
        with _scratch(database) as local:
            database.copy_to(copy := Path(local, "copy.duckdb"))
            with closing(Database(copy)) as copied:
                fingerprint = copied.fingerprint()
            snapshot = self.folder / mark.next_name(earlier, _checksum(copy))
            for stranger in filter(mark.has_not_seen, earlier):
                aside = stranger.rename(stranger.with_suffix(".set-aside"))
                log.warning("%s is damaged or from another server; it is kept as %s", stranger, aside.name)
            # Noted first, so that after a kill the store does not take its own snapshot for a stranger's.
            Mark(snapshot.name).write(database)
            with replacing(snapshot) as draft:
                shutil.copyfile(copy, draft)
        Mark(snapshot.name, fingerprint).write(database)
        return snapshot

    def _prune(self, mark: Mark) -> None:
        own = [snapshot for snapshot in self._all() if not mark.has_not_seen(snapshot)]
        for age in range(1, len(own)):
            if age >= KEPT or (time.time() - own[-age].stat().st_mtime > OUTDATED and _is_whole(own[-age])):
                for outdated in own[:-age]:
                    outdated.unlink()
                return

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"the snapshots in {self.folder} cannot be read or written ({error})") from error


def _scratch(database: Database) -> TemporaryDirectory[str]:
    """Beside the store, where what a kill left behind is found again."""
    if not database.file:
        return TemporaryDirectory()
    prefix = f"{DRAFT}{database.file.name}-"
    for leftover in database.file.parent.glob(f"{glob.escape(prefix)}*/"):
        shutil.rmtree(leftover)
    return TemporaryDirectory(prefix=prefix, dir=database.file.parent)


def _install(snapshot: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        shutil.copyfile(snapshot, draft)
        with closing(Database(draft, name=str(snapshot))) as database:
            Mark(snapshot.name, database.fingerprint()).write(database)
        Path(f"{path}.wal").unlink(missing_ok=True)  # the log of a store that is gone


def _is_whole(snapshot: Path) -> bool:
    if not (whole := snapshot.stem.endswith(f"-{_checksum(snapshot)}")):
        log.warning("%s is damaged or was cut short; it is passed over and left as it is", snapshot)
    return whole


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _number(name: str) -> int:
    return int(name.split("-")[1]) if name else 0


def _family(name: str) -> str:
    """Drawn for a store's first snapshot, and handed on to all that descend from it."""
    return name and name.split("-")[2]
