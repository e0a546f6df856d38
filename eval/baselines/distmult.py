"""DistMult (Yang et al. 2015), CILK's model, trained on as facts arrive: sampled softmax and Adagrad."""

from collections.abc import Sequence

import numba
import numpy as np

from engine.knowledge.inference import Triple
from engine.knowledge.inference.numbering import Numbering

WIDTH, NEGATIVES = 64, 32
RATE, DECAY = 0.125, 0.03
EPOCHS = 20
REPLAYED = 8  # old facts that are trained on beside new ones, each epoch


class DistMult:
    def __init__(self, facts: Sequence[Triple], room: int = 0, seed: int = 0) -> None:
        """`room` is how many more facts may come."""
        self._random = np.random.default_rng(seed)
        self._entities, self._relations = Numbering(), Numbering()
        self._facts = self._numbered(facts)
        sizes = len(self._entities) + 2 * room, len(self._relations) + room
        # The last column is Adagrad's sum, one for each vector.
        self._vectors = [self._random.normal(0, 0.1, (size, WIDTH + 1)).astype(np.float32) for size in sizes]
        self._vectors[1] += 0.5
        for vectors in self._vectors:
            vectors[:, -1] = 0.1
        for _ in range(EPOCHS):
            self._train(self._facts)

    def learn(self, facts: Sequence[Triple]) -> None:
        new = self._numbered(facts)
        self._facts = np.concatenate([self._facts, new])
        for _ in range(EPOCHS if facts else 0):
            self._train(np.concatenate([new, self._random.choice(self._facts, REPLAYED)]))

    def scores(self, head: str | None, relation: str, tail: str | None) -> dict[str, float]:
        source, kind = self._entities.numbers.get(str(head or tail)), self._relations.numbers.get(relation)
        if source is None or kind is None:
            return {}
        entities, relations = (vectors[:, :-1] for vectors in self._vectors)
        scores = entities[: len(self._entities)] @ (entities[source] * relations[kind])
        scores[source] = -1e9  # by symmetry it would be its own best answer
        best = np.argpartition(-scores, min(1000, len(scores) - 1))[:1000]
        return {self._entities[entity]: float(scores[entity]) for entity in best.tolist()}

    def _numbered(self, facts: Sequence[Triple]) -> np.ndarray:
        entity, relation = self._entities.number, self._relations.number
        return np.array([(entity(h), relation(r), entity(t)) for h, r, t in facts], np.int64).reshape(-1, 3)

    def _train(self, facts: np.ndarray) -> None:
        both_ways = self._random.permutation(np.concatenate([facts, facts[:, ::-1]]))
        negatives = self._random.integers(len(self._entities), size=(len(both_ways), NEGATIVES))
        entities, relations = self._vectors
        _descend(entities, relations, both_ways[:, :2].copy(), np.column_stack([both_ways[:, 2], negatives]))


@numba.njit(fastmath=True)
def _move(vector: np.ndarray, direction: np.ndarray, scale: float, decay: float) -> None:
    size = np.float32(0)
    for k in range(WIDTH):
        size += direction[k] * direction[k]
    vector[WIDTH] += scale * scale * size / WIDTH
    rate = RATE / np.sqrt(vector[WIDTH])
    pushed, kept = np.float32(rate * scale), np.float32(1 - rate * decay)
    for k in range(WIDTH):
        vector[k] = kept * vector[k] - pushed * direction[k]


@numba.njit(fastmath=True)
def _descend(entities: np.ndarray, relations: np.ndarray, asked: np.ndarray, options: np.ndarray) -> None:
    """One update for each (source, relation) asked; its first option is the answer."""
    query, back = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    errors = np.empty(options.shape[1], np.float32)
    for i in range(len(asked)):
        source, relation = entities[asked[i, 0]], relations[asked[i, 1]]
        for k in range(WIDTH):
            query[k], back[k] = source[k] * relation[k], 0
        for j, option in enumerate(options[i]):
            score = np.float32(0)
            for k in range(WIDTH):
                score += entities[option, k] * query[k]
            errors[j] = score
        errors[:] = np.exp(errors - errors.max())
        errors /= errors.sum()
        errors[0] -= 1
        for j, option in enumerate(options[i]):
            for k in range(WIDTH):
                back[k] += errors[j] * entities[option, k]
            _move(entities[option], query, errors[j], 0.0 if j else DECAY)
        for k in range(WIDTH):
            query[k], back[k] = back[k] * relation[k], back[k] * source[k]
        _move(source, query, 1.0, DECAY)
        _move(relation, back, 1.0, 0.0)
