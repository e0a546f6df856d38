"""What a suite is asked for, and what it gives back. `eval/suites/__init__.py` says how to write one."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from engine.errors import InputError
from eval.bootstrap import Interval, Measure

T = TypeVar("T")
Example = dict[str, Any]
Curve = list[tuple[float, float]]


class Progress(NamedTuple):
    doing: str
    done: int = 0
    total: int = 0  # none if it is not known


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
    report: Callable[[Progress], object] = lambda progress: None
    files: list[Path] = field(default_factory=list)  # the data that was read, for the signature
    models: list[Path] = field(default_factory=list)  # likewise, the files of models

    def wants(self, system: str) -> bool:
        """Whether to run this baseline or variant."""
        return system in self.systems if self.systems else self.compare

    def track(self, items: Collection[T], doing: str) -> Iterator[T]:
        """The items, with progress reported as they are taken."""
        for done, item in enumerate(items):
            self.report(Progress(doing, done, len(items)))
            yield item

    def file(self, name: str) -> Path:
        """A file of a public set, such as `duconv/test_1.txt`."""
        if self.data is None or not (self.data / name).is_file():
            place = f"in {self.data}" if self.data else "without --data DIR"
            raise InputError(f"cannot find {name} {place}; docs/data.md says where to get it")
        return self.use(self.data / name)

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
