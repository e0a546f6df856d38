"""The names of entities or of relations, by number. A name keeps its number for ever."""

from functools import cached_property, lru_cache

import numpy as np

from engine.store.database import Database

SEARCHES_KEPT = 32  # words, so that turning a page scans nothing


class Names:
    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table = database, table
        self.list: list[str] = database.columns(f"SELECT name FROM {table} ORDER BY id")[0].tolist()
        self._found = lru_cache(SEARCHES_KEPT)(self._scan)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.list, range(len(self.list)), strict=True))

    def holding(self, word: str) -> np.ndarray:
        """For each name, whether it holds this lower-case word. It needs no lock."""
        return self._found(word, len(self.list))

    def plan(self, names: list[str]) -> tuple[np.ndarray, list[str]]:
        """The numbers that these distinct names have or would get, and the names that are new."""
        known = self.numbers.get
        numbers = np.array([known(name, -1) for name in names], np.int32)
        new = np.flatnonzero(numbers < 0)
        numbers[new] = np.arange(len(new)) + len(self.list)
        return numbers, [names[i] for i in new.tolist()]

    def add(self, new: list[str]) -> None:
        """Within a transaction."""
        if new:
            ids = np.arange(len(new)) + len(self.list)
            self._database.append(self._table, {"id": ids, "name": np.array(new, object)})
            self._database.on_commit(lambda: self._extend(new))

    def _extend(self, new: list[str]) -> None:
        self.numbers.update(zip(new, range(len(self.list), len(self.list) + len(new)), strict=True))
        self.list += new

    def _scan(self, word: str, count: int) -> np.ndarray:
        name = "name" if word == word.upper() else "lower(name)"  # Chinese and digits have no case
        sql = f"SELECT id FROM {self._table} WHERE id < ? AND contains({name}, ?)"
        holds = np.zeros(count, bool)
        holds[self._database.columns(sql, count, word)[0]] = True
        return holds
