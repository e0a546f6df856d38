"""Turns a candidate's score into the chance that it is right, and learns how much is enough to say it."""

from dataclasses import dataclass

import numpy as np

from engine.knowledge.inference.rows import Floats

PULL = 2.0  # toward the weights before fitting, in examples' worth
DEFAULT_THRESHOLD = 0.5
RISES = np.linspace(0, 0.25, 6)  # that fitting may add to a threshold


def signals(log_share: float, record: float) -> Floats:
    """From a candidate's share of the softmax, and how often its best path has been right."""
    share, record = min(max(np.exp(log_share), 1e-7), 0.999), min(max(record, 0.01), 0.999)
    return np.array([1, np.log(share), -np.log1p(-share), np.log(record / (1 - record))])


def _sigmoid(logits: Floats) -> Floats:
    return (1 + np.tanh(logits / 2)) / 2


@dataclass(frozen=True)
class Calibration:
    """Logistic regression. Before any fit, a path's record is the confidence, less what rivals take."""

    weights: tuple[float, ...] = (0, 0.7, 0, 1)
    threshold: float = DEFAULT_THRESHOLD

    def confidence(self, signals: Floats) -> float:
        return min(float(_sigmoid(signals @ self.weights)), 0.99)  # only a stored fact is certain

    def fitted(self, outcomes: list[tuple[Floats, bool]], cost: float) -> "Calibration":
        """To held-out (signals, whether right). A wrong claim loses `cost` times what a right one gains."""
        inputs = np.array([signals for signals, _ in outcomes]).reshape(-1, len(self.weights))
        right = np.array([right for _, right in outcomes], bool)
        start = weights = np.array(self.weights)
        # Newton's method under a bound on the curvature, which cannot overshoot.
        inverse = np.linalg.inv(inputs.T @ inputs / 4 + PULL * np.eye(len(start)))
        for _ in range(100):
            errors = _sigmoid(inputs @ weights) - right
            weights = weights - inverse @ (inputs.T @ errors + PULL * (weights - start))
        gains = (_sigmoid(inputs @ weights) >= self.threshold + RISES[:, None]) @ np.where(right, 1, -cost)
        rise = RISES[np.argmax(gains - 20 * RISES)]  # it has to pay for itself
        return Calibration(tuple(weights), round(self.threshold + float(rise), 2))
