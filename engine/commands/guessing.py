"""A guess at what unknown words mean, for the user to confirm: "crimson" is near "red"."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from engine.commands import lexicon
from engine.commands.context import MISSING
from engine.commands.grounding import Part, parse
from engine.commands.readings import Reading
from engine.commands.world import World
from engine.matching.vectors import word_vectors
from engine.text.tokens import words

ALIKE = 0.5  # the cosine at which two words may be the same value
VERB_WEIGHT = 1.5


class Guess(NamedTuple):
    part: Part
    reading: Reading
    words: Mapping[str, str]  # the unknown words, and what they were taken for


def likeness(phrase: str, other: str) -> float:
    embed = word_vectors().of_words
    return float(embed(words(phrase)) @ embed(words(other)))


def guesses(part: Part, world: World, today: date) -> list[Guess]:
    """One for each action, the likeliest first."""
    ranked = part.ranked(world)
    tagged = part.tagged
    unknown = {
        index: tagged.text(index, index + 1)
        for index in ranked[0].unexplained
        if not tagged.shapes[index].types
        and not part.grammar.vocabulary.senses.get(tagged.shapes[index].word)
    }
    found = [(_cost(part, reading, list(unknown.values())), Guess(part, reading, {})) for reading in ranked]
    if part.pinned:
        found.append((-99.0, Guess(part, part.readings[0], {})))
    for index, word in list(unknown.items())[:3]:
        for meaning, price in _meanings(part, word):
            start, end = tagged.span(index, index + 1)
            first, last = tagged.span(0, len(tagged.shapes))
            parts = parse(
                part.grammar, f"{tagged.sentence[first:start]}{meaning}{tagged.sentence[end:last]}", today
            )
            reading = parts[0].readings[0]
            if len(parts) == 1 and parts[0].outcome(reading, world):
                rest = [other for other in unknown.values() if other != word]
                cost = price + _cost(parts[0], reading, rest)
                found.append((cost, Guess(parts[0], reading, {word: meaning})))
    best: dict[str, Guess] = {}
    for _, guess in sorted(found, key=lambda pair: pair[0]):
        best.setdefault(guess.reading.action.name, guess)
    return list(best.values())


def _meanings(part: Part, word: str) -> Iterable[tuple[str, float]]:
    vocabulary = part.grammar.vocabulary
    if not vocabulary.rephrase:
        return
    if spelling := vocabulary.nearest_spelling(word.casefold()):
        yield spelling, 0.6
    values = [value for listed in part.grammar.app.values.values() for value in listed][:2000]
    for alike, value in sorted(((likeness(word, value), value) for value in values), reverse=True)[:2]:
        if alike >= ALIKE:
            yield value, 1 - alike


def _cost(part: Part, reading: Reading, unknown: list[str]) -> float:
    """Unknown words may be the missing arguments, or else the verb."""
    if reading.anchored:
        return reading.cost - min(len(unknown), len(reading.missing)) * (MISSING - 0.1)
    vocabulary, own = part.grammar.vocabulary, part.grammar.profiles[reading.action.name].anchors.keys()
    heads = own - lexicon.LIGHT_VERBS
    verbs = [
        vocabulary.written.get(word, word)
        for word, senses in vocabulary.senses.items()
        if heads.intersection(senses)
    ]
    alike = (likeness(word, verb) for word in unknown[:3] for verb in verbs[:60])
    return reading.cost - VERB_WEIGHT * max(0.0, max(alike, default=0.0) - 0.3)
