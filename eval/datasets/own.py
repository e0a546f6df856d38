"""A user's own labelled commands and questions, from JSON Lines or from a table with a header."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from engine import App
from engine.commands.states import checked_state
from engine.errors import FileError, InputError
from engine.text.files import read_text
from engine.text.json_lines import parse_json, read_json_lines, with_lower_keys
from engine.text.message import checked_message
from engine.text.tables import read_table
from eval.datasets.commands import Case
from eval.datasets.questions import Question

T = TypeVar("T")
Record = dict[str, Any]
_NUMBER = r"-?\d+(?:\.\d+)?"


def own_commands(path: str, app: App) -> list[Case]:
    def case(record: Record) -> Case:
        if "commands" not in record and "action" not in record:
            raise InputError("expected an action, or a list of commands; leave it empty if nothing may run")
        calls = record.get("commands", [record] if record.get("action") else [])
        if not isinstance(calls, list) or not all(isinstance(call, dict) for call in calls):
            raise InputError("commands must be a list of objects, each with an action and its arguments")
        state = record.get("state") or None
        state = parse_json(state, "state") if isinstance(state, str) else state
        return Case(
            checked_message(text_of(record, "sentence")),
            None if state is None else checked_state(app, state),
            [_call(app, with_lower_keys(call)) for call in calls],
        )

    return read_records(path, ("sentence", "action"), case)


def own_questions(path: str) -> list[Question]:
    def question(record: Record) -> Question:
        answers = record.get("answers")
        if not isinstance(answers, list):
            text = text_of(record, "answers")
            answers = parse_json(text, "answers") if text.startswith('["') else text.split("|")
        named = (str(answer).strip() for answer in answers)
        return Question(checked_message(text_of(record, "question")), tuple(filter(None, named)))

    return read_records(path, ("question", "answers"), question)


def read_records(path: str, columns: Sequence[str], parse: Callable[[Record], T]) -> list[T]:
    records: Iterator[tuple[int, Any]] = read_json_lines(path) if is_json(path) else read_table(path, columns)
    parsed = []
    for line, record in records:
        try:
            if not isinstance(record, dict):
                raise InputError(f"expected an object with {' and '.join(columns)}")
            parsed.append(parse(record))
        except InputError as error:
            raise FileError(path, str(error), line) from error
    if not parsed:
        raise FileError(path, "there are no examples in it")
    return parsed


def is_json(path: str) -> bool:
    """A JSON list counts too, so that it gets a message about JSON."""
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', read_text(path))) or path.lower().endswith((".jsonl", ".json"))


def text_of(record: Record, *names: str) -> str:
    """Under the first of these names that the record has."""
    value = next((record[name] for name in names if name in record), None)
    if not isinstance(value, str | int | float):
        raise InputError(f"{names[0]} is missing" if value is None else f"{names[0]} must be text")
    return str(value)


def _call(app: App, record: Record) -> Record:
    """A table gives each argument a column of its name. Columns that name no argument are notes."""
    named = text_of(record, "action").strip()
    action = app.action(next((name for name in app.actions if name.lower() == named.lower()), named))
    known = {name.lower() for each in app.actions.values() for name in each.arguments}
    given = with_lower_keys(record.get("arguments") or {n: v for n, v in record.items() if n in known})
    if not isinstance(given, dict):
        raise InputError("arguments must be an object; in a table, give each argument its own column")
    own = {name.lower(): name for name in action.arguments}
    arguments = {}
    for name, value in given.items():
        if value not in ("", None):
            if name not in own:
                raise InputError(f"{action.name} has no argument {name!r}; it has {', '.join(own) or 'none'}")
            arguments[own[name]] = _value(app, action.arguments[own[name]], value)
    if missing := [name for name in action.required if name not in arguments]:
        raise InputError(
            f"{action.name} needs {' and '.join(missing)}: give each argument under its own name"
        )
    return {"action": action.name, "arguments": arguments}


def _value(app: App, kind: str, value: Any) -> Any:
    """As the bot reports it."""
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    if kind in app.object_types:
        return list(map(str, value)) if isinstance(value, list) else re.split(r"\s*[,|]\s*", text)
    if kind in app.values:
        for name, others in app.values[kind].items():
            if text.casefold() in map(str.casefold, (name, *others)):
                return name
        raise InputError(f"{text!r} is not one of the app's values of {kind}")
    forms = {
        "number": (_NUMBER, "12 or 1.5"),
        "ordinal": (r"-?\d+", "2"),
        "coordinates": (rf"[(\[]?\s*{_NUMBER}\s*[, ]\s*{_NUMBER}\s*[)\]]?", "(2, 3)"),
        "date": (r"\d{4}-\d\d-\d\d", "2027-03-01"),
    }
    if kind in forms and not re.fullmatch(forms[kind][0], text):
        raise InputError(f"{text!r} is no {kind}: write it like {forms[kind][1]}")
    if kind in ("number", "ordinal", "coordinates"):
        numbers = [int(n) if n.is_integer() else n for n in map(float, re.findall(_NUMBER, text))]
        return numbers if kind == "coordinates" else numbers[0]
    return text.upper() if kind == "letter" else text
