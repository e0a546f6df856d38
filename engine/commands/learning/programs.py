"""Every small command that an app's utilities and listed values can compose, whatever the words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, product
from typing import Any, NamedTuple

import numpy as np

from engine.commands.app import App, Function
from engine.commands.impossible import Impossible
from engine.commands.world import Call, World

MAX_PROGRAMS = 3000
MAX_SIZE = 5  # utilities in one argument
PLACES = 12  # objects that can be told apart by their place in the state

Column = tuple[Any, ...]


class Program(NamedTuple):
    head: Function | str  # a function, or a listed value
    children: tuple[tuple[str, "Program"], ...] = ()
    size: int = 0

    def name(self) -> str:
        return self.head if isinstance(self.head, str) else self.head.name


class Changes(NamedTuple):
    """The distinct changes that the programs make to one state."""

    made: np.ndarray  # (programs,): each one's change, or -1 for none
    calls: list[Call]
    states: list[Any]
    parts: np.ndarray  # (changes, columns)


class Space:
    def __init__(self, app: App) -> None:
        self.programs = _enumerate(app)
        parts = [list(_parts(program)) for program in self.programs]
        places = product(("place", "place from the end", "count"), range(1, PLACES + 1))
        self.columns: dict[Column, int] = {
            part: n for n, part in enumerate(dict.fromkeys(chain(*parts, places)))
        }
        self.parts = self._matrix(parts)  # (programs, columns)
        self.sizes = np.array([program.size for program in self.programs], np.float32)

    def changes(self, world: World) -> Changes:
        made, found = _outcomes(self.programs, world)
        before, parts = world.objects(), []
        for _, state in found:
            after = World(world.app, state, {}).objects()
            places = [place for place, item in enumerate(before, 1) if item not in after]
            ends = [("place from the end", len(before) + 1 - place) for place in places]
            parts.append([("count", len(places)), *(("place", place) for place in places), *ends])
        return Changes(
            np.array(made, int), [call for call, _ in found], [s for _, s in found], self._matrix(parts)
        )

    def _matrix(self, parts: Sequence[Sequence[Column]]) -> np.ndarray:
        matrix = np.zeros((len(parts), len(self.columns)), np.float32)
        for row, found in zip(matrix, parts, strict=True):
            row[[self.columns[part] for part in found if part in self.columns]] = 1
        return matrix


@lru_cache(maxsize=8)
def program_space(app: App) -> Space:
    return Space(app)


def _parts(program: Program, parent: str = "") -> Iterator[Column]:
    value = isinstance(program.head, str)
    yield "value" if value else "function", program.name()
    if parent:
        yield "role" if value else "under", parent, program.name()
    for _, child in program.children:
        yield from _parts(child, program.name())


def _enumerate(app: App) -> list[Program]:
    """The actions' programs, of the greatest size that keeps within MAX_PROGRAMS."""
    terms: dict[str, list[Program]] = defaultdict(
        list, {k: list(map(Program, v)) for k, v in app.values.items()}
    )
    programs: list[Program] = []
    for size in range(1, MAX_SIZE + 1):
        grown = [
            (utility.returns or "", program)
            for utility in app.utilities.values()
            for program in islice(_applications(utility, terms), 10 * MAX_PROGRAMS)
            if program.size == size
        ]
        for kind, program in grown:
            terms[kind].append(program)
        actions = (
            p for action in app.actions.values() if action.takes_state for p in _applications(action, terms)
        )
        larger = list(islice(actions, MAX_PROGRAMS + 1))
        if len(larger) > MAX_PROGRAMS:
            break
        programs = larger
    return programs


def _applications(function: Function, terms: dict[str, list[Program]]) -> Iterator[Program]:
    for children in product(*(terms[function.arguments[name]] for name in function.required)):
        if all(child.head is not function for child in children):  # the leftmost of the leftmost
            size = 1 + sum(child.size for child in children)
            yield Program(function, tuple(zip(function.required, children, strict=True)), size)


def _outcomes(programs: Sequence[Program], world: World) -> tuple[list[int], list[tuple[Call, Any]]]:
    """The distinct changes that the programs make, and each program's index among them, or -1 for none."""
    values: dict[int, Any] = {}
    indices: dict[tuple[Any, ...], int] = {}
    changes: list[tuple[Call, Any]] = []

    def value(term: Program) -> Any:
        if isinstance(term.head, str):
            return term.head
        if id(term) not in values:
            arguments = {name: value(child) for name, child in term.children}
            try:
                found = None if None in arguments.values() else world.apply(term.head, arguments)
            except Impossible:
                found = None
            values[id(term)] = (
                (list(found or ()) or None) if term.head.returns in world.app.object_types else found
            )
        return values[id(term)]

    def index(program: Program) -> int:
        arguments = {name: value(child) for name, child in program.children}
        key = program.head, *[tuple(map(id, v)) if isinstance(v, list) else v for v in arguments.values()]
        if key not in indices:
            assert isinstance(program.head, Function)
            call = Call(program.head, arguments)
            state = None if None in arguments.values() else world.after(call)
            states = [known for _, known in changes]
            if state is None or state == world.state:
                indices[key] = -1
            elif state in states:
                indices[key] = states.index(state)
            else:
                indices[key] = len(changes)
                changes.append((call, state))
        return indices[key]

    return list(map(index, programs)), changes
