"""Ranks the actions for a clause with unknown words, each of which may be a verb, a value or a slip."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.commands.grounding import parse
from engine.commands.parsing import lexicon
from engine.commands.parsing.context import MISSING
from engine.commands.parsing.readings import Reading
from engine.commands.part import Part
from engine.commands.world import World
from engine.matching.vectors import word_vectors
from engine.text.tokens import words

ALIKE = 0.5  # the cosine at which two words may be one value
AKIN = 0.3  # and at which they are of a kind: the vectors know that "crimson" is a colour, but not which
WEIGHT = 1.5  # of a cosine, against the cost of a reading
RESPELLING = 0.6
FEW = 3


class Guess(NamedTuple):
    part: Part
    reading: Reading


def likeness(phrase: str, others: Iterable[str]) -> float:
    return max((float(_vector(phrase) @ _vector(other)) for other in others), default=0.0)


@lru_cache(maxsize=4096)
def _vector(phrase: str) -> np.ndarray:
    return word_vectors().of_words(words(phrase))


def guesses(part: Part, world: World, today: date) -> list[Guess]:
    """One for each action, the likeliest first."""
    ranked, tagged = part.ranked(world), part.tagged
    found = [_weighed(part, reading) for reading in ranked]
    if part.pinned:
        found.append((-1.0, Guess(part, part.readings[0])))
    sentence = tagged.spoken()
    for word in _unknown(part, ranked[0]) if part.grammar.vocabulary.rephrase else ():
        if spelling := part.grammar.vocabulary.nearest_spelling(word.casefold()):  # "form" for "from"
            mended, *others = parse(part.grammar, sentence.replace(word, spelling), today) or [part]
            if not others and mended.readings[0].sure and mended.outcome(mended.readings[0], world):
                found.append((mended.readings[0].cost + RESPELLING, Guess(mended, mended.readings[0])))
    best: dict[str, Guess] = {}
    for _, guess in sorted(found, key=lambda pair: pair[0]):
        best.setdefault(guess.reading.action.name, guess)
    return list(best.values())


def _unknown(part: Part, reading: Reading) -> list[str]:
    shapes, senses = part.tagged.shapes, part.grammar.vocabulary.senses
    indices = [i for i in reading.unexplained if not shapes[i].types and not senses.get(shapes[i].word)]
    return [part.tagged.text(index, index + 1) for index in indices[:FEW]]


def _weighed(part: Part, reading: Reading) -> tuple[float, Guess]:
    unknown, action, values = _unknown(part, reading), reading.action, part.grammar.app.values
    if not reading.anchored:
        vocabulary = part.grammar.vocabulary
        heads = part.grammar.profiles[action.name].anchors.keys() - lexicon.LIGHT_VERBS
        verbs = [
            vocabulary.written.get(w, w)
            for w, senses in vocabulary.senses.items()
            if not heads.isdisjoint(senses)
        ]
        kinship = max((likeness(word, verbs[:60]) for word in unknown), default=0.0)
        return reading.cost - WEIGHT * max(kinship - AKIN, 0), Guess(part, reading)
    cost = reading.cost - min(len(unknown), len(reading.missing)) * (MISSING - 0.1)
    unfilled = [
        name for name, kind in action.arguments.items() if kind in values and name not in reading.nodes
    ]
    for word in unknown if unfilled else ():
        kinship, name = max((likeness(word, list(values[action.arguments[n]])[:200]), n) for n in unfilled)
        if name in reading.missing or kinship >= AKIN:
            cost -= WEIGHT * kinship
            reading = replace(reading, missing=tuple(dict.fromkeys([*reading.missing, name])))
    return cost, Guess(part, reading)
