"""The compiled inner loops: walks from a question's entity that gather evidence for its candidates.

Each has a fixed budget. Where a hub has more edges than that allows, evenly spaced ones stand for all.
A candidate gets a row of `table` when first reached: `rows[entity]` is that row, `nodes[row]` the entity,
and `nodes[0]` counts them. Row 0 takes whatever no longer fits.
"""

from typing import Any

import numba

from engine.home import home
from engine.knowledge.inference.rows import LOW, Floats, Ints

numba.config.CACHE_DIR = str(home() / "numba")

_INTS, _FLOATS, _TABLE = "i8[::1]", "f4[::1]", "f4[:, ::1]"
_GRAPH = f"{_INTS}, i8[:, ::1]"
_CANDIDATES = f"i4[::1], {_INTS}, {_TABLE}"


def _compiled(signature: str) -> Any:
    # A signature compiles at import, before any lock on the graph is taken.
    return numba.njit(signature, cache=True, error_model="numpy", no_cfunc_wrapper=True)


@_compiled(f"i8({_INTS}, i8, i8, i8)")
def _seek(edges: Ints, start: int, end: int, step: int) -> int:
    """The first edge whose step is not below this one."""
    key = step << 32
    while start < end:
        middle = (start + end) >> 1
        if edges[middle] < key:
            start = middle + 1
        else:
            end = middle
    return start


@_compiled(f"i8({_INTS}, i8, i8, i8)")
def _run_end(edges: Ints, start: int, end: int, step: int) -> int:
    """Where the edges of this step that begin at `start` end. Most such runs are short."""
    for place in range(start, min(start + 4, end)):
        if edges[place] >> 32 != step:
            return place
    return _seek(edges, min(start + 4, end), end, step + 1)


@_compiled(f"i8(i4[::1], {_INTS}, i8)")
def _row(rows: Ints, nodes: Ints, entity: int) -> int:
    if rows[entity] == 0 and nodes[0] + 1 < len(nodes):
        nodes[0] += 1
        rows[entity] = nodes[0]
        nodes[nodes[0]] = entity
    return rows[entity]


@_compiled(f"void({_GRAPH}, {_CANDIDATES}, i8, {_INTS})")
def enter(edges: Ints, spans: Ints, rows: Ints, nodes: Ints, table: Floats, step: int, usual: Ints) -> None:
    """Gives a row to those of the relation's usual answers that are still an answer to something."""
    for entity in usual:
        start = _seek(edges, spans[entity, 0], spans[entity, 1], step ^ 1)
        if start < spans[entity, 1] and edges[start] >> 32 == step ^ 1:
            _row(rows, nodes, entity)


@_compiled(f"void({_GRAPH}, i8, i8[:, ::1], i8, i4[::1], {_INTS}, {_INTS}, {_INTS}, {_FLOATS})")
def follow(
    edges: Ints,
    spans: Ints,
    source: int,
    tree: Ints,
    budget: int,
    marks: Ints,
    bounds: Ints,
    reached: Ints,
    came_from: Ints,
    mass: Floats,
) -> None:
    """A random walk along every path of a prefix tree, whose rows are (parent, step).

    Entries `bounds[p]` to `bounds[p + 1]` are the entities that path p reaches, each with its
    probability and with the entry that it was first reached from.
    """
    reached[0], came_from[0], mass[0] = source, 0, 1
    bounds[0], bounds[1] = 0, 1
    count = 1
    for path in range(1, len(tree)):
        parent, step = tree[path, 0], tree[path, 1]
        first, last = bounds[parent], bounds[parent + 1]
        spare = budget
        for entry in range(first, last):
            end = spans[reached[entry], 1]
            start = _seek(edges, spans[reached[entry], 0], end, step)
            size = _run_end(edges, start, end, step) - start
            if size == 0:
                continue
            taken = min(size, spare, max(spare // (last - entry), int(mass[entry] * budget), 1))
            spare -= taken
            behind = reached[came_from[entry]]
            stride, shift = size / max(taken, 1), entry % size if taken < size else 0
            for i in range(taken):
                place = int(i * stride) + shift
                entity = edges[start + (place if place < size else place - size)] & LOW
                if entity == source or entity == behind:
                    continue
                mark = marks[entity]
                if not (bounds[path] <= mark < count and reached[mark] == entity):
                    mark = marks[entity] = count
                    reached[mark], came_from[mark], mass[mark] = entity, entry, 0
                    count += 1
                mass[mark] += mass[entry] / taken
        bounds[path + 1] = count


@_compiled(f"void({_CANDIDATES}, i8, {_INTS}, {_TABLE}, {_INTS}, {_INTS}, {_FLOATS}, {_INTS})")
def credit(
    rows: Ints,
    nodes: Ints,
    table: Floats,
    column: int,
    order: Ints,
    trust: Floats,
    bounds: Ints,
    reached: Ints,
    mass: Floats,
    support: Ints,
) -> None:
    """Sums up what `follow` reached. The first paths also get a column each."""
    for rank in range(len(order)):
        for entry in range(bounds[order[rank]], bounds[order[rank] + 1]):
            row = _row(rows, nodes, reached[entry])
            if trust[rank, 0] > table[row, column]:
                table[row, column] = trust[rank, 0]
                support[row] = entry
            table[row, column + 1] += trust[rank, 0]
            table[row, column + 2] += trust[rank, 1] * mass[entry]
            if column + 3 + rank < table.shape[1]:
                table[row, column + 3 + rank] = mass[entry]


@_compiled(f"void({_TABLE}, i8, i8, f8, f8)")
def _vote(table: Floats, row: int, column: int, confidence: float, weight: float) -> None:
    """Keeps a candidate's best and second best rule, and three sums over all."""
    table[row, column + 1] = max(table[row, column + 1], min(table[row, column], confidence))
    table[row, column] = max(table[row, column], confidence)
    table[row, column + 2] += confidence
    table[row, column + 3] += confidence * confidence
    table[row, column + 4] += confidence * weight


@_compiled(f"void({_GRAPH}, {_CANDIDATES}, i8, i8, i8, i4[::1], {_INTS}, {_FLOATS}, {_FLOATS})")
def ask_peers(
    edges: Ints,
    spans: Ints,
    rows: Ints,
    nodes: Ints,
    table: Floats,
    column: int,
    source: int,
    step: int,
    marks: Ints,
    peers: Ints,
    likeness: Floats,
    votes: Floats,
) -> None:
    """Rules that name an entity: those who share one of the source's facts mostly have this answer."""
    count, place, end = 0, spans[source, 0], spans[source, 1]
    voted = peers[len(peers) // 2 :]
    facts = 0
    while place < end and facts < 128:
        via = edges[place] >> 32
        size = _run_end(edges, place, end, via) - place
        taken = min(size, 32 if via == step else 12)
        facts += taken
        for i in range(taken):
            named = edges[place + i * size // taken] & LOW
            first = _seek(edges, spans[named, 0], spans[named, 1], via ^ 1)
            crowd = _run_end(edges, first, spans[named, 1], via ^ 1) - first
            asked, answered, touched = min(crowd, 64), 0, 0
            for j in range(asked):
                peer = edges[first + j * crowd // asked] & LOW
                start = _seek(edges, spans[peer, 0], spans[peer, 1], step)
                answers = _run_end(edges, start, spans[peer, 1], step) - start
                if peer == source or answers == 0:
                    continue
                answered += 1
                mark = marks[peer]
                if not (mark < count and peers[mark] == peer):
                    mark = marks[peer] = count
                    peers[mark], likeness[mark] = peer, 0
                    count += 1
                likeness[mark] += crowd**-0.25
                for k in range(start, start + min(answers, 64)):
                    row = _row(rows, nodes, edges[k] & LOW)
                    if votes[row] == 0:
                        voted[touched] = row
                        touched += 1
                    votes[row] += 1
            for row in voted[:touched]:
                _vote(table, row, column, votes[row] / (answered + 2), answered**-0.5)
                votes[row] = 0
        place += size
    for mark in range(count):
        peer = peers[mark]
        weight = likeness[mark] ** 2 / ((facts + 3) * (spans[peer, 1] - spans[peer, 0] + 3)) ** 0.5
        start = _seek(edges, spans[peer, 0], spans[peer, 1], step)
        for k in range(start, min(_run_end(edges, start, spans[peer, 1], step), start + 64)):
            row = rows[edges[k] & LOW]
            table[row, column + 5] = max(table[row, column + 5], weight)
            table[row, column + 6] += weight * weight


@_compiled(f"void({_GRAPH}, {_CANDIDATES}, i8, {_INTS}, {_FLOATS}, i8)")
def resemble(
    edges: Ints,
    spans: Ints,
    rows: Ints,
    nodes: Ints,
    table: Floats,
    column: int,
    traits: Ints,
    shares: Floats,
    known: int,
) -> None:
    """Rules that name an entity: those who share an edge with the known answers are answers too."""
    for i in range(len(traits)):
        named, via = traits[i] & LOW, traits[i] >> 32 ^ 1
        first = _seek(edges, spans[named, 0], spans[named, 1], via)
        crowd = _run_end(edges, first, spans[named, 1], via) - first
        confidence = shares[i] * known / (crowd + shares[i] * known * 0.25 + 2)
        if confidence * crowd < 2 and crowd > 64:
            continue
        for k in range(first, first + min(crowd, 1024)):
            _vote(table, _row(rows, nodes, edges[k] & LOW), column, confidence, shares[i])


@_compiled(f"void({_GRAPH}, {_CANDIDATES}, i8, i8, i8, f8)")
def diffuse(
    edges: Ints,
    spans: Ints,
    rows: Ints,
    nodes: Ints,
    table: Floats,
    column: int,
    source: int,
    hops: int,
    least: float,
) -> None:
    """A random walk over any relations: one column for each number of hops."""
    for hop in range(hops):
        for row in range(1, nodes[0] + 1):
            here = table[row, column + hop - 1] if hop else 1.0 * (nodes[row] == source)
            if here < least:
                continue
            start, end = spans[nodes[row], 0], spans[nodes[row], 1]
            if here >= least * (end - start):
                for k in range(start, end):
                    table[_row(rows, nodes, edges[k] & LOW), column + hop] += here / (end - start)


@_compiled(f"void({_GRAPH}, {_INTS}, {_INTS}, {_TABLE})")
def count_roles(edges: Ints, spans: Ints, entities: Ints, columns: Ints, counts: Floats) -> None:
    """Each entity's edges, by step. `columns[step]` is the step's column; the last one takes the rest."""
    for i in range(len(entities)):
        place, end = spans[entities[i], 0], spans[entities[i], 1]
        while place < end:
            step = edges[place] >> 32
            after = _run_end(edges, place, end, step)
            counts[i, columns[min(step, len(columns) - 1)]] += after - place
            place = after
