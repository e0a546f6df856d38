"""Learns one direction of one relation from its own facts, hiding each in turn and trying to find it."""

from collections import Counter

import numpy as np

from engine.knowledge.inference import evidence as columns
from engine.knowledge.inference.calibration import Calibration, signals
from engine.knowledge.inference.evidence import Evidence, PathTree, Plan
from engine.knowledge.inference.index import View
from engine.knowledge.inference.model import Model
from engine.knowledge.inference.network import Network, log_softmax
from engine.knowledge.inference.paths import Path, paths_between
from engine.knowledge.inference.rows import Floats, Ints, ranges, starting_with

Example = tuple[int, int]  # source, target

EXAMPLES = 1500
SEARCHED = 150  # examples searched for paths
TRIED = 300  # examples that those paths are tried on
PATHS_TRIED = 384
PATHS_KEPT = 128
USUAL_ANSWERS = 512
RIVALS = 64  # wrong candidates that an answer is trained against
FEW = 12  # with fewer examples only the paths' records are learned


def model_for(view: View, step: int) -> Model:
    """The public model where it fits this view, else one learned from the view and kept there."""
    public = view.index.public
    owner = view if _matters(view, step, public.count(step >> 1), len(view.own)) else public
    model = owner.models.get(step)
    if model is None or _matters(owner, step, model.examples, owner.changes - model.changes):
        model = owner.models[step] = learn(owner, step)
    return model


def _matters(view: View, step: int, examples: int, changes: int) -> bool:
    """Whether weights learned from so many examples, so many changes ago, are due to be learned again."""
    if examples < FEW:
        return changes > 0
    grown = abs(view.count(step >> 1) - examples) > examples / 4
    return grown or changes > np.sqrt(examples * view.index.size) / 16


def learn(view: View, step: int) -> Model:
    changes = view.changes
    sources, targets = view.ends(step)
    random = np.random.default_rng(0)
    chosen = random.choice(len(sources), min(len(sources), EXAMPLES), replace=False)
    examples = list(zip(sources[chosen].tolist(), targets[chosen].tolist(), strict=True))
    held_out = min(len(examples) // 4, 200) if len(examples) >= FEW else 0
    training = examples[held_out:]
    answers, counts = np.unique(targets, return_counts=True)
    usual = answers[np.argsort(-counts, kind="stable")[:USUAL_ANSWERS]]
    plan = Plan(step, *_choose_paths(view, step, training), usual, _choose_roles(view, step, training))
    network = Network(_starting_weights())
    answering = judging = Calibration()
    if held_out:
        features, offsets, precisions = _questions(view, plan, examples, random)
        network.fit(features[held_out:], offsets[held_out:])
        scores = network.scores(features[:held_out])
        answering, judging = _calibrate(
            scores, offsets[:held_out], features[:held_out], precisions[:held_out]
        )
    return Model(plan, network, answering, judging, len(sources), changes)


def _starting_weights() -> Floats:
    weights = np.zeros(columns.WIDTH, np.float32)
    weights[columns.BEST_PATH : columns.PATHS] = 1.5, 1, 1.5
    weights[[columns.PEERS + 3, columns.RESEMBLANCE + 3, columns.RESEMBLANCE + 4]] = 1, 0.5, 0.5
    weights[columns.DIFFUSION + 1 : columns.DIFFUSION + 4] = 0.4
    weights[columns.ROLES] = 1
    weights[columns.FLAGS : columns.FLAGS + 2] = 3, -3
    return weights


def _choose_paths(view: View, step: int, examples: list[Example]) -> tuple[PathTree, Floats]:
    seen: Counter[Path] = Counter()
    for source, target in examples[:SEARCHED]:
        with view.arrays_without(source, step, target) as edges:
            found = paths_between(edges, source, target)
        seen.update({path: weight**0.25 for path, weight in found.items()})
    tree = PathTree([path for path, _ in seen.most_common(PATHS_TRIED)])
    hits, guesses, mass_hit, mass_guessed = _try_paths(view, step, tree, examples[-TRIED:])
    # The more paths an example offers, the likelier that one of them fits by chance.
    doubt = 0.4 + 0.5 * np.log10(max(1, len(seen) / len(examples[:SEARCHED])))
    if len(examples) >= FEW:
        doubt += 2.0
    trust = np.stack([hits / (guesses + doubt), mass_hit / (mass_guessed + doubt)], axis=1)
    useful = np.argsort(-hits * np.sqrt(trust.prod(axis=1) ** 0.5), kind="stable")[:PATHS_KEPT]
    useful = useful[hits[useful] > 0]
    return PathTree([tree.paths[i] for i in useful]), trust[useful].astype(np.float32)


def _try_paths(view: View, step: int, tree: PathTree, examples: list[Example]) -> Floats:
    """[4, paths]: how many of its guesses were right, how many it made, and the same by probability."""
    totals = np.zeros((4, len(tree.paths)))
    for source, target in examples:
        with view.arrays_without(source, step, target) as edges:
            bounds, reached, _, mass = tree.follow(edges, source)
            known = starting_with(edges[source], step)
        entries, path = ranges(bounds[tree.ends], np.diff(bounds)[tree.ends])
        hit, new = reached[entries] == target, ~np.isin(reached[entries], known)
        for total, weights in zip(totals, (hit, new, hit * mass[entries], new * mass[entries]), strict=True):
            total += np.bincount(path, weights, len(total))
    return totals


def _choose_roles(view: View, step: int, examples: list[Example]) -> Ints:
    """The relation itself, both ways, and the steps that its answers and sources most often have."""
    with view.arrays() as edges:
        found, which = edges.of(np.array(examples[:SEARCHED], np.int64).reshape(-1), 256)
    steps, counts = np.unique(np.unique(found >> 32 << 32 | which) >> 32, return_counts=True)
    common = dict.fromkeys([step ^ 1, step, *steps[np.argsort(-counts, kind="stable")].tolist()])
    kept = list(common)[: columns.ROLE_COLUMNS - 1]
    roles = np.full(max(kept) + 2, columns.ROLE_COLUMNS - 1)
    roles[kept] = np.arange(len(kept))
    return roles


def _questions(view: View, plan: Plan, examples: list[Example], random: np.random.Generator) -> tuple:
    """Each example's answer and a sample of its rivals, whose offsets make up for those left out."""
    features = np.zeros((len(examples), RIVALS + 1, columns.WIDTH), np.float32)
    offsets = np.full(features.shape[:2], -np.inf, np.float32)
    precisions = np.zeros_like(offsets)
    for i, (source, target) in enumerate(examples):
        with view.arrays_without(source, plan.step, target) as edges:
            evidence = Evidence(edges, plan, source)
            answer = evidence.rows[target]
            evidence.open[answer] = False
            rivals = np.flatnonzero(evidence.open)
            kept, chances = _sample(evidence.table, rivals, random)
            rows = np.concatenate([[answer], kept])
            features[i, : len(rows)] = evidence.features(rows)
        offsets[i, 0], offsets[i, 1 : len(rows)] = 0, -np.log(chances)
        precisions[i, : len(rows)] = evidence.table[rows, columns.BEST_PATH]
    return features, offsets, precisions


def _sample(table: Floats, rivals: Ints, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Priority sampling: strong rivals surely, weak ones by chance."""
    if len(rivals) <= RIVALS:
        return rivals, np.ones(len(rivals))
    strength = np.full(len(rivals), 0.3 / len(rivals))
    for column in (
        columns.PEERS + 3,
        columns.RESEMBLANCE + 4,
        columns.DIFFUSION + 3,
        columns.PATHS - 1,
        columns.PATHS - 2,
    ):
        values = table[:, column][rivals]
        strength += values / (values.sum() + 1e-9)
    strength[rivals <= 1] = 1e3
    priority = strength / random.random(len(rivals))
    order = np.argpartition(-priority, RIVALS)
    kept = order[:RIVALS]
    return rivals[kept], np.minimum(1, strength[kept] / priority[order[RIVALS]])


def _calibrate(scores: Floats, offsets: Floats, features: Floats, precisions: Floats) -> tuple:
    shares = log_softmax(scores + offsets)
    shares = np.subtract(shares, offsets, out=shares, where=np.isfinite(offsets))
    candidates = np.where(features[:, :, columns.FLAGS] == 1, -np.inf, shares)
    all_signals, each = signals(candidates, precisions), np.arange(len(scores))
    best = candidates.argmax(axis=1)
    answering = Calibration().fitted(all_signals[each, best], (best == 0) & np.isfinite(candidates[:, 0]))
    rival = 1 + np.argmax(
        (
            0.5 * candidates
            + np.where(np.isfinite(offsets), offsets, 0)
            + np.random.default_rng(0).gumbel(size=scores.shape)
        )[:, 1:],
        axis=1,
    )
    both = np.concatenate([all_signals[:, 0], all_signals[each, rival]])
    return answering, Calibration().fitted(both, np.arange(len(both)) < len(scores))
