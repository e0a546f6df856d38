"""The cheapest chain of facts between two entities, searched from both ends a hop at a time.

Passing through an entity costs more the more facts it has: "both are male" is a poor connection.
"""

from typing import NamedTuple

import numpy as np

from engine.knowledge.inference.rows import LOW, Floats, Ints, Rows

Hop = tuple[int, int, int]  # source, step, target
EDGES_A_HOP = 200_000


class _Level(NamedTuple):
    """The cheapest way found to each entity in exactly so many hops."""

    nodes: Ints
    costs: Floats  # of the way there, this entity not included
    steps: Ints
    parents: Ints  # places in the level before


def cheapest_route(edges: Rows, start: int, end: int, max_hops: int, avoid: list[int]) -> list[Hop] | None:
    if start == end:
        return []
    sides = [[_Level(np.array([node]), np.zeros(1), np.arange(0), np.arange(0))] for node in (start, end)]
    best, route = np.inf, None
    for hops in range(1, max_hops + 1):
        if best <= hops - 1:
            break
        side = min(sides, key=lambda levels: edges.sizes(levels[-1].nodes).sum())
        side.append(_expand(edges, side[-1], best, avoid, first=len(side) == 1))
        out, back = sides[0][-1], sides[1][-1]
        met, here, there = np.intersect1d(out.nodes, back.nodes, assume_unique=True, return_indices=True)
        costs = (
            out.costs[here] + back.costs[there] + np.where(np.isin(met, (start, end)), 0, _toll(edges, met))
        )
        if len(met) and costs.min() < best:
            best, place = costs.min(), costs.argmin()
            returning = [(b, step ^ 1, a) for a, step, b in reversed(_hops(sides[1], there[place]))]
            route = _hops(sides[0], here[place]) + returning
    return route


def _toll(edges: Rows, nodes: Ints) -> Floats:
    return 1 + np.sqrt(edges.sizes(nodes)) / 4


def _expand(edges: Rows, level: _Level, ceiling: float, avoid: list[int], first: bool) -> _Level:
    costs = level.costs if first else level.costs + _toll(edges, level.nodes)
    order = np.argsort(costs, kind="stable")
    order = order[costs[order] < ceiling]
    sizes = edges.sizes(level.nodes[order])
    found, which = edges.of(level.nodes[order], np.maximum(EDGES_A_HOP - (sizes.cumsum() - sizes), 0))
    allowed = ~np.isin(found >> 33, avoid)  # by relation
    found, which = found[allowed], which[allowed]
    nodes, cheapest = np.unique(found & LOW, return_index=True)
    parents = order[which[cheapest]]
    return _Level(nodes, costs[parents], found[cheapest] >> 32, parents)


def _hops(levels: list[_Level], place: int) -> list[Hop]:
    hops = []
    for before, level in zip(levels[-2::-1], levels[:0:-1], strict=True):
        parent = level.parents[place]
        hops.append((int(before.nodes[parent]), int(level.steps[place]), int(level.nodes[place])))
        place = parent
    return hops[::-1]
