"""What is learned for one direction of one relation. It holds weights and path types, never a fact."""

from dataclasses import dataclass

import numpy as np

from engine.knowledge.inference.calibration import Calibration, signals
from engine.knowledge.inference.evidence import BEST_PATH, Evidence, PathTree, Plan, Trail
from engine.knowledge.inference.index import View
from engine.knowledge.inference.network import Network, log_softmax
from engine.knowledge.inference.route import Hop
from engine.knowledge.inference.rows import Floats, Ints


@dataclass(frozen=True)
class Candidates:
    """The answers to one question that are not stored, in no order."""

    entities: Ints
    log_shares: Floats
    precisions: Floats  # of each one's best path
    _support: Ints
    _tree: PathTree
    _trail: Trail

    def signals(self, place: int) -> Floats:
        return signals(self.log_shares[place], self.precisions[place])

    def path(self, place: int) -> list[Hop]:
        return self._tree.hops(self._trail, self._support[place])


@dataclass(frozen=True)
class Model:
    plan: Plan
    network: Network
    answering: Calibration  # of a wh-question's best answer
    judging: Calibration  # of a yes/no question, as often true as false
    examples: int  # the relation's facts, and the view's changes, when it was learned
    changes: int

    def candidates(self, view: View, source: int, wanted: int | None = None) -> Candidates:
        with view.arrays() as edges:
            evidence = Evidence(edges, self.plan, source, wanted)
            rows = np.flatnonzero(evidence.open)
            features = evidence.features(rows)
        shares, rows = log_softmax(self.network.scores(features))[1:], rows[1:]
        found = evidence.nodes[rows], shares, evidence.table[rows, BEST_PATH], evidence.support[rows]
        return Candidates(*found, self.plan.tree, evidence.trail)
