"""Runs a suite, and signs its result with all that is needed to get it again."""

import hashlib
import os
import platform
import shlex
from dataclasses import replace
from pathlib import Path

from llvmlite.binding import get_host_cpu_name

from engine import __version__
from engine.errors import InputError
from eval.catalogue import INSTALL, Suite
from eval.progress import Progress
from eval.result import Result
from eval.suite import OWN, OWN_FILES, Request

_OPTIONS = ("set", "data", "split", "limit", "seed", *OWN_FILES)


def run_suite(name: str, request: Request) -> Result:
    suite = Suite(name)
    own = request.labelled or request.app or request.graph
    request = replace(request, set=OWN if own else request.set or suite.sets[0], files=[], models=[])
    request.compare |= bool(request.systems)
    _check(suite, request)
    request.report(Progress(f"{name}: {request.set}"))
    rows = list(suite.module.run(request))
    given = (Path(getattr(request, option) or "") for option in OWN_FILES)
    request.files += filter(Path.is_file, given)
    note = suite.module.note(request, rows) if hasattr(suite.module, "note") else ""
    machine = f"{platform.system()} {platform.machine()} ({get_host_cpu_name()}), {os.cpu_count()} cores"
    return Result(name, request.set, _signature(name, request), rows, command(name, request), note, machine)


def _check(suite: Suite, request: Request) -> None:
    if suite.missing:
        raise InputError(f"{suite.name} needs {' and '.join(suite.missing)}: {INSTALL}")
    for option in OWN_FILES:
        if getattr(request, option) and option not in suite.takes:
            raise InputError(f"{suite.name} takes no --{option}")
    if not suite.has(request.set):
        raise InputError(f"{suite.name} has no set {request.set!r}; it has {', '.join(suite.sets)}")
    if request.limit is not None and request.limit < 1:
        raise InputError("the limit must be at least 1")
    if request.seed < 0:
        raise InputError("the seed must be at least 0")
    known = suite.systems(request.set)
    for system in request.systems:
        if system not in known:
            raise InputError(f"{request.set} has no system {system!r}; it has {'; '.join(known) or 'none'}")


def command(suite: str, request: Request) -> str:
    """The data folder is called `data`, wherever it was."""
    plain, given = Request(), replace(request, data=request.data and Path("data"))
    words = ["python", "-m", "eval", suite]
    for name in _OPTIONS:
        if getattr(given, name) != getattr(plain, name):
            words += [f"--{name}", str(getattr(given, name))]
    words += [word for system in request.systems for word in ("--system", system)]
    return shlex.join(words + ["--compare"] * (request.compare and not request.systems))


def _signature(suite: str, request: Request) -> str:
    parts = {
        "suite": suite,
        "set": request.set,
        "split": request.split,
        "limit": request.limit or "none",
        "data": _digest(request.files),
        "model": _digest(request.models),
        **({"settings": _short(repr(request.settings).encode())} if request.settings else {}),
        "seed": request.seed,
        "version": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _digest(paths: list[Path]) -> str:
    return _short(*(path.read_bytes() for path in dict.fromkeys(paths))) if paths else "none"


def _short(*contents: bytes) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(content)
    return digest.hexdigest()[:12]
