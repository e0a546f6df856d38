"""Finds the suites, runs one, and signs its result."""

import hashlib
import pkgutil
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from engine import __version__
from engine.errors import InputError
from eval import suites
from eval.suite import Request, Row

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]


@dataclass(frozen=True)
class Result:
    suite: str
    set: str
    signature: str
    rows: list[Row]


def _module(suite: str) -> ModuleType:
    return import_module(f"eval.suites.{suite}")


def quick_sets() -> list[tuple[str, str]]:
    return [(suite, name) for suite in SUITES for name in getattr(_module(suite), "QUICK", ())]


def run_suite(suite: str, request: Request) -> Result:
    module = _module(suite)
    request.set = request.set or module.SETS[0]
    if request.set not in module.SETS and not getattr(module, "OPEN_SETS", False):
        raise InputError(f"{suite} has no set {request.set!r}; it has {', '.join(module.SETS)}")
    rows = list(module.run(request))
    return Result(suite, request.set, _signature(suite, request), rows)


def _signature(suite: str, request: Request) -> str:
    digest = hashlib.sha256()
    for path in dict.fromkeys(request.files):
        digest.update(path.read_bytes())
    parts = {
        "suite": suite,
        "set": request.set,
        "split": request.split,
        "limit": request.limit or "none",
        "files": digest.hexdigest()[:12],
        "seed": request.seed,
        "version": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())
