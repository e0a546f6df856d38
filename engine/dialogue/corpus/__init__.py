"""Reads dialogues as samples. A file's suffix and fields tell which of four shapes it has."""

import json
from collections.abc import Callable, Iterator
from io import StringIO
from pathlib import Path
from typing import Any, TypeVar

from engine.dialogue.corpus import duconv, durecdial, kdconv, opendialkg
from engine.dialogue.sample import Dialogue, Sample
from engine.errors import InputError
from engine.text.files import read_text

__all__ = ["Dialogue", "read_dialogues", "read_prompts"]
Read = TypeVar("Read")


def read_dialogues(path: str | Path, split: str = "train") -> list[Dialogue]:
    """`split` matters only to OpenDialKG, which comes as one file: `train`, `valid` or `test`."""
    text = read_text(path)
    if Path(path).suffix.lower() == ".csv":
        dialogues = _read(path, opendialkg.records(text, split), opendialkg.turns)
    else:
        dialogues = _read(path, _json_records(text), lambda record: _turns(_fields(record)))
    if not any(dialogues):
        raise InputError(f"{path}: there are no dialogues in it")
    return [dialogue for dialogue in dialogues if dialogue]


def read_prompts(text: str, source: str) -> list[Sample]:
    """Samples that need have no response."""
    return _read(source, _json_records(text), lambda record: Sample.of(_fields(record)))


def _read(source: str | Path, records: Iterator[tuple[str, str]], parse: Callable[[Any], Read]) -> list[Read]:
    results, place = [], "line 1"
    try:
        for place, record in records:  # noqa: B007
            results.append(parse(json.loads(record)))
    except json.JSONDecodeError as error:
        place = place if error.lineno == 1 else f"line {error.lineno}"
        raise InputError(f"{source}, {place}: not JSON ({error.msg}, column {error.colno})") from error
    except RecursionError as error:
        raise InputError(f"{source}, {place}: nested too deeply") from error
    except ValueError as error:
        raise InputError(f"{source}, {place}: {error}") from error
    except (LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{source}, {place}: a field is missing or of the wrong kind ({error})") from error
    return results


def _json_records(text: str) -> Iterator[tuple[str, str]]:
    """Of JSON Lines, or of one JSON list."""
    if text.lstrip().startswith("["):
        for number, record in enumerate(json.loads(text), 1):
            yield f"dialogue {number}", json.dumps(record)
    else:
        for number, line in enumerate(StringIO(text, newline=None), 1):
            if line.strip():
                yield f"line {number}", line.strip()


def _fields(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise InputError("expected an object with goal, knowledge, and a conversation or a history")
    return {field.strip().lower(): value for field, value in record.items()}


def _turns(record: dict[str, Any]) -> Dialogue:
    shape = kdconv if "messages" in record else durecdial if "goal_topic_list" in record else duconv
    return shape.turns(record)
