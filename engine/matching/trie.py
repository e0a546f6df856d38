"""Patterns that share their beginnings, so that matching costs the same however many there are."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from engine.matching.pattern import Slot

T = TypeVar("T")


class Trie(Generic[T]):
    __slots__ = ("meanings", "slots", "words")

    def __init__(self) -> None:
        self.words: dict[str, Trie[T]] = {}
        self.slots: dict[str, Trie[T]] = {}
        self.meanings: list[T] = []  # of the patterns that end here

    def at(self, elements: Iterable[str | Slot]) -> "Trie[T]":
        """The node that the elements lead to, made if it is new."""
        node = self
        for element in elements:
            edges, key = (node.slots, element.name) if isinstance(element, Slot) else (node.words, element)
            if key not in edges:
                edges[key] = Trie()
            node = edges[key]
        return node
