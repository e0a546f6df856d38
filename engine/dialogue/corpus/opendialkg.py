"""OpenDialKG (Moon et al. 2019). A dialogue's facts are those on its graph walks, whose ends are its goal."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.dialogue.sample import Dialogue, Triple, derived_opening, turns_at
from engine.text.json_lines import parse_json
from engine.text.tables import read_table

_SPLITS = {"train": range(8), "valid": (8,), "test": (9,)}


def records(path: str | Path, split: str) -> Iterator[tuple[str, Any]]:
    """The split goes by a hash of the dialogue, so it is the same in any part of the file."""
    for line, row in read_table(path, required=("messages",)):
        if row["messages"] and zlib.crc32(row["messages"].encode()) % 10 in _SPLITS[split]:
            yield f"line {line}", parse_json(row["messages"], path, line)


def turns(events: list[dict[str, Any]]) -> Dialogue:
    said: list[str] = []
    senders: list[str] = []
    steps: list[Triple] = []
    for event in events:
        if event["type"] != "chat":
            steps += event["metadata"].get("path", (0, []))[1]
        elif senders[-1:] == [event["sender"]]:
            said[-1] += " " + event["message"].strip()
        else:
            said.append(event["message"].strip())
            senders.append(event["sender"])
    steps = [step for step in steps if all(part.strip() for part in step)]
    if not steps:
        return []
    first = steps[0][0]
    last = next((tail for _, _, tail in reversed(steps) if tail != first), first)
    opening = derived_opening(first, last, [_forward(*step) for step in steps])
    return turns_at(
        opening, tuple(said), [turn for turn, sender in enumerate(senders) if sender == "assistant"]
    )


def _forward(head: str, relation: str, tail: str) -> Triple:
    return (tail, relation[1:], head) if relation.startswith("~") else (head, relation, tail)
