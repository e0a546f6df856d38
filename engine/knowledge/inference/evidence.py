"""What the graph says, as it stands now, for each candidate answer to one question: a row of features.

Row 0 stands for "none of these" and row 1 for the entity asked about.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.knowledge.inference import walks
from engine.knowledge.inference.paths import Path
from engine.knowledge.inference.route import Hop
from engine.knowledge.inference.rows import LOW, Floats, Ints, Rows, spread, starting_with

CANDIDATES = 4096
EDGES_A_STEP = 1024
PATH_COLUMNS = 48
ROLE_COLUMNS = 24
HOPS = 6
LEAST = 2e-4

# The table's columns start here.
PEERS, RESEMBLANCE, DIFFUSION = 0, 7, 12
BEST_PATH = DIFFUSION + HOPS
PATHS = BEST_PATH + 3
ROLES = PATHS + PATH_COLUMNS
FLAGS = ROLES + ROLE_COLUMNS
WIDTH = FLAGS + 8

# Evidence counts on a log scale, from about this much.
_FAINT = np.array(
    [0.01, 0.01, 0.02, 0.001, 0.005, 0.01, 1e-4]
    + [0.01, 0.01, 0.02, 0.001, 0.002]
    + [1e-4] * HOPS
    + [0.002, 0.002, 1e-4]
    + [1e-3] * PATH_COLUMNS,
    np.float32,
)


class Trail(NamedTuple):
    """Where a tree's paths led: see `walks.follow`."""

    bounds: Ints
    reached: Ints
    came_from: Ints
    mass: Floats


class PathTree:
    """Paths as a prefix tree, so that a common beginning is walked once."""

    def __init__(self, paths: list[Path]) -> None:
        places: dict[Path, int] = {(): 0}
        for path in paths:
            for length in range(1, len(path) + 1):
                places.setdefault(path[:length], len(places))
        self.paths = paths
        self.ends = np.array([places[path] for path in paths], np.int64)
        self._branches = np.array([(places[path[:-1]], path[-1] if path else 0) for path in places])

    def follow(self, edges: Rows, source: int) -> Trail:
        room = len(self._branches) * EDGES_A_STEP
        bounds = np.empty(len(self._branches) + 1, np.int64)
        trail = Trail(bounds, np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room, np.float32))
        marks = np.zeros(len(edges.spans), np.int32)
        walks.follow(edges.pairs, edges.spans, source, self._branches, EDGES_A_STEP, marks, *trail)
        return trail

    def hops(self, trail: Trail, entry: int) -> list[Hop]:
        hops = []
        while entry:
            step = self._branches[trail.bounds.searchsorted(entry, "right") - 1, 1]
            hops.append((int(trail.reached[trail.came_from[entry]]), int(step), int(trail.reached[entry])))
            entry = trail.came_from[entry]
        return hops[::-1]


@dataclass(frozen=True)
class Plan:
    """Where to look for one step's answers."""

    step: int
    tree: PathTree  # best path first
    trust: Floats  # [paths, 2]: how often a path's end is the answer, and how much of its probability is
    usual: Ints  # the most frequent answers
    roles: Ints  # [steps + 1]: the column that counts a candidate's edges of each step


class Evidence:
    """Valid only while `edges` is held."""

    def __init__(self, edges: Rows, plan: Plan, source: int, wanted: int | None = None) -> None:
        self._edges, self._plan, self._source = edges, plan, source
        self._known = starting_with(edges[source], plan.step)
        self.rows = np.zeros(len(edges.spans), np.int32)
        nodes = np.zeros(CANDIDATES, np.int64)
        table = np.zeros((CANDIDATES, ROLES), np.float32)
        for entity in dict.fromkeys([source, source if wanted is None else wanted]):
            nodes[0] += 1
            nodes[nodes[0]], self.rows[entity] = entity, nodes[0]
        graph, found = (edges.pairs, edges.spans), (self.rows, nodes, table)

        walks.enter(*graph, *found, plan.step, plan.usual)
        self.trail = bounds, reached, _, mass = plan.tree.follow(edges, source)
        self.support = np.zeros(CANDIDATES, np.int64)  # each row's entry of the trail, by its best path
        walks.credit(*found, BEST_PATH, plan.tree.ends, plan.trust, bounds, reached, mass, self.support)
        marks, votes = np.zeros_like(self.rows), np.zeros(CANDIDATES, np.float32)
        peers, likeness = np.empty(2 * 160 * 64, np.int64), np.empty(160 * 64, np.float32)
        walks.ask_peers(*graph, *found, PEERS, source, plan.step, marks, peers, likeness, votes)
        if len(self._known):
            walks.resemble(*graph, *found, RESEMBLANCE, *self._traits(), len(self._known))
        walks.diffuse(*graph, *found, DIFFUSION, source, HOPS, LEAST)

        self.nodes, self.table = nodes[: nodes[0] + 1], table[: nodes[0] + 1]
        self.nodes[0], self.table[0], self.support[0] = source, 0, 0
        self.open = np.ones(len(self.nodes), bool)  # not a stored answer
        self.open[self.rows[self._known]] = False
        self.open[0] = True

    def features(self, rows: Ints) -> Floats:
        """[rows, WIDTH]"""
        counts = np.zeros((len(rows), ROLE_COLUMNS), np.float32)
        walks.count_roles(self._edges.pairs, self._edges.spans, self.nodes[rows], self._plan.roles, counts)
        counts[rows == 0] = 0
        features = np.empty((len(rows), WIDTH), np.float32)
        features[:, :ROLES] = np.log(1 + self.table[rows] / _FAINT) / 4
        features[:, ROLES:FLAGS] = np.log(1 + 4 * counts) / 4
        features[:, FLAGS] = rows == 0
        features[:, FLAGS + 1] = rows == 1
        features[:, FLAGS + 2] = counts[:, 0] > 0
        features[:, FLAGS + 3] = counts[:, 1] > 0
        features[:, FLAGS + 4] = np.log(1 + counts.sum(axis=1)) / 3
        features[:, FLAGS + 5] = np.log1p(len(self._edges[self._source])) / 3
        features[:, FLAGS + 6] = np.log1p(len(self._known)) / 3
        features[:, FLAGS + 7] = len(self._known) > 0
        return features

    def _traits(self) -> tuple[Ints, Floats]:
        """The edges that the known answers have, and the share of them that has each."""
        sample = spread(self._known, 64)
        traits, counts = np.unique(self._edges.of(sample, 64)[0], return_counts=True)
        counts[traits & LOW == self._source] = 0
        common = np.argsort(-counts, kind="stable")[:256]
        common = common[counts[common] > 0]
        return traits[common], (counts[common] / len(sample)).astype(np.float32)
