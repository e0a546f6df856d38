"""OpenDialKG (Moon et al. 2019). A dialogue's facts are those on its graph walks, whose ends are its goal."""

import csv
import zlib
from collections.abc import Iterator
from io import StringIO
from typing import Any

from engine.dialogue.sample import Dialogue, Triple, derived_opening, turns_at
from engine.errors import InputError

_SPLITS = {"train": range(8), "valid": (8,), "test": (9,)}


def records(text: str, split: str) -> Iterator[tuple[str, str]]:
    """The split goes by a hash of the dialogue, so it is the same in any part of the file."""
    rows = csv.reader(StringIO(text, newline=None))
    try:
        if [cell.strip().lower() for cell in next(rows, [])[:1]] != ["messages"]:
            raise InputError("a CSV file must be OpenDialKG's, whose first column is Messages")
        for row in rows:
            if row and row[0].strip() and zlib.crc32(row[0].encode()) % 10 in _SPLITS[split]:
                yield f"line {rows.line_num}", row[0]
    except csv.Error as error:
        raise InputError(f"{error}, by line {rows.line_num}") from error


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
