"""Static English word vectors, shipped with the package: which words exist, and which are alike.

`engine.training.word_vectors` distils them from all-MiniLM-L6-v2. A word outside the list is the sum of
its word pieces. They know no Chinese.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

FILE = Path(__file__).with_name("vectors.npz")


class WordVectors:
    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self.table = arrays["table"]  # (pieces, width), int8
            self.rows = {piece: row for row, piece in enumerate(arrays["pieces"].tobytes().decode().split())}
        self.of_word = lru_cache(maxsize=20_000)(self._of_word)

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def of_words(self, words: Iterable[str]) -> np.ndarray:
        """Of unit length, or zero if no piece is known."""
        return _unit(sum(map(self.of_word, sorted(words)), np.zeros(self.table.shape[1], np.float32)))

    def _of_word(self, word: str) -> np.ndarray:
        rows, prefix, rest = [], "", word[:40]
        while rest:
            end = next((end for end in range(len(rest), 0, -1) if prefix + rest[:end] in self.rows), 0)
            if end:
                rows.append(self.rows[prefix + rest[:end]])
            prefix, rest = "##" if rows else "", rest[end or 1 :]
        return _unit(self.table[rows].sum(0, dtype=np.float32))


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / (np.linalg.norm(vector) or 1)


@cache
def word_vectors() -> WordVectors:
    return WordVectors(FILE)
