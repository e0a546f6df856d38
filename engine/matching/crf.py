"""A linear-chain conditional random field over sparse and dense features, fitted by L-BFGS.

It trains on a few hundred sentences in a fraction of a second, so it can follow each taught example.
"""

from collections.abc import Sequence

import numpy as np
from scipy import optimize, sparse

PENALTY = 0.8  # on squared weights
OPTIMISER = {"maxiter": 30, "maxcor": 4}


class CRF:
    def __init__(
        self,
        tied: np.ndarray,  # (parts, labels): a label's weights are the sum of its parts'
        allowed: np.ndarray,  # (labels, labels): which may follow which; a sentence begins as after label 0
        prior: np.ndarray,  # (dense features, labels): what the weights are drawn toward
    ) -> None:
        self._tied, self._allowed, self._prior = tied.astype(np.float32), allowed, prior

    def fit(
        self,
        names: sparse.csr_array,  # (tokens, sparse features)
        dense: np.ndarray,  # (tokens, dense features)
        labels: np.ndarray,  # (tokens,)
        lengths: Sequence[int],
    ) -> None:
        size, parts = len(self._allowed), len(self._tied)
        mask = np.arange(max(lengths)) < np.array(lengths)[:, None]  # (sentences, positions)
        gold = np.eye(size, dtype=np.float32)[labels]
        follows = np.ones(len(labels), bool)
        follows[np.cumsum([0, *lengths[:-1]])] = False
        gold_moves = gold[np.flatnonzero(follows) - 1].T @ gold[follows]
        transposed = names.T.tocsr()

        def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
            self._unpack(flat.astype(np.float32), names.shape[1], parts)
            scores = self._scores(names, dense)
            log_z, marginals, moves = self._expect(scores, mask)
            error = (marginals - gold) @ self._tied.T
            gradient = [(moves - gold_moves).ravel(), (transposed @ error).ravel(), (dense.T @ error).ravel()]
            likelihood = (
                (scores * gold).sum(dtype=float) + (self._moves * gold_moves).sum(dtype=float) - log_z
            )
            return PENALTY * (flat @ flat) - likelihood, np.concatenate(gradient) + 2 * PENALTY * flat

        start = np.zeros(size * size + (names.shape[1] + dense.shape[1]) * parts)
        best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=OPTIMISER).x
        self._unpack(best.astype(np.float32), names.shape[1], parts)

    def decode(
        self, names: sparse.csr_array, dense: np.ndarray, handicaps: np.ndarray
    ) -> tuple[list[int], np.ndarray, float]:
        """One sentence's likeliest labels, every label's marginals, and the probability of the whole.

        `handicaps` (labels,) are taken from each token's scores.
        """
        scores, moves = self._scores(names, dense), np.where(self._allowed, self._moves, -np.inf)
        scores -= handicaps
        best, pointers = scores[0] + np.where(self._allowed[0], 0, -np.inf), []
        for row in scores[1:]:
            paths = best[:, None] + moves
            pointers.append(paths.argmax(0))
            best = paths.max(0) + row
        labels = [int(best.argmax())]
        for pointer in reversed(pointers):
            labels.append(int(pointer[labels[-1]]))
        log_z, marginals, _ = self._expect(scores, np.ones((1, len(scores)), bool))
        return labels[::-1], marginals, float(np.exp(best.max() - log_z))

    def _unpack(self, flat: np.ndarray, names: int, parts: int) -> None:
        self._moves = flat[: self._allowed.size].reshape(self._allowed.shape)
        self._names, self._dense = np.split(flat[self._allowed.size :].reshape(-1, parts), [names])

    def _scores(self, names: sparse.csr_array, dense: np.ndarray) -> np.ndarray:
        return (
            names @ self._names + dense @ self._dense
        ) @ self._tied + dense @ self._prior  # (tokens, labels)

    def _expect(self, scores: np.ndarray, mask: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """Scaled forward-backward: the log partition, and the expected labels and moves."""
        peaks = scores.max(1, keepdims=True)
        emit = np.ones((*mask.shape, scores.shape[1]))  # (sentences, positions, labels)
        emit[mask] = np.exp(scores - peaks, dtype=float)
        move = np.exp(self._moves, dtype=float) * self._allowed
        alpha, beta, scale = np.empty_like(emit), np.ones_like(emit), np.empty(mask.shape)
        for t in range(mask.shape[1]):
            step = emit[:, t] * (alpha[:, t - 1] @ move if t else self._allowed[0])
            scale[:, t] = step.sum(1)
            alpha[:, t] = step / scale[:, t, None]
        moves = np.zeros_like(move)
        for t in range(mask.shape[1] - 1, 0, -1):
            live = mask[:, t]
            ahead = emit[live, t] * beta[live, t] / scale[live, t, None]
            beta[live, t - 1] = ahead @ move.T
            moves += alpha[live, t - 1].T @ ahead
        log_z = np.log(scale[mask]).sum() + peaks.sum(dtype=float)
        return log_z, (alpha[mask] * beta[mask]).astype(np.float32), moves * move
