"""The public edges as they change, and a draft of them in which one walker at a time may replace rows.

A written row is never altered: a changed one goes to the end of the array. So lookups need no lock, and
wait for no walker. The draft shares that array, and has its own note of where each row lies.
"""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.knowledge.inference.rows import Ints, Rows, spans_of


@dataclass(frozen=True)
class Draft(Rows):
    marks: NDArray[np.int32]  # [2, entities], never cleared: a walker checks a mark before it trusts it


class Edges:
    rows: Rows
    _draft: Draft
    _public_end: int  # of the array's used part; the draft's own rows follow, up to `_end`
    _end: int

    def __init__(self, rows: Rows) -> None:
        self._lock, self._queue = threading.Lock(), threading.Lock()
        self._overlay: object = None  # whose rows the draft holds
        self._replaced: list[int] = []
        self._lay_out(rows, spare=0)

    def grow(self, count: int) -> None:
        if count > len(self.rows.spans):
            with self._turn():
                self._lift()
                more = count + count // 8 - len(self.rows.spans)
                self._publish(Rows(self.rows.pairs, np.pad(self.rows.spans, ((0, more), (0, 0)))))

    def replace(self, rows: Mapping[int, Ints]) -> None:
        with self._turn():
            self._lift()
            self._reserve(sum(map(len, rows.values())))
            self._write(rows)
            for owner in rows:
                self.rows.spans[owner] = self._draft.spans[owner]
            self._public_end = self._end

    @contextmanager
    def draft(self, overlay: object, rows: Callable[[], Mapping[int, Ints]], spare: int) -> Iterator[Draft]:
        """With these rows in place, where they stay until another `overlay` is asked for.

        `spare` is the room that `instead` will need.
        """
        with self._turn():
            if overlay is not self._overlay or self._end + spare > len(self.rows.pairs):
                self._lift()
                laid = rows()
                self._reserve(sum(map(len, laid.values())) + spare)
                self._write(laid)
                self._overlay, self._replaced = overlay, list(laid)
            yield self._draft

    @contextmanager
    def instead(self, rows: Mapping[int, Ints]) -> Iterator[None]:
        """Replaces some rows of the draft that the caller holds, for a while."""
        owners = list(rows)
        spans, end = self._draft.spans[owners], self._end
        self._write(rows)
        try:
            yield
        finally:
            self._draft.spans[owners], self._end = spans, end

    @contextmanager
    def _turn(self) -> Iterator[None]:
        # Who waits holds the queue. With the lock alone, a learner would take it back before others woke.
        with self._queue:
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def _write(self, rows: Mapping[int, Ints]) -> None:
        for owner, row in rows.items():
            start, self._end = self._end, self._end + len(row)
            self._draft.pairs[start : self._end] = row
            self._draft.spans[owner] = start, self._end

    def _lift(self) -> None:
        self._draft.spans[self._replaced] = self.rows.spans[self._replaced]
        self._overlay, self._replaced, self._end = None, [], self._public_end

    def _reserve(self, size: int) -> None:
        if self._end + size > len(self.rows.pairs):
            everyone = np.arange(len(self.rows.spans))
            self._lay_out(Rows(self.rows.of(everyone)[0], spans_of(self.rows.sizes(everyone))), spare=size)

    def _lay_out(self, rows: Rows, spare: int) -> None:
        self._end = self._public_end = len(rows.pairs)
        pairs = np.empty(2 * self._end + spare, np.int64)
        pairs[: self._end] = rows.pairs
        self._publish(Rows(pairs, rows.spans))

    def _publish(self, rows: Rows) -> None:
        self.rows = rows
        self._draft = Draft(rows.pairs, rows.spans.copy(), np.zeros((2, len(rows.spans)), np.int32))
