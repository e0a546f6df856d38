"""One DuckDB connection behind one lock: opening, migrating, transactions, and failures in plain words."""

import gc
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import duckdb
import numpy as np

from engine.errors import InputError
from engine.store.schema import MIGRATIONS

STORAGE = "v1.4.0"
NO_ROOM = "No space left", "quota exceeded", "File too large", "not enough space"
OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
# DuckDB would share a file within a process, but each Store would trust its own indexes.
_open_files: WeakValueDictionary[Path, "Database"] = WeakValueDictionary()
_opening = threading.Lock()


class StoreError(InputError):
    """The store cannot be opened, read or written."""


class Database:
    def __init__(self, path: str | Path, name: str | None = None) -> None:
        self.lock = threading.RLock()
        self.file = None if str(path) == ":memory:" else Path(path).expanduser().resolve()
        self._name = name or str(path)  # for messages
        self._on_commit: list[Callable[[], None]] | None = None  # None outside a transaction
        with _opening:
            if self.file in _open_files:
                gc.collect()  # a store that was dropped without being closed
            if self.file in _open_files:
                raise StoreError(f"{path} is already open in this program; share one Store, or close it")
            self._connection = self._connect()
            if self.file:
                _open_files[self.file] = self
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self.lock, _opening:
            self._connection.close()
            if self.file:
                del _open_files[self.file]
                self.file = None

    def run(self, sql: str, *parameters: object) -> list[Any]:
        with self.lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def columns(self, sql: str, *parameters: object) -> list[np.ndarray]:
        """A long read of what is committed, beside the store's users."""
        with self._aside() as cursor:
            return [*map(np.asarray, cursor.execute(sql, parameters).fetchnumpy().values())]

    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            columns = [*map(list, zip(*rows, strict=True))]
            self.run(f"INSERT INTO {table} SELECT {', '.join(['unnest(?)'] * len(columns))}", *columns)

    def append(self, table: str, columns: Mapping[str, np.ndarray]) -> None:
        self._run_on_batch(f"INSERT INTO {table} BY NAME FROM batch", columns)

    def delete(self, table: str, columns: Mapping[str, np.ndarray]) -> None:
        same = " AND ".join(f"{table}.{name} = batch.{name}" for name in columns)
        self._run_on_batch(f"DELETE FROM {table} USING batch WHERE {same}", columns)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Within another one, it is part of that one."""
        with self.lock:
            if self._on_commit is not None:
                yield
                return
            self.run("BEGIN")
            self._on_commit = []
            try:
                yield
                self.run("COMMIT")
            except BaseException:
                with suppress(duckdb.Error):  # a failed commit has already rolled back
                    self._connection.rollback()
                raise
            finally:
                followers, self._on_commit = self._on_commit, None
            for follow in followers:
                follow()

    def on_commit(self, follow: Callable[[], None]) -> None:
        """Memory follows the disk: `follow` runs once the open transaction is committed."""
        assert self._on_commit is not None
        self._on_commit.append(follow)

    def fingerprint(self) -> str:
        """Equal for equal contents. It reads every row, beside the store's users."""
        with self._aside() as cursor:
            tables = [name for (name,) in cursor.execute("SHOW TABLES").fetchall() if name != "last_snapshot"]
            sums = ", ".join(f"(SELECT sum(hash(row)) FROM {table} AS row)" for table in tables)
            return str(cursor.execute(f"SELECT md5(concat_ws(' ', {sums}))").fetchall()[0][0])

    def copy_to(self, path: Path) -> None:
        """A closed copy of one moment, made beside the store's users. It holds nothing that was deleted."""
        with self._aside() as cursor:
            name = cursor.execute("SELECT current_database()").fetchall()[0][0].replace('"', '""')
            target = str(path).replace("'", "''")
            cursor.execute(f"ATTACH '{target}' AS \"{name} copy\" (STORAGE_VERSION '{STORAGE}')")
            try:
                cursor.execute(f'COPY FROM DATABASE "{name}" TO "{name} copy"')
            finally:
                cursor.execute(f'DETACH "{name} copy"')

    @contextmanager
    def _aside(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with self._explained():
            with self.lock:
                cursor = self._connection.cursor()
            with cursor:
                yield cursor

    def _run_on_batch(self, sql: str, columns: Mapping[str, np.ndarray]) -> None:
        with self.lock, self._explained():
            self._connection.register("batch", {n: np.ascontiguousarray(c) for n, c in columns.items()})
            self._connection.execute(sql)
            self._connection.unregister("batch")

    def _connect(self) -> duckdb.DuckDBPyConnection:
        try:
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
            config = OFFLINE | {"storage_compatibility_version": STORAGE}
            return duckdb.connect(self.file or ":memory:", config=config)
        except (duckdb.Error, OSError) as error:
            if "lock on file" in str(error) or "already open" in str(error):
                raise StoreError(f"{self._name} is in use by another process; stop that one first") from error
            is_readable = self.file and self.file.is_file() and "denied" not in str(error)
            cause = "is damaged or not a store" if is_readable else "cannot be opened"
            raise StoreError(f"{self._name} {cause} ({error})") from error

    def _migrate(self) -> None:
        tables = {name for (name,) in self.run("SHOW TABLES")}
        if tables and not {"format", "claims"} <= tables:
            raise StoreError(f"{self._name} is not a Hearsay store")
        version = self.run("SELECT version FROM format")[0][0] if tables else 0
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{self._name} was written by a newer Hearsay (format {version}; this one reads up to "
                f"{len(MIGRATIONS)}): upgrade to open it"
            )
        if tables:
            self.fingerprint()  # reads every block, so that damage is met before anything is written
        if version < len(MIGRATIONS):
            with self.transaction():
                for migration in MIGRATIONS[version:]:
                    self.run(migration)
                self.run("UPDATE format SET version = ?", len(MIGRATIONS))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except duckdb.ConnectionException as error:
            raise StoreError(f"{self._name} is closed") from error
        except duckdb.FatalException as error:
            raise StoreError(
                f"{self._name} has stopped; check the disk, then open it again ({error})"
            ) from error
        except duckdb.ProgrammingError:
            raise
        except duckdb.Error as error:  # a failed checksum has no class of its own
            is_full = any(sign in str(error) for sign in NO_ROOM)
            cause = "found its disk full" if is_full else "is damaged or cannot be written"
            raise StoreError(f"{self._name} {cause}; nothing was changed ({error})") from error
