"""The small model that one relation learns: a linear layer beside one hidden layer, under a softmax.

It starts from weights that suit any relation (see pretraining.py), and leaves them only as far as its
examples justify.
"""

from pathlib import Path

import numpy as np

from engine.knowledge.inference.rows import Floats

STARTING_WEIGHTS = Path(__file__).with_name("starting_weights.npy")
HIDDEN = 16
BATCH = 32
EPOCHS = 10
RATE = 0.01
PULL = 4.0  # toward the starting weights, in examples' worth


def log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


class Network:
    def __init__(self, weights: Floats) -> None:
        """[features + 2, HIDDEN + 1]: the first layer, its bias, the second. One array, one optimiser."""
        self.weights = weights
        self._first, self._bias, self._second = weights[:-2], *weights[-2:]
        self._floor = np.array([-np.inf] + [0] * HIDDEN, np.float32)  # unit 0 is the linear layer

    def scores(self, features: Floats) -> Floats:
        return self._hidden(features) @ self._second

    def fit(self, features: Floats, offsets: Floats) -> None:
        """`features` is [questions, candidates, width], the answer first; `offsets` adds to the scores."""
        count, candidates, width = features.shape
        start = self.weights.copy()
        gradient, mean, square = np.zeros((3, *start.shape), np.float32)
        updates = max(min(count, 40), EPOCHS * count // BATCH)
        order = np.resize(np.random.default_rng(0).permutation(count), (updates, min(BATCH, count)))
        for update, batch in enumerate(order, 1):
            inputs = features[batch].reshape(-1, width)
            hidden = self._hidden(inputs)
            errors = np.exp(log_softmax((hidden @ self._second).reshape(-1, candidates) + offsets[batch]))
            errors[:, 0] -= 1
            errors = errors.reshape(-1) / len(batch)
            inner = (hidden > self._floor) * errors[:, None]
            gradient[:width] = inputs.T @ inner * self._second
            gradient[width] = np.ones_like(errors) @ inner * self._second
            gradient[width + 1, 1:] = (errors @ hidden)[1:]
            total = gradient + PULL / count * (self.weights - start)
            mean += 0.1 * (total - mean)  # Adam
            square += 0.01 * (total * total - square)
            rate = RATE * min(1, 2 - 2 * (update - 1) / updates)
            unbiased = (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
            self.weights -= rate * unbiased * mean / (np.sqrt(square) + 1e-5)

    def _hidden(self, features: Floats) -> Floats:
        return np.maximum(features @ self._first + self._bias, self._floor)
