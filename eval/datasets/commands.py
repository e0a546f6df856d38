"""Labelled commands: the built-in sets, SNIPS (Coucke et al. 2018) and SHRDLURN (Wang et al. 2016)."""

import json
import re
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from engine.errors import InputError
from engine.text.files import read_text
from eval.suite import Request

SETS = Path(__file__).parents[1] / "sets" / "commands"
TODAY = date(2027, 3, 1)
COLORS = ("blue", "brown", "red", "orange")


class Case(NamedTuple):
    sentence: str
    state: Any
    commands: list[dict[str, Any]]  # empty if nothing may run


class Utterance(NamedTuple):
    sentence: str
    slots: list[tuple[str, str]]


class Move(NamedTuple):
    sentence: str
    before: list[dict[str, Any]]
    after: list[dict[str, Any]]


def read_cases(request: Request, split: str) -> list[Case]:
    lines = request.use(SETS / f"{request.set}.{split}.jsonl").read_text(encoding="utf-8").splitlines()
    return [Case(c["sentence"], c.get("state"), c["commands"]) for c in map(json.loads, lines)]


def read_snips(request: Request, intent: str, part: str) -> list[Utterance]:
    path = request.file(f"snips/{intent}/{part}_{intent}.json")
    try:
        # A few of the files hold halves of emoji, which are not UTF-8.
        examples = [
            example["data"]
            for example in json.loads(path.read_bytes().decode("utf-8-sig", "replace"))[intent]
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: not a SNIPS file: {error}") from error
    return [
        Utterance(
            " ".join("".join(chunk["text"] for chunk in chunks).split()),
            [(chunk["entity"], " ".join(chunk["text"].split())) for chunk in chunks if "entity" in chunk],
        )
        for chunks in examples
    ]


def read_players(request: Request) -> tuple[list[list[Move]], int]:
    """Each player's moves in order, and how many corrupt records were skipped."""
    paths = request.matching("shrdlurn/*.lisp")
    games = [list(map(_move, read_text(path).split("(example")[1:])) for path in paths]
    return [[move for move in game if move] for game in games], sum(game.count(None) for game in games)


def _move(record: str) -> Move | None:
    before, after = (
        re.search(rf"\({name}.*?\(string (\[[\[\]0-3,]*\])\)", record, re.DOTALL)
        for name in ("context", "targetValue")
    )
    sentence = re.search(r'\(utterance\s+(?:"((?:[^"\\]|\\.)*)"|([^\s)]+))\s*\)', record)
    if not (before and after and sentence and (text := (sentence[1] or sentence[2] or "").strip())):
        return None
    return Move(text, _stacks(before[1]), _stacks(after[1]))


def _stacks(text: str) -> list[dict[str, Any]]:
    return [
        {"name": str(n), "blocks": [COLORS[c] for c in stack]} for n, stack in enumerate(json.loads(text), 1)
    ]
