"""Finds the edges of free-text slots, learned from a few examples.

So that it learns the words around a slot and not only those inside, the tagger also sees each example
with other examples' values swapped in, and with its rare words hidden.
"""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.matching import features
from engine.matching.crf import CRF
from engine.matching.vectors import word_vectors
from engine.text.stems import stem
from engine.text.tokens import Token, is_word, tokenize, words

Spans = Mapping[str, tuple[int, int]]  # in characters

COPIES = 10  # of each example...
SENTENCES = 300  # ...until there are this many
HIDDEN = 0.9  # the chance that a copy hides a word that only one example has
PRIOR = 4.0  # before any training, a word near a slot's name or values counts this much for it
EAGERNESS = 0.5  # few examples make a tagger shy; this much is taken from "outside every slot"
FOREIGN = ""  # stands for every slot that only the other examples have...
AVERSION = 6.0  # ...and this much is taken from it
MAX_TOKENS = 80


class Example(NamedTuple):
    sentence: str
    spans: Spans


class EdgeTagger:
    """Label 0 is outside every slot; the n-th slot begins with label 2n + 1 and goes on with 2n + 2."""

    def __init__(
        self, slots: Collection[str], examples: Sequence[Example], others: Sequence[Example]
    ) -> None:
        """`others` are of other kinds of sentence. They share some slots, and show what is in none."""
        self._values: dict[str, list[str]] = {}
        for sentence, spans in (*examples, *others):
            for name, (start, end) in spans.items():
                if name in slots:
                    self._values.setdefault(name, []).append(sentence[start:end])
        self._slots = [*sorted(self._values), FOREIGN]
        self._counts = Counter(
            word for e in (*examples, *others) for word in set(map(stem, words(e.sentence)))
        )
        self._columns: dict[str, int] = {}
        chance, rows, vectors, labels = random.Random(0), [], [], []
        for index, (sentence, spans) in enumerate([*examples, *self._copies(examples, chance), *others]):
            tokens = _tokens(sentence)[:MAX_TOKENS]
            rates = [HIDDEN / (self._counts[stem(word)] or 1) ** 2 * is_word(word) for word, _, _ in tokens]
            hidden = [index >= len(examples) and chance.random() < rate for rate in rates]
            for names in features.names(sentence, tokens, hidden):
                rows.append([self._columns.setdefault(name, len(self._columns)) for name in names])
            vectors.append(features.vectors(tokens))
            labels += [self._label(token, spans) for token in tokens]
        self._crf = self._untrained(vectors[0].shape[1])
        self._crf.fit(self._matrix(rows), np.vstack(vectors), np.array(labels), list(map(len, vectors)))

    def tag(self, sentence: str) -> tuple[Spans, float]:
        """Each slot's likeliest span, and the probability of the whole."""
        tokens = _tokens(sentence)
        new = [is_word(word) and stem(word) not in self._counts for word, _, _ in tokens]
        rows = [
            [self._columns[n] for n in names if n in self._columns]
            for names in features.names(sentence, tokens, new)
        ]
        handicaps = np.array([EAGERNESS, *[0] * 2 * len(self._values), AVERSION, AVERSION])
        labels, marginals, probability = self._crf.decode(
            self._matrix(rows), features.vectors(tokens), handicaps
        )
        runs: list[list[int]] = []
        for index, label in enumerate(labels):
            if label % 2:
                runs.append([index])
            elif label:
                runs[-1].append(index)
        runs.sort(key=lambda run: sum(marginals[index, labels[index]] for index in run) / len(run))
        spans = {
            self._slots[labels[run[0]] // 2]: (tokens[run[0]].start, tokens[run[-1]].end) for run in runs
        }
        spans.pop(FOREIGN, None)
        return spans, probability if len(spans) == len(runs) else 0.0

    def _untrained(self, width: int) -> CRF:
        label = np.arange(2 * len(self._slots) + 1)
        slot, inside = (label + 1) // 2, (label > 0) & (label % 2 == 0)
        # What is learned of a slot's beginning helps its inside, and every other beginning.
        slots = slot == np.arange(1, len(self._slots) + 1)[:, None]
        tied = np.vstack([0.7 * np.eye(len(label)), slots, inside, label % 2, label > 0])
        prior, embed = np.zeros((width, len(label)), np.float32), word_vectors().of_words
        for name, columns in zip(self._slots, slots, strict=True):
            named = embed(words(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)))
            centre = named + embed(words(" ".join(self._values.get(name, ()))))
            prior[: len(centre), columns] = PRIOR / features.OWN_SCALE * centre[:, None]
        return CRF(tied, ~inside | (slot[:, None] == slot), prior)

    def _copies(self, examples: Sequence[Example], chance: random.Random) -> Iterator[Example]:
        for index in range(min(SENTENCES - len(examples), COPIES * len(examples))):
            sentence, spans = examples[index % len(examples)]
            text, position, moved = "", 0, {}
            for name, (start, end) in sorted(spans.items(), key=lambda item: item[1]):
                text += sentence[position:start]
                value = chance.choice(self._values[name])
                moved[name] = len(text), len(text) + len(value)
                text, position = text + value, end
            yield Example(text + sentence[position:], moved)

    def _label(self, token: Token, spans: Spans) -> int:
        for name, (start, end) in spans.items():
            if start < token.end and token.start < end:
                return 2 * self._slots.index(name if name in self._values else FOREIGN) + (
                    1 if token.start <= start else 2
                )
        return 0

    def _matrix(self, rows: list[list[int]]) -> sparse.csr_array:
        columns, ends = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
        return sparse.csr_array(
            (np.ones(len(columns), np.float32), columns, ends), (len(rows), len(self._columns))
        )


def _tokens(sentence: str) -> list[Token]:
    return tokenize(sentence.rstrip(".?!。？！ ") or sentence)
