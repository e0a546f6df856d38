"""A pair of coordinates as people write it: (2, 3), [2 3], 2,3, at 2 3, x=2 y=3, row 3 column 2."""

from collections.abc import Sequence

from engine.text.numbers import Number, read_number

_AXES = {"x": 0, "column": 0, "col": 0, "y": 1, "row": 1}
_BRACKETS = {"(": ")", "[": "]"}

COORDINATE_WORDS = frozenset([*_AXES, *_BRACKETS])


def read_coordinates(words: Sequence[str], start: int) -> tuple[tuple[Number, Number], int] | None:
    """The (x, y) that begins at `words[start]`, and where it ends."""
    closer = _BRACKETS.get(words[start])
    first = _axis(words, start + bool(closer))
    if not first:
        return None
    axis, x, end = first
    separators = (",", ";") if axis is None else (",", "and")
    separated = end < len(words) and words[end] in separators
    second = _axis(words, end + separated)
    bare = start > 0 and words[start - 1] == "at" and words[start].isdecimal()
    if not second or not (closer or separated or bare or axis is not None):
        return None
    other_axis, y, end = second
    if (axis, other_axis) not in ((None, None), (0, 1), (1, 0)):
        return None
    return ((y, x) if axis else (x, y)), end + (end < len(words) and words[end] == closer)


def _axis(words: Sequence[str], start: int) -> tuple[int | None, Number, int] | None:
    axis = _AXES.get(words[start]) if start < len(words) else None
    if axis is not None:
        start += 2 if words[start + 1 : start + 2] in (["="], [":"]) else 1
    number = read_number(words, start)
    return number and (axis, *number)
