"""One user's graph, by name, always in step with the store. Nothing here infers or compiles anything."""

import threading
from collections.abc import Collection

import numpy as np

from engine.knowledge.inference.index import Index, Triple, View
from engine.knowledge.inference.route import cheapest_route
from engine.knowledge.inference.rows import EMPTY, LOW, Ints, contains, ranges, runs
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
            elif facts := {item.key: added for item, added in changes if isinstance(item, Fact)}:
                self._index.update(facts)
            return self._index

    def _rebuild(self) -> None:
        facts, self._revision = self._store.public_facts()
        self._index = Index(facts)


class Graph:
    """The public facts, and the user's own pending and private ones. Unknown names have no facts."""

    def __init__(self, store: Store, user: User = None) -> None:
        self._store, self._user = store, user
        self._view: View | None = None
        self._checked_at = -1
        self._revision: object = None

    @property
    def revision(self) -> object:
        """Changes with whatever this user sees of the store, and not with what others keep to themselves."""
        self.view()
        return self._revision

    @property
    def own(self) -> Collection[Triple]:
        return self.view().own.keys()

    def view(self) -> View:
        if self._view is None or self._checked_at != self._store.revision:
            checked_at, revision = self._store.revision, self._store.own_revision(self._user)
            if self._view is None or revision != self._revision:
                self._view = self._current()
            self._checked_at, self._revision = checked_at, revision
        return self._view

    def _current(self) -> View:
        index = self._store.shared(_Follower).current()
        view = self._view if self._view and self._view.index is index else View(index)
        if self._user is not None:
            view.set_own([fact.key for fact in self._store.own_facts(self._user)])
        return view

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

    def link(self, one: str, other: str) -> Triple | None:
        """A fact that joins the two, either way round."""
        view, (start, end) = self.view(), sorted((one, other), key=self.degree)
        numbers, edges = view.index.entities.numbers, _edges(view, start)
        steps = (edges[edges & LOW == numbers.get(end, -1)] >> 32).tolist()
        return view.triple(numbers[start], steps[0], numbers[end]) if steps else None

    def degree(self, entity: str) -> int:
        view = self.view()
        number = view.index.entities.numbers.get(entity)
        return 0 if number is None else view.degree(number)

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
        steps, _, counts = runs(_edges(view, entity))
        names = view.index.relations
        return [(names[s >> 1], bool(s & 1), n) for s, n in zip(steps.tolist(), counts.tolist(), strict=True)]

    def facts_of(self, entity: str, limit: int = 200) -> list[Triple]:
        """Facts in both directions. Past the limit, the entity's relations take turns."""
        view = self.view()
        edges = _edges(view, entity)
        if len(edges) > limit:
            _, starts, counts = runs(edges)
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
        if not (self.has_entity(start) and self.has_entity(end)):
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
    return EMPTY if number is None else view.edges(number)


def _neighbours(view: View, entity: str, relation: str, inverse: bool) -> Ints:
    source, number = view.index.entities.numbers.get(entity), view.index.relations.numbers.get(relation)
    return EMPTY if source is None or number is None else view.neighbours(source, 2 * number + inverse)
