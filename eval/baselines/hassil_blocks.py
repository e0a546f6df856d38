"""The blocks world's seven actions as a hassil grammar, the baseline for speed."""

from collections.abc import Callable
from string import ascii_uppercase

from hassil import Intents, recognize

COLORS = ("red", "green", "blue", "yellow", "orange")
SHAPES = ("cube", "square", "circle", "triangle")
DIRECTIONS = ("left", "right", "up", "down")
_SENTENCES = {
    "AddBlock": ["(add|insert|put) a [{color}] (block|{shape}) at <cell>"],
    "Remove": ["(remove|delete|take away) <block>"],
    "Move": ["(move|shift) <block> to <cell>"],
    "MoveByUnits": ["(move|shift) <block> {direction} by {units} [units]"],
    "UpdateColor": ["change [the] color of <block> to {color:new}", "(color|paint) <block> {color:new}"],
    "UpdateShape": ["(change|set) [the] shape of <block> to {shape:new}", "make <block> [a] {shape:new}"],
    "Rename": ["rename <block> to {name:new}"],
}


def recognizer() -> Callable[[str], str | None]:
    """From a sentence to its action's name."""
    listed = {"color": COLORS, "shape": SHAPES, "direction": DIRECTIONS, "name": ascii_uppercase}
    intents = Intents.from_dict(
        {
            "language": "en",
            "intents": {name: {"data": [{"sentences": found}]} for name, found in _SENTENCES.items()},
            "lists": {name: {"values": list(values)} for name, values in listed.items()}
            | {name: {"range": {"from": 0, "to": 9}} for name in ("x", "y", "units")},
            "expansion_rules": {
                "block": "([block] {name}|[the] {color} (block|{shape})|[the] {shape})",
                "cell": "{x}[,] {y}",
            },
            "skip_words": ["please"],
        }
    )

    def action(sentence: str) -> str | None:
        result = recognize(sentence, intents)
        return result.intent.name if result else None

    return action
