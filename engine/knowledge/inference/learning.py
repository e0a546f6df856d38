"""Learns one direction of one relation from its own facts, by hiding each in turn and trying to find it."""

from math import ceil

import numpy as np

from engine.knowledge.inference.calibration import Calibration
from engine.knowledge.inference.evidence import FEATURES, TELLING, Evidence
from engine.knowledge.inference.index import View
from engine.knowledge.inference.model import Candidates, Model
from engine.knowledge.inference.network import STARTING_WEIGHTS, Network
from engine.knowledge.inference.plan import FEW, Example, Plan, make_plan
from engine.knowledge.inference.rows import Floats, Ints

EXAMPLES = 40_000  # for a whole graph, shared out by the relations' sizes
FEWEST, MOST = 300, 4000  # for one
WORK = 6_000_000  # entities reached, over all of a model's training questions
HELD_OUT = 150
RIVALS = 64  # wrong candidates that an answer is trained against
HARDNESS = 0.25  # of the falsehoods that judging is fitted to: 0 draws any candidate, 1 the model's own bets


def model_for(view: View, step: int, effort: float) -> Model:
    """The public model where it fits this view, else one that is learned from the view and kept there."""
    public = view.index.public
    owner = view if _matters(view, step, public.count(step >> 1), len(view.own)) else public
    with owner.learning[step]:
        model = owner.models.get((step, effort))
        if model is None or _matters(owner, step, model.plan.facts, owner.changes - model.changes):
            model = owner.models[step, effort] = learn(owner, step, effort)
        return model


def _matters(view: View, step: int, facts: int, changes: int) -> bool:
    """Whether what was learned from so many facts, so many changes ago, is due to be learned again."""
    if facts < FEW:
        return changes > 0
    grown = abs(view.count(step >> 1) - facts) > facts / 4
    return grown or changes > np.sqrt(facts * view.index.size) / 16


def learn(view: View, step: int, effort: float) -> Model:
    changes, random = view.changes, np.random.default_rng(0)
    share = np.clip(EXAMPLES * view.count(step >> 1) // (view.index.size + 1), FEWEST, MOST)
    examples = drawn(view, step, ceil(share * effort), random)
    held_out = min(len(examples) // 4, ceil(HELD_OUT * effort)) if len(examples) >= FEW else 0
    plan = make_plan(view, step, examples[held_out:], effort)
    model = Model(plan, Network(np.load(STARTING_WEIGHTS)), changes)
    if held_out:
        model.network.fit(*questions(view, plan, examples[held_out:], random))
        _calibrate(view, model, examples[:held_out], random)
    return model


def drawn(view: View, step: int, count: int, random: np.random.Generator) -> list[Example]:
    sources, targets = view.ends(step)
    chosen = random.choice(len(sources), min(len(sources), count), replace=False)
    return list(zip(sources[chosen].tolist(), targets[chosen].tolist(), strict=True))


def questions(
    view: View, plan: Plan, examples: list[Example], random: np.random.Generator
) -> tuple[Floats, Floats]:
    """Features of each example's answer and some rivals, and the offsets that undo the sampling."""
    features = np.zeros((len(examples), RIVALS + 1, FEATURES), np.float32)
    offsets = np.full(features.shape[:2], -np.inf, np.float32)
    asked = work = 0
    for source, target in examples:
        with view.arrays_without(source, plan.step, target) as edges:
            evidence = Evidence(edges, plan, source)
            rows, chances = _sample(evidence, evidence.rows_of(np.array([target]))[0], random)
            features[asked, : len(rows)] = evidence.features(rows)
        offsets[asked, : len(rows)] = -np.log(chances)
        asked, work = asked + 1, work + len(evidence.nodes) + evidence.trail.bounds[-1]
        if work > WORK:
            break
    return features[:asked], offsets[:asked]


def _sample(evidence: Evidence, answer: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    """The answer's row, then rivals by priority sampling; and the chance that each had to be drawn."""
    values = evidence.table[:, TELLING] * evidence.open[:, None]
    strength = values @ (1 / (np.ones(len(values), np.float32) @ values + 1e-9)) + 1 / len(values)
    strength[:2] = np.inf
    rivals = np.flatnonzero(evidence.open)
    rivals = rivals[rivals != answer]
    if len(rivals) <= RIVALS:
        return np.append(answer, rivals), np.ones(len(rivals) + 1)
    priority = strength[rivals] / random.random(len(rivals))
    order = np.argpartition(-priority, RIVALS)
    rows = np.append(answer, rivals[order[:RIVALS]])
    return rows, np.minimum(1, strength[rows] / priority[order[RIVALS]])


def _calibrate(view: View, model: Model, examples: list[Example], random: np.random.Generator) -> None:
    answered, judged = [], []
    for source, target in examples:
        with view.arrays_without(source, model.plan.step, target) as edges:
            found = Candidates(model, edges, source, target)
        if len(found.entities) < 2:
            continue
        best, truth = int(found.log_shares.argmax()), found.place(target)
        answered.append((found.signals(best), best == truth))
        draws = HARDNESS * found.log_shares + random.gumbel(size=len(found.entities))
        draws[truth] = -np.inf
        judged += [(found.signals(truth), True), (found.signals(int(draws.argmax())), False)]
    cautious = Calibration(threshold=0.7)  # a wrong claim is worse than silence
    model.answering, model.judging = cautious.fitted(answered, cost=2), cautious.fitted(judged, cost=2)
