"""One user's graph, by name, always in step with the store. Nothing here infers or compiles anything."""

import threading
from collections.abc import Collection

import numpy as np

from engine.knowledge.inference.index import Index, Triple, View
from engine.knowledge.inference.route import cheapest_route
from engine.knowledge.inference.rows import LOW, Ints, contains, ranges
from engine.store import Fact, Store, User

ONE_VALUED_SHARE = 0.9


class _Follower:
    """Keeps a store's one index current."""

    _index: Index
    _revision: int

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._rebuild()

    def current(self) -> Index:
        with self._lock:
            changes, self._revision = self._store.changes(self._revision)
            if changes is None:
                self._rebuild()
            for item, added in changes or ():
                if isinstance(item, Fact):
                    self._index.update(item.key, added)
            return self._index

    def _rebuild(self) -> None:
        facts, self._revision = self._store.public_facts()
        self._index = Index(facts)


class Graph:
    """The public facts, and the user's own pending and private ones. Unknown names have no facts."""

    def __init__(self, store: Store, user: User = None) -> None:
        self._store, self._user = store, user
        self._revision = -1
        self._view: View | None = None

    def view(self) -> View:
        revision = self._store.revision
        if self._view is None or revision != self._revision:
            index = self._store.shared(_Follower).current()
            view = self._view if self._view and self._view.index is index else View(index)
            if self._user is not None:
                view.set_own([fact.key for fact in self._store.own_facts(self._user)])
            self._view, self._revision = view, revision
        return self._view

    def entities(self) -> list[str]:
        view = self.view()
        with view.arrays() as edges:
            present = np.flatnonzero(edges.spans[:, 1] > edges.spans[:, 0])
        return [view.index.entities[entity] for entity in present.tolist()]

    def relations(self) -> list[str]:
        view = self.view()
        return [name for relation, name in enumerate(view.index.relations) if view.count(relation)]

    def has_entity(self, entity: str) -> bool:
        return self.degree(entity) > 0

    def has_relation(self, relation: str) -> bool:
        return self.count(relation) > 0

    def has(self, head: str, relation: str, tail: str) -> bool:
        view = self.view()
        target = view.index.entities.numbers.get(tail, -1)
        return contains(_neighbours(view, head, relation, inverse=False), target)

    def degree(self, entity: str) -> int:
        return len(_edges(self.view(), entity))

    def count(self, relation: str) -> int:
        view = self.view()
        number = view.index.relations.numbers.get(relation)
        return 0 if number is None else view.count(number)

    def tails(self, head: str, relation: str, limit: int | None = None) -> list[str]:
        view = self.view()
        return [view.index.entities[n] for n in _neighbours(view, head, relation, False)[:limit].tolist()]

    def heads(self, relation: str, tail: str, limit: int | None = None) -> list[str]:
        view = self.view()
        return [view.index.entities[n] for n in _neighbours(view, tail, relation, True)[:limit].tolist()]

    def relations_of(self, entity: str) -> list[tuple[str, bool, int]]:
        """Each of the entity's relations, whether it is the tail there, and in how many facts."""
        view = self.view()
        steps, _, counts = _groups(_edges(view, entity))
        names = view.index.relations
        return [(names[s >> 1], bool(s & 1), n) for s, n in zip(steps.tolist(), counts.tolist(), strict=True)]

    def facts_of(self, entity: str, limit: int = 200) -> list[Triple]:
        """Facts in both directions. Past the limit, the entity's relations take turns."""
        view = self.view()
        edges = _edges(view, entity)
        if len(edges) > limit:
            _, starts, counts = _groups(edges)
            positions, group = ranges(starts, np.minimum(counts, limit))
            edges = edges[np.sort(positions[np.argsort(positions - starts[group], kind="stable")[:limit]])]
        numbers = view.index.entities.numbers
        return list(dict.fromkeys(view.triple(numbers[entity], e >> 32, e & LOW) for e in edges.tolist()))

    def examples(self, relation: str, limit: int = 20) -> list[Triple]:
        view = self.view()
        if (number := view.index.relations.numbers.get(relation)) is None:
            return []
        heads, tails = (ends.tolist() for ends in view.ends(2 * number, limit))
        return [view.triple(head, 2 * number, tail) for head, tail in zip(heads, tails, strict=True)]

    def is_one_valued(self, relation: str, inverse: bool = False) -> bool:
        """Whether nine heads in ten (tails, if `inverse`) have one value. It takes three to tell."""
        view = self.view()
        if (number := view.index.relations.numbers.get(relation)) is None:
            return False
        step = 2 * number + inverse
        values = np.array([len(view.neighbours(source, step)) for source in view.ends(step, 128)[0]])
        sources = np.sum(1 / np.maximum(values, 1))  # one with n values is n times as likely in the sample
        return bool(sources > 2.99 and np.sum(values == 1) >= ONE_VALUED_SHARE * sources)

    def route(
        self, start: str, end: str, max_hops: int = 6, avoid: Collection[str] = ()
    ) -> list[Triple] | None:
        """A chain of facts that goes round hubs if it can, and uses no relation to `avoid`."""
        view = self.view()
        if not (len(_edges(view, start)) and len(_edges(view, end))):
            return None
        numbers, relations = view.index.entities.numbers, view.index.relations.numbers
        avoided = [relations[name] for name in avoid if name in relations]
        with view.arrays() as edges:
            hops = cheapest_route(edges, numbers[start], numbers[end], max_hops, avoided)
        return None if hops is None else [view.triple(*hop) for hop in hops]


def graph_of(store: Store, user: User = None) -> Graph:
    return Graph(store, user)


def _edges(view: View, entity: str) -> Ints:
    number = view.index.entities.numbers.get(entity)
    return np.arange(0) if number is None else view.edges(number)


def _neighbours(view: View, entity: str, relation: str, inverse: bool) -> Ints:
    source, number = view.index.entities.numbers.get(entity), view.index.relations.numbers.get(relation)
    return np.arange(0) if source is None or number is None else view.neighbours(source, 2 * number + inverse)


def _groups(edges: Ints) -> tuple[Ints, Ints, Ints]:
    """A row's steps, where each starts, and how many edges it has."""
    starts = np.flatnonzero(np.diff(edges >> 32, prepend=-1))
    return edges[starts] >> 32, starts, np.diff(starts, append=len(edges))
