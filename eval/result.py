"""A finished run, and the files in which runs are kept: the project's, and a user's own."""

import json
import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.home import home
from engine.store.replacing import replacing
from eval.catalogue import Suite
from eval.suite import Published, Row

COMMITTED = Path(__file__).parent / "results"


@dataclass(frozen=True)
class Result:
    suite: str
    set: str
    signature: str
    rows: list[Row] = field(hash=False)
    command: str = ""
    note: str = ""
    machine: str = ""
    finished: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="milliseconds"))

    @property
    def name(self) -> str:
        return re.sub(r"[^\w-]+", "_", f"{self.suite}-{Path(self.set).name}")

    @property
    def metrics(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.metrics))

    @property
    def published(self) -> list[Published]:
        return Suite(self.suite).published(self.set)

    def record(self) -> dict[str, Any]:
        """Ready for JSON."""
        return vars(self) | {"rows": list(map(_record, self.rows))}


def _record(row: Row) -> dict[str, Any]:
    metrics = {name: float(value) for name, value in row.metrics.items()}
    return {name: value for name, value in vars(row).items() if value} | {"metrics": metrics}


def own_folder() -> Path:
    return home() / "benchmarks"


def save(result: Result, folder: Path) -> Path:
    """The figures alone, in place of the last for this suite and set: a set's sentences are not ours."""
    figures = replace(result, rows=[replace(row, examples=[]) for row in result.rows])
    return write(figures, folder / f"{result.name}.json")


def keep(result: Result) -> Path:
    """Among the user's own runs, with its worst examples."""
    short = replace(result, rows=[replace(row, examples=row.worst()) for row in result.rows])
    moment = re.sub(r"\D", "", result.finished)
    return write(short, own_folder() / f"{moment}-{result.name}.json")


def write(result: Result, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(result.record(), ensure_ascii=False, indent=1, default=str)
    text = re.sub(r"\[\n +([-\d.e]+),\n +([-\d.e]+)\n +\]", r"[\1, \2]", text)  # a pair on one line
    with replacing(path) as draft:
        draft.write_text(text + "\n", "utf-8")
    return path


def read(path: Path) -> Result:
    try:
        record = json.loads(path.read_bytes())
        return Result(**record | {"rows": [Row(**row) for row in record["rows"]]})
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not a benchmark result: {error!r}") from error


def committed() -> list[Result]:
    return [read(path) for path in sorted(COMMITTED.glob("[!.]*.json"))]


def earlier() -> list[Result]:
    """The user's own runs, newest first."""
    return [read(path) for path in sorted(own_folder().glob("[!.]*.json"), reverse=True)]
