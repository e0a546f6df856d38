"""Finds the edges of free-text slots, learned from a few examples: a CRF over words, shapes and vectors.

So that it learns the words around a slot and not only those inside, it also sees each example with
other examples' values swapped in, and with some words hidden.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pycrfsuite

from engine.matching.vectors import word_vectors
from engine.text.dates import DATE_WORDS
from engine.text.numbers import starts_number
from engine.text.stems import stem
from engine.text.tokens import Token, tokenize

Spans = Mapping[str, tuple[int, int]]  # in characters

SENTENCES = 300  # trained on, copies included
HIDDEN = 0.5  # the chance that a copy hides a word of a slot
TRAINING = {"c1": 0.0, "c2": 0.1, "max_iterations": 60, "feature.possible_transitions": True}
WIDTH, SCALE, NEAR_WIDTH, NEAR_SCALE = 96, 3.0, 32, 1.5


class Example(NamedTuple):
    sentence: str
    spans: Spans


class EdgeTagger:
    def __init__(self, examples: Sequence[Example]) -> None:
        chance = random.Random(0)
        trainer = pycrfsuite.Trainer(params=TRAINING, verbose=False)
        copies = list(_swapped(examples, chance))
        for index, (sentence, spans) in enumerate([*examples, *copies]):
            tokens = tokenize(sentence)
            labels = [_label(token, spans) for token in tokens]
            rates = [(HIDDEN if label != "O" else 0.1) * (index >= len(examples)) for label in labels]
            trainer.append(_features(sentence, tokens, [chance.random() < rate for rate in rates]), labels)
        with TemporaryDirectory() as folder:
            path = Path(folder, "model")
            trainer.train(str(path))
            self._model = path.read_bytes()  # the tagger reads it in place
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)

    def tag(self, sentence: str) -> tuple[Spans, float]:
        """Each slot's likeliest span, and the probability of the whole."""
        tokens = tokenize(sentence)
        labels = self._tagger.tag(_features(sentence, tokens, [False] * len(tokens)))
        runs: list[tuple[str, list[int]]] = []
        for index, label in enumerate(labels):
            if label.startswith("I") and index and labels[index - 1][2:] == label[2:]:
                runs[-1][1].append(index)
            elif label != "O":
                runs.append((label[2:], [index]))
        runs.sort(key=lambda run: sum(self._tagger.marginal(labels[i], i) for i in run[1]) / len(run[1]))
        spans = {name: (tokens[indices[0]].start, tokens[indices[-1]].end) for name, indices in runs}
        return spans, self._tagger.probability(labels) if len(spans) == len(runs) and labels else 0.0


def _label(token: Token, spans: Spans) -> str:
    for name, (start, end) in spans.items():
        if start < token.end and token.start < end:
            return f"{'B' if token.start <= start else 'I'}-{name}"
    return "O"


def _swapped(examples: Sequence[Example], chance: random.Random) -> Iterator[Example]:
    values = defaultdict(list)
    for sentence, spans in examples:
        for name, (start, end) in spans.items():
            values[name].append(sentence[start:end])
    for index in range(min(SENTENCES - len(examples), 12 * len(examples))):
        sentence, spans = examples[index % len(examples)]
        text, position, moved = "", 0, {}
        for name, (start, end) in sorted(spans.items(), key=lambda item: item[1]):
            text += sentence[position:start]
            value = chance.choice(values[name])
            moved[name] = len(text), len(text) + len(value)
            text, position = text + value, end
        yield Example(text + sentence[position:], moved)


def _features(sentence: str, tokens: Sequence[Token], hidden: Sequence[bool]) -> list[dict[str, float]]:
    typed = [sentence[token.start : token.end] for token in tokens]
    words = [
        "<",
        "<",
        *("?" if hide else stem(t.word) for t, hide in zip(tokens, hidden, strict=True)),
        ">",
        ">",
    ]
    shapes = ["<", *(_shape(text, token.word) for text, token in zip(typed, tokens, strict=True)), ">"]
    rows = []
    for index, token in enumerate(tokens):
        far_left, left, word, right, far_right = words[index : index + 5]
        before, shape, after = shapes[index : index + 3]
        names = [
            "bias",
            f"s:{shape}",
            f"s-:{before}",
            f"s+:{after}",
            f"ss-:{before}{shape}",
            f"ss+:{shape}{after}",
        ]
        names += [f"w-:{left}", f"w+:{right}", f"w--:{far_left}", f"w++:{far_right}"]
        names += [f"ww-:{far_left} {left}", f"ww+:{right} {far_right}", f"ws:{left} {shape}"]
        if not hidden[index]:
            names += [f"w:{word}", f"end:{token.word[-3:]}", f"b-:{left} {word}", f"b+:{word} {right}"]
        row = dict.fromkeys(names, 1.0) | _vector(token.word, "v", WIDTH, SCALE)
        if index:
            row |= _vector(tokens[index - 1].word, "l", NEAR_WIDTH, NEAR_SCALE)
        if index + 1 < len(tokens):
            row |= _vector(tokens[index + 1].word, "r", NEAR_WIDTH, NEAR_SCALE)
        rows.append(row)
    return rows


def _shape(typed: str, word: str) -> str:
    if starts_number(word):
        return "9"
    if word in DATE_WORDS:
        return "D"
    letters = re.sub("[a-z]+", "a", re.sub("[A-Z]{2,}", "U", re.sub(r"[^\W\dA-Za-z]", "a", typed)))
    return re.sub("[B-TV-Z]", "A", letters)[:3]


@lru_cache(maxsize=5000)
def _vector(word: str, prefix: str, width: int, scale: float) -> dict[str, float]:
    return {
        f"{prefix}{i}": scale * value for i, value in enumerate(word_vectors().of_word(word)[:width].tolist())
    }
