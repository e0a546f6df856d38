"""Many facts at once, as arrays of numbers beside two lists of names."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.store.records import Triple


@dataclass(frozen=True)
class Triples:
    """Fact i is (entities[heads[i]], relation_names[relations[i]], entities[tails[i]])."""

    entities: list[str]
    relation_names: list[str]
    heads: np.ndarray  # int32, as are the next two
    relations: np.ndarray
    tails: np.ndarray

    @classmethod
    def of(
        cls, triples: Iterable[Triple], check: Callable[[str, str], object] = lambda *_: None
    ) -> "Triples":
        """`check(name, its part of the fact)` is called when a name is first met."""
        entities: dict[str, int] = {}
        relations: dict[str, int] = {}
        numbers = array("i")

        def new(names: dict[str, int], name: str, part: str) -> int:
            check(name, part)
            return names.setdefault(name, len(names))

        for head, relation, tail in triples:
            numbers.append(entities[head] if head in entities else new(entities, head, "head"))
            numbers.append(
                relations[relation] if relation in relations else new(relations, relation, "relation")
            )
            numbers.append(entities[tail] if tail in entities else new(entities, tail, "tail"))
        return cls(list(entities), list(relations), *np.frombuffer(numbers, np.int32).reshape(-1, 3).T)

    def renamed(self, rename: Callable[[str], str]) -> "Triples":
        return replace(
            self, entities=[*map(rename, self.entities)], relation_names=[*map(rename, self.relation_names)]
        )

    def __len__(self) -> int:
        return len(self.heads)

    def __iter__(self) -> Iterator[Triple]:
        entities, names = self.entities, self.relation_names
        for head, relation, tail in zip(self.heads.data, self.relations.data, self.tails.data, strict=True):
            yield entities[head], names[relation], entities[tail]
