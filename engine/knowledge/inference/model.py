"""What is learned for one direction of one relation, and the candidates that it finds for a question."""

from dataclasses import dataclass, field

import numpy as np

from engine.knowledge.inference.calibration import Calibration, signals
from engine.knowledge.inference.edges import Draft
from engine.knowledge.inference.evidence import BEST_PATH, Evidence
from engine.knowledge.inference.index import View
from engine.knowledge.inference.network import Network, log_softmax
from engine.knowledge.inference.plan import Plan
from engine.knowledge.inference.route import Hop
from engine.knowledge.inference.rows import Floats


class Candidates:
    """The answers to one question that are not stored, in no order."""

    def __init__(self, model: "Model", edges: Draft, source: int, wanted: int | None = None) -> None:
        self._tree = model.plan.tree
        self._evidence = Evidence(edges, model.plan, source, wanted)
        rows = np.flatnonzero(self._evidence.open)
        self.log_shares = log_softmax(model.network.scores(self._evidence.features(rows)))[1:]
        self._rows = rows[1:]
        self.entities = self._evidence.nodes[self._rows]

    def place(self, entity: int) -> int:
        return int(np.argmax(self.entities == entity))

    def signals(self, place: int) -> Floats:
        return signals(self.log_shares[place], self._evidence.table[self._rows[place], BEST_PATH])

    def path(self, place: int) -> list[Hop]:
        return self._tree.hops(self._evidence.trail, self._evidence.support[self._rows[place]])


@dataclass
class Model:
    plan: Plan
    network: Network
    changes: int  # the view's, when this was learned
    answering: Calibration = field(default_factory=Calibration)  # of a wh-question's best answer
    judging: Calibration = field(default_factory=Calibration)  # of a yes/no question, as often true as not

    def candidates(self, view: View, source: int, wanted: int | None = None) -> Candidates:
        with view.arrays() as edges:
            return Candidates(self, edges, source, wanted)
