"""How long each feature takes, and how much memory, beside its baseline in the same run.

Each part is a file of `eval/timings`, and runs in a process of its own.
"""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

from eval.catalogue import INSTALL
from eval.suite import Request, Row

_DEFAULT = ("replies", "commands", "skills", "startup", "reasoner")
SETS = ("features", *_DEFAULT, "training", "scale")
DATA = {"reasoner": ("codex-s",)}
TAKES = ("model",)
PLOTTED = ("ratio",)
_BASELINES = {"replies": "torch", "commands": "hassil", "reasoner": "pykeen", "training": "torch"}


def run(request: Request) -> Iterator[Row]:
    from eval.timings.measure import isolated  # it needs Linux or macOS

    for part in request.track(_parts(request), "timing"):
        rows, done = isolated(_time, part, replace(request, report=id))  # a reporter cannot be sent
        request.files, request.models = done.files, done.models
        yield from rows


def note(request: Request, rows: list[Row]) -> str:
    wanted = {_BASELINES[part] for part in _parts(request) if part in _BASELINES}
    missing = sorted(package for package in wanted if not find_spec(package))
    return f"Rows that need {' or '.join(missing)} were skipped: {INSTALL}" if missing else ""


def _parts(request: Request) -> list[str]:
    if request.set != "features":
        return [request.set]
    return [part for part in _DEFAULT if part != "reasoner" or (request.folder / "codex-s").is_dir()]


def _time(part: str, request: Request) -> tuple[list[Row], Request]:
    """The rows, as far as the installed baselines allow, and the request with the files that it read."""
    from eval.timings.measure import peak_memory

    rows = []
    try:
        for row in import_module(f"eval.timings.{part}").run(request):
            own = {} if "peak_mb" in row.metrics else peak_memory()
            rows.append(replace(row, metrics=row.metrics | own))
    except ModuleNotFoundError as error:
        if error.name != _BASELINES.get(part):
            raise
    return rows, request
