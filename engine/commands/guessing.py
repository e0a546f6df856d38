"""A guess at what unknown words mean, for the user to confirm: "crimson" is near "red"."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from engine.commands import lexicon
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
    found = [
        (reading.cost - _verb_likeness(part, reading, unknown.values()), Guess(part, reading, {}))
        for reading in ranked
    ]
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
                cost = reading.cost + price - _verb_likeness(part, reading, rest)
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


def _verb_likeness(part: Part, reading: Reading, unknown: Iterable[str]) -> float:
    if reading.anchored:
        return 0.0
    vocabulary = part.grammar.vocabulary
    heads = part.grammar.profiles[reading.action.name].anchors.keys() - lexicon.LIGHT_VERBS
    verbs = [
        vocabulary.written.get(w, w)
        for w in sorted(vocabulary.verbs)
        if not heads.isdisjoint(vocabulary.senses[w])
    ]
    return VERB_WEIGHT * max((likeness(word, verb) - 0.3 for word in unknown for verb in verbs), default=0.0)
