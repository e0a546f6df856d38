"""Finds the relation paths that join two entities, from both ends, pruned by context as in C-PR.

C-PR (Mazumder and Liu 2017) walks on only through entities that are relevant to the pair, by the
similarity of their word vectors. Here an entity's context is its neighbours, so any name will do.
"""

from typing import NamedTuple

import numpy as np

from engine.knowledge.inference.rows import LOW, Floats, Ints, Rows, ranges

Path = tuple[int, ...]  # steps

NEIGHBOURS = 256  # looked at around each end
KEPT = 48  # of them walked through
FAN_OUT = 48
JOINS = 48  # most walks of one length reported for a pair


class _Walks(NamedTuple):
    nodes: Ints  # [walks, hops + 1], the end they start from first
    steps: Ints  # [walks, hops]
    weights: Floats

    def only(self, chosen: Ints) -> "_Walks":
        return _Walks(self.nodes[chosen], self.steps[chosen], self.weights[chosen])


def paths_between(edges: Rows, source: int, target: int) -> dict[Path, float]:
    """Paths of up to four steps, each weighted by how few other ways its entities offer."""
    out, back = _half(edges, source, target), _half(edges, target, source)
    found: dict[Path, float] = {}
    for first, second in (out[1], back[0]), (out[1], back[1]), (out[2], back[1]), (out[2], back[2]):
        steps, weights = _join(edges, first, second)
        for path, weight in zip(map(tuple, steps.tolist()), weights.tolist(), strict=True):
            found[path] = found.get(path, 0) + weight
    return found


def _half(edges: Rows, start: int, goal: int) -> list[_Walks]:
    here = _Walks(np.array([[start]]), np.empty((1, 0), np.int64), np.ones(1))
    near = _extend(edges, here, 16 * NEIGHBOURS)
    return [here, near, _extend(edges, _relevant(edges, near, goal), FAN_OUT)]


def _relevant(edges: Rows, near: _Walks, goal: int) -> _Walks:
    """C-PR's pruning: keep the neighbours whose context is most like that of the two ends."""
    if len(near.nodes) <= KEPT:
        return near
    near = near.only(np.arange(0, len(near.nodes), -(-len(near.nodes) // NEIGHBOURS)))
    nodes = near.nodes[:, -1]
    context = np.concatenate([nodes, edges.of(np.array([goal]), NEIGHBOURS)[0] & LOW, [goal]])
    around, which = edges.of(nodes, FAN_OUT)
    shared = np.bincount(which, np.isin(around & LOW, context), len(nodes))
    kept = np.argsort(-(shared + 0.5) / np.sqrt(edges.sizes(nodes)), kind="stable")[:KEPT]
    return near.only(kept)


def _extend(edges: Rows, walks: _Walks, limit: int) -> _Walks:
    ends = walks.nodes[:, -1]
    found, which = edges.of(ends, limit)
    nodes = np.column_stack([walks.nodes[which], found & LOW])
    steps = np.column_stack([walks.steps[which], found >> 32])
    onward = nodes[:, -1] != nodes[:, 0]
    return _Walks(
        nodes[onward], steps[onward], (walks.weights / np.sqrt(edges.sizes(ends) + 1))[which][onward]
    )


def _join(edges: Rows, out: _Walks, back: _Walks) -> tuple[Ints, Floats]:
    order = np.argsort(back.nodes[:, -1], kind="stable")
    middles = back.nodes[order, -1]
    starts = middles.searchsorted(out.nodes[:, -1])
    places, left = ranges(starts, middles.searchsorted(out.nodes[:, -1], "right") - starts, 8)
    right = order[places]
    nodes = np.column_stack([out.nodes[left], back.nodes[right, -2::-1][:, : back.steps.shape[1]]])
    weights = out.weights[left] * back.weights[right] / np.sqrt(edges.sizes(out.nodes[left, -1]))
    weights *= np.diff(np.sort(nodes), axis=1).all(axis=1)  # no entity twice
    best = np.argsort(-weights, kind="stable")[:JOINS]
    best = best[weights[best] > 0]
    return np.column_stack([out.steps[left[best]], back.steps[right[best], ::-1] ^ 1]), weights[best]
