"""The pattern language: `{slot}`, `(this|that)`, `[optional]`, and `*` for any words or none."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engine.errors import InputError

MAX_WORDINGS = 2000
MAX_NESTING = 10
_PIECE = re.compile(r"\{[^{}]*\}|[()\[\]|*{}]|[^()\[\]|*{}]+")
_SYNTAX = re.compile(r"[()\[\]|*{}]")
_CLOSERS = {"(": ")", "[": "]"}


@dataclass(frozen=True)
class Slot:
    name: str


ANYTHING = Slot("*")
Parts = tuple[str | Slot, ...]  # stretches of text, and the slots between them


def expand(pattern: str) -> list[Parts]:
    """Every wording that the pattern allows, starting with all the first choices."""
    try:
        wordings = _choices(iter(_PIECE.findall(pattern)), "", 0)
    except InputError as error:
        raise InputError(f"{error} in {pattern!r}") from None
    return list(dict.fromkeys(wordings))


def pattern_from(sentence: str, spans: Mapping[str, tuple[int, int]]) -> str:
    """The pattern of a sentence in which the characters from start to end fill each slot."""
    pattern, position = "", 0
    for name, (start, end) in sorted(spans.items(), key=lambda item: item[1]):
        pattern += _SYNTAX.sub(" ", sentence[position:start]) + f"{{{name}}}"
        position = end
    return " ".join((pattern + _SYNTAX.sub(" ", sentence[position:])).split())


def _choices(pieces: Iterator[str], closer: str, depth: int) -> list[Parts]:
    if depth > MAX_NESTING:
        raise InputError(f"brackets nest more than {MAX_NESTING} deep")
    finished: list[Parts] = []
    current: list[Parts] = [()]
    for piece in pieces:
        if piece == closer:
            return finished + current + [()] * (closer == "]")
        if piece == "|":
            finished, current = finished + current, [()]
            continue
        options = _choices(pieces, _CLOSERS[piece], depth + 1) if piece in _CLOSERS else [(_part(piece),)]
        if len(finished) + len(current) * len(options) > MAX_WORDINGS:
            raise InputError(f"there are more than {MAX_WORDINGS:,} wordings")
        current = [_joined(left, right) for left in current for right in options]
    if closer:
        raise InputError(f"a {closer!r} is missing")
    return finished + current


def _part(piece: str) -> str | Slot:
    if piece in (")", "]", "{", "}"):
        raise InputError(f"a {piece!r} is unmatched")
    if piece == "*":
        return ANYTHING
    if not piece.startswith("{"):
        return piece
    if not piece[1:-1].strip().isidentifier():
        raise InputError(f"{piece} is not a slot's name")
    return Slot(piece[1:-1].strip())


def _joined(left: Parts, right: Parts) -> Parts:
    if left and right and isinstance(left[-1], str) and isinstance(right[0], str):
        return (*left[:-1], left[-1] + right[0], *right[1:])
    return left + right
