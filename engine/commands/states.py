"""What the bot can tell of any app's state: whether it suits the app, and its objects' names and values."""

import pickle
from collections.abc import Iterator
from typing import Any

from engine.commands.app import App
from engine.commands.impossible import Impossible
from engine.errors import InputError


def checked_state(app: App, state: Any) -> Any:
    """A copy, so that the caller's own is never changed."""
    try:
        if app.state and not isinstance(state, type(app.state)):
            raise TypeError(f"it must be a {type(app.state).__name__}")
        if app.check:
            app.check(state)
        return pickle.loads(pickle.dumps(state))
    except KeyError as error:
        raise InputError(f"the state lacks the key {error}") from error
    except (Impossible, TypeError, ValueError, AttributeError, RecursionError, pickle.PicklingError) as error:
        raise InputError(f"the state does not suit {app.name}: {error}") from error


def label(item: Any) -> str:
    """What the bot calls an object: its name if it has one."""
    fields = item if isinstance(item, dict) else getattr(item, "__dict__", None)
    if not fields:
        return str(item)
    for key in ("name", "title", "label", "text", "id"):
        if fields.get(key):
            return str(fields[key])
    return " ".join(map(str, fields.values()))


def leaves(value: Any) -> Iterator[Any]:
    """The plain values inside a state. A pair of numbers also counts as a whole, as coordinates."""
    if isinstance(value, list | tuple) and len(value) == 2 and all(isinstance(n, int | float) for n in value):
        yield tuple(value)
    if isinstance(value, dict | list | tuple) or hasattr(value, "__dict__"):
        parts = value if isinstance(value, list | tuple) else getattr(value, "__dict__", value).values()
        for part in parts:
            yield from leaves(part)
    else:
        yield value
