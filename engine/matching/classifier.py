"""Labels a sentence from a few examples a label: ridge regression on tf-idf words and word vectors."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from engine.matching.edges import Example
from engine.matching.vectors import word_vectors
from engine.text.stems import stem
from engine.text.tokens import words

RIDGE = 0.3
VECTORS = 1.0  # their weight against that of the words


class Classifier:
    def __init__(self, examples: Mapping[str, Sequence[Example]]) -> None:
        """Each example also counts without its slots' values, which say little about the label."""
        self._labels = list(examples)
        texts = [
            (text, label)
            for label, found in enumerate(examples.values())
            for example in found
            for text in dict.fromkeys([example.sentence, _frame(example)])
        ]
        counts = Counter(word for text, _ in texts for word in dict.fromkeys(map(stem, words(text))))
        self._columns = {
            word: (column, math.log(1 + len(texts) / n)) for column, (word, n) in enumerate(counts.items())
        }
        rows = np.stack([self._row(text) for text, _ in texts])  # (texts, features)
        targets = np.eye(len(examples))[[label for _, label in texts]]
        self._weights = rows.T @ np.linalg.solve(rows @ rows.T + RIDGE * np.eye(len(rows)), targets)

    def label(self, sentence: str) -> str:
        return self._labels[int(np.argmax(self._row(sentence) @ self._weights))]

    def _row(self, text: str) -> np.ndarray:
        said, row = words(text), np.zeros(len(self._columns), np.float32)
        for word in self._columns.keys() & set(map(stem, said)):
            column, weight = self._columns[word]
            row[column] = weight
        return np.concatenate([row / (np.linalg.norm(row) or 1), VECTORS * word_vectors().of_words(said)])


def _frame(example: Example) -> str:
    text = example.sentence
    for start, end in sorted(example.spans.values(), reverse=True):
        text = f"{text[:start]} {text[end:]}"
    return text
