"""Finds the edges of free-text slots, learned from a few examples: a CRF over words, shapes and vectors.

So that it learns the words around a slot and not only those inside, it also sees each example with
other examples' values swapped in, and with some words hidden.
"""

import random
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from engine.matching.crf import CRF
from engine.matching.vectors import word_vectors
from engine.text.dates import DATE_WORDS, find_dates
from engine.text.numbers import starts_number
from engine.text.stems import stem
from engine.text.tokens import Token, is_word, tokenize, words

Spans = Mapping[str, tuple[int, int]]  # in characters

SENTENCES = 300  # trained on, copies included
HIDDEN = 0.5  # the chance that a copy hides a word of a slot
DECAY = 2
BIAS = 0.5
RUN = FRAME = DATED = 1
DROP = 0
NAME = 0
PROTO = 0
PENALTY = 0.3
ITERATIONS = 30
SCALE = 3.0
NEAR_SCALE = 1.5
OWN = 0.7
MAX_TOKENS = 80
COPIES = 10


class Example(NamedTuple):
    sentence: str
    spans: Spans


class EdgeTagger:
    """Label 0 is outside every slot; the n-th slot begins with label 2n + 1 and goes on with 2n + 2."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._slots = sorted({name for example in examples for name in example.spans})
        self._columns: dict[str, int] = {}
        chance, rows, vectors, labels, lengths = random.Random(0), [], [], [], []
        self._counts = Counter(
            word for example in examples for word in set(map(stem, words(example.sentence)))
        )
        for index, (sentence, spans) in enumerate([*examples, *_swapped(examples, chance)]):
            tokens = _tokens(sentence)[:MAX_TOKENS]
            tags = [self._label(token, spans) for token in tokens]
            rates = [
                HIDDEN / (self._counts[stem(token.word)] or 1) ** DECAY if is_word(token.word) else 0
                for token in tokens
            ]
            hidden = [index >= len(examples) and chance.random() < rate for rate in rates]
            for names in _features(sentence, tokens, hidden):
                rows.append([self._columns.setdefault(name, len(self._columns)) for name in names])
            vectors.append(_vectors(tokens, hidden, True))
            labels += tags
            lengths.append(len(tokens))
        label = np.arange(2 * len(self._slots) + 1)
        slot, inside = (label + 1) // 2, (label > 0) & (label % 2 == 0)
        # What is learned of one slot, or of any beginning, helps the others.
        tied = np.vstack(
            [
                np.eye(len(label)) * OWN,
                slot == np.arange(1, slot[-1] + 1)[:, None],
                inside,
                label % 2,
                label > 0,
            ]
        )
        prior = np.zeros((vectors[0].shape[1], len(label)), np.float32)
        for n, name in enumerate(self._slots, 1):
            vals = [w for e in examples if name in e.spans for w in words(e.sentence[slice(*e.spans[name])])]
            prior[:96, slot == n] = (
                (
                    NAME * word_vectors().of_words(words(re.sub("(?<=[a-z])(?=[A-Z])|_", " ", name)))
                    + PROTO * word_vectors().of_words(vals)
                )
                / SCALE
            )[:, None]
        self._crf = CRF(tied, ~inside | (slot[:, None] == slot), prior)
        self._crf.fit(self._matrix(rows), np.vstack(vectors), np.array(labels), lengths, PENALTY, ITERATIONS)

    def tag(self, sentence: str) -> tuple[Spans, float]:
        """Each slot's likeliest span, and the probability of the whole."""
        tokens = _tokens(sentence)
        shown = [is_word(token.word) and stem(token.word) not in self._counts for token in tokens]
        rows = [
            [self._columns[n] for n in names if n in self._columns]
            for names in _features(sentence, tokens, shown)
        ]
        labels, marginals, probability = self._crf.decode(self._matrix(rows), _vectors(tokens, shown), BIAS)
        runs: list[list[int]] = []
        for index, label in enumerate(labels):
            if label % 2:
                runs.append([index])
            elif label:
                runs[-1].append(index)
        runs.sort(key=lambda run: np.mean([marginals[index, labels[index]] for index in run]))
        spans = {
            self._slots[labels[run[0]] // 2]: (tokens[run[0]].start, tokens[run[-1]].end) for run in runs
        }
        return spans, probability if len(spans) == len(runs) else 0.0

    def _label(self, token: Token, spans: Spans) -> int:
        for name, (start, end) in spans.items():
            if start < token.end and token.start < end:
                return 2 * self._slots.index(name) + (1 if token.start <= start else 2)
        return 0

    def _matrix(self, rows: list[list[int]]) -> sparse.csr_array:
        columns, ends = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
        return sparse.csr_array(
            (np.ones(len(columns), np.float32), columns, ends), (len(rows), len(self._columns))
        )


def _tokens(sentence: str) -> list[Token]:
    return tokenize(sentence.rstrip(".?!。？！ ") or sentence)


def _swapped(examples: Sequence[Example], chance: random.Random) -> Iterator[Example]:
    values = defaultdict(list)
    for sentence, spans in examples:
        for name, (start, end) in spans.items():
            values[name].append(sentence[start:end])
    for index in range(min(SENTENCES - len(examples), COPIES * len(examples))):
        sentence, spans = examples[index % len(examples)]
        text, position, moved = "", 0, {}
        for name, (start, end) in sorted(spans.items(), key=lambda item: item[1]):
            text += sentence[position:start]
            value = chance.choice(values[name])
            moved[name] = len(text), len(text) + len(value)
            text, position = text + value, end
        yield Example(text + sentence[position:], moved)


def _features(sentence: str, tokens: Sequence[Token], hidden: Sequence[bool]) -> Iterator[list[str]]:
    stems = [
        "<",
        "<",
        *("?" if hide else stem(t.word) for t, hide in zip(tokens, hidden, strict=True)),
        ">",
        ">",
    ]
    shapes = ["<", *(_shape(sentence[start:end], word) for word, start, end in tokens), ">"]
    shapes[1] = shapes[1].lower()
    titled = _titled(shapes[1:-1], tokens)
    said = [token.word for token in tokens]
    dated = {
        index
        for start, (_, end) in find_dates(said, date.min + timedelta(9)).items()
        for index in range(start, end)
    }
    # The frame is what is left between names and new words, and tells what lies within it.
    frame = [
        -1,
        *(i for i in range(len(tokens)) if not (titled[i] or hidden[i]) and is_word(said[i])),
        len(tokens),
    ]
    for index, token in enumerate(tokens):
        far_left, left, word, right, far_right = stems[index : index + 5]
        before, shape, after = shapes[index : index + 3]
        opener, closer = (
            stems[frame[bisect_left(frame, index) - 1] + 2],
            stems[frame[bisect_right(frame, index)] + 2],
        )
        run = "".join(
            "T" if 0 <= i < len(tokens) and titled[i] else "-" for i in (index - 1, index, index + 1)
        )
        rarity = _rarity(token.word)
        names = [
            "bias",
            f"s:{shape}",
            f"s-:{before}",
            f"s+:{after}",
            f"r:{rarity}",
            f"r?:{rarity} {hidden[index]} {shape}",
        ]
        names += [f"w:{word}", f"w-:{left}", f"w+:{right}", f"w--:{far_left}", f"w++:{far_right}"]
        names += [f"b-:{left} {word}", f"b+:{word} {right}", f"ww-:{far_left} {left}", f"ws:{left} {shape}"]
        if RUN:
            names += [f"run:{run}", f"titled:{titled[index]}"]
        if FRAME and (titled[index] or hidden[index]):
            names += [f"f-:{opener}", f"f+:{closer}", f"f:{opener} {closer}"]
        if DATED:
            names += ["date"] * (index in dated or token.word in _TIMES)
        yield names + [f"end:{token.word[-3:]}"] * (not hidden[index])


_TIMES = (
    set(
        ["am", "pm", "noon", "midnight", "now", "second", "seconds", "minute", "minutes", "hour", "hours", "day", "days", "week", "weeks", "month", "months", "year", "years", "morning", "afternoon", "evening", "night", "next"]
    )
    | DATE_WORDS
)


def _titled(shapes: Sequence[str], tokens: Sequence[Token]) -> list[bool]:
    """Words of a capitalised name, with the small ones inside it: "Wizard of the Coast"."""
    marks = "".join(
        "T" if s[0] in "AU" and t.word != "i" else "s" if t.word in _JOINERS else "-"
        for s, t in zip(shapes, tokens, strict=True)
    )
    return [mark == "T" for mark in re.sub(r"(?<=T)s{1,2}(?=T)", lambda gap: "T" * len(gap[0]), marks)]


_JOINERS = {"of", "the", "and", "a", "&", "-", ":", "'s", "de", "la", "."}


def _vectors(tokens: Sequence[Token], hidden, train=False) -> np.ndarray:
    """(tokens, features): each word's vector, and its neighbours'."""
    own = np.stack([word_vectors().of_word(token.word) for token in tokens])
    if train and DROP:
        own = own * (1 - np.array(hidden) * (RNG.random(len(own)) < DROP))[:, None].astype(np.float32)
    padded = np.pad(own, ((1, 1), (0, 0)))
    return np.hstack([SCALE * own, NEAR_SCALE * padded[:-2], NEAR_SCALE * padded[2:]])


RNG = np.random.default_rng(0)


def _rarity(word: str) -> int:
    """The vectors are listed by frequency."""
    return (word_vectors().rows.get(word, 1 << 16) // 64).bit_length() // 2 if len(word) > 1 else 0


@lru_cache(maxsize=20_000)
def _shape(typed: str, word: str) -> str:
    if starts_number(word):
        return "9"
    if word in DATE_WORDS:
        return "D"
    letters = re.sub("[a-z]+", "a", re.sub("[A-Z]{2,}", "U", re.sub(r"[^\W\dA-Za-z]", "a", typed)))
    return re.sub("[B-TV-Z]", "A", letters)[:3]
