"""What the graph says, as it stands now, for each candidate answer to one question: a row of features.

Row 0 stands for "none of these" and row 1 for the entity asked about.
"""

import numpy as np

from engine.knowledge.inference import rules, walks
from engine.knowledge.inference.edges import Draft
from engine.knowledge.inference.plan import ROLE_COLUMNS, Plan
from engine.knowledge.inference.rows import LOW, Floats, Ints, spread, starting_with

CANDIDATES = 6144
HOPS = 6
FAINTEST_WALK = 5e-5
PATH_COLUMNS = 16

# For each column that the walks fill: the value from which it counts, on a log scale.
_PEERS = [0.01, 0.01, 0.02, 1e-3, 5e-3, 0.01, 1e-4]
_RESEMBLANCE = [0.01, 0.01, 0.02, 1e-3, 2e-3]
_DIFFUSION = [1e-4] * (HOPS + 2)
_PATHS = [2e-3, 2e-3, 1e-4] + [1e-3] * PATH_COLUMNS
_SCALES = np.array(_PEERS + _RESEMBLANCE + _DIFFUSION + _PATHS, np.float32)
FEATURES = len(_SCALES) + ROLE_COLUMNS + 11  # the last are `others` in `features`

PEERS, RESEMBLANCE, DIFFUSION, BEST_PATH = np.cumsum([0, *map(len, (_PEERS, _RESEMBLANCE, _DIFFUSION))])
TELLING = [PEERS + 3, RESEMBLANCE + 4, DIFFUSION + 3, BEST_PATH + 1, BEST_PATH + 2]  # one or two of each kind


class Evidence:
    """Valid only while `edges` is held. A `wanted` entity is a candidate even if nothing leads to it."""

    def __init__(self, edges: Draft, plan: Plan, source: int, wanted: int | None = None) -> None:
        self._edges, self._plan, self._source = edges, plan, source
        self._known = starting_with(edges[source], plan.step)
        self._rows = edges.marks[0]
        self.nodes = np.zeros(min(CANDIDATES, len(edges.spans) + 1), np.int64)
        self.table = np.zeros((len(self.nodes), len(_SCALES)), np.float32)
        self.support = np.zeros_like(self.nodes)  # each row's entry in the trail, by its best path
        self.trail = plan.tree.follow(edges, source)
        given = [source] if wanted in (None, source) else [source, wanted]
        self.nodes[: len(given) + 1] = len(given), *given
        self._rows[given] = range(1, len(given) + 1)
        self._walk()

        self.nodes, self.table = self.nodes[: self.nodes[0] + 1], self.table[: self.nodes[0] + 1]
        self.nodes[0], self.table[0] = source, 0
        self.open = np.ones(len(self.nodes), bool)  # not a stored answer
        self.open[self.rows_of(self._known)] = False
        self.open[0] = True

    def rows_of(self, entities: Ints) -> Ints:
        """0 for one that is no candidate."""
        rows = np.minimum(self._rows[entities], len(self.nodes) - 1)
        return rows * (self.nodes[rows] == entities)

    def features(self, rows: Ints) -> Floats:
        """[rows, FEATURES]"""
        edges, plan = self._edges, self._plan
        counts = np.zeros((len(rows), ROLE_COLUMNS + 2), np.float32)
        rules.count_roles(edges.pairs, edges.spans, self.nodes[rows], plan.roles, plan.typical, counts)
        counts[rows == 0] = 0
        roles, typical, steps = counts[:, :-2], counts[:, -2], counts[:, -1]
        others = (
            rows == 0,
            rows == 1,
            roles[:, 0] > 0,
            roles[:, 1] > 0,
            np.log(1 + roles @ np.ones(ROLE_COLUMNS, np.float32)) / 3,
            typical / (steps + 0.5),
            typical / (plan.typical.sum() + 0.5),
            np.log(1 + roles[:, 0] * (1000 / max(plan.facts, 1))) / 4,
            np.log1p(len(edges[self._source])) / 3,
            np.log1p(len(self._known)) / 3,
            len(self._known) > 0,
        )
        features = np.empty((len(rows), FEATURES), np.float32)
        features[:, : len(_SCALES)] = np.log(1 + self.table[rows] / _SCALES) / 4
        features[:, len(_SCALES) : -len(others)] = np.log(1 + 4 * roles) / 4
        for column, values in enumerate(others, -len(others)):
            features[:, column] = values
        return features

    def _walk(self) -> None:
        plan, graph = self._plan, (self._edges.pairs, self._edges.spans)
        found = self._rows, self.nodes, self.table
        rules.enter(*graph, self._rows, self.nodes, plan.step, plan.usual)
        walks.credit(*found, BEST_PATH, *self.trail, plan.tree.ends, plan.trust, self.support)
        room = rules.FACTS_COMPARED * rules.SAMPLE
        peers = self._edges.marks[1], np.empty(room, np.int64), np.empty(room, np.float32)
        votes = np.empty(len(self.nodes) + 1, np.int64), np.zeros(len(self.nodes), np.float32)
        rules.ask_peers(*graph, *found, PEERS, self._source, plan.step, *peers, *votes)
        if len(self._known):
            rules.resemble(*graph, *found, RESEMBLANCE, *self._traits(), len(self._known))
        walks.diffuse(*graph, *found, DIFFUSION, plan.step, HOPS, FAINTEST_WALK)

    def _traits(self) -> tuple[Ints, Floats]:
        """The commonest edges of the stored answers, and the share of those answers that has each."""
        sample = spread(self._known, rules.SAMPLE)
        found = self._edges.of(sample, rules.SAMPLE)[0]
        traits, counts = np.unique(found[found & LOW != self._source], return_counts=True)
        common = np.argsort(-counts, kind="stable")[:256]
        return traits[common], (counts[common] / len(sample)).astype(np.float32)
