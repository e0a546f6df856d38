"""The small model that one relation learns: a linear layer beside one hidden layer, under a softmax.

It starts from weights that suit any relation, and leaves them only as far as its examples justify.
"""

import numpy as np

from engine.knowledge.inference.rows import Floats

HIDDEN = 16
BATCH = 32
EPOCHS = 10
RATE = 0.02
PULL = 5.0  # of the linear layer toward its starting weights, in examples' worth
HIDDEN_PULL = 4.0


def log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


class Network:
    def __init__(self, linear: Floats) -> None:
        width = len(linear)
        self._weights = np.zeros((width + 2, HIDDEN + 1), np.float32)  # one array, for one optimiser
        self._first, self._bias, self._second = self._weights[:width], *self._weights[width:]
        self._first[:, 0], self._second[0] = linear, 1
        self._floor = np.array([-np.inf] + [0] * HIDDEN, np.float32)  # unit 0 is the linear layer

    def scores(self, features: Floats) -> Floats:
        return self._hidden(features) @ self._second

    def fit(self, features: Floats, offsets: Floats) -> None:
        """`features` is [questions, candidates, width], the answer first; `offsets` adds to the scores."""
        count, candidates, width = features.shape
        random = np.random.default_rng(0)
        start = self._weights.copy()
        self._first[:, 1:] = random.normal(0, 0.2, (width, HIDDEN))
        self._second[1:] = np.resize([0.2, -0.2], HIDDEN)
        gradient, mean, square = np.zeros((3, *start.shape), np.float32)
        pull = np.array([PULL] + [HIDDEN_PULL] * HIDDEN, np.float32) / count
        updates = max(40, EPOCHS * count // BATCH)
        order = np.resize(random.permutation(count), (updates, min(BATCH, count)))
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
            total = gradient + pull * (self._weights - start)
            mean += 0.1 * (total - mean)  # Adam
            square += 0.01 * (total * total - square)
            rate = RATE * min(1, 2 - 2 * (update - 1) / updates)
            unbiased = (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
            self._weights -= rate * unbiased * mean / (np.sqrt(square) + 1e-5)

    def _hidden(self, features: Floats) -> Floats:
        return np.maximum(features @ self._first + self._bias, self._floor)
