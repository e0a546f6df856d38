"""The compiled inner loops: walks from a question's entity that gather evidence for its candidates.

Each has a fixed budget. Where a hub has more edges than that allows, evenly spaced ones stand for all.
`edges` and `spans` are the graph's rows. A candidate gets a row of `table` when first reached:
`rows[entity]` is that row, `nodes[row]` the entity, and `nodes[0]` counts them. Row 0 takes the overflow.
`rows` and `marks` hold leftovers of earlier walks, so an entry counts only if it points back to its entity.

They share one file because Numba's cache does not notice a change to a function in another.
"""

from typing import Any

import numba
from numba import uint64

from engine.home import home
from engine.knowledge.inference.rows import LOW, Floats, Ints

numba.config.CACHE_DIR = str(home() / "numba")  # type: ignore[attr-defined]

FRONTIER = 96  # entities that a path walks on from
SAMPLE = 64  # of the peers that share a fact, and of a peer's answers
FACTS_COMPARED = 128  # of the source's

_INTS, _MARKS, _FLOATS, _TABLE = "i8[::1]", "i4[::1]", "f4[::1]", "f4[:, ::1]"
_GRAPH = f"{_INTS}, i8[:, ::1]"
_FOUND = f"{_MARKS}, {_INTS}, {_TABLE}"
_TRAIL = f"{_INTS}, {_INTS}, {_INTS}, {_FLOATS}"


def _compiled(signature: str) -> Any:
    # A signature compiles at import, before the graph is locked. No loop allocates or counts references.
    options: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    return numba.njit(signature, cache=True, **options)


@_compiled(f"i8({_INTS}, i8, i8, i8)")
def _seek(edges: Ints, start: int, end: int, step: int) -> int:
    """The first edge whose step is not below this one."""
    key, size = step << 32, end - start
    while size > 1:
        half = size >> 1
        start += half & (edges[uint64(start + half - 1)] - key) >> 63  # no branch to mispredict
        size -= half
    return start + (size == 1 and edges[uint64(start)] < key)


@_compiled(f"i8({_INTS}, i8, i8, i8)")
def _run_end(edges: Ints, start: int, end: int, step: int) -> int:
    """Where this step's edges, which begin at `start`, end. Most such runs are short."""
    for place in range(start, min(start + 4, end)):
        if edges[place] >> 32 != step:
            return place
    return _seek(edges, min(start + 4, end), end, step + 1)


@_compiled(f"UniTuple(i8, 2)({_GRAPH}, i8, i8)")
def _run(edges: Ints, spans: Ints, entity: int, step: int) -> tuple[int, int]:
    """Where the entity's edges of this step start, and how many they are."""
    start = _seek(edges, spans[entity, 0], spans[entity, 1], step)
    return start, _run_end(edges, start, spans[entity, 1], step) - start


@_compiled(f"i8({_MARKS}, {_INTS}, i8)")
def _row(rows: Ints, nodes: Ints, entity: int) -> int:
    row = rows[uint64(entity)]
    if 0 < row <= nodes[0] and nodes[uint64(row)] == entity:
        return row
    if nodes[0] + 1 == len(nodes):
        return 0
    nodes[0] += 1
    rows[entity], nodes[nodes[0]] = nodes[0], entity
    return nodes[0]


@_compiled(f"void({_GRAPH}, {_TRAIL}, {_MARKS}, i8, i8[:, ::1], i8)")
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
            start, size = _run(edges, spans, reached[entry], tree[path, 1])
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


@_compiled(f"void({_TRAIL}, {_INTS}, {_MARKS}, {_INTS}, i8, {_TABLE})")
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


@_compiled(f"void({_FOUND}, i8, {_TRAIL}, {_INTS}, {_TABLE}, {_INTS})")
def credit(
    rows: Ints, nodes: Ints, table: Floats, column: int, bounds: Ints, reached: Ints, _: Ints, mass: Floats,
    paths: Ints, trust: Floats, support: Ints,
) -> None:  # fmt: skip
    """A candidate's best path and two sums over all its paths. The first paths also get a column each."""
    for i in range(len(paths)):
        for entry in range(bounds[paths[i]], bounds[paths[i] + 1]):
            row = _row(rows, nodes, reached[entry])
            if trust[i, 0] > table[row, column]:
                table[row, column], support[row] = trust[i, 0], entry
            table[row, column + 1] += trust[i, 0]
            table[row, column + 2] += trust[i, 1] * mass[entry]
            if column + 3 + i < table.shape[1]:
                table[row, column + 3 + i] = mass[entry]


@_compiled(f"void({_GRAPH}, {_MARKS}, {_INTS}, i8, {_INTS})")
def enter(edges: Ints, spans: Ints, rows: Ints, nodes: Ints, step: int, usual: Ints) -> None:
    """Gives a row to those of the relation's usual answers that are still an answer to something."""
    for entity in usual:
        if _run(edges, spans, entity, step ^ 1)[1]:
            _row(rows, nodes, entity)


@_compiled(f"void({_TABLE}, i8, i8, f8, f8)")
def _vote(table: Floats, row: int, column: int, confidence: float, weight: float) -> None:
    """Keeps a candidate's best and second best rule, and three sums over all its rules."""
    table[row, column + 1] = max(table[row, column + 1], min(table[row, column], confidence))
    table[row, column] = max(table[row, column], confidence)
    table[row, column + 2] += confidence
    table[row, column + 3] += confidence * confidence
    table[row, column + 4] += confidence * weight


@_compiled(f"void({_GRAPH}, {_FOUND}, i8, i8, i8, {_MARKS}, {_INTS}, {_FLOATS}, {_INTS}, {_FLOATS})")
def ask_peers(
    edges: Ints, spans: Ints, rows: Ints, nodes: Ints, table: Floats, column: int, source: int, step: int,
    marks: Ints, peers: Ints, likeness: Floats, voted: Ints, votes: Floats,
) -> None:  # fmt: skip
    """Rules that name an entity: those who share this fact with the source mostly have that answer.

    The two last columns weigh the peers' answers by how much each peer shares in all.
    """
    count, facts, place, end = 0, 0, spans[source, 0], spans[source, 1]
    while place < end and facts < FACTS_COMPARED:
        via = edges[place] >> 32
        size = _run_end(edges, place, end, via) - place
        taken = min(size, 32 if via == step else 12, FACTS_COMPARED - facts)
        for i in range(taken):
            first, crowd = _run(edges, spans, edges[place + i * size // taken] & LOW, via ^ 1)
            asked, answered, touched, rarity = min(crowd, SAMPLE), 0, 0, crowd**-0.25
            for j in range(asked):
                peer = edges[first + int((j + 0.5) * crowd / asked)] & LOW
                start, answers = _run(edges, spans, peer, step)
                if peer == source or answers == 0:
                    continue
                answered += 1
                mark = marks[peer]
                if not (mark < count and peers[mark] == peer):
                    mark = marks[peer] = count
                    peers[mark], likeness[mark] = peer, 0
                    count += 1
                likeness[mark] += rarity
                for k in range(start, start + min(answers, SAMPLE)):
                    row = _row(rows, nodes, edges[k] & LOW)
                    voted[touched] = row
                    touched += votes[row] == 0
                    votes[row] += 1
            for j in range(touched):
                _vote(table, voted[j], column, votes[voted[j]] / (answered + 2), answered**-0.5)
                votes[voted[j]] = 0
        place, facts = place + size, facts + taken
    for mark in range(count):
        peer = peers[mark]
        weight = likeness[mark] ** 2 / ((facts + 3) * (spans[peer, 1] - spans[peer, 0] + 3)) ** 0.5
        start, answers = _run(edges, spans, peer, step)
        for k in range(start, start + min(answers, SAMPLE)):
            row = _row(rows, nodes, edges[k] & LOW)
            table[row, column + 5] = max(table[row, column + 5], weight)
            table[row, column + 6] += weight * weight


@_compiled(f"void({_GRAPH}, {_FOUND}, i8, {_INTS}, {_FLOATS}, i8)")
def resemble(
    edges: Ints, spans: Ints, rows: Ints, nodes: Ints, table: Floats, column: int,
    traits: Ints, shares: Floats, known: int,
) -> None:  # fmt: skip
    """Rules that name an entity: those who share this edge with the stored answers are answers too."""
    for i in range(len(traits)):
        first, crowd = _run(edges, spans, traits[i] & LOW, traits[i] >> 32 ^ 1)
        confidence = shares[i] * known / (crowd + shares[i] * known / 4 + 2)
        if crowd <= SAMPLE or confidence * crowd >= 2:
            for k in range(first, first + min(crowd, 1024)):
                _vote(table, _row(rows, nodes, edges[k] & LOW), column, confidence, shares[i])


@_compiled(f"void({_GRAPH}, {_FOUND}, i8, i8, i8, f8)")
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
                    table[_row(rows, nodes, edges[k] & LOW), column + hop] += here / (end - start)
    for row in range(2, nodes[0] + 1):
        near = table[row, column + hops - 2] + table[row, column + hops - 1]
        if near >= least:
            start, answers = _run(edges, spans, nodes[row], step)
            for k in range(start, start + min(answers, SAMPLE)):
                answer = _row(rows, nodes, edges[k] & LOW)
                table[answer, column + hops] += near / answers
                table[answer, column + hops + 1] += least


@_compiled(f"void({_GRAPH}, {_INTS}, {_INTS}, {_FLOATS}, {_TABLE})")
def count_roles(
    edges: Ints, spans: Ints, entities: Ints, columns: Ints, typical: Floats, counts: Floats
) -> None:
    """Each entity's edges by step, then how typical of an answer its steps are, and how many it has."""
    for i in range(len(entities)):
        place, end = spans[entities[i], 0], spans[entities[i], 1]
        while place < end:
            after = _run_end(edges, place, end, edges[place] >> 32)
            step = min(edges[place] >> 32, len(columns) - 1)
            counts[i, columns[step]] += after - place
            counts[i, -2] += typical[step]
            counts[i, -1] += 1
            place = after
