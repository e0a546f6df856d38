"""The compiled random walks from a question's entity: along a relation's paths, and over any relations.

Each has a fixed budget. Where a hub has more edges than that allows, evenly spaced ones stand for all.
"""

from engine.knowledge.inference.compiled import (
    FLOATS,
    FOUND,
    GRAPH,
    INTS,
    MARKS,
    TABLE,
    compiled,
    row_of,
    run_of,
)
from engine.knowledge.inference.rows import LOW, Floats, Ints

FRONTIER = 96  # entities that a path walks on from
ANSWERS = 64  # of an entity that the walk has been near
TRAIL = f"{INTS}, {INTS}, {INTS}, {FLOATS}"


@compiled(f"void({GRAPH}, {TRAIL}, {MARKS}, i8, i8[:, ::1], i8)")
def follow(
    edges: Ints, spans: Ints, bounds: Ints, reached: Ints, came_from: Ints, mass: Floats,
    marks: Ints, source: int, tree: Ints, budget: int,
) -> None:  # fmt: skip
    """A random walk along every path of a prefix tree, whose rows are (parent, step). See `Trail`."""
    reached[0], came_from[0], mass[0] = source, 0, 1
    bounds[0], bounds[1], count = 0, 1, 1
    for path in range(1, len(tree)):
        first, last = bounds[tree[path, 0]], bounds[tree[path, 0] + 1]
        spare, owed, least = budget, 0.0, 0.0
        for entry in range(first, last if last - first > FRONTIER else first):
            least += mass[entry] / FRONTIER
        for entry in range(first, last):
            weight = mass[entry]
            if weight < least:  # of a wide frontier's faint entries, one walks on for several
                owed += weight
                if owed < least:
                    continue
                weight, owed = least, owed - least
            start, size = run_of(edges, spans, reached[entry], tree[path, 1])
            if size == 0 or spare == 0:
                continue
            taken = min(size, spare, int(max(spare / min(last - entry, FRONTIER), weight * budget, 1)))
            spare -= taken
            behind, stride, shift = (
                reached[came_from[entry]],
                size / taken,
                entry % size if taken < size else 0,
            )
            for i in range(taken):
                place = int(i * stride) + shift
                entity = edges[start + (place if place < size else place - size)] & LOW
                if entity in (source, behind):
                    continue
                mark = marks[entity]
                if not (bounds[path] <= mark < count and reached[mark] == entity):
                    mark = marks[entity] = count
                    reached[mark], came_from[mark], mass[mark] = entity, entry, 0
                    count += 1
                mass[mark] += weight / taken
        bounds[path + 1] = count


@compiled(f"void({TRAIL}, {INTS}, {MARKS}, {INTS}, i8, {TABLE})")
def tally(
    bounds: Ints, reached: Ints, _: Ints, mass: Floats,
    paths: Ints, marks: Ints, known: Ints, answer: int, totals: Floats,
) -> None:  # fmt: skip
    """Adds to each path's right guesses, all its guesses, the same two by probability, and its work."""
    for entity in known:
        marks[entity] = -1
    for i in range(len(paths)):
        totals[4, i] += bounds[paths[i] + 1] - bounds[paths[i]]
        for entry in range(bounds[paths[i]], bounds[paths[i] + 1]):
            right, guess = reached[entry] == answer, marks[reached[entry]] >= 0
            totals[0, i] += right
            totals[1, i] += guess
            totals[2, i] += right * mass[entry]
            totals[3, i] += guess * mass[entry]
    for entity in known:
        marks[entity] = 0


@compiled(f"void({FOUND}, i8, {TRAIL}, {INTS}, {TABLE}, {INTS})")
def credit(
    rows: Ints, nodes: Ints, table: Floats, column: int, bounds: Ints, reached: Ints, _: Ints, mass: Floats,
    paths: Ints, trust: Floats, support: Ints,
) -> None:  # fmt: skip
    """A candidate's best path and two sums over all its paths. The first paths also get a column each."""
    for i in range(len(paths)):
        for entry in range(bounds[paths[i]], bounds[paths[i] + 1]):
            row = row_of(rows, nodes, reached[entry])
            if trust[i, 0] > table[row, column]:
                table[row, column], support[row] = trust[i, 0], entry
            table[row, column + 1] += trust[i, 0]
            table[row, column + 2] += trust[i, 1] * mass[entry]
            if column + 3 + i < table.shape[1]:
                table[row, column + 3 + i] = mass[entry]


@compiled(f"void({GRAPH}, {FOUND}, i8, i8, i8, f8)")
def diffuse(
    edges: Ints, spans: Ints, rows: Ints, nodes: Ints, table: Floats, column: int,
    step: int, hops: int, least: float,
) -> None:  # fmt: skip
    """A random walk over any relations, a column a hop; then the answers of wherever it has been."""
    for hop in range(hops):
        for row in range(1, nodes[0] + 1 if hop else 2):
            here = table[row, column + hop - 1] if hop else 1.0
            start, end = spans[nodes[row], 0], spans[nodes[row], 1]
            if here >= least * (end - start):
                for k in range(start, end):
                    table[row_of(rows, nodes, edges[k] & LOW), column + hop] += here / (end - start)
    for row in range(2, nodes[0] + 1):
        near = table[row, column + hops - 2] + table[row, column + hops - 1]
        if near >= least:
            start, answers = run_of(edges, spans, nodes[row], step)
            for k in range(start, start + min(answers, ANSWERS)):
                answer = row_of(rows, nodes, edges[k] & LOW)
                table[answer, column + hops] += near / answers
                table[answer, column + hops + 1] += least
