"""Learns from demonstrations alone what any words mean, even a private code (after Wang et al. 2016).

One change fits many programs, so no single demonstration says which was meant. A log-linear model over
words and the parts of programs settles that across demonstrations.
"""

import random
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from engine.commands.learning.evidence import PRIORS, Evidence
from engine.commands.learning.programs import Changes, program_space
from engine.commands.parsing.grammar import Grammar
from engine.commands.world import Call, World
from engine.store import Wording

KEPT = 300  # demonstrations, the latest
REPLAYS = 8  # earlier demonstrations seen again with each new one
RATE = 0.05
TIED_RATE = 0.3
SMOOTHING = 0.3
SIZE_COST = 1.3


class Sentence(NamedTuple):
    rows: list[int]  # its words' rows of weights
    ties: np.ndarray  # weights that words share...
    columns: np.ndarray  # ...and the column that each bears on


class Lesson(NamedTuple):
    sentence: Sentence
    changes: Changes
    shown: int


class Associations:
    def __init__(self, grammar: Grammar, taught: Callable[[], list[Wording]]) -> None:
        self._grammar, self._taught, self._space = grammar, taught, program_space(grammar.app)
        self._evidence = Evidence(grammar, self._space.columns)
        self._restart()

    def guess(self, sentence: str, world: World, least: float = 0.0) -> Call | None:
        """None if its chance is under `least`, or if no program could hold the sentence's values."""
        unlisted = self._grammar.vocabulary.types - self._grammar.app.values.keys()
        shapes = (lexeme.shape for lexeme in self._grammar.tagger.lexemes(sentence))
        if any(shape.role == "content" and unlisted.intersection(shape.types) for shape in shapes):
            return None
        self._catch_up()
        changes = self._space.changes(world)
        if not changes.states:
            return None
        chances = _softmax(self._scores(self._sentence(sentence), changes), changes.made >= 0)
        totals = np.bincount(changes.made + 1, chances)[1:]
        return changes.calls[int(totals.argmax())] if totals.max() >= least else None

    def _restart(self) -> None:
        self._seen: list[Wording] = []
        self._lessons: list[Lesson] = []
        self._chance = random.Random(0)
        self._rows: dict[str, int] = {}
        self._ties: dict[Hashable, int] = {}
        self._weights = np.zeros((2, 0, len(self._space.columns)), np.float32)  # values; squared gradients
        self._tied = np.zeros((2, 0), np.float32)

    def _catch_up(self) -> None:
        taught = self._taught()
        if taught[: len(self._seen)] != self._seen:
            self._restart()
        for wording in taught[len(self._seen) :][-KEPT:]:
            changes = self._space.changes(World(self._grammar.app, wording.meaning["before"], {}))
            if wording.meaning["after"] in changes.states:
                lesson = Lesson(
                    self._sentence(wording.text), changes, changes.states.index(wording.meaning["after"])
                )
                earlier = self._chance.sample(self._lessons, min(REPLAYS, len(self._lessons)))
                self._lessons.append(lesson)
                for seen in (lesson, *earlier, lesson):
                    self._step(seen)
        self._seen = list(taught)

    def _scores(self, sentence: Sentence, changes: Changes) -> np.ndarray:
        weights = self._weights[0, sentence.rows].sum(0)
        weights += np.bincount(sentence.columns, self._tied[0, sentence.ties], len(weights))
        return (
            self._space.parts @ weights
            + (changes.parts @ weights)[changes.made]
            - SIZE_COST * self._space.sizes
        )

    def _step(self, lesson: Lesson) -> None:
        """AdaGrad on the log-probability of the change that was shown."""
        sentence, changes, shown = lesson
        scores = self._scores(sentence, changes)
        error = _softmax(scores, changes.made == shown) - _softmax(scores, changes.made >= 0)  # (programs,)
        gradient = error @ self._space.parts + np.bincount(changes.made + 1, error)[1:] @ changes.parts
        self._weights[1, sentence.rows] += gradient**2
        self._weights[0, sentence.rows] += (
            RATE * gradient / np.sqrt(SMOOTHING + self._weights[1, sentence.rows])
        )
        tied = np.bincount(sentence.ties, gradient[sentence.columns], self._tied.shape[1])
        self._tied[1] += tied**2
        self._tied[0] += TIED_RATE * tied / np.sqrt(SMOOTHING + self._tied[1])

    def _sentence(self, text: str) -> Sentence:
        grams, links = self._evidence.of(text)
        rows = [self._rows.setdefault(gram, len(self._rows)) for gram in grams]
        ties = [self._ties.setdefault(tie, len(self._ties)) for tie, _ in links]
        if len(self._rows) > self._weights.shape[1]:
            self._weights = np.pad(self._weights, ((0, 0), (0, len(self._rows)), (0, 0)))
        priors = [PRIORS.get(tie, 0.0) for tie in list(self._ties)[self._tied.shape[1] :]]
        self._tied = np.hstack([self._tied, np.array([priors, np.zeros(len(priors))], np.float32)])
        return Sentence(rows, np.array(ties, int), np.array([column for _, column in links], int))


def _softmax(scores: np.ndarray, mask: np.ndarray) -> np.ndarray:
    chances = np.exp(np.where(mask, scores - scores[mask].max(), -np.inf))
    return chances / chances.sum()
