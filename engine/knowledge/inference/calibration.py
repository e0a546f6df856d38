"""Turns a candidate's score into the chance that it is right, and learns when to say so."""

from dataclasses import dataclass

import numpy as np

from engine.knowledge.inference.rows import Floats

PULL = 2.0
DEFAULT_THRESHOLD = 0.5


def signals(log_share: Floats, precision: Floats) -> Floats:
    """[candidates, 4], from a candidate's share of the softmax and the record of its best path."""
    share, precision = np.exp(log_share).clip(1e-7, 0.999), precision.clip(0.01, 0.999)
    odds = precision / (1 - precision)
    return np.stack([np.ones_like(share), np.log(share), -np.log1p(-share), np.log(odds)], axis=-1)


@dataclass(frozen=True)
class Calibration:
    """Logistic regression. With no held-out examples, a path's own record is the confidence."""

    weights: tuple[float, ...] = (0, 0.7, 0, 1)
    threshold: float = DEFAULT_THRESHOLD

    def confidence(self, signals: Floats) -> Floats:
        return 1 / (1 + np.exp(-signals @ np.array(self.weights)))

    def fitted(self, signals: Floats, right: np.ndarray) -> "Calibration":
        start = weights = np.array(self.weights)
        # Newton's method under a bound on the curvature, which cannot overshoot.
        inverse = np.linalg.inv(signals.T @ signals / 4 + PULL * np.eye(len(start)))
        for _ in range(100):
            errors = 1 / (1 + np.exp(-signals @ weights)) - right
            weights = weights - inverse @ (signals.T @ errors + PULL * (weights - start))
        confidences = Calibration(tuple(weights)).confidence(signals)
        return Calibration(tuple(weights), _threshold(confidences, right))


def _threshold(confidences: Floats, right: np.ndarray) -> float:
    """Where right answers outnumber wrong ones the most. Leaving the default has to pay for itself."""
    choices = np.linspace(0.3, 0.9, 13)
    gains = (confidences >= choices[:, None]) @ np.where(right, 1, -1)
    return round(float(choices[np.argmax(gains - 20 * abs(choices - DEFAULT_THRESHOLD))]), 2)
