"""The three ways into the product, behind the same calls: Python, the command line and HTTP."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from engine import App, Chat, Commands, Knowledge, Store
from eval.hosting.caller import Caller
from eval.hosting.server import serving
from eval.timings.measure import Metrics, durations, peak_memory, python_process, summary, timed

VERIFY = "/verify"
WARM_UP = 4  # exchanges; the generated graph's fourth name is Chinese, and loads the segmenter


class Talk(NamedTuple):
    """One user's exchanges with a skill, each of a sentence or two."""

    skill: str  # "chat", "ask" or "command"
    user: str
    exchanges: list[tuple[str, ...]]
    kind: str | None  # of the turn that should end each


class InPython:
    def __init__(self, store: Store) -> None:
        self._store, self._skill = store, cache(self._begin)

    def load(self, graph: Path) -> Metrics:
        return timed([partial(self._store.load, graph)]) | peak_memory()

    def dump(self, file: Path) -> Metrics:
        return timed([partial(self._store.dump, file)]) | peak_memory()

    def talk(self, talk: Talk) -> Metrics:
        skill = self._skill(talk.skill, talk.user)

        def say(line: str) -> str | None:
            turn = skill.verify() if line == VERIFY else skill.say(line)
            return turn and turn.kind

        return _timed(talk, say) | peak_memory()

    def _begin(self, skill: str, user: str) -> Any:
        if skill == "command":
            return Commands(App.load("blocks"), self._store, user)
        return (Chat if skill == "chat" else Knowledge)(self._store, user)


class InTerminal:
    """Each call is a whole process, so one exchange of each talk will do."""

    def __init__(self, store: Path) -> None:
        self._store = store

    def load(self, graph: Path) -> Metrics:
        return self._run("load", graph)

    def dump(self, file: Path) -> Metrics:
        return self._run("dump", file)

    def talk(self, talk: Talk) -> Metrics:
        return self._run(talk.skill, "--user", talk.user, *talk.exchanges[0])

    def _run(self, *arguments: object) -> Metrics:
        return python_process("-m", "engine", *arguments, "--store", self._store)


class OverHttp:
    def __init__(self, url: str) -> None:
        self._caller = Caller(url)

    def load(self, graph: Path) -> Metrics:
        self._caller.ask("Who directed Inception?")  # waits for the skills, which load behind the page
        return timed([partial(self._caller.bring, graph.name, graph.read_bytes(), "everyone")])

    def dump(self, file: Path) -> Metrics:
        export = partial(self._caller.act, "ask", "export", suffix=file.suffix)
        return timed([lambda: self._caller.download(export()).raise_for_status()])

    def talk(self, talk: Talk) -> Metrics:
        settings = {"chat": ["", "", ""], "ask": [], "command": ["blocks"]}[talk.skill]

        def say(line: str) -> str | None:
            said = ["verify"] if line == VERIFY else [talk.skill, line, *settings]
            turn = self._caller.call(*said, talk.user)
            return turn and turn["kind"]

        return _timed(talk, say)


Door = InPython | InTerminal | OverHttp
DOORS = ("Python", "command line", "HTTP")


@contextmanager
def opened(door: str, folder: Path) -> Iterator[Door]:
    """On a new store."""
    if door == "Python":
        with Store(folder / "python.duckdb") as store:
            yield InPython(store)
    elif door == "HTTP":
        with serving() as server:
            yield OverHttp(server.url)
    else:
        yield InTerminal(folder / "terminal.duckdb")


def _timed(talk: Talk, say: Callable[[str], str | None]) -> Metrics:
    """`say` gives the kind of its turn. `right` is the share of the exchanges that ended as they should."""
    kinds = []

    def exchange(lines: Sequence[str]) -> None:
        kinds.append([say(line) for line in lines][-1])

    taken = durations(partial(exchange, lines) for lines in talk.exchanges)
    return summary(taken[WARM_UP:]) | ({"right": kinds.count(talk.kind) / len(kinds)} if talk.kind else {})
