"""An app as the engine sees it: typed functions, each with its seed commands."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.matching.pattern import Parts

BUNDLED = ("blocks", "webpage", "flights")
BUILT_IN_TYPES = ("number", "ordinal", "coordinates", "date", "letter", "text")


@dataclass(frozen=True, eq=False)
class Function:
    """An action, or a utility if it `returns` something."""

    name: str
    code: Callable[..., Any]
    arguments: Mapping[str, str]  # each one's type
    required: tuple[str, ...]
    takes_state: bool
    seeds: tuple[Parts, ...]
    returns: str | None = None


@dataclass(frozen=True, eq=False)
class App:
    name: str
    description: str
    values: Mapping[str, Mapping[str, tuple[str, ...]]]  # by type: each listed value and its synonyms
    object_types: frozenset[str]
    synonyms: tuple[tuple[str, ...], ...]
    actions: Mapping[str, Function]
    utilities: Mapping[str, Function]
    state: Any
    check: Callable[[Any], None] | None
    examples: tuple[str, ...]

    @staticmethod
    def load(name: str | Path) -> "App":
        """A bundled app by its name, or any app by the path of its spec."""
        from engine.commands.spec import read_spec

        return read_spec(Path(__file__).parent / "apps" / f"{name}.yaml" if name in BUNDLED else Path(name))

    def action(self, name: str) -> Function:
        if name not in self.actions:
            raise InputError(f"{self.name} has no action {name!r}; it has {', '.join(self.actions)}")
        return self.actions[name]

    def functions(self) -> Iterator[Function]:
        yield from self.actions.values()
        yield from self.utilities.values()

    def constraints(self, action: Function) -> list[str]:
        """CML's utility constraints: arguments that a utility would swallow, were they reduced."""
        reducible = {
            kind
            for utility in self.utilities.values()
            for kind in utility.arguments.values()
            if kind not in self.object_types and utility.returns in self.object_types
        }
        return [name for name, kind in action.arguments.items() if kind in reducible]
