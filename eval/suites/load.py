"""Fifty users at once on all three skills: any errors, leaks or miscounted votes, and how long do they wait?

The server is a public one with a stand-in for sign-in. The votes are counted after it has been stopped,
and another started from its snapshots. `--limit` is the seconds that the users stay.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from eval.hosting.crowd import User, miscounted
from eval.hosting.provider import provider
from eval.hosting.server import free_port, serving
from eval.suite import Request, Row

SETS = ("crowd",)
PLOTTED = ("requests_per_second", "memory_mb")
USERS, SECONDS = 50, 300
FAULTS = ("errors", "wrong_replies", "leaks", "miscounted_votes")
FLAT = 0.05  # the most that memory may grow, from the second fifth of the run to the last


def run(request: Request) -> Iterator[Row]:
    seconds, port = request.limit or SECONDS, free_port()
    url = f"http://127.0.0.1:{port}"
    users = [User(url, number, request.seed) for number in range(USERS)]
    with provider() as sign_in, TemporaryDirectory() as bucket, ThreadPoolExecutor(USERS) as threads:
        variables = sign_in | {"GRADIO_SERVER_PORT": str(port), "HEARSAY_URL": url}
        variables |= {"HEARSAY_SNAPSHOTS": bucket, "HEARSAY_SNAPSHOT_SECONDS": "20"}
        with serving(variables) as server:
            for user in request.track(users, "arriving"):
                user.arrive()
                user.waits.clear()
            start, process, memory = time.monotonic(), psutil.Process(server.pid), []
            stays = threads.map(User.stay, users, [start + seconds] * USERS)
            for _ in request.track(range(100), "under load"):
                time.sleep(seconds / 100)
                memory.append((time.monotonic() - start, process.memory_info().rss / 2**20))
            list(stays)
            waits, taken = [wait for user in users for wait in user.waits], time.monotonic() - start
        with serving(variables):
            faults = miscounted(users, [user.export() for user in users])
    faults += [fault for user in users for fault in user.faults]
    early, late = (median(size for _, size in part) for part in (memory[20:40], memory[80:]))
    counts = Counter(fault.kind for fault in faults)
    metrics = {
        "requests": len(waits),
        "requests_per_second": len(waits) / taken,
        "median_seconds": median(waits),
        "p95_seconds": quantiles(waits, n=20)[-1],
        "votes": sum(len(user.votes) for user in users),
        **{kind: counts[kind] for kind in FAULTS},
        "memory_mb": late,
        "memory_growth": late / early - 1,
    }
    examples = [fault._asdict() | {"score": 0} for fault in faults]
    yield Row.of("Hearsay", metrics, examples, {"memory_mb": memory[9::10]})


def note(request: Request, rows: Sequence[Row]) -> str:
    metrics = rows[0].metrics
    failed = [kind for kind in FAULTS if metrics[kind]] + ["memory_growth"] * (
        metrics["memory_growth"] > FLAT
    )
    verdict = f"FAILED: {', '.join(failed)}" if failed else "passed"
    return f"{USERS} users for {request.limit or SECONDS} seconds: {verdict}."
