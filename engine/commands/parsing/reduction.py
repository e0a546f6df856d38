"""CML's reduction: every stretch of a sentence that utilities can turn into a typed value.

The chart keeps each value both as written and reduced, and the action chooses. So an argument under a
utility constraint ("red" in "add a red cube") is never swallowed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from engine.commands.app import App, Function
from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Shape, Shapes
from engine.commands.parsing.vocabulary import Vocabulary
from engine.matching import Slot, Trie

RIVALS = 2  # parses kept of one type over one stretch
DEMONSTRATIVES = ("this", "that", "these", "those")


@dataclass(slots=True, eq=False)
class Node:
    """The lexemes from `start` to `end`, read as a value of `type`. It is never changed."""

    type: str
    start: int
    end: int
    how: "Function | str"  # a utility, or "value", "pronoun", "text" or "guess"
    cost: float = 0.0
    plural: bool = False
    children: tuple[tuple[str, "Node"], ...] = ()
    joins: bool = False  # several of its own type: "A and B", "all but A"

    def inside(self) -> Iterator["Node"]:
        """Itself and all below it, innermost first."""
        for _, child in self.children:
            yield from child.inside()
        yield self

    def is_noun(self) -> bool:
        """A utility with no arguments: "block", "one"."""
        return not (isinstance(self.how, str) or self.children)


Chart = list[list[Node]]  # by start
Utilities = Trie[tuple[Function, tuple[str, ...]]]  # each with its slots' names
Path = tuple[Utilities, int, tuple[Node, ...], bool]  # place in the trie and the clause, parts, plural
_ANYWHERE = frozenset(["filler"])  # roles that a phrase may hold beside its seed's words
_AFTER_WORD = _ANYWHERE | lexicon.DETERMINERS
_SHORTEST_AND_CHEAPEST = attrgetter("end", "cost")


class Reducer:
    def __init__(self, app: App, vocabulary: Vocabulary) -> None:
        self._app, self._objects, self._senses = app, app.object_types, vocabulary.senses
        self._trie: Utilities = Trie()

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
        """Filled from the right, so that a seed's later slots find their nodes ready."""
        size, root, senses, guessing = len(shapes), self._trie, self._senses, "text" in self._trie.slots
        chart: Chart = [[]] * (size + 1)  # an empty list is replaced, never added to
        said: list[tuple[str, ...]] = [()] * (size + 1)
        agenda: list[Node] = []
        for start in range(size - 1, -1, -1):
            shape = shapes[start]
            # Here prepositions tell too much to stand for each other.
            said[start] = (shape.word,) if shape.role == "function" else senses.get(shape.word, ())
            if shape.role == "content":
                for kind in shape.types:
                    agenda.append(Node(kind, start, start + 1, "value", 0.0, shape.plural))
            elif shape.types or shape.role == "pronoun" or shape.word in DEMONSTRATIVES:
                agenda += self._small_word(shapes, start, chart)
            if guessing:
                agenda += self._guesses(shapes, start)
            for sense in said[start]:
                if sense in root.words and (shape.role != "all" or self._stands_alone(shapes, start, chart)):
                    first: Path = root.words[sense], start + 1, (), shape.plural
                    agenda += _walk(shapes, said, chart, start, first)
            if not agenda:
                continue
            kept = chart[start] = []
            while agenda:
                if len(agenda) > 1:  # so that what is kept is the best
                    agenda.sort(key=_SHORTEST_AND_CHEAPEST)
                node = agenda.pop(0)
                if len(kept) < RIVALS or _rivals(node, kept) < RIVALS:
                    kept.append(node)
                    if node.type in root.slots:
                        first = root.slots[node.type], node.end, (node,), False
                        agenda += _walk(shapes, said, chart, start, first)
        return chart

    def _stands_alone(self, shapes: Shapes, start: int, chart: Chart) -> bool:
        """In "all the red blocks", "all" is not itself the objects."""
        article = start + 1 < len(shapes) and shapes[start + 1].role == "definite"
        return all(node.type not in self._objects for node in chart[start + 1 + article])

    def _small_word(self, shapes: Shapes, start: int, chart: Chart) -> list[Node]:
        """A quotation, a pronoun, or a word that is seldom a value: "a" and "I" as letters."""
        shape, objects, end = shapes[start], self._objects, start + 1
        role, plural = shape.role, shape.plural
        if role == "quoted":
            return [Node("text", start, end, "value")]
        if role == "indefinite" and end < len(shapes) and "letter" not in shapes[end].types:
            for node in chart[end]:
                if node.type in objects:
                    return []
        nodes = [Node(kind, start, end, "value", 0.25, plural) for kind in shape.types if kind != "number"]
        if role == "pronoun" or shape.word in DEMONSTRATIVES:
            cost = (0.0 if role == "pronoun" else 0.3) + (0.0 if objects else 0.5)
            nodes += [Node(kind, start, end, "pronoun", cost, plural) for kind in objects or self._app.values]
        return nodes

    def _guesses(self, shapes: Shapes, start: int) -> Iterator[Node]:
        """Strange words may be an object's text: "the Order button", if there is one."""
        for end, shape in enumerate(shapes[start : start + 4], start + 1):
            if not (shape.capital or (shape.word not in self._senses and shape.role == "content")):
                break
            if not shape.types:
                yield Node("text", start, end, "guess", 0.2)


def _rivals(node: Node, others: list[Node]) -> int:
    return sum(other.end == node.end and other.type == node.type for other in others)


def _walk(shapes: Shapes, said: list[tuple[str, ...]], chart: Chart, start: int, first: Path) -> list[Node]:
    """What the utilities make of the lexemes from `start`, going on from one first step."""
    found, paths = [], [first]
    for place, end, parts, plural in paths:
        for utility, names in place.meanings:
            found.append(_reduced(shapes, utility, names, start, end, parts, plural))
        passable = _ANYWHERE if parts and parts[-1].end == end else _AFTER_WORD
        while end < len(shapes):
            shape = shapes[end]
            for sense in said[end]:
                if sense in place.words:
                    paths.append((place.words[sense], end + 1, parts, plural or shape.plural))
            for node in chart[end]:
                if node.type in place.slots:
                    paths.append((place.slots[node.type], node.end, (*parts, node), plural))
            if shape.role not in passable and shape.word != "的":
                break
            end += 1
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
    kind, cost, head, joins, plural_value = utility.returns or "", 0.01, None, False, False
    for part in parts:
        cost += part.cost
        plural_value = plural_value or (part.plural and not part.children)
        if part.type == kind:
            head, joins = head or part, bool(head)
    if head:
        cost += 0.3 * head.joins  # "the red block and the cube" is not a red "block and cube"
        cost += 0.05 * (head.how is utility)  # "left of the block left of A" nests to the right
        cost += 0.05 * (len(head.children) == 1 and head.children[0][1].type == "letter")  # a name is enough
    plural = plural or (head.plural if head else plural_value) or _quantified(shapes, start, end)
    return Node(kind, start, end, utility, cost, plural, tuple(zip(names, parts)), joins)  # noqa: B905


def _quantified(shapes: Shapes, start: int, end: int) -> bool:
    while start and shapes[start - 1].role in lexicon.DETERMINERS:
        start -= 1
        if shapes[start].role == "all":
            return True
    return end < len(shapes) and shapes[end].word in ("都", "全 都", "全 部", "全")
