"""One command of a sentence, and which of its readings holds in a given world."""

from dataclasses import dataclass
from typing import Any

from engine.commands.impossible import Impossible
from engine.commands.parsing.grammar import Grammar
from engine.commands.parsing.lexemes import Tagged
from engine.commands.parsing.readings import Reading
from engine.commands.world import Call, Unresolved, World

Choice = tuple[Reading, Call | None]  # with its call, unless something must be asked first


@dataclass(slots=True)
class Part:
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
