"""The facts in memory, by number: the public ones once, and a thin view over them for each user.

A step is a relation with a direction: 2r walks relation r from head to tail, 2r + 1 walks it back.
An edge is a (step, neighbour) pair in an entity's row, so a fact is two edges.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from engine.knowledge.inference.rows import LOW, Ints, Patch, Rows, pack, spread, starting_with
from engine.store import Triples

Triple = tuple[str, str, str]


class Names(list[str]):
    """Names numbered in order of arrival."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__(names)
        self.numbers = dict(zip(self, range(len(self)), strict=True))

    def number(self, name: str) -> int:
        if name not in self.numbers:
            self.append(name)
            self.numbers[name] = len(self) - 1
        return self.numbers[name]


def _edges(heads: Ints, relations: Ints, tails: Ints) -> tuple[Ints, Ints]:
    both_ways = pack(2 * relations, tails), pack(2 * relations + 1, heads)
    return np.concatenate([heads, tails]), np.concatenate(both_ways)


class Index:
    def __init__(self, facts: Triples) -> None:
        heads, relations, tails = np.array([facts.heads, facts.relations, facts.tails], np.int64)
        self.entities, self.relations = Names(facts.entities), Names(facts.relation_names)
        self.edges = Rows(*_edges(heads, relations, tails), len(self.entities))
        self.ends = Rows(relations, pack(heads, tails), len(self.relations))  # each relation's facts
        self.size = len(facts)
        self.changes = 0
        self.lock = threading.RLock()
        self.public = View(self)

    def numbered(self, triple: Triple) -> tuple[int, int, int]:
        self.edges.grow(len(self.entities) + 2)
        self.ends.grow(len(self.relations) + 1)
        head, relation, tail = triple
        return self.entities.number(head), self.relations.number(relation), self.entities.number(tail)

    def update(self, triple: Triple, present: bool) -> None:
        with self.lock:
            head, relation, tail = self.numbered(triple)
            for rows, owner, pair in (
                (self.ends, relation, pack(head, tail)),
                (self.edges, head, pack(2 * relation, tail)),
                (self.edges, tail, pack(2 * relation + 1, head)),
            ):
                row = rows[owner]
                rows[owner] = np.insert(row, row.searchsorted(pair), pair) if present else row[row != pair]
            self.size += 1 if present else -1
            self.changes += 1


class View:
    """What one user may see. Only the rows that their own facts touch are copied."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.own: dict[Triple, tuple[int, int, int]] = {}
        self.models: dict[int, Any] = {}  # what was learned from this view, by step
        self._own_changes = 0
        self._patches: dict[Rows, Patch] = {}
        self._patched_at = -1

    @property
    def changes(self) -> int:
        return self.index.changes + self._own_changes

    def set_own(self, triples: list[Triple]) -> None:
        with self.index.lock:
            own = {triple: self.own.get(triple) or self.index.numbered(triple) for triple in triples}
            self._own_changes += len(own.keys() ^ self.own.keys())
            self.own = own

    def edges(self, entity: int) -> Ints:
        return self._row(self.index.edges, entity)

    def neighbours(self, entity: int, step: int) -> Ints:
        return starting_with(self.edges(entity), step)

    def count(self, relation: int) -> int:
        return len(self._row(self.index.ends, relation))

    def ends(self, step: int, limit: int | None = None) -> tuple[Ints, Ints]:
        """Where each of the step's edges starts, and where it leads."""
        pairs = spread(self._row(self.index.ends, step >> 1), limit)
        return (pairs & LOW, pairs >> 32) if step & 1 else (pairs >> 32, pairs & LOW)

    def triple(self, source: int, step: int, target: int) -> Triple:
        head, tail = (target, source) if step & 1 else (source, target)
        return self.index.entities[head], self.index.relations[step >> 1], self.index.entities[tail]

    @contextmanager
    def arrays(self) -> Iterator[Rows]:
        """The view's edges as flat arrays. Every other reader of the graph waits meanwhile."""
        edges = self.index.edges
        with self.index.lock:
            patch = self._patch(edges)
            edges.reserve(len(patch.pairs))
            with edges.patched(patch):
                yield edges

    @contextmanager
    def arrays_without(self, source: int, step: int, target: int) -> Iterator[Rows]:
        """The same, as if this fact were not known."""
        with self.index.lock:
            out, back = self.edges(source), self.edges(target)
            out, back = out[out != pack(step, target)], back[back != pack(step ^ 1, source)]
            if source == target:
                out = back = np.intersect1d(out, back)
            both = np.concatenate([out, back])
            patch = Patch(np.array([source, target]), both, np.array([(0, len(out)), (len(out), len(both))]))
            self.index.edges.reserve(len(both) + len(self._patch(self.index.edges).pairs))
            with self.arrays() as edges, edges.patched(patch):
                yield edges

    def _row(self, rows: Rows, owner: int) -> Ints:
        with self.index.lock:
            row = self._patch(rows).get(owner) if self.own else None
            return rows[owner] if row is None else row

    def _patch(self, rows: Rows) -> Patch:
        if self._patched_at != self.changes:
            heads, relations, tails = np.array(list(self.own.values()), np.int64).reshape(-1, 3).T
            self._patches = {
                self.index.edges: self.index.edges.adding(*_edges(heads, relations, tails)),
                self.index.ends: self.index.ends.adding(relations, pack(heads, tails)),
            }
            self._patched_at = self.changes
        return self._patches[rows]
