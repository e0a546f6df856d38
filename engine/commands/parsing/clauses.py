"""Splits a sentence into commands at "and", "then" and commas, where that reads better than not to.

A clause may lean on its neighbour: "make A red and B blue", "move A left 2 and up 3", "take A and paint
it red". One clause may also hold two commands: "turn A into a red circle".
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import IT, Shapes
from engine.commands.parsing.readings import Reading

MAX_CLAUSE = 60  # lexemes
MAX_LINKS = 16
LEANING = 0.3

Indices = tuple[int, ...]  # of the sentence's lexemes; -1 is an "it" that was left unsaid


class Clause(NamedTuple):
    indices: Indices
    readings: list[Reading]


def is_one(shapes: Shapes) -> bool:
    """With no link, there is nowhere to split."""
    return len(shapes) <= MAX_CLAUSE and "link" not in [shape.role for shape in shapes]


def split(shapes: Shapes, read: Callable[[Shapes], list[Reading]]) -> list[Clause]:
    """Empty if the sentence is past the limits."""
    pieces = list(_pieces(shapes))
    if len(pieces) > MAX_LINKS + 1:
        return []

    def clause(indices: Indices) -> Clause:
        return Clause(indices, read(tuple((shapes[index] if index >= 0 else IT.shape) for index in indices)))

    best: dict[int, tuple[float, list[Clause]]] = {0: (0.0, [])}  # by how many pieces it covers
    for last, (_, end) in enumerate(pieces, 1):
        options = []
        for first, (start, _) in enumerate(pieces[:last]):
            if first not in best or end - start > MAX_CLAUSE:
                continue
            cost, before = best[first]
            if last - first > 1 and not all(readings[0].sure for _, readings in before):
                continue  # the sentence is in doubt already; this bounds the work
            alone = clause(tuple(range(start, end)))
            options.append((cost + _price(alone.readings[0]), [*before, alone]))
            if alone.readings[0].sure or alone.readings[0].veto:
                continue
            rewrites = [*_held(shapes, pieces[first:last]), *_doubled(shapes, alone)]
            for rewrite in rewrites + (list(_completed(before[-1], alone.indices)) if before else []):
                clauses = list(map(clause, rewrite))
                if all(readings[0].sure for _, readings in clauses) and _differ(clauses):
                    price = LEANING + sum(readings[0].cost for _, readings in clauses)
                    options.append((cost + price, before + clauses))
        if options:
            best[last] = min(options, key=lambda option: option[0])
    return best.get(len(pieces), (0.0, []))[1]


def _price(reading: Reading) -> float:
    """Two plain commands beat one that takes in both; two doubtful ones do not."""
    return reading.cost + (-0.2 if reading.sure else 0.3 if reading.anchored else 1.0)


def _differ(clauses: list[Clause]) -> bool:
    return len({readings[0].action for _, readings in clauses}) == len(clauses)


def _pieces(shapes: Shapes) -> Iterator[tuple[int, int]]:
    """The stretches between links. One that is all padding stays with a neighbour."""
    said = [
        index
        for index, shape in enumerate(shapes)
        if shape.role != "link" and shape.role not in lexicon.PADDING
    ]
    start = 0
    for index, shape in enumerate(shapes[: said[-1] if said else 0]):
        if shape.role == "link" and start and index == start:
            start += 1
        elif shape.role == "link" and any(start <= word < index for word in said):
            yield start, index
            start = index + 1
    yield start, len(shapes)


def _completed(previous: Clause, indices: Indices) -> Iterator[list[Indices]]:
    nodes = sorted(previous.readings[0].nodes.values(), key=lambda node: node.start)
    if nodes and previous.readings[0].anchored:
        verb = previous.indices[: nodes[0].start]
        yield [(*verb, *indices)]
        if nodes[0].how != "value":
            yield [(*verb, -1, *indices)]
            yield [(*indices[:1], -1, *indices[1:])]


def _held(shapes: Shapes, pieces: list[tuple[int, int]]) -> Iterator[list[Indices]]:
    if len(pieces) == 2:
        first, second = (tuple(range(*piece)) for piece in pieces)
        verb = next((n for n, index in enumerate(first) if shapes[index].role not in lexicon.PADDING), 0)
        pronoun = next((n for n, index in enumerate(second) if shapes[index].role == "pronoun"), None)
        if shapes[first[verb]].word in lexicon.HOLDING and pronoun is not None:
            yield [(*second[:pronoun], *first[verb + 1 :], *second[pronoun + 1 :])]


def _doubled(shapes: Shapes, clause: Clause) -> Iterator[list[Indices]]:
    indices, reading = clause.indices, clause.readings[0]
    subject = min(reading.nodes.values(), key=lambda node: node.start, default=None)
    if len(reading.unexplained) == 1 and subject and shapes[indices[stray := reading.unexplained[0]]].types:
        for node in reading.nodes.values():
            if (
                node is not subject
                and node.how == "value"
                and abs(node.start - stray) == 1
                and stray >= subject.end
            ):
                rest = (index for index in indices[subject.end :] if index != indices[node.start])
                yield [indices[:stray] + indices[stray + 1 :], (*indices[: subject.start], -1, *rest)]
