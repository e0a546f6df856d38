"""A simulated user who knows the facts that were withheld from the graph, and tells a few when asked."""

import random
from collections import defaultdict
from collections.abc import Iterable

from engine.knowledge import Request
from engine.knowledge.inference import Triple
from eval.datasets.links import Query, written

CLUES, FACTS = 1, 3  # at most, for one query


class Informant:
    def __init__(self, known: list[Triple], seed: int, strict: bool = True) -> None:
        """If `strict`, it tells no fact that joins a question's entity to its answer, such as the reverse."""
        self._strict = strict
        self._by_entity: dict[str | None, list[Triple]] = defaultdict(list)
        self._by_relation: dict[str | None, list[Triple]] = defaultdict(list)
        for fact in random.Random(seed).sample(known, len(known)):
            self._by_relation[fact[1]].append(fact)
            for entity in dict.fromkeys(fact[::2]):
                self._by_entity[entity].append(fact)
        self._told: set[Triple] = set()

    def ask(self, query: Query) -> str:
        self._query, self._left = query, {"clue": CLUES, "fact": FACTS}
        return query.text

    def reply(self, request: Request | None) -> str:
        kind = "clue" if request and request.kind == "clue" else "fact"
        fitting = self._fitting(request) if request and self._left[kind] else ()
        fact = next((fact for fact in fitting if fact not in self._told and not self._gives_away(fact)), None)
        if fact is None:
            return "I don't know"
        self._told.add(fact)
        self._left[kind] -= 1
        return written(fact)

    def _fitting(self, request: Request) -> Iterable[Triple]:
        kind, head, relation, tail = request
        if kind == "clue":
            return self._by_relation[relation]
        about = self._by_entity[head or tail]
        if kind == "entity":
            return about
        if head and tail:
            return (fact for fact in about if tail in fact[::2])
        return (fact for fact in about if fact[1] == relation and fact[0 if head else 2] == (head or tail))

    def _gives_away(self, fact: Triple) -> bool:
        head, relation, tail = fact
        asked = self._query.question in ((head, relation, None), (None, relation, tail))
        return asked or (self._strict and {head, tail} == {self._query.source, self._query.answer})
