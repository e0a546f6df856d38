"""Infers what the graph does not state, and says which missing facts would help it most.

One model a relation serves wh- and yes/no questions alike. It is learned when first needed.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.knowledge.inference.calibration import DEFAULT_THRESHOLD
from engine.knowledge.inference.gaps import Link, anchors, broken_links
from engine.knowledge.inference.graph import Graph
from engine.knowledge.inference.index import Triple, View
from engine.knowledge.inference.paths import Path

if TYPE_CHECKING:
    from engine.knowledge.inference.model import Model

WEAK_RELATION = 5  # fewer facts than this
WEAK_ENTITY = 3
PATHS_ASKED_ABOUT = 12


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


class Reasoner:
    """In a wh-question, the end that is asked for is None."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def prepare(self, relation: str) -> None:
        """Learns the relation now, so that its first question does not wait."""
        view = self.graph.view()
        if (step := _step(view, relation)) is not None:
            _model(view, step)
            _model(view, step ^ 1)

    def answers(self, head: str | None, relation: str, tail: str | None, limit: int = 5) -> list[Inference]:
        """The likeliest answers that are not stored, best first."""
        view = self.graph.view()
        source, step, _ = _question(view, head, relation, tail)
        if source is None or step is None:
            return []
        model, inferences = _model(view, step), []
        found = model.candidates(view, source)
        for place in np.argsort(-found.log_shares, kind="stable")[:limit].tolist():
            target = found.entities[place]
            confidence = model.answering.confidence(found.signals(place))
            path = tuple(view.triple(*hop) for hop in found.path(place))
            triple, answer = view.triple(source, step, target), view.index.entities[target]
            if target != source or confidence >= model.answering.threshold:
                inferences.append(Inference(triple, answer, confidence, model.answering.threshold, path))
        return inferences

    def scores(self, head: str | None, relation: str, tail: str | None) -> dict[str, float]:
        """Every candidate that `answers` ranks, with its log probability."""
        view = self.graph.view()
        source, step, _ = _question(view, head, relation, tail)
        if source is None or step is None:
            return {}
        found = _model(view, step).candidates(view, source)
        names = map(view.index.entities.__getitem__, found.entities.tolist())
        return dict(zip(names, found.log_shares.tolist(), strict=True))

    def judge(self, head: str, relation: str, tail: str) -> Inference:
        """How likely the fact is, seen from both its ends."""
        view, triple = self.graph.view(), (head, relation, tail)
        if self.graph.has(*triple):
            return Inference(triple, tail, 1.0, path=(triple,))
        source, step, target = _question(view, *triple)
        if source is None or step is None or target is None:
            return Inference(triple, tail)
        confidences, thresholds, paths = [], [], []
        for start, direction, end in (source, step, target), (target, step ^ 1, source):
            model = _model(view, direction)
            found = model.candidates(view, start, end)
            place = found.place(end)
            confidences.append(model.judging.confidence(found.signals(place)))
            thresholds.append(model.judging.threshold)
            paths.append(tuple(view.triple(*hop) for hop in found.path(place)))
        path = paths[0] or paths[1][::-1]
        return Inference(triple, tail, float(np.mean(confidences)), float(np.mean(thresholds)), path)

    def is_weak_relation(self, relation: str) -> bool:
        return self.graph.count(relation) < WEAK_RELATION

    def is_weak_entity(self, entity: str) -> bool:
        return self.graph.degree(entity) < WEAK_ENTITY

    def anchor(self, head: str | None, relation: str, tail: str | None) -> str | None:
        """A known entity that the question's unknown one is probably related to. None: ask for any fact."""
        view = self.graph.view()
        source, step, target = _question(view, head, relation, tail)
        if step is None or (source is None) == (target is None) or None in (head, tail):
            return None
        direction, known = (step, target) if source is None else (step ^ 1, source)
        assert known is not None
        found = (entity for path in _best_paths(view, direction) for entity in anchors(view, path, known))
        return next((view.index.entities[entity] for entity in found), None)

    def missing_links(self, head: str | None, relation: str, tail: str | None) -> list[Link]:
        """Facts that would complete one of the relation's paths, the most promising first."""
        view = self.graph.view()
        source, step, target = _question(view, head, relation, tail)
        if source is None or step is None:
            return []
        paths = (path for path in _best_paths(view, step) if path[0] != step)  # that is the question itself
        return list(
            dict.fromkeys(link for path in paths for link in broken_links(view, path, source, target))
        )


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
    return number if number is not None and len(view.edges(number)) else None


def _step(view: View, relation: str) -> int | None:
    number = view.index.relations.numbers.get(relation)
    return 2 * number if number is not None and view.count(number) else None


def _best_paths(view: View, step: int) -> list[Path]:
    return _model(view, step).plan.tree.paths[:PATHS_ASKED_ABOUT]


def _model(view: View, step: int) -> "Model":
    from engine.knowledge.inference.learning import model_for  # loads Numba, which stored answers never need

    return model_for(view, step)
