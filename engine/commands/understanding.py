"""The bot's best guess at a sentence, with nothing run and nothing asked."""

from datetime import date
from typing import Any, NamedTuple

from engine.commands.grounding import ground, parse_as, pinned
from engine.commands.learning.guessing import guesses
from engine.commands.learning.memory import Memory
from engine.commands.parsing.readings import Reading
from engine.commands.part import Part
from engine.commands.world import World


class Understanding(NamedTuple):
    action: str | None
    phrases: dict[str, str]  # each argument's words
    state: Any  # as the command would leave it; None if it cannot run as it stands


def understand(memory: Memory, sentence: str, world: World, today: date, action: str | None) -> Understanding:
    parts = (
        ground(memory, sentence, today) if action is None else [_as_action(memory, action, sentence, today)]
    )
    if not parts:
        return Understanding(None, {}, None)
    part = parts[0]
    certain = part.certain(world)
    found = _understood(part, certain[0] if certain else part.readings[0], world)
    if action or part.pinned or (certain and found.state not in (None, world.state) and len(parts) == 1):
        return found
    if call := memory.associated(sentence, world):
        return Understanding(call.action.name, {}, world.after(call))
    return found if certain else _understood(*guesses(part, world, today)[0], world)


def _as_action(memory: Memory, action: str, sentence: str, today: date) -> Part:
    if memory.of_kind("example") and memory.examples.can_tag(action):
        return pinned(memory, action, sentence, today)
    return parse_as(memory.grammar(), action, sentence, today)


def _understood(part: Part, reading: Reading, world: World) -> Understanding:
    phrases = {name: part.tagged.text(node.start, node.end) for name, node in reading.nodes.items()}
    call = part.call(reading, world)
    return Understanding(reading.action.name, phrases, call and world.after(call))
