"""Labels a sentence from a few examples a label: ridge regression on tf-idf words and word vectors."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from engine.matching.edges import Example
from engine.matching.vectors import word_vectors
from engine.text.stems import stem
from engine.text.tokens import words

RIDGE = 1.0


class Classifier:
    def __init__(self, examples: Mapping[str, Sequence[Example]]) -> None:
        """Each example also counts with its slots' names in place of their values."""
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
        self._rarest = math.log(1 + len(texts))
        rows = np.stack([self._row(text) for text, _ in texts])  # (texts, features)
        targets = np.eye(len(examples))[[label for _, label in texts]]
        self._weights = rows.T @ np.linalg.solve(rows @ rows.T + RIDGE * np.eye(len(rows)), targets)

    def label(self, sentence: str) -> str:
        return self._labels[int(np.argmax(self._row(sentence) @ self._weights))]

    def _row(self, text: str) -> np.ndarray:
        row, vector = np.zeros(len(self._columns), np.float32), word_vectors().of_words(())
        for word in words(text):
            column, rarity = self._columns.get(stem(word), (None, self._rarest))
            vector += rarity**0.7 * word_vectors().of_word(word)
            if column is not None:
                row[column] = rarity
        return np.concatenate([part / (np.linalg.norm(part) or 1) for part in (row, vector)])


def _frame(example: Example) -> str:
    text = example.sentence
    for name, (start, end) in sorted(example.spans.items(), key=lambda item: item[1], reverse=True):
        text = f"{text[:start]} {name} {text[end:]}"
    return text
