"""What a suite is asked for, and what it gives back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from engine.errors import InputError


@dataclass
class Request:
    set: str
    data: Path | None = None
    split: Literal["test", "valid"] = "test"
    compare: bool = False  # also run baselines and variants
    limit: int | None = None  # score at most this many examples
    model: str | None = None  # an export's folder, in place of the shipped model
    seed: int = 0
    files: list[Path] = field(default_factory=list)  # all that was read, for the signature

    def file(self, name: str) -> Path:
        """A file of a public set, such as `duconv/test_1.txt`."""
        if self.data is None or not (self.data / name).is_file():
            place = f"in {self.data}" if self.data else "without --data DIR"
            raise InputError(f"cannot find {name} {place}; docs/data.md says where to get it")
        return self.use(self.data / name)

    def use(self, path: Path) -> Path:
        self.files.append(path)
        return path


@dataclass(frozen=True)
class Row:
    """One system's scores. A suite's first row is the product with default settings."""

    system: str
    metrics: dict[str, float]
    examples: list[dict[str, Any]] = field(default_factory=list)
