"""What a suite is asked for, and what it gives back. `eval/suites/__init__.py` says how to write one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from engine.errors import InputError
from eval.bootstrap import Interval, Measure
from eval.datasets.sources import default_folder, source_of
from eval.progress import Progress, Report

T = TypeVar("T")
Example = dict[str, Any]
Curve = list[tuple[float, float]]
OWN = "own"  # the set of a run on the user's own labelled file
OWN_FILES = ("model", "predictions", "app", "graph", "labelled")


@dataclass
class Request:
    set: str = ""  # by default, the suite's first
    data: Path | None = None
    split: Literal["test", "valid"] = "test"
    compare: bool = False  # also run baselines and variants
    limit: int | None = None  # score at most this many examples
    model: str | None = None  # an export's folder, in place of the shipped model
    seed: int = 0
    systems: Sequence[str] = ()  # of the baselines and variants, only these
    download: bool = False  # a public set that is missing
    predictions: str | None = None  # the user's own files: a system's replies,
    app: str | None = None  # an app's spec,
    graph: str | None = None  # a graph,
    labelled: str | None = None  # and the examples to score on
    report: Report = lambda progress: None
    files: list[Path] = field(default_factory=list)  # the data that was read, for the signature
    models: list[Path] = field(default_factory=list)  # likewise, the files of models
    settings: object = None  # likewise, how a suite that trains its own models does so

    def wants(self, system: str) -> bool:
        """Whether to run this baseline or variant."""
        return system in self.systems if self.systems else self.compare

    def track(self, items: Collection[T], doing: str) -> Iterator[T]:
        """The items, with progress reported as they are taken."""
        for done, item in enumerate(items):
            self.report(Progress(doing, done, len(items)))
            yield item

    @property
    def folder(self) -> Path:
        return self.data or default_folder()

    def file(self, name: str) -> Path:
        """A file of a public set, such as `duconv/test_1.txt`."""
        return self.matching(name)[0]

    def matching(self, pattern: str) -> list[Path]:
        """A star in the last name stands for any text."""
        path, source = self.folder / pattern, source_of(pattern)
        if source and self.download and not any(path.parent.glob(path.name)):
            from eval.download import download

            download(source, self.folder, self.report)
        if found := sorted(path.parent.glob(path.name)):
            return list(map(self.use, found))
        fetch = f", or add --download to fetch it from {source.link}" if source and not self.download else ""
        raise InputError(f"cannot find {path}: name the folder that holds the set with --data DIR{fetch}")

    def given(self, option: str) -> str:
        """One of the user's own files."""
        if not getattr(self, option):
            raise InputError(f"to score your own work here, give --{option} too")
        return getattr(self, option)

    def use(self, path: Path) -> Path:
        self.files.append(path)
        return path

    def use_model(self, folder: Path) -> Path:
        self.models += sorted(path for path in folder.iterdir() if path.is_file() and path.suffix != ".md")
        return folder


@dataclass(frozen=True)
class Row:
    """One system's scores. A suite's first row is the product with default settings."""

    system: str
    metrics: dict[str, float]
    examples: list[Example] = field(default_factory=list)  # the worst have the lowest "score"
    intervals: dict[str, Interval] = field(default_factory=dict)
    curves: dict[str, Curve] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        system: str,
        measures: Mapping[str, Measure | float],
        examples: Sequence[Example] = (),
        curves: Mapping[str, Curve] | None = None,
    ) -> "Row":
        """Each `Measure` gets its interval. A plain number, such as a time, gets none."""
        metrics = {name: m.value if isinstance(m, Measure) else float(m) for name, m in measures.items()}
        intervals = {name: m.interval() for name, m in measures.items() if isinstance(m, Measure)}
        return cls(system, metrics, list(examples), intervals, dict(curves or {}))

    def worst(self, count: int = 20) -> list[Example]:
        scored = (example for example in self.examples if "score" in example)
        return sorted(scored, key=lambda example: example["score"])[:count]


class Published(NamedTuple):
    """A paper's figures, under our names for the metrics."""

    source: str
    difference: str  # how its data or method differs from ours
    rows: dict[str, dict[str, float]]  # by system
