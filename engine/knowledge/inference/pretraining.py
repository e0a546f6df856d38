"""Fits the network's starting weights to many relations at once, so that they suit any.

    python -m engine.knowledge.inference.pretraining data/wn18rr/train.txt data/fb15k-237/train.txt

A relation's paths are found with little effort or more, from other facts than those that it is asked.
"""

import sys
from collections.abc import Iterator
from itertools import cycle

import numpy as np

from engine.knowledge.inference.evidence import FEATURES
from engine.knowledge.inference.graph import graph_of
from engine.knowledge.inference.learning import drawn, questions
from engine.knowledge.inference.network import HIDDEN, STARTING_WEIGHTS, Network
from engine.knowledge.inference.plan import make_plan
from engine.knowledge.inference.rows import Floats
from engine.store import Store

QUESTIONS = 35  # each time that a relation is drawn
EFFORTS = (0.005, 0.02, 0.08)
ROUNDS = 3


def _lessons(path: str, random: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
    with Store() as store:
        store.load(path, layout="triples")
        view = graph_of(store).view()
    sizes = np.array([view.count(step >> 1) for step in range(2 * len(view.index.relations))])
    chances = sizes**0.75 * (sizes > 3 * QUESTIONS)
    steps = random.choice(len(sizes), 10 * int(len(sizes) ** 0.5), p=chances / chances.sum())
    for step, effort in zip(steps.tolist(), cycle(EFFORTS)):
        examples = drawn(view, step, 400, random)
        yield questions(
            view, make_plan(view, step, examples[QUESTIONS:], effort), examples[:QUESTIONS], random
        )


def pretrained(paths: list[str]) -> Floats:
    random = np.random.default_rng(0)
    lessons = [lesson for path in paths for lesson in _lessons(path, random)]
    features, offsets = map(np.concatenate, zip(*lessons, strict=True))
    weights = np.zeros((FEATURES + 2, HIDDEN + 1), np.float32)
    weights[:-2, 1:] = random.normal(0, 0.2, (FEATURES, HIDDEN))
    weights[-1] = 1, *np.resize([0.2, -0.2], HIDDEN)
    for _ in range(ROUNDS):
        Network(weights).fit(features, offsets)
    return weights


if __name__ == "__main__":
    np.save(STARTING_WEIGHTS, pretrained(sys.argv[1:]))
