"""Infers what the graph does not state, and says which missing facts would help it most.

One model a relation serves wh- and yes/no questions alike. It is learned when first needed.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.errors import InputError
from engine.knowledge.inference.calibration import DEFAULT_THRESHOLD, Calibration
from engine.knowledge.inference.gaps import Link, anchors, broken_links, neighbours_links
from engine.knowledge.inference.graph import Graph
from engine.knowledge.inference.index import Triple, View
from engine.knowledge.inference.rows import Floats

if TYPE_CHECKING:
    from engine.knowledge.inference.model import Model

WEAK_RELATION = 20  # fewer facts than this
WEAK_ENTITY = 3


@dataclass(frozen=True)
class Inference:
    triple: Triple
    answer: str
    confidence: float = 0.0
    threshold: float = DEFAULT_THRESHOLD
    path: tuple[Triple, ...] = ()  # from the entity asked about to the answer

    @property
    def sure(self) -> bool:
        """Not being sure means "I don't know", never "no"."""
        return bool(self.path) and self.confidence >= self.threshold


class _Side(NamedTuple):
    """A fact as the model of one direction sees it."""

    signals: Floats
    plausibility: float
    presumption: float
    calibration: Calibration
    path: tuple[Triple, ...]


class Reasoner:
    """In a wh-question, the end that is asked for is None. `effort` scales the work of learning."""

    def __init__(self, graph: Graph, effort: float = 1.0) -> None:
        if not 0 < effort <= 1:
            raise InputError(f"effort is above 0 and at most 1, not {effort}")
        self.graph, self._effort = graph, effort
        self._labelled: dict[str, Calibration] = {}

    def prepare(self, relation: str) -> None:
        """Learns the relation now, so that its first question does not wait."""
        view = self.graph.view()
        if (step := _step(view, relation)) is not None:
            self._model(view, step)
            self._model(view, step ^ 1)

    def answers(self, head: str | None, relation: str, tail: str | None, limit: int = 5) -> list[Inference]:
        """The likeliest answers that are not stored, best first."""
        view = self.graph.view()
        source, step, _ = _question(view, head, relation, tail)
        if source is None or step is None:
            return []
        model, inferences = self._model(view, step), []
        found = model.candidates(view, source)
        for place in np.argsort(-found.log_shares, kind="stable")[:limit].tolist():
            target = found.entities[place]
            confidence = model.answering.confidence(found.signals(place))
            confidence *= model.plan.plausibility(view, source, target)
            hops = found.path(place)
            threshold = model.answering.threshold / model.plan.presumption(view, hops)
            triple, answer = view.triple(source, step, target), view.index.entities[target]
            if target != source or confidence >= threshold:
                path = tuple(view.triple(*hop) for hop in hops)
                inferences.append(Inference(triple, answer, confidence, min(threshold, 1.0), path))
        return inferences

    def scores(self, head: str | None, relation: str, tail: str | None) -> dict[str, float]:
        """Every candidate that `answers` ranks, with its log probability."""
        view = self.graph.view()
        source, step, _ = _question(view, head, relation, tail)
        if source is None or step is None:
            return {}
        found = self._model(view, step).candidates(view, source)
        names = map(view.index.entities.__getitem__, found.entities.tolist())
        return dict(zip(names, found.log_shares.tolist(), strict=True))

    def judge(self, head: str, relation: str, tail: str) -> Inference:
        """How likely the fact is, seen from both its ends."""
        triple = head, relation, tail
        if self.graph.has(*triple):
            return Inference(triple, tail, 1.0, path=(triple,))
        if not (sides := self._sides(triple)):
            return Inference(triple, tail)
        if labelled := self._labelled.get(relation):
            confidence, threshold = labelled.confidence(_joined(sides)), labelled.threshold
        else:
            confidence = fmean(side.calibration.confidence(side.signals) for side in sides)
            threshold = fmean(side.calibration.threshold for side in sides)
            threshold = min(1.0, threshold / min(side.presumption for side in sides))
        confidence *= min(side.plausibility for side in sides)
        return Inference(triple, tail, confidence, threshold, sides[0].path or sides[1].path[::-1])

    def calibrate(self, true: Iterable[Triple], false: Iterable[Triple]) -> None:
        """Fits `judge` to yes/no questions like those it will get, whose answers the graph does not hold."""
        outcomes = defaultdict(list)
        for facts, truth in (true, True), (false, False):
            for fact in facts:
                if not self.graph.has(*fact) and (sides := self._sides(fact)):
                    outcomes[fact[1]].append((_joined(sides), truth))
        unfitted = Calibration(tuple(weight / 2 for weight in 2 * Calibration().weights))
        pooled = unfitted.fitted([outcome for some in outcomes.values() for outcome in some], cost=1)
        self._labelled = {relation: pooled.fitted(some, cost=1) for relation, some in outcomes.items()}

    def is_weak_relation(self, relation: str) -> bool:
        return self.graph.count(relation) < WEAK_RELATION

    def is_weak_entity(self, entity: str) -> bool:
        return self.graph.degree(entity) < WEAK_ENTITY

    def anchor(self, head: str | None, relation: str, tail: str | None) -> str | None:
        """A known entity that the question's unknown one is probably related to. None: ask for any fact."""
        view = self.graph.view()
        source, step, target = _question(view, head, relation, tail)
        known = [entity for entity in (source, target) if entity is not None]
        if step is None or len(known) != 1 or None in (head, tail):
            return None
        reliable = self._model(view, step if source is None else step ^ 1).plan.reliable
        found = (entity for path in reliable for entity in anchors(view, path, known[0]))
        return next((view.index.entities[entity] for entity in found), None)

    def missing_links(self, head: str | None, relation: str, tail: str | None) -> list[Link]:
        """Facts that would complete one of the relation's paths, the most promising first."""
        view = self.graph.view()
        source, step, target = _question(view, head, relation, tail)
        if source is None or step is None:
            return []
        reliable = self._model(view, step).plan.reliable
        paths = (path for path in reliable if path[0] != step)  # that would ask the question back
        links = (link for path in paths for link in broken_links(view, path, source, target))
        return list(dict.fromkeys(links))

    def analogies(self, head: str | None, relation: str, tail: str | None) -> list[Link]:
        """The same question about like neighbours, where the relation has no reliable path yet."""
        view = self.graph.view()
        source, step, _ = _question(view, head, relation, tail)
        if source is None or step is None:
            return []
        return neighbours_links(view, self._model(view, step).plan.bridges, source, step)

    def _sides(self, triple: Triple) -> list[_Side]:
        view = self.graph.view()
        source, step, target = _question(view, *triple)
        if source is None or step is None or target is None:
            return []
        return [self._side(view, source, step, target), self._side(view, target, step ^ 1, source)]

    def _side(self, view: View, source: int, step: int, target: int) -> _Side:
        model = self._model(view, step)
        found = model.candidates(view, source, target)
        place = found.place(target)
        hops, plan = found.path(place), model.plan
        doubts = plan.plausibility(view, source, target), plan.presumption(view, hops)
        return _Side(found.signals(place), *doubts, model.judging, tuple(view.triple(*hop) for hop in hops))

    def _model(self, view: View, step: int) -> "Model":
        from engine.knowledge.inference.learning import model_for  # loads Numba: not for stored answers

        return model_for(view, step, self._effort)


def _joined(sides: list[_Side]) -> Floats:
    return np.concatenate([side.signals for side in sides])


def _question(
    view: View, head: str | None, relation: str, tail: str | None
) -> tuple[int | None, int | None, int | None]:
    """Source, step and target, each None where the view does not know it."""
    step = _step(view, relation)
    if head is None:
        return _entity(view, tail), None if step is None else step ^ 1, None
    return _entity(view, head), step, _entity(view, tail)


def _entity(view: View, name: str | None) -> int | None:
    number = None if name is None else view.index.entities.numbers.get(name)
    return number if number is not None and view.degree(number) else None


def _step(view: View, relation: str) -> int | None:
    number = view.index.relations.numbers.get(relation)
    return 2 * number if number is not None and view.count(number) else None
