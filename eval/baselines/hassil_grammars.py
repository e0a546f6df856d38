"""hassil, the baseline for the speed of commands: any grammar, and two of the blocks world."""

from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files
from string import ascii_uppercase

import yaml
from hassil import Intents, recognize

Recognizer = Callable[[str], str | None]  # from a sentence to its action's name

BLOCKS_VALUES = {
    "color": ("red", "green", "blue", "yellow", "orange", "purple"),
    "shape": ("cube", "square", "circle", "triangle"),
    "direction": ("left", "right", "up", "down"),
    "name": tuple(ascii_uppercase),
}
BLOCKS_SENTENCES = {
    "AddBlock": ["(add|insert|put) a [{color}] (block|{shape}) at <cell>"],
    "Remove": ["(remove|delete|take away) <block>"],
    "Move": ["(move|shift) <block> to <cell>"],
    "MoveByUnits": ["(move|shift) <block> {direction} [by] {units} [units]"],
    "UpdateColor": ["change [the] color of <block> to {color:new}", "(color|paint) <block> {color:new}"],
    "UpdateShape": ["(change|set) [the] shape of <block> to {shape:new}", "make <block> [a] {shape:new}"],
    "Rename": ["rename <block> to {name:new}"],
}
_RULES = {"block": "([block] {name}|[the] {color} (block|{shape})|[the] {shape})", "cell": "{x}[,] {y}"}


def blocks_seeds() -> dict[str, list[str]]:
    """The app's own English seeds. Their syntax is hassil's too."""
    spec = yaml.safe_load((files("engine.commands.apps") / "blocks.yaml").read_bytes())
    return {
        name: [
            seed.replace("{blocks}", "<block>").replace("{location}", "<cell>")
            for seed in action["seeds"]
            if seed.isascii()
        ]
        for name, action in spec["actions"].items()
    }


def recognizer(sentences: Mapping[str, list[str]], values: Mapping[str, Iterable[str]]) -> Recognizer:
    intents = Intents.from_dict(
        {
            "language": "en",
            "intents": {name: {"data": [{"sentences": found}]} for name, found in sentences.items()},
            "lists": {name: {"values": list(listed)} for name, listed in values.items()}
            | {name: {"range": {"from": 0, "to": 9}} for name in ("x", "y", "units")},
            "expansion_rules": _RULES,
            "skip_words": ["please"],
        }
    )

    def action(sentence: str) -> str | None:
        result = recognize(sentence, intents)
        return result.intent.name if result else None

    return action
