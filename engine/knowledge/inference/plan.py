"""Where to look for a relation's answers: the paths that join its facts, and what its answers are like."""

from collections import Counter
from dataclasses import dataclass
from math import ceil

import numpy as np

from engine.knowledge.inference import walks
from engine.knowledge.inference.index import View
from engine.knowledge.inference.paths import Path, paths_between
from engine.knowledge.inference.route import Hop
from engine.knowledge.inference.rows import Floats, Ints, pack, spread, starting_with
from engine.knowledge.inference.tree import PathTree

Example = tuple[int, int]  # source, target

FEW = 12  # examples; with fewer, only the paths' records are learned
PATHS_TRIED, PATHS_KEPT = 512, 256
TELLING = 5  # fewer facts of a relation say nothing of the kind of entity that has it
SPARSE = 300  # facts; fewer may lie too far apart to show the relation's paths
ANALOGY = 0.05  # the trust in a path that is assumed, not seen
USUAL_ANSWERS = 256
MOST, MANY = 0.85, 0.6  # shares of a kind of entity: if so many have a relation, one more is presumed to
ROLE_COLUMNS = 24

# Budgets count work, not time, so the same graph always gives the same model.
SEARCHES, PATHS_FOUND = 1000, 4000
TRIALS, TRIAL_ENTRIES = 1500, 2_000_000
ENTRIES_A_QUESTION = 4000


@dataclass(frozen=True)
class Plan:
    step: int
    facts: int
    tree: PathTree  # most useful path first
    trust: Floats  # [paths, 2]: how often a path's end is the answer, and how much of its probability is
    reliable: list[Path]  # often there and often right, so worth a question to the user
    bridges: list[int]  # steps along which to reason by analogy, for want of a reliable path
    usual: Ints  # the most frequent answers
    roles: Ints  # [steps + 1]: the column that counts a candidate's edges of each step
    typical: Floats  # [steps + 1]: the share of answers that have each step
    familiar: Ints  # the steps that the relation's sources have; empty if they are too few to tell
    sharing: float  # 1, or less where sources hardly ever share an answer: a country has one capital

    def plausibility(self, view: View, source: int, target: int) -> float:
        """A model learns from questions that have an answer. This discounts those that may have none."""
        steps = np.unique(spread(view.edges(source), 256) >> 32)
        steps = steps[[view.count(step >> 1) >= TELLING for step in steps]]
        likeness = np.isin(steps, self.familiar).mean() if len(self.familiar) and len(steps) else 1
        taken = len(view.neighbours(target, self.step ^ 1)) > 0
        return min(1.0, 2 * float(likeness)) ** 2 * (self.sharing if taken else 1)

    def presumption(self, view: View, hops: list[Hop]) -> float:
        """1, or less where a path shows only which answer it would be, and many like the source have none.

        An analogy does not show that an actor won anything, nor a country's one known town that it is the
        capital. A threshold is divided by this.
        """
        path, shares = tuple(step for _, step, _ in hops), [1.0]
        if not path or self.facts < FEW or len(view.neighbours(hops[0][0], self.step)):
            return 1.0
        if _is_circular(path, self.step):
            shares.append(_share_having(view, path[0], self.step) / MOST)
        if self.sharing < 1:
            shares.append(_share_having(view, path[0], self.step) / MANY)
            shares.append(_share_having(view, path[-1] ^ 1, self.step ^ 1) / MANY)
        return max(min(shares), 0.01)


def make_plan(view: View, step: int, examples: list[Example], effort: float) -> Plan:
    targets = view.ends(step)[1]
    answers, counts = np.unique(targets, return_counts=True)
    usual = answers[np.argsort(-counts, kind="stable")[:USUAL_ANSWERS]]
    paths, trust, reliable = _choose_paths(view, step, examples, effort)
    (roles, typical), familiar = _roles(view, step, examples), _familiar(view, step)
    bridges = _bridges(step, familiar, typical) if len(targets) < SPARSE and not reliable else []
    # A neighbour's answer may be the source's too, or be tied to it as the neighbour is to the source.
    assumed = [path for by in bridges for path in ((by, step, by ^ 1), (by, step)) if path not in paths]
    tree, trust = (
        PathTree(paths + assumed),
        np.pad(trust, ((0, len(assumed)), (0, 0)), constant_values=ANALOGY),
    )
    sharing = min(1.0, 10 * (len(targets) - len(answers) + 1) / (len(targets) + 1))
    return Plan(step, len(targets), tree, trust, reliable, bridges, usual, roles, typical, familiar, sharing)


def _is_circular(path: Path, step: int) -> bool:
    """Whether it says "others like it have this answer"."""
    return len(path) > 2 and step in path


def _share_having(view: View, kind: int, step: int) -> float:
    """Of some entities that have the step `kind`, the share that has `step` too."""
    sample = np.unique(view.ends(kind, 64)[0]).tolist()
    return sum(len(view.neighbours(entity, step)) > 0 for entity in sample) / max(len(sample), 1)


def _bridges(step: int, familiar: Ints, typical: Floats) -> list[int]:
    """Other relations' steps that both sources and answers have, both ways: they join like with like."""
    shared = np.intersect1d(familiar, np.flatnonzero(typical)).tolist()
    return [by for by in shared if by ^ 1 in shared and by >> 1 != step >> 1]


def _familiar(view: View, step: int) -> Ints:
    sources = np.unique(view.ends(step, 300)[0])
    with view.arrays() as edges:
        return np.unique(edges.of(sources, 256)[0] >> 32) if len(sources) >= TELLING else sources[:0]


def _choose_paths(
    view: View, step: int, examples: list[Example], effort: float
) -> tuple[list[Path], Floats, list[Path]]:
    seen, searched = _search(view, step, examples, effort)
    tree = PathTree([path for path, _ in seen.most_common(ceil(PATHS_TRIED * effort**0.5))])
    (hits, guesses, mass_hit, mass_guessed, work), tried = _try(view, step, tree, examples[::-1], effort)
    # The more paths an example offers, the likelier that one of them fits it by chance.
    doubt = 0.4 + 0.5 * np.log10(max(1, len(seen) / max(searched, 1)))
    # An analogy needs more than a few examples: they vouch for each other.
    circular = np.array([_is_circular(path, step) for path in tree.paths], bool)
    doubt += 2 if len(examples) >= FEW else 4 * circular
    trust = np.stack([hits / (guesses + doubt), mass_hit / (mass_guessed + doubt)], axis=1)
    useful = np.argsort(-hits * trust.prod(axis=1) ** 0.25, kind="stable")[:PATHS_KEPT]
    useful = useful[(hits[useful] > 0) & (work[useful].cumsum() <= ENTRIES_A_QUESTION * effort**0.5 * tried)]
    reliable = [tree.paths[i] for i in useful if trust[i, 0] >= 0.3 and hits[i] >= 0.15 * tried]
    return [tree.paths[i] for i in useful], trust[useful].astype(np.float32), reliable


def _search(view: View, step: int, examples: list[Example], effort: float) -> tuple[Counter[Path], int]:
    seen: Counter[Path] = Counter()
    searched = found = 0
    for source, target in examples[: ceil(SEARCHES * effort)]:
        with view.arrays_without(source, step, target) as edges:
            paths = paths_between(edges, source, target)
        seen.update({path: weight**0.5 for path, weight in paths.items()})
        searched, found = searched + 1, found + len(paths)
        if found > PATHS_FOUND * effort:
            break
    return seen, searched


def _try(view: View, step: int, tree: PathTree, examples: list[Example], effort: float) -> tuple[Floats, int]:
    """[5, paths], as `walks.tally` counts them, and over how many examples."""
    totals, tried = np.zeros((5, len(tree.paths)), np.float32), 0
    for source, target in examples[: ceil(TRIALS * effort)]:
        with view.arrays_without(source, step, target) as edges:
            known = starting_with(edges[source], step)
            walks.tally(*tree.follow(edges, source), tree.ends, edges.marks[1], known, target, totals)
        tried += 1
        if tried >= 32 and totals[4].sum() > TRIAL_ENTRIES * effort:
            break
    return totals, tried


def _roles(view: View, step: int, examples: list[Example]) -> tuple[Ints, Floats]:
    """Columns for the relation itself, both ways, and for the steps that its answers most often have."""
    targets = np.array([target for _, target in examples[:300]], np.int64)
    with view.arrays() as edges:
        found, which = edges.of(targets, 256)
    counts = np.bincount(np.unique(pack(found >> 32, which)) >> 32, minlength=(step | 1) + 1)
    typical = np.append(counts / max(len(targets), 1), 0).astype(np.float32)
    typical[step ^ 1] = 0
    common = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    kept = list(dict.fromkeys([step ^ 1, step, *common]))[: ROLE_COLUMNS - 1]
    roles = np.full(len(typical), ROLE_COLUMNS - 1)
    roles[kept] = np.arange(len(kept))
    return roles, typical
