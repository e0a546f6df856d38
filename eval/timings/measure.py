"""How everything here is timed: alone or in turns with a baseline, and with the memory it took.

Each function gives a row's metrics. `seconds` is the mean of one call. Nothing is warmed up here.
"""

import multiprocessing
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Any, TypeVar

Call = Callable[[], object]
Clock = Callable[[], float]
Metrics = dict[str, float]
Result = TypeVar("Result")

_TURN = 16  # calls of one side before the other's turn


def durations(calls: Iterable[Call], clock: Clock = time.perf_counter) -> list[float]:
    """What a generator does between its calls is not counted."""
    taken = []
    for call in calls:
        start = clock()
        call()
        taken.append(clock() - start)
    return taken


def summary(taken: Sequence[float]) -> Metrics:
    """With the 95th percentile, where there are the 20 calls that it needs."""
    tail = {"p95_seconds": sorted(taken)[-1 - len(taken) // 20]} if len(taken) >= 20 else {}
    return {"seconds": fmean(taken), **tail}


def timed(calls: Iterable[Call], clock: Clock = time.perf_counter) -> Metrics:
    return summary(durations(calls, clock))


def against(ours: Metrics, baseline_seconds: float) -> Metrics:
    return ours | {"baseline_seconds": baseline_seconds, "ratio": baseline_seconds / ours["seconds"]}


def paired(
    ours: Iterable[Call], theirs: Iterable[Call], clock: Clock = time.perf_counter, turn: int = _TURN
) -> Metrics:
    """The two sides take turns, and go first in turn, so that they share the machine's moods."""
    mine: list[float] = []
    baseline: list[float] = []
    sides = [(iter(ours), mine), (iter(theirs), baseline)]
    while True:
        before = len(mine)
        for calls, taken in sides:
            taken += durations(islice(calls, turn), clock)
        if len(mine) == before:
            return against(summary(mine), fmean(baseline))
        sides.reverse()


def peak_memory() -> Metrics:
    """The most that this process, or a program that it ran, has held so far."""
    most = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return {"peak_mb": most / (2**20 if sys.platform == "darwin" else 2**10)}


def isolated(work: Callable[..., Result], *arguments: Any) -> Result:
    """Runs a module's function in a new process, whose imports, caches and peak memory are its own.

    It comes from a fork server, since a spawned process starts with its parent's peak.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as process:
        return process.submit(work, *arguments).result()


def python_process(*arguments: object, times: int = 1) -> Metrics:
    """`python ARGUMENTS`, from its start to its end, with its peak memory."""
    return isolated(_python_process, [sys.executable, *map(str, arguments)], times)


def _python_process(command: list[str], times: int) -> Metrics:
    run = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
    return timed([run] * times) | peak_memory()
