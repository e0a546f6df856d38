"""Each feature's time, beside its baseline in the same run."""

from collections.abc import Iterator

from eval.suite import Request, Row
from eval.timings import commands, replies

_TIMINGS = {"features": (replies, commands), "replies": (replies,), "commands": (commands,)}
SETS = tuple(_TIMINGS)


def run(request: Request) -> Iterator[Row]:
    for timing in _TIMINGS[request.set]:
        yield from timing.run(request)
