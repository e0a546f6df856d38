"""The compiled counts of what candidates are like: usual answers, rules that name an entity, and roles."""

from engine.knowledge.inference.compiled import (
    FLOATS,
    FOUND,
    GRAPH,
    INTS,
    MARKS,
    TABLE,
    compiled,
    row_of,
    run_end,
    run_of,
)
from engine.knowledge.inference.rows import LOW, Floats, Ints

SAMPLE = 64  # of the peers that share a fact, and of a peer's answers
FACTS_COMPARED = 128  # of the source's


@compiled(f"void({GRAPH}, {MARKS}, {INTS}, i8, {INTS})")
def enter(edges: Ints, spans: Ints, rows: Ints, nodes: Ints, step: int, usual: Ints) -> None:
    """Gives a row to those of the relation's usual answers that are still an answer to something."""
    for entity in usual:
        if run_of(edges, spans, entity, step ^ 1)[1]:
            row_of(rows, nodes, entity)


@compiled(f"void({TABLE}, i8, i8, f8, f8)")
def _vote(table: Floats, row: int, column: int, confidence: float, weight: float) -> None:
    """Keeps a candidate's best and second best rule, and three sums over all its rules."""
    table[row, column + 1] = max(table[row, column + 1], min(table[row, column], confidence))
    table[row, column] = max(table[row, column], confidence)
    table[row, column + 2] += confidence
    table[row, column + 3] += confidence * confidence
    table[row, column + 4] += confidence * weight


@compiled(f"void({GRAPH}, {FOUND}, i8, i8, i8, {MARKS}, {INTS}, {FLOATS}, {INTS}, {FLOATS})")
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
        size = run_end(edges, place, end, via) - place
        taken = min(size, 32 if via == step else 12, FACTS_COMPARED - facts)
        for i in range(taken):
            first, crowd = run_of(edges, spans, edges[place + i * size // taken] & LOW, via ^ 1)
            asked, answered, touched, rarity = min(crowd, SAMPLE), 0, 0, crowd**-0.25
            for j in range(asked):
                peer = edges[first + int((j + 0.5) * crowd / asked)] & LOW
                start, answers = run_of(edges, spans, peer, step)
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
                    row = row_of(rows, nodes, edges[k] & LOW)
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
        start, answers = run_of(edges, spans, peer, step)
        for k in range(start, start + min(answers, SAMPLE)):
            row = row_of(rows, nodes, edges[k] & LOW)
            table[row, column + 5] = max(table[row, column + 5], weight)
            table[row, column + 6] += weight * weight


@compiled(f"void({GRAPH}, {FOUND}, i8, {INTS}, {FLOATS}, i8)")
def resemble(
    edges: Ints, spans: Ints, rows: Ints, nodes: Ints, table: Floats, column: int,
    traits: Ints, shares: Floats, known: int,
) -> None:  # fmt: skip
    """Rules that name an entity: those who share this edge with the stored answers are answers too."""
    for i in range(len(traits)):
        first, crowd = run_of(edges, spans, traits[i] & LOW, traits[i] >> 32 ^ 1)
        confidence = shares[i] * known / (crowd + shares[i] * known / 4 + 2)
        if crowd <= SAMPLE or confidence * crowd >= 2:
            for k in range(first, first + min(crowd, 1024)):
                _vote(table, row_of(rows, nodes, edges[k] & LOW), column, confidence, shares[i])


@compiled(f"void({GRAPH}, {INTS}, {INTS}, {FLOATS}, {TABLE})")
def count_roles(
    edges: Ints, spans: Ints, entities: Ints, columns: Ints, typical: Floats, counts: Floats
) -> None:
    """Each entity's edges by step, then how typical of an answer its steps are, and how many it has."""
    for i in range(len(entities)):
        place, end = spans[entities[i], 0], spans[entities[i], 1]
        while place < end:
            after = run_end(edges, place, end, edges[place] >> 32)
            step = min(edges[place] >> 32, len(columns) - 1)
            counts[i, columns[step]] += after - place
            counts[i, -2] += typical[step]
            counts[i, -1] += 1
            place = after
