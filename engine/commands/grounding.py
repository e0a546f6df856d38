"""From a sentence to its commands. Seeds are read first, so nothing taught can override one."""

from dataclasses import replace
from datetime import date

from engine.commands.learning.memory import Memory
from engine.commands.parsing import clauses
from engine.commands.parsing.grammar import Grammar
from engine.commands.parsing.lexemes import Tagged
from engine.commands.parsing.tagger import Pins
from engine.commands.part import Part


def ground(memory: Memory, sentence: str, today: date) -> list[Part]:
    tagged = memory.seeds.tagger.tag(sentence, today)
    if memory.seeds.vocabulary.cannot_explain(tagged.shapes):
        return parse(memory.grammar(), sentence, today)
    parts = _parts(memory.seeds, tagged)
    if all(map(_is_seed, parts)):
        return parts
    readings = [part.readings[0] for part in parts]
    sure = all(reading.sure for reading in readings)
    one_command = len(parts) == 1 or not any(reading.sure for reading in readings[1:])
    part = _by_examples(memory, sentence, today) if one_command and memory.of_kind("example") else None
    if part and (part.readings[0].sure or not sure):
        return [part]
    overruled = not memory.corrected.isdisjoint(reading.action.name for reading in readings)
    if (sure and not overruled) or memory.grammar() is memory.seeds:
        return parts
    taught = parse(memory.grammar(), sentence, today)
    if all(reading.exact for reading in readings):  # a seed that lacks an argument still asks for it
        return parts if not any(part.readings[0].implied for part in taught) else taught
    return parts if sure and not all(part.readings[0].exact for part in taught) else taught


def parse(grammar: Grammar, sentence: str, today: date) -> list[Part]:
    return _parts(grammar, grammar.tagger.tag(sentence, today))


def parse_as(grammar: Grammar, action: str, sentence: str, today: date, pins: Pins | None = None) -> Part:
    """The sentence as one command of a given action."""
    tagged = grammar.tagger.tag(sentence, today, pins)
    return Part(tagged, grammar.rank(tagged.shapes, [action], 0.001), grammar)


def _parts(grammar: Grammar, tagged: Tagged) -> list[Part]:
    if clauses.is_one(tagged.shapes) and (whole := grammar.read(tagged.shapes))[0].sure:
        return [Part(tagged, whole, grammar)]
    found = clauses.split(tagged.shapes, grammar.read)
    return [Part(tagged.part(indices), readings, grammar) for indices, readings in found]


def _is_seed(part: Part) -> bool:
    return part.readings[0].exact and not part.readings[0].missing


def _by_examples(memory: Memory, sentence: str, today: date) -> Part | None:
    """Free text is found by a tagger, once the likeliest action has enough taught examples."""
    action = memory.examples.action(sentence)
    if not memory.examples.can_tag(action):
        return None
    rivals = [part.readings[0] for part in parse(memory.grammar(), sentence, today)]
    if all(rival.sure and not memory.examples.can_tag(rival.action.name) for rival in rivals):
        return None
    return pinned(memory, action, sentence, today)


def pinned(memory: Memory, action: str, sentence: str, today: date) -> Part:
    pins, confident = memory.examples.edges(action, sentence)
    part = parse_as(memory.grammar(), action, sentence, today, pins)
    best = part.readings[0]
    return Part(part.tagged, [replace(best, doubtful=best.doubtful or not confident)], part.grammar, True)
