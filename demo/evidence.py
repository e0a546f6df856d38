"""Lays out a few facts as a graph for parts/evidence.html.

Each name gets a row, indented under the name it hangs from, so nothing overlaps at any width. A fact
between two names that are already placed, such as one inferred from a path, is an arc at the side.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple
from unicodedata import east_asian_width

MAX_FACTS = 8
WIDTH, ROW, INDENT, MAX_INDENT = 360, 58, 34, 136
MAX_LABEL = 170  # wide, in the drawing's units


class Label(NamedTuple):
    text: str
    width: float


class Node(NamedTuple):
    name: str
    label: Label
    x: int
    y: int


class Edge(NamedTuple):
    upper: Node
    lower: Node
    relation: Label
    downward: bool
    status: str


@dataclass
class Drawing:
    nodes: dict[str, Node] = field(default_factory=dict)
    branches: list[Edge] = field(default_factory=list)
    arcs: list[Edge] = field(default_factory=list)
    width: int = WIDTH

    @property
    def height(self) -> int:
        return ROW * len(self.nodes) - 16


def draw(facts: Sequence[Sequence[str]], inferred: Sequence[str] | None = None) -> Drawing:
    """A fact is a head, a relation, a tail and a status."""
    drawing = Drawing()
    left = list(dict.fromkeys(map(tuple, facts)))[:MAX_FACTS]

    def place(name: str, x: int) -> None:
        drawing.nodes[name] = Node(name, fitted(name), min(x, MAX_INDENT), 20 + ROW * len(drawing.nodes))
        for fact in [fact for fact in left if name in (fact[0], fact[2])]:
            other = fact[2] if fact[0] == name else fact[0]
            if other not in drawing.nodes:
                left.remove(fact)
                place(other, x + INDENT)
                drawing.branches.append(edge(fact))

    def edge(fact: Sequence[str]) -> Edge:
        head, tail = drawing.nodes[fact[0]], drawing.nodes[fact[2]]
        upper, lower = sorted((head, tail), key=lambda node: node.y)
        return Edge(upper, lower, fitted(fact[1]), head is upper, fact[3])

    guessed = [(*inferred[:3], "inferred")] if inferred else []
    for name in [name for fact in guessed + left for name in (fact[0], fact[2])]:
        if name not in drawing.nodes:
            place(name, 2)
    drawing.arcs = [edge(fact) for fact in guessed + left]
    return drawing


def fitted(text: str) -> Label:
    widths = [
        *accumulate(13.5 if east_asian_width(c) in "WF" else 9 if c.isupper() else 7 for c in text[:80])
    ]
    fits = sum(width <= MAX_LABEL for width in widths)
    return Label(text, widths[-1]) if fits == len(text) else Label(text[: fits - 1] + "…", MAX_LABEL)
