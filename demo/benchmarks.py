"""The Benchmarks tab: the project's results, and new runs beside them. All the measuring is in `eval`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, PositiveInt

from demo.panel import Panel, action
from demo.results import brief, picture, stored
from demo.runs import Runs
from demo.visitor import Visitor
from engine.errors import InputError
from engine.store import Store
from engine.text.language import Phrase
from eval import report
from eval.catalogue import INSTALL, SUITES, Suite
from eval.datasets.sources import Source, default_folder
from eval.job import Job
from eval.result import Result
from eval.runner import command
from eval.suite import Request

Limit = Annotated[PositiveInt | None, BeforeValidator(lambda typed: typed or None)]
WRITERS = {
    "json": report.as_json,
    "csv": report.as_csv,
    "md": report.as_markdown,
    "jsonl": report.as_examples,
}
COMPARED = 8  # runs side by side, besides the stored one
FINISHED = Phrase("Finished: {suite} on {set}.", "已完成：{suite}（{set}）。")
CANCELLED = Phrase("Cancelled.", "已取消。")
NO_RESULT = Phrase("There is no result yet.", "还没有结果。")


class BenchmarksTab(Panel):
    name = "benchmarks"
    suites = tuple(map(Suite, SUITES))
    install = INSTALL
    report = report
    picture = staticmethod(picture)
    brief = staticmethod(brief)

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self.runs = store.shared(Runs)
        self.awaited: Job | None = None  # while there is one, the browser calls `show` every second
        self.data = default_folder()
        self.own: list[Result] = []
        self.choose("commands")  # anyone can rerun it in seconds

    @action
    def show(self) -> None:
        run = self.runs.latest(self.visitor)
        ended = self.awaited if self.awaited and not self.awaited.running else None
        if ended or not self.awaited:
            self.awaited = run.job if run and run.job.running else None
            self.own = self.runs.results(self.visitor)
        if ended and ended.result:
            self.view(ended.result.finished)
            self.notice = FINISHED(self.visitor.language, suite=ended.suite, set=ended.result.set)

    @action
    def choose(self, suite: str, set: str = "") -> None:
        chosen = Suite(suite)
        headline = self.headline(chosen)
        set = set or (headline.set if headline else chosen.sets[0])
        if set not in self.sets(chosen):
            raise InputError(f"{suite} has no set {set!r}")
        self.suite, self.set = chosen, set
        self.systems: list[str] = []
        self.view("")

    @action
    def toggle(self, system: str) -> None:
        wanted = {*self.systems} ^ {system}
        self.systems = [name for name in self.suite.systems(self.set) if name in wanted]

    @action
    def start(self, limit: Limit = None, download: bool = False) -> None:
        request = Request(self.set, systems=self.systems, limit=limit, download=download)
        self.runs.start(self.visitor, self.suite, request)
        self.awaited = None
        self.show()

    @action
    def cancel(self) -> None:
        self.runs.cancel(self.visitor)
        self.show()
        self.notice = self.notice or CANCELLED(self.visitor.language)

    @action
    def view(self, run: str, system: str = "") -> None:
        """A run is known by when it finished. `system` is the one whose worst examples are shown."""
        self.viewed, self.examined = run, system

    @action
    def export(self, suffix: Literal["json", "csv", "md", "jsonl"]) -> None:
        if not self.result:
            raise InputError(NO_RESULT(self.visitor.language))
        with self.offering(f"{self.result.name}.{suffix}") as path:
            path.write_text(WRITERS[suffix]([self.result]), encoding="utf-8")

    @property
    def stored(self) -> Result | None:
        return stored().get((self.suite.name, self.set))

    @property
    def results(self) -> list[Result]:
        """Of the chosen set: the stored one, then the newest runs."""
        own = [result for result in self.own if (result.suite, result.set) == (self.suite.name, self.set)]
        return [result for result in (self.stored, *own[:COMPARED]) if result]

    @property
    def result(self) -> Result | None:
        results = self.results
        return next(
            (each for each in results if each.finished == self.viewed), results[0] if results else None
        )

    @property
    def absent(self) -> list[Source]:
        return [source for source in self.suite.sources(self.set) if not source.is_in(self.data)]

    @property
    def command(self) -> str:
        return command(self.suite.name, Request(self.set, compare=bool(self.suite.systems(self.set))))

    def sets(self, suite: Suite) -> list[str]:
        """With those that have results but that the suite does not list, such as a folder of one's own."""
        measured = (result.set for result in (*stored().values(), *self.own) if result.suite == suite.name)
        return list(dict.fromkeys((*suite.sets, *measured)))

    def headline(self, suite: Suite) -> Result | None:
        return next(filter(None, (stored().get((suite.name, name)) for name in suite.sets)), None)
