"""The facts in memory, by number: the public ones once, and a thin view over them for each user.

A step is a relation with a direction: 2r walks relation r from head to tail, 2r + 1 walks it back.
An edge is a (step, neighbour) pair in an entity's row, so a fact is two edges.
"""

import threading
import weakref
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import numpy as np

from engine.knowledge.inference.edges import Draft, Edges
from engine.knowledge.inference.numbering import Numbering
from engine.knowledge.inference.rows import (
    EMPTY,
    LOW,
    Ints,
    edited,
    merged,
    pack,
    rows_of,
    spread,
    starting_with,
)
from engine.store import Triples

Triple = tuple[str, str, str]
Numbers = tuple[int, int, int]  # a fact's head, relation and tail
Edits = dict[int, dict[int, bool]]  # by row: whether each pair is to be present


class Index:
    def __init__(self, facts: Triples) -> None:
        heads, relations, tails = np.array([facts.heads, facts.relations, facts.tails], np.int64)
        self.entities, self.relations = Numbering(facts.entities), Numbering(facts.relation_names)
        both_ways = np.concatenate([pack(2 * relations, tails), pack(2 * relations + 1, heads)])
        room = len(self.entities) + len(self.entities) // 8
        self.edges = Edges(rows_of(np.concatenate([heads, tails]), both_ways, room))
        ends = rows_of(relations, pack(heads, tails), len(self.relations))
        self.ends = {relation: ends[relation] for relation in range(len(self.relations))}  # its facts
        self.size = len(facts)
        self.changes = 0
        self._numbering = threading.Lock()
        self.dropped: list[dict[Triple, Numbers]] = []  # own facts whose numbers are yet to be released
        self.public = View(self)

    def numbered(self, triples: Collection[Triple]) -> dict[Triple, Numbers]:
        entities, relations = self.entities, self.relations
        with self._numbering:
            while self.dropped:
                for head, relation, tail in self.dropped.pop().values():
                    entities.release(head)
                    relations.release(relation)
                    entities.release(tail)
            self.edges.grow(len(entities) + 2 * len(triples))
            return {
                (h, r, t): (entities.number(h), relations.number(r), entities.number(t))
                for h, r, t in triples
            }

    def update(self, changes: Mapping[Triple, bool]) -> None:
        """Makes each fact present or absent."""
        edges, ends = _edits({numbers: changes[triple] for triple, numbers in self.numbered(changes).items()})
        self.edges.replace(
            {entity: edited(self.edges.rows[entity], edits) for entity, edits in edges.items()}
        )
        _apply(ends, self.ends)
        self.size = sum(map(len, self.ends.values()))
        self.changes += len(changes)


class View:
    """What one user may see. It holds only their own facts, and joins them to the public ones when asked."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.own: dict[Triple, Numbers] = {}
        self.models: dict[tuple[int, float], Any] = {}  # what was learned from this view, by step and effort
        self.learning = defaultdict[int, threading.Lock](threading.Lock)  # so that each is learned once
        self._edges: dict[int, Ints] = {}
        self._ends: dict[int, Ints] = {}
        self._own_changes = 0
        self._version = object()
        weakref.finalize(self, index.dropped.append, self.own)

    @property
    def changes(self) -> int:
        return self.index.changes + self._own_changes

    def set_own(self, triples: Collection[Triple]) -> None:
        gone = {triple: self.own.pop(triple) for triple in self.own.keys() - triples}
        new = self.index.numbered([triple for triple in triples if triple not in self.own])
        if not (gone or new):
            return
        edges, ends = _edits(dict.fromkeys(gone.values(), False) | dict.fromkeys(new.values(), True))
        _apply(edges, self._edges)
        _apply(ends, self._ends)
        self.own |= new
        self._own_changes, self._version = self._own_changes + len(gone) + len(new), object()
        if gone:
            self.models.clear()  # they may hold numbers that will go to other names
            self.index.dropped.append(gone)

    def parts(self, entity: int) -> tuple[Ints, Ints]:
        """The entity's public edges, and the user's own."""
        return self.index.edges.rows[entity], self._edges.get(entity, EMPTY)

    def edges(self, entity: int) -> Ints:
        return merged(*self.parts(entity))

    def degree(self, entity: int) -> int:
        return sum(map(len, self.parts(entity)))

    def neighbours(self, entity: int, step: int) -> Ints:
        public, own = self.parts(entity)
        return merged(starting_with(public, step), starting_with(own, step) if len(own) else own)

    def count(self, relation: int) -> int:
        return len(self.index.ends.get(relation, ())) + len(self._ends.get(relation, ()))

    def ends(self, step: int, limit: int | None = None) -> tuple[Ints, Ints]:
        """Where each of the step's edges starts, and where it leads."""
        pairs = spread(merged(self.index.ends.get(step >> 1, EMPTY), self._ends.get(step >> 1, EMPTY)), limit)
        return (pairs & LOW, pairs >> 32) if step & 1 else (pairs >> 32, pairs & LOW)

    def triple(self, source: int, step: int, target: int) -> Triple:
        head, tail = (target, source) if step & 1 else (source, target)
        return self.index.entities[head], self.index.relations[step >> 1], self.index.entities[tail]

    def arrays(self, spare: int = 0) -> AbstractContextManager[Draft]:
        """The view's edges as flat arrays. Other walkers wait meanwhile."""
        return self.index.edges.draft(self._version, lambda: {e: self.edges(e) for e in self._edges}, spare)

    @contextmanager
    def arrays_without(self, source: int, step: int, target: int) -> Iterator[Draft]:
        """The same, as if this fact were not known."""
        out = self.edges(source)
        rows = {source: out[out != pack(step, target)]}
        back = rows[source] if source == target else self.edges(target)
        rows[target] = back[back != pack(step ^ 1, source)]
        with self.arrays(len(out) + len(back)) as edges, self.index.edges.instead(rows):
            yield edges


def _edits(facts: Mapping[Numbers, bool]) -> tuple[Edits, Edits]:
    """What these changes do to the entities' rows, and to the relations'."""
    edges: Edits = defaultdict(dict)
    ends: Edits = defaultdict(dict)
    for (head, relation, tail), present in facts.items():
        edges[head][pack(2 * relation, tail)] = edges[tail][pack(2 * relation + 1, head)] = present
        ends[relation][pack(head, tail)] = present
    return edges, ends


def _apply(edits: Edits, rows: dict[int, Ints]) -> None:
    for owner, changes in edits.items():
        rows[owner] = edited(rows.get(owner, EMPTY), changes)
        if not len(rows[owner]):
            del rows[owner]
