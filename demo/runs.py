"""The benchmark runs of the whole server: one at a time for the operator, and one for all visitors."""

import threading
from collections import deque
from dataclasses import replace
from typing import NamedTuple

from demo.visitor import Visitor
from engine.errors import InputError
from engine.store import Store, User
from engine.text.language import Phrase
from eval.catalogue import Suite
from eval.job import Job
from eval.result import Result, earlier
from eval.suite import Request

REMEMBERED = 20  # of the visitors' runs. They stay in memory, so that they cannot fill the disk
BUSY = Phrase("Another run is under way. Try again when it ends.", "已有一项测评在运行，请等它结束后再试。")


class Run(NamedTuple):
    job: Job
    starter: User


class Runs:
    def __init__(self, _: Store) -> None:
        self._starting = threading.Lock()
        self._operators: deque[Run] = deque(maxlen=1)
        self._visitors: deque[Run] = deque(maxlen=REMEMBERED)

    def start(self, visitor: Visitor, suite: Suite, request: Request) -> None:
        if not visitor.operator:
            if request.set not in suite.quick or request.limit or request.download:
                visitor.require_operator()
            request = replace(request, limit=suite.quick[request.set])
        with self._starting:
            if (run := self.latest(visitor)) and run.job.running:
                raise InputError(BUSY(visitor.language))
            job = Job(suite.name, request, kept=visitor.operator)
            self._queue(visitor).appendleft(Run(job, visitor.user))

    def cancel(self, visitor: Visitor) -> None:
        if run := self.latest(visitor):
            if run.starter != visitor.user:
                visitor.require_operator()
            run.job.cancel()

    def latest(self, visitor: Visitor) -> Run | None:
        queue = self._queue(visitor)
        return queue[0] if queue else None

    def results(self, visitor: Visitor) -> list[Result]:
        """Newest first. Those on disk may hold the operator's own sentences, so no one else sees them."""
        recent = {job.result.finished: job.result for job, _ in self._queue(visitor).copy() if job.result}
        if visitor.operator:
            return [
                recent.get(kept.finished, kept) for kept in earlier()
            ]  # a recent one has all its examples
        return list(recent.values())

    def _queue(self, visitor: Visitor) -> deque[Run]:
        return self._operators if visitor.operator else self._visitors
