"""A relation's paths as a prefix tree, so that a common beginning is walked once."""

from typing import NamedTuple

import numpy as np

from engine.knowledge.inference import walks
from engine.knowledge.inference.edges import Draft
from engine.knowledge.inference.paths import Path
from engine.knowledge.inference.route import Hop
from engine.knowledge.inference.rows import Floats, Ints

EDGES_A_STEP = 512


class Trail(NamedTuple):
    """Where the paths led. Entries `bounds[p]` to `bounds[p + 1]` are those of the tree's node p."""

    bounds: Ints
    reached: Ints  # an entity
    came_from: Ints  # the entry that it was first reached from
    mass: Floats  # the probability that a random walk along the path ends there


class PathTree:
    def __init__(self, paths: list[Path]) -> None:
        nodes: dict[Path, int] = {(): 0}
        for path in paths:
            for length in range(1, len(path) + 1):
                nodes.setdefault(path[:length], len(nodes))
        self.paths = paths
        self.ends = np.array([nodes[path] for path in paths], np.int64)
        self._branches = np.array([(nodes[path[:-1]], path[-1] if path else 0) for path in nodes])

    def follow(self, edges: Draft, source: int) -> Trail:
        room = len(self._branches) * EDGES_A_STEP
        bounds = np.empty(len(self._branches) + 1, np.int64)
        trail = Trail(bounds, np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, np.float32))
        walks.follow(edges.pairs, edges.spans, *trail, edges.marks[0], source, self._branches, EDGES_A_STEP)
        return trail

    def hops(self, trail: Trail, entry: int) -> list[Hop]:
        """The facts that led to one entry."""
        hops = []
        while entry:
            step = self._branches[trail.bounds.searchsorted(entry, "right") - 1, 1]
            hops.append((int(trail.reached[trail.came_from[entry]]), int(step), int(trail.reached[entry])))
            entry = trail.came_from[entry]
        return hops[::-1]
