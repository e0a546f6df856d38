"""An app's state, and what "it" means in it. Commands run on a copy, which is kept only if all goes well."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from operator import is_not
from typing import Any, NamedTuple

from engine.commands.app import App, Function
from engine.commands.parsing.lexemes import Tagged
from engine.commands.parsing.reduction import Node

Chosen = Mapping[Node, list[Any]]  # the user's answers to "which one?"


class Call(NamedTuple):
    action: Function
    arguments: dict[str, Any]


@dataclass
class Unresolved(Exception):
    """A phrase that fits nothing, or a singular one that fits several objects."""

    node: Node
    candidates: list[Any]


class World:
    __slots__ = ("app", "focus", "state")

    def __init__(self, app: App, state: Any, focus: dict[str, Any]) -> None:
        self.app, self.state = app, state
        self.focus = focus  # by type: what was last acted on

    def copy(self, *along: Any) -> tuple["World", Any]:
        """Objects among `along` come back as the copy's own. Pickling is ten times as fast as deepcopy."""
        state, focus, along = pickle.loads(pickle.dumps((self.state, self.focus, along), 5))
        return World(self.app, state, focus), along

    def objects(self) -> list[Any]:
        """The items of a state that is a list, or of the lists in one that is a dict."""
        if isinstance(self.state, dict):
            return [item for group in self.state.values() if isinstance(group, list) for item in group]
        return self.state.copy() if isinstance(self.state, list) else []

    def apply(self, function: Function, arguments: Mapping[str, Any]) -> Any:
        return function.code(self.state, **arguments) if function.takes_state else function.code(**arguments)

    def allows(self, call: Call) -> bool:
        return not call.action.takes_state or self.after(call) is not None

    def after(self, call: Call) -> Any:
        """The state that a call would leave, or None if it is impossible or cannot be rehearsed."""
        if not call.action.takes_state:
            return None
        world, (arguments,) = self.copy(call.arguments)
        try:
            world.run(Call(call.action, arguments))
        except Exception:  # rehearsals try arguments that no user gave, which the app need not expect
            return None
        return world.state

    def run(self, call: Call) -> Any:
        """A function with no state is only noted, for `apply` to call later."""
        action, arguments = call
        before = self.objects()
        result = action.code(self.state, **arguments) if action.takes_state else None
        if self.app.check:
            self.app.check(self.state)
        for name, value in arguments.items():
            self.focus[action.arguments[name]] = value
        after = self.objects()
        if len(before) != len(after) or any(map(is_not, before, after)):
            self._refocus(action, set(map(id, before)), after)
        return result

    def _refocus(self, action: Function, old: set[int], objects: list[Any]) -> None:
        """From now on "it" is what the action added, and never what it removed."""
        added = [item for item in objects if id(item) not in old]
        removed = old.difference(map(id, objects))
        for kind in self.app.object_types:
            known = added if added and kind not in action.arguments.values() else self.focus.get(kind, [])
            self.focus[kind] = [item for item in known if id(item) not in removed]

    def value(self, node: Node, tagged: Tagged, chosen: Chosen | None = None, plural: bool = False) -> Any:
        """With `plural`, a singular phrase may stand for several objects."""
        if chosen and node in chosen:
            return chosen[node]
        how = node.how
        if how == "value":
            return tagged.lexemes[node.start].values[node.type]
        if how == "pronoun":
            value = self.focus.get(node.type)
        elif isinstance(how, str):
            return tagged.free_text(node.start, node.end)
        else:
            # What a filter narrows may be many; each side of "and" is singular or plural on its own.
            arguments, many = {}, node.plural or not node.joins
            for name, child in node.children:
                arguments[name] = self.value(child, tagged, chosen, many and child.type == node.type)
                many = many and child.type != node.type
            value, plural = self.apply(how, arguments), plural or node.joins
        if node.type in self.app.object_types:
            value = list(value or ())
            if not value or (len(value) > 1 and not (plural or node.plural or how == "pronoun")):
                raise Unresolved(node, value)
        elif value is None:
            raise Unresolved(node, [])
        return value
