"""JSON from a user's file, with its nesting bounded and each fault put on its line."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from engine.errors import FileError
from engine.text.files import read_lines

MAX_DEPTH = 32
TOO_DEEP = f"the JSON is nested too deeply; the limit is {MAX_DEPTH} levels"


def read_json_lines(path: str | Path) -> Iterator[tuple[int, Any]]:
    for line, text in read_lines(path):
        yield line, with_lower_keys(parse_json(text, path, line))


def with_lower_keys(value: Any) -> Any:
    """Only an object's own keys: those further in may be data."""
    return {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else value


def parse_json(
    text: str, source: str | Path, line: int = 1, decode: Callable[[str], Any] = json.loads
) -> Any:
    """One value, which starts on this line of its source."""
    try:
        value = decode(text)
    except json.JSONDecodeError as error:
        cause = f"not JSON, or not one whole value ({error.msg}, column {error.colno})"
        raise FileError(source, cause, line + error.lineno - 1) from error
    except ValueError as error:
        raise FileError(source, "a number has too many digits", line) from error
    except RecursionError:
        raise FileError(source, TOO_DEEP, line) from None
    if text.count("[") + text.count("{") > MAX_DEPTH and _is_too_deep(value):
        raise FileError(source, TOO_DEEP, line)
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(MAX_DEPTH):
        members = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        if not (level := [item for item in members if isinstance(item, (list, dict))]):
            return False
    return True
