"""Reads dialogues as samples. A file's suffix and fields tell which of four shapes it has."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from engine.dialogue.corpus import duconv, durecdial, kdconv, opendialkg
from engine.dialogue.sample import Dialogue, Sample
from engine.errors import InputError
from engine.text.files import numbered_lines, read_text
from engine.text.json_lines import parse_json, with_lower_keys

__all__ = ["Dialogue", "read_dialogues", "read_prompts"]
Read = TypeVar("Read")
Records = Iterator[tuple[str, Any]]  # each with its place in the file


def read_dialogues(path: str | Path, split: str = "train") -> list[Dialogue]:
    """`split` matters only to OpenDialKG, which comes as one file: `train`, `valid` or `test`."""
    if Path(path).suffix.lower() in (".csv", ".tsv"):
        dialogues = _read(path, opendialkg.records(path, split), opendialkg.turns)
    else:
        dialogues = _read(path, _json_records(read_text(path), path), _turns)
    if not any(dialogues):
        raise InputError(f"{path}: there are no dialogues in it")
    return [dialogue for dialogue in dialogues if dialogue]


def read_prompts(text: str, source: str) -> list[Sample]:
    """Samples that need have no response."""
    return _read(source, _json_records(text, source), Sample.of)


def _read(source: str | Path, records: Records, parse: Callable[[Any], Read]) -> list[Read]:
    results = []
    for place, record in records:
        try:
            results.append(parse(with_lower_keys(record)))
        except ValueError as error:
            raise InputError(f"{source}, {place}: {error}") from error
        except (LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f"{source}, {place}: a field is missing or of the wrong kind ({error})"
            ) from error
    return results


def _json_records(text: str, source: str | Path) -> Records:
    """Of JSON Lines, or of one JSON list."""
    if text.lstrip().startswith("["):
        return ((f"dialogue {n}", record) for n, record in enumerate(parse_json(text, source), 1))
    return ((f"line {n}", parse_json(line, source, n)) for n, line in numbered_lines(text))


def _turns(record: Any) -> Dialogue:
    if not isinstance(record, dict):
        raise InputError("expected an object with goal, knowledge, and a conversation or a history")
    shape = kdconv if "messages" in record else durecdial if "goal_topic_list" in record else duconv
    return shape.turns(record)
