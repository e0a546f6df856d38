"""CML's reduction: every stretch of a sentence that utilities can turn into a typed value.

The chart keeps each value both as written and reduced, and the action chooses. So an argument under a
utility constraint ("red" in "add a red cube") is never swallowed.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.commands.app import App, Function
from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Shape, Shapes
from engine.commands.parsing.vocabulary import Vocabulary
from engine.matching import Slot, Trie

RIVALS = 2  # parses kept of one type over one stretch
DEMONSTRATIVES = ("this", "that", "these", "those")


class Node(NamedTuple):
    """The lexemes from `start` to `end`, read as a value of `type`."""

    type: str
    start: int
    end: int
    how: "Function | str"  # a utility, or "value", "pronoun", "text" or "guess"
    children: tuple[tuple[str, "Node"], ...] = ()
    cost: float = 0.0
    plural: bool = False

    def inside(self) -> Iterator["Node"]:
        """Itself and all below it, innermost first."""
        for _, child in self.children:
            yield from child.inside()
        yield self

    def is_noun(self) -> bool:
        """ "block", "one": a utility with no arguments."""
        return not (isinstance(self.how, str) or self.children)

    def joins(self) -> bool:
        """ "A and B", "all but A"."""
        return sum(child.type == self.type for _, child in self.children) > 1


Chart = list[list[Node]]  # by start


class Reducer:
    def __init__(self, app: App, vocabulary: Vocabulary) -> None:
        self._app = app
        self._senses = vocabulary.senses
        self._trie: Trie[tuple[Function, tuple[str, ...]]] = Trie()

    def add(self, utility: Function, seed: Sequence[Shape]) -> None:
        elements = [
            Slot(utility.arguments[shape.word]) if shape.role == "slot" else shape.word
            for shape in seed
            if shape.role not in lexicon.DETERMINERS or len(seed) == 1
        ]
        meanings = self._trie.at(elements).meanings
        if not meanings:
            meanings.append((utility, tuple(shape.word for shape in seed if shape.role == "slot")))

    def chart(self, shapes: Shapes) -> Chart:
        chart: Chart = [[] for _ in range(len(shapes) + 1)]
        for start in reversed(range(len(shapes))):
            agenda = self._leaves(shapes, start, chart)
            shape = shapes[start]
            determines = shape.role == "all" and any(
                node.type in self._app.object_types
                for node in chart[
                    start + 1 + (start + 1 < len(shapes) and shapes[start + 1].role == "definite")
                ]
            )
            for word in () if determines else self._words(shape):
                if node := self._trie.words.get(word):
                    agenda += self._walk(shapes, chart, node, start, start + 1, (), shape.plural, True)
            kept: dict[tuple[str, int], int] = {}
            while agenda:
                # Shortest and cheapest first, so that what is kept is the best.
                item = min(agenda, key=lambda node: (node.end, node.cost))
                agenda.remove(item)
                place = item.type, item.end
                kept[place] = kept.get(place, 0) + 1
                if kept[place] <= RIVALS:
                    chart[start].append(item)
                    if node := self._trie.slots.get(item.type):
                        agenda += self._walk(shapes, chart, node, start, item.end, (item,), False, False)
        return chart

    def _words(self, shape: Shape) -> tuple[str, ...]:
        """Here prepositions tell too much to stand for each other."""
        return (shape.word,) if shape.role == "function" else self._senses.get(shape.word, ())

    def _leaves(self, shapes: Shapes, start: int, chart: Chart) -> list[Node]:
        shape, objects = shapes[start], self._app.object_types
        leaves = [Node(kind, start, start + 1, "value", plural=shape.plural) for kind in shape.types]
        if shape.role != "content" and shape.types and shape.role != "quoted":  # "a" and "I" as letters
            article = shape.role == "indefinite" and any(
                node.type in objects and "letter" not in shapes[start + 1].types for node in chart[start + 1]
            )
            leaves = [] if article else [leaf._replace(cost=0.25) for leaf in leaves if leaf.type != "number"]
        if shape.role == "pronoun" or shape.word in DEMONSTRATIVES:
            cost = (0.0 if shape.role == "pronoun" else 0.3) + (0.0 if objects else 0.5)
            leaves += [
                Node(k, start, start + 1, "pronoun", (), cost, shape.plural)
                for k in objects or self._app.values
            ]
        if "text" in self._trie.slots:  # "the Order button", if there is one
            for end in range(start, min(len(shapes), start + 4)):
                if not (
                    shapes[end].capital
                    or (shapes[end].word not in self._senses and shapes[end].role == "content")
                ):
                    break
                if not shapes[end].types:
                    leaves.append(Node("text", start, end + 1, "guess", cost=0.2))
        return leaves

    def _walk(
        self,
        shapes: Shapes,
        chart: Chart,
        node: Trie[tuple[Function, tuple[str, ...]]],
        start: int,
        end: int,
        parts: tuple[Node, ...],
        plural: bool,
        after_word: bool,
    ) -> list[Node]:
        found = [_reduced(shapes, *meaning, start, end, parts, plural) for meaning in node.meanings]
        if end == len(shapes):
            return found
        shape = shapes[end]
        for word in self._words(shape):
            if child := node.words.get(word):
                found += self._walk(shapes, chart, child, start, end + 1, parts, plural or shape.plural, True)
        for item in chart[end] if node.slots else ():
            if child := node.slots.get(item.type):
                found += self._walk(shapes, chart, child, start, item.end, (*parts, item), plural, False)
        if shape.word == "的" or shape.role == "filler" or (after_word and shape.role in lexicon.DETERMINERS):
            skipped = self._walk(shapes, chart, node, start, end + 1, parts, plural, after_word)
            found += [item for item in skipped if item.end > end + 1]
        return found


def _reduced(
    shapes: Shapes,
    utility: Function,
    names: tuple[str, ...],
    start: int,
    end: int,
    parts: tuple[Node, ...],
    plural: bool,
) -> Node:
    kind = utility.returns or ""
    head = next((part for part in parts if part.type == kind), None)
    # "the red block and the cube" is not a red "block and cube".
    cost = 0.01 + sum(part.cost for part in parts) + (0.3 if head and head.joins() else 0)
    cost += 0.05 if head and head.how is utility else 0  # "left of the block left of A" nests to the right
    cost += (
        0.05 if head and [child.type for _, child in head.children] == ["letter"] else 0
    )  # a name is enough
    plural = plural or (head.plural if head else any(part.plural and not part.children for part in parts))
    return Node(
        kind,
        start,
        end,
        utility,
        tuple(zip(names, parts, strict=True)),
        cost,
        plural or _quantified(shapes, start, end),
    )


def _quantified(shapes: Shapes, start: int, end: int) -> bool:
    while start and shapes[start - 1].role in lexicon.DETERMINERS:
        start -= 1
        if shapes[start].role == "all":
            return True
    return end < len(shapes) and shapes[end].word in ("都", "全 都", "全 部", "全")
