"""Splits a sentence into commands at "and", "then" and commas, where that reads better than not to.

A later clause may lean on the one before: "make A red and B blue", "move A left 2 and up 3".
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.commands import lexicon
from engine.commands.lexemes import IT, Shapes
from engine.commands.readings import Reading

MAX_CLAUSE = 60  # lexemes
MAX_LINKS = 16
LEANING = 0.3


class Clause(NamedTuple):
    indices: tuple[int, ...]  # of the sentence's lexemes; -1 is an "it" that was left unsaid
    readings: list[Reading]


def split(shapes: Shapes, read: Callable[[Shapes], list[Reading]]) -> list[Clause]:
    """Empty if the sentence is past the limits."""
    pieces = list(_pieces(shapes))
    if len(pieces) > MAX_LINKS + 1:
        return []

    def clause(indices: tuple[int, ...]) -> Clause:
        return Clause(indices, read(tuple((shapes[index] if index >= 0 else IT.shape) for index in indices)))

    best: dict[int, tuple[float, list[Clause]]] = {0: (0.0, [])}
    for last, (_, end) in enumerate(pieces, 1):
        options = []
        for first, (start, _) in enumerate(pieces[:last]):
            if first not in best or end - start > MAX_CLAUSE:
                continue
            cost, clauses = best[first]
            alone = clause(tuple(range(start, end)))
            options.append((cost + _price(alone.readings[0]), [*clauses, alone]))
            if clauses and not alone.readings[0].sure and not alone.readings[0].veto:
                for leaning in map(clause, _completions(clauses[-1], alone.indices)):
                    if leaning.readings[0].sure:
                        options.append((cost + leaning.readings[0].cost + LEANING, [*clauses, leaning]))
        if options:
            best[last] = min(options, key=lambda option: option[0])
    return best.get(len(pieces), (0.0, []))[1]


def _price(reading: Reading) -> float:
    """Two plain commands beat one that takes in both; two doubtful ones do not."""
    return reading.cost + (-0.2 if reading.sure else 0.3 if reading.anchored else 1.0)


def _pieces(shapes: Shapes) -> Iterator[tuple[int, int]]:
    """The stretches between links. One that is all padding stays with a neighbour."""
    start, said = 0, False
    last = max(
        (i for i, s in enumerate(shapes) if s.role != "link" and s.role not in lexicon.PADDING), default=0
    )
    for index, shape in enumerate(shapes[:last]):
        if shape.role == "link" and said:
            yield start, index
            start, said = index + 1, False
        elif shape.role != "link" and shape.role not in lexicon.PADDING:
            said = True
    yield start, len(shapes)


def _completions(previous: Clause, indices: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    nodes = sorted(previous.readings[0].nodes.values(), key=lambda node: node.start)
    if nodes and previous.readings[0].anchored:
        verb = previous.indices[: nodes[0].start]
        yield (*verb, *indices)
        if nodes[0].how != "value":
            yield (*verb, -1, *indices)
    yield (*indices[:1], -1, *indices[1:])
