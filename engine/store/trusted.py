"""The operator's facts. They are kept as numbers, and mirrored in arrays so that a lookup needs no query."""

from collections import Counter
from datetime import datetime
from functools import lru_cache
from itertools import compress

import numpy as np

from engine.store.database import Database
from engine.store.names import Names
from engine.store.records import Fact, now
from engine.store.triples import Triples

HEAD, RELATION, TAIL, IMPORT = range(4)
UNSORTED = 10_000  # this many of the newest rows are scanned before an index is sorted again


class TrustedFacts:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._entities, self._relations = Names(database, "entities"), Names(database, "relations")
        self._imports: dict[int, tuple[str, datetime]] = {
            number: (source, time) for number, source, time in database.run("FROM imports ORDER BY id")
        }
        self._table = np.array(database.columns("FROM facts ORDER BY rowid"), np.int32)  # (4, facts)
        self._indexes: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        # Every claim that is shown is first looked for here, again and again.
        self._holds = lru_cache(100_000)(lambda triple: len(self.find(*triple)) > 0)

    def __len__(self) -> int:
        return self._table.shape[1]

    @property
    def ever_filled(self) -> bool:
        return bool(self._imports)

    def __contains__(self, key: tuple[str, ...]) -> bool:
        return len(key) == 3 and self._holds(key)

    def find(
        self, head: str | None = None, relation: str | None = None, tail: str | None = None
    ) -> np.ndarray:
        """The positions of the matching facts, oldest first."""
        given = (
            (HEAD, head, self._entities),
            (TAIL, tail, self._entities),
            (RELATION, relation, self._relations),
        )
        wanted = [(column, names.numbers.get(name, -1)) for column, name, names in given if name is not None]
        if not wanted:
            return np.arange(len(self))
        if any(number < 0 for _, number in wanted):
            return np.arange(0)
        rows = self._rows_with(*wanted[0])
        for column, number in wanted[1:]:
            rows = rows[self._table[column, rows] == number]
        return rows

    def look_up(self, word: str) -> tuple[np.ndarray, np.ndarray]:
        """Which entities and relations hold a word: the slow part of a search, which needs no lock."""
        return self._entities.holding(word), self._relations.holding(word)

    def search(self, words: list[str], source: str | None) -> np.ndarray:
        """The positions of the facts that hold all of these lower-case words."""
        keep, (heads, links, tails, imports) = np.ones(len(self), bool), self._table
        if source is not None:
            keep = np.isin(imports, [n for n, (name, _) in self._imports.items() if name == source])
        for entities, relations in map(self.look_up, words):
            keep &= entities.take(heads) | relations.take(links) | entities.take(tails)
        return np.flatnonzero(keep)

    def facts(self, rows: np.ndarray) -> list[Fact]:
        entities, relations = self._entities.list, self._relations.list
        columns = self._table[:IMPORT, rows].tolist()
        return [Fact(entities[h], relations[r], entities[t]) for h, r, t in zip(*columns, strict=True)]

    def origin(self, row: int) -> tuple[str, datetime]:
        return self._imports[self._table[IMPORT, row]]

    def sources(self) -> dict[str, int]:
        """Each import's rows lie together, in the order of the imports."""
        ends = np.searchsorted(self._table[IMPORT], np.array([*self._imports], np.int32), "right")
        counts: Counter[str] = Counter()
        for (source, _), count in zip(self._imports.values(), np.diff(ends, prepend=0).tolist(), strict=True):
            counts[source] += count
        return dict(+counts)

    def triples(self, extra: Triples) -> Triples:
        """A copy of these facts followed by `extra`, without the names that only forgotten facts used."""
        table, new_entities, new_relations = self._numbered(extra)
        table = np.hstack([self._table[:IMPORT], table])
        entities, (heads, tails) = _compacted(self._entities.list + new_entities, table[[HEAD, TAIL]])
        names, relations = _compacted(self._relations.list + new_relations, table[RELATION])
        return Triples(entities, names, heads, relations, tails)

    def add(self, triples: Triples, source: str) -> np.ndarray:
        """Adds the facts that are new, all or none, and returns their positions."""
        table, new_entities, new_relations = self._numbered(triples)
        table = table[:, self._are_new(table)]
        if not table.size:
            return np.arange(0)
        number, time = max(self._imports, default=0) + 1, now()
        table = np.vstack([table, np.full(table.shape[1], number, np.int32)])
        with self._database.transaction():
            self._entities.add(new_entities)
            self._relations.add(new_relations)
            self._database.insert("imports", [(number, source, time)])
            self._database.append("facts", _named(table))
        self._imports[number] = source, time
        self._table = np.ascontiguousarray(np.hstack([self._table, table]))
        self._holds.cache_clear()
        return np.arange(len(self) - table.shape[1], len(self))

    def delete(self, rows: np.ndarray) -> None:
        """Within a transaction."""
        if len(rows):
            self._database.delete("facts", _named(self._table[:IMPORT, rows]))
            self._database.on_commit(lambda: self._discard(rows))

    def _discard(self, rows: np.ndarray) -> None:
        keep = np.ones(len(self), bool)
        keep[rows] = False
        self._table, moved = self._table.compress(keep, axis=1), keep.cumsum() - 1
        self._holds.cache_clear()
        for column, (order, _) in self._indexes.items():
            self._index(column, moved[order[keep[order]]])

    def _numbered(self, triples: Triples) -> tuple[np.ndarray, list[str], list[str]]:
        entities, new_entities = self._entities.plan(triples.entities)
        relations, new_relations = self._relations.plan(triples.relation_names)
        table = np.array([entities[triples.heads], relations[triples.relations], entities[triples.tails]])
        return table, new_entities, new_relations

    def _are_new(self, table: np.ndarray) -> np.ndarray:
        """Which of these facts are neither stored nor a repeat of an earlier one."""
        rivals = self._table[:IMPORT, np.isin(self._table[HEAD], table[HEAD])]
        both = np.hstack([rivals, table])
        order = np.lexsort(both)
        first = np.ones(len(order), bool)
        first[order[1:]] = np.diff(both[:, order]).any(0)
        return first[rivals.shape[1] :]

    def _index(self, column: int, order: np.ndarray) -> None:
        """Keeps the first rows' order by this column, and where each number starts in that order."""
        counts = np.bincount(self._table[column, : len(order)])
        self._indexes[column] = order, np.r_[0, counts.cumsum()]

    def _rows_with(self, column: int, number: int) -> np.ndarray:
        values = self._table[column]
        if column not in self._indexes or len(values) - len(self._indexes[column][0]) > UNSORTED:
            # Sorting value and position as one number is several times faster than a stable argsort.
            self._index(column, np.sort(values.astype(np.int64) << 32 | np.arange(len(values))) & 0xFFFFFFFF)
        order, starts = self._indexes[column]
        rows = order[starts[number] : starts[number + 1]] if number + 1 < len(starts) else order[:0]
        if len(order) == len(values):
            return rows
        return np.concatenate([rows, len(order) + np.flatnonzero(values[len(order) :] == number)])


def _named(table: np.ndarray) -> dict[str, np.ndarray]:
    return dict(zip(("head", "relation", "tail", "import"), table, strict=False))


def _compacted(names: list[str], numbers: np.ndarray) -> tuple[list[str], np.ndarray]:
    used = np.zeros(len(names), bool)
    used[numbers] = True
    return list(compress(names, used.tolist())), (used.cumsum(dtype=np.int32) - 1)[numbers]
