"""The short way: most commands are one seed with its slots filled, and need no search.

The seeds share a trie, so this costs the same however many there are. An exact match may add politeness at
either end and "the" before a referring phrase, and may leave out articles. Failing that, a loose one may
also have a synonym or two, and leave out a preposition.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.commands.app import Function
from engine.commands.parsing.context import MARGIN, SYNONYM
from engine.commands.parsing.lexemes import Shape, Shapes
from engine.commands.parsing.lexicon import DETERMINERS, PADDING
from engine.commands.parsing.readings import Reading
from engine.commands.parsing.reduction import Chart, Node
from engine.commands.parsing.vocabulary import Vocabulary
from engine.matching import Slot, Trie

_REFERRING = ("definite", "all")


class Seed(NamedTuple):
    action: Function
    slots: tuple[str, ...]
    implied: Mapping[str, str]
    verbless: bool  # then it must be said as it is: "A to (1, 2)" is a command, and "A at (1, 2)" is not
    whole: bool  # with all its prepositions


Path = tuple[Trie[Seed], int, tuple[Node, ...], float]  # its place in the trie and the clause, nodes, cost


class Verbatim:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._senses, self._objects = vocabulary.senses, vocabulary.object_types
        self._trie: Trie[Seed] = Trie()

    def add(self, action: Function, shapes: Sequence[Shape], implied: Mapping[str, str]) -> None:
        slots = tuple(shape.word for shape in shapes if shape.role == "slot")
        if not {*slots, *implied}.issuperset(action.required):
            return
        verbless = all(shape.role != "content" for shape in shapes)
        self._insert(shapes, Seed(action, slots, implied, verbless, True))
        for index, (before, shape) in enumerate(pairwise(shapes)):
            if before.role == "function" and shape.role == "slot" and not verbless:  # "move A up 2"
                shortened = [*shapes[:index], *shapes[index + 1 :]]
                self._insert(shortened, Seed(action, slots, implied, verbless, False))

    def _insert(self, shapes: Sequence[Shape], seed: Seed) -> None:
        for kept in shapes, [shape for shape in shapes if shape.role not in DETERMINERS]:
            seeds = self._trie.at([_edge(seed.action, shape) for shape in kept]).meanings
            if seed.whole:
                seeds[:] = [*(other for other in seeds if other.whole and other[:2] != seed[:2]), seed]
            elif not any(other.whole or other[:2] == seed[:2] for other in seeds):
                seeds.append(seed)

    def read(self, shapes: Shapes, chart: Chart) -> list[Reading]:
        """The one reading, or none if there are several or it is not among the cheapest that can be."""
        found = self._follow(shapes, chart, exact=True) or self._follow(shapes, chart, exact=False)
        return [*found.values()] if len(found) == 1 else []

    def _follow(self, shapes: Shapes, chart: Chart, exact: bool) -> dict[object, Reading]:
        found: dict[object, Reading] = {}
        paths: list[Path] = [(self._trie, 0, (), 0.0)]  # it grows as they go on
        size = len(shapes)
        for place, at, nodes, cost in paths:
            if at == size:
                for action, slots, implied, verbless, whole in place.meanings:
                    if cost < MARGIN and (whole if exact else not verbless):
                        filled = dict(zip(slots, nodes))  # noqa: B905
                        found[action, slots, nodes] = Reading(cost, action, filled, implied, exact, True)
                continue
            word, role = shapes[at].word, shapes[at].role
            if role == "function" or (role == "content" and not shapes[at].types):
                if word in place.words:
                    paths.append((place.words[word], at + 1, nodes, cost))
                for sense in () if exact else self._senses.get(word, ()):
                    if sense in place.words and sense != word:
                        paths.append((place.words[sense], at + 1, nodes, cost + SYNONYM))
            elif role != "content":
                if child := place.words.get(f"<{role}>" if role in DETERMINERS else word):
                    paths.append((child, at + 1, nodes, cost))
                if role == "particle" or (role in PADDING and (place is self._trie or place.meanings)):
                    paths.append((place, at + 1, nodes, cost))
            if slots_here := place.slots:
                for node in self._referents(shapes, chart, at) if role in _REFERRING else chart[at]:
                    if node.type in slots_here:
                        paths.append((slots_here[node.type], node.end, (*nodes, node), cost + node.cost))
        return found

    def _referents(self, shapes: Shapes, chart: Chart, at: int) -> list[Node]:
        """What begins at "the", "all" or "all the", and the phrases that begin just after."""
        nodes = chart[at].copy()
        while at < len(shapes) and shapes[at].role in _REFERRING:
            at += 1
            for node in chart[at]:
                if node.children or node.type in self._objects:
                    nodes.append(node)
        return nodes


def _edge(action: Function, shape: Shape) -> str | Slot:
    """One determiner is as good as another of its kind."""
    if shape.role == "slot":
        return Slot(action.arguments[shape.word])
    return f"<{shape.role}>" if shape.role in DETERMINERS else shape.word
