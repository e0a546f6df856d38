"""From a sentence to its commands. Seeds are read first, so nothing taught can override one."""

from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from engine.commands.impossible import Impossible
from engine.commands.learning.memory import Memory
from engine.commands.parsing.grammar import Grammar
from engine.commands.parsing.lexemes import Tagged
from engine.commands.parsing.readings import Reading
from engine.commands.parsing.tagger import Pins
from engine.commands.world import Call, Unresolved, World

Choice = tuple[Reading, Call | None]  # with its call, unless something must be asked first


class Part(NamedTuple):
    """One command of a sentence."""

    tagged: Tagged
    readings: list[Reading]  # the best and its rivals
    grammar: Grammar
    pinned: bool = False  # its free text was found from examples

    def ranked(self, world: World) -> list[Reading]:
        """Every action's best reading, preferring one whose phrases refer to something."""
        best: dict[str, Reading] = {}
        readings = self.grammar.rank(self.tagged.shapes, self.grammar.profiles)
        for reading in sorted(
            readings, key=lambda reading: reading.cost + 1.5 * (self.outcome(reading, world) is None)
        ):
            best.setdefault(reading.action.name, reading)
        return list(best.values())

    def outcome(self, reading: Reading, world: World) -> Call | None:
        """The call with all that each phrase may stand for, or None if one stands for nothing."""
        arguments: dict[str, Any] = {}
        for name, node in reading.nodes.items():
            try:
                arguments[name] = world.value(node, self.tagged)
            except Unresolved as unresolved:
                if not unresolved.candidates and unresolved.node.how != "pronoun":
                    return None
                arguments[name] = unresolved.candidates
            except Impossible:
                return None
        return Call(reading.action, arguments)

    def certain(self, world: World) -> Choice | None:
        """The reading to act on without asking: free of doubt, and with no rival that means another thing."""
        readings, best = self.readings, self.readings[0]
        if best.doubtful or (self.tagged.asks and not self.grammar.profiles[best.action.name].vetoes):
            return None
        if len(readings) == 1 and (call := self.call(best, world)):
            return best, call
        if best.verbatim:  # "put yellow cube at (1, 2)" adds one, if there is none to move
            readings = self.grammar.search(self.tagged.shapes)
        found = [(r, call) for r in readings if not r.doubtful and (call := self.outcome(r, world))]
        if not found:
            return None if best.guessed else (best, None)
        first, outcome = found[0]
        if all(call == outcome for _, call in found):
            return first, self.call(first, world)
        rivals = [(r, call, self.call(r, world)) for r, call in found if r.exact or not first.exact]
        # Of one action, a reading that needs no question wins; and any reading beats an impossible one.
        settled = {r.action for r, _, ready in rivals if ready}
        rivals = [(r, call, ready) for r, call, ready in rivals if ready or r.action not in settled]
        rivals = [rival for rival in rivals if not rival[2] or world.allows(rival[2])] or rivals[:1]
        first, outcome, ready = rivals[0]
        return (first, ready) if all(call == outcome for _, call, _ in rivals) else None

    def call(self, reading: Reading, world: World) -> Call | None:
        """None unless the reading could run with no more asked."""
        arguments = {}
        try:
            for name, node in reading.nodes.items():
                arguments[name] = world.value(node, self.tagged)
        except (Unresolved, Impossible):
            return None
        return Call(reading.action, arguments) if arguments.keys() >= {*reading.action.required} else None


def ground(memory: Memory, sentence: str, today: date) -> list[Part]:
    parts = parse(memory.seeds, sentence, today)
    readings = [part.readings[0] for part in parts]
    if not [reading for reading in readings if reading.missing or not reading.exact]:
        return parts
    sure = all(reading.sure for reading in readings)
    one_command = len(parts) == 1 or not any(reading.sure for reading in readings[1:])
    part = (
        _by_examples(memory, sentence, today) if memory.of_kind("example") and parts and one_command else None
    )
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
    tagged = grammar.tagger.tag(sentence, today)
    clauses = grammar.split(tagged.shapes)
    if len(clauses) == 1 and len(clauses[0].indices) == len(tagged.shapes):
        return [Part(tagged, clauses[0].readings, grammar)]
    return [Part(tagged.part(indices), readings, grammar) for indices, readings in clauses]


def parse_as(grammar: Grammar, action: str, sentence: str, today: date, pins: Pins | None = None) -> Part:
    """The sentence as one command of a given action."""
    tagged = grammar.tagger.tag(sentence, today, pins)
    return Part(tagged, grammar.rank(tagged.shapes, [action], 0.001), grammar)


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
    return part._replace(readings=[replace(best, doubtful=best.doubtful or not confident)], pinned=True)
