"""Every small command that an app's utilities and listed values can compose, whatever the words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from engine.commands.app import App, Function
from engine.commands.impossible import Impossible
from engine.commands.world import Call, World

MAX_PROGRAMS = 3000
MAX_SIZE = 5  # utilities in one argument


class Program(NamedTuple):
    head: Function | str  # a function, or a listed value
    children: tuple[tuple[str, "Program"], ...] = ()
    size: int = 0

    def name(self) -> str:
        return self.head if isinstance(self.head, str) else self.head.name


def enumerate_programs(app: App) -> list[Program]:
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


def outcomes(programs: Sequence[Program], world: World) -> tuple[list[int], list[tuple[Call, Any]]]:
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
