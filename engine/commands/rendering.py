"""Says a command back, in the words of its own seeds."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from engine.commands.app import App, Function
from engine.commands.states import label
from engine.commands.world import Call
from engine.matching import Slot
from engine.text.language import language_of

BLANK = "…"
_BEFORE_VOWEL = re.compile(" a (?=[aeio])")


def render(action: Function, shown: Mapping[str, str], language: str) -> str:
    """A required argument that is not in `shown` is left blank."""
    text = _template(action, tuple(shown), language).format_map(shown)
    return _BEFORE_VOWEL.sub(" an ", text) if " a " in text and "“" not in text else text


def render_call(app: App, call: Call, language: str) -> str:
    types = call.action.arguments
    shown = {name: show(app, types[name], value, language) for name, value in call.arguments.items()}
    return render(call.action, shown, language)


def show(app: App, kind: str, value: Any, language: str) -> str:
    if kind in app.object_types:
        return ", ".join(map(label, value))
    if kind == "text":
        return f"“{value}”"
    if language == "zh" and kind in app.values:
        return next(
            (word for word in app.values[kind].get(value, ()) if language_of(word) == "zh"), str(value)
        )
    return str(value)


def spoken_name(app: App, argument: str, language: str) -> str:
    """In Chinese, an argument goes by its name's Chinese synonym, if the spec has one."""
    group = next((group for group in app.synonyms if {argument, argument.removesuffix("s")} & set(group)), ())
    chinese = (word for word in group if language == "zh" == language_of(word))
    return next(chinese, argument.replace("_", " "))


@lru_cache(maxsize=1024)
def _template(action: Function, given: tuple[str, ...], language: str) -> str:
    """The first seed that needs nothing more than is given, in this language if there is one."""
    names = {*given, *action.required}
    fitting: list[tuple[tuple[int, ...], str, set[str]]] = []
    for seed in ((action.code.__name__.replace("_", " "),), *action.seeds):
        slots = {part.name for part in seed if isinstance(part, Slot)}
        text = " ".join("".join(f"{{{p.name}}}" if isinstance(p, Slot) else p for p in seed).split())
        if slots <= names:
            rank = language_of(text) != language, len(set(action.required) - slots), -len(slots), not fitting
            fitting.append((rank, text, slots))
    _, text, slots = min(fitting, key=lambda option: option[0])
    rest = ", ".join(
        f"{name.replace('_', ' ')} {{{name}}}" for name in action.arguments if name in names - slots
    )
    blanks = {name: f"{{{name}}}" if name in given else BLANK for name in names}
    return (f"{text} ({rest})" if rest else text).format_map(blanks)
