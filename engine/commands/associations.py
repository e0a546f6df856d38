"""Learns from demonstrations alone what any words mean, even a private code (after Wang et al. 2016).

One change fits many programs, so no single demonstration says which was meant. A log-linear model over
(words, parts of programs) settles that across demonstrations. It starts from what the seeds already tell.
"""

import random
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from engine.commands.app import App
from engine.commands.grammar import Grammar
from engine.commands.programs import Program, enumerate_programs, outcomes
from engine.commands.world import Call, World
from engine.store import Wording
from engine.text.stems import stem
from engine.text.tokens import words

KEPT = 300  # demonstrations, the latest
REPLAYS = 8  # earlier demonstrations seen again with each new one
RATE = 0.3
TIED_RATE = 0.3
SMOOTHING = 0.3
SIZE_COST = 0.7
PRIORS = {"said": 2.5, "unsaid": -1.0}


class Space(NamedTuple):
    programs: list[Program]
    columns: dict[tuple[str, ...], int]  # the parts that programs have
    parts: np.ndarray  # (programs, columns)
    sizes: np.ndarray  # (programs,)


class Sentence(NamedTuple):
    rows: list[int]  # its words' rows of weights
    ties: np.ndarray  # weights shared between words...
    columns: np.ndarray  # ...and the column that each one bears on


class Lesson(NamedTuple):
    sentence: Sentence
    possible: np.ndarray  # (programs,)
    right: np.ndarray


class Associations:
    def __init__(self, grammar: Grammar, taught: Callable[[], list[Wording]]) -> None:
        self._grammar, self._taught, self._space = grammar, taught, _space(grammar.app)
        self._heads = {
            function.name: {
                lexeme.shape.word
                for seed in function.seeds
                for part in seed
                if isinstance(part, str)
                for lexeme in grammar.tagger.lexemes(part)
                if lexeme.shape.role in ("content", "negation", "all")
            }
            for function in grammar.app.functions()
        }
        self._restart()

    def guess(self, sentence: str, world: World) -> Call | None:
        """None for a sentence with a value that no program holds, such as a number."""
        listed = self._grammar.app.values.keys()
        if any(
            x.shape.role == "content" and x.values.keys() - listed
            for x in self._grammar.tagger.lexemes(sentence)
        ):
            return None
        self._catch_up()
        indices, changes = outcomes(self._space.programs, world)
        if not changes:
            return None
        which = np.array(indices)
        chances = _softmax(self._scores(self._sentence(sentence)), which >= 0)
        return changes[int(np.bincount(which + 1, chances)[1:].argmax())][0]

    def record(self, sentence: str, call: Call, world: World) -> dict[str, Any] | None:
        """A demonstration as it is stored: which programs were possible, and which gave the change."""
        indices, changes = outcomes(self._space.programs, world)
        states, after = [state for _, state in changes], world.after(call)
        if after not in states:
            return None
        which = np.array(indices)
        possible, right = (
            np.packbits(mask).tobytes().hex() for mask in (which >= 0, which == states.index(after))
        )
        return {"action": call.action.name, "programs": len(indices), "possible": possible, "right": right}

    def _restart(self) -> None:
        self._seen: list[Wording] = []
        self._lessons: list[Lesson] = []
        self._chance = random.Random(0)
        self._rows: dict[str, int] = {}
        self._ties: dict[tuple[str, ...], int] = {}
        self._weights = np.zeros((2, 0, len(self._space.columns)), np.float32)  # values; squared gradients
        self._tied = np.zeros((2, 0), np.float32)

    def _catch_up(self) -> None:
        taught, size = self._taught(), len(self._space.programs)
        if taught[: len(self._seen)] != self._seen:
            self._restart()
        for wording in taught[len(self._seen) :][-KEPT:]:
            if wording.meaning["programs"] == size:  # or else the spec has changed
                masks = (
                    np.frombuffer(bytes.fromhex(wording.meaning[k]), np.uint8) for k in ("possible", "right")
                )
                lesson = Lesson(self._sentence(wording.text), *(np.unpackbits(m)[:size] > 0 for m in masks))
                earlier = self._chance.sample(self._lessons, min(REPLAYS, len(self._lessons)))
                self._lessons.append(lesson)
                for seen in (lesson, *earlier, lesson):
                    self._step(seen)
        self._seen = list(taught)

    def _scores(self, sentence: Sentence) -> np.ndarray:
        weights = self._weights[0, sentence.rows].sum(0)
        weights += np.bincount(sentence.columns, self._tied[0, sentence.ties], len(weights))
        return self._space.parts @ weights - SIZE_COST * self._space.sizes

    def _step(self, lesson: Lesson) -> None:
        """AdaGrad on the log-probability of the change."""
        sentence, scores = lesson.sentence, self._scores(lesson.sentence)
        gradient = (_softmax(scores, lesson.right) - _softmax(scores, lesson.possible)) @ self._space.parts
        self._weights[1, sentence.rows] += gradient**2
        self._weights[0, sentence.rows] += (
            RATE * gradient / np.sqrt(SMOOTHING + self._weights[1, sentence.rows])
        )
        tied = np.bincount(sentence.ties, gradient[sentence.columns], self._tied.shape[1])
        self._tied[1] += tied**2
        self._tied[0] += TIED_RATE * tied / np.sqrt(SMOOTHING + self._tied[1])

    def _sentence(self, text: str) -> Sentence:
        rows = [self._rows.setdefault(name, len(self._rows)) for name in dict.fromkeys(_grams(text))]
        links = list(self._links(text))
        ties = [self._ties.setdefault(tie, len(self._ties)) for tie, _ in links]
        if len(self._rows) > self._weights.shape[1]:
            self._weights = np.pad(self._weights, ((0, 0), (0, len(self._rows)), (0, 0)))
        priors = [
            PRIORS.get(tie[0], 0.0) * (len(tie) == 1) for tie in list(self._ties)[self._tied.shape[1] :]
        ]
        self._tied = np.concatenate(
            [self._tied, np.array([priors, np.zeros(len(priors))], np.float32)], axis=1
        )
        return Sentence(rows, np.array(ties, int), np.array([column for _, column in links], int))

    def _links(self, text: str) -> Iterator[tuple[tuple[str, ...], int]]:
        """What the seeds tell: which values and functions are named, and by which neighbours each value."""
        columns, senses = self._space.columns, self._grammar.vocabulary.senses
        lexemes = self._grammar.tagger.lexemes(text)
        meant = {sense for lexeme in lexemes for sense in senses.get(lexeme.shape.word, ())}
        said = {name for name, heads in self._heads.items() if heads & meant}
        mentions = [
            (index, value) for index, lexeme in enumerate(lexemes) for value in lexeme.values.values()
        ]
        said.update(value for _, value in mentions)
        around = ["<", "<", *("$" if lexeme.values else lexeme.shape.word for lexeme in lexemes), ">"]
        for part, column in columns.items():
            if part[0] == "has":
                kind = "function" if part[1] in self._heads else "value"
                state = "said" if part[1] in said else "unsaid"
                if state == "said" or (kind == "value" and mentions):
                    yield (state,), column
                yield (state, kind), column
            elif part[0] == "role":
                for rank, (index, value) in enumerate(mentions):
                    if value == part[-1]:
                        contexts = (
                            f"#{rank}/{len(mentions)}",
                            f"-{around[index + 1]}",
                            f"--{around[index]}",
                            f"+{around[index + 3]}",
                        )
                        yield from (((context, *part[1:-1]), column) for context in contexts)


def _grams(text: str) -> Iterator[str]:
    said = [stem(word) for word in words(text)][:20] or [text]
    padded = ["<", *said, ">"]
    yield ""
    yield from said
    for index, word in enumerate(padded[:-1]):
        yield f"{word} {padded[index + 1]}"
        yield from (f"{word} _ {later}" for later in padded[index + 2 : index + 3])


@lru_cache(maxsize=8)
def _space(app: App) -> Space:
    programs = enumerate_programs(app)
    columns: dict[tuple[str, ...], int] = {}
    found = [[columns.setdefault(part, len(columns)) for part in _parts(program)] for program in programs]
    parts = np.zeros((len(programs), len(columns)), np.float32)
    for row, indices in zip(parts, found, strict=True):
        row[indices] = 1
    return Space(programs, columns, parts, np.array([program.size for program in programs], np.float32))


def _parts(program: Program, above: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    yield "has", program.name()
    if above:
        yield "role" if isinstance(program.head, str) else "under", above[-1], program.name()
    for _, child in program.children:
        yield from _parts(child, (*above, program.name()))


def _softmax(scores: np.ndarray, mask: np.ndarray) -> np.ndarray:
    chances = np.exp(np.where(mask, scores - scores[mask].max(), -np.inf))
    return chances / chances.sum()
