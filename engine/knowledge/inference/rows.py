"""Sorted rows of integer pairs in one flat array: a sparse matrix that can change a row at a time.

A pair is packed into one int64, first number in the high half. A written row is never altered: a
changed one goes to the end of the array, so a slice handed to another thread stays valid.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]

LOW = 0xFFFFFFFF


def pack(high: Any, low: Any) -> Any:
    return high << 32 | low


def starting_with(row: Ints, high: int) -> Ints:
    """The second numbers of the row's pairs whose first is `high`."""
    start, end = row.searchsorted((high << 32, (high + 1) << 32))
    return row[start:end] & LOW


def contains(row: Ints, value: int) -> bool:
    place = row.searchsorted(value)
    return bool(place < len(row) and row[place] == value)


def spread(values: Ints, limit: int | None) -> Ints:
    """At most `limit` values, evenly spaced."""
    if limit is None or len(values) <= limit:
        return values
    return values[np.arange(limit) * len(values) // max(limit, 1)]


def ranges(starts: Ints, sizes: Ints, limit: int | Ints | None = None) -> tuple[Ints, Ints]:
    """Every position of many ranges, or `limit` evenly spaced ones of each, and the range it is from."""
    taken = sizes if limit is None else np.minimum(sizes, limit)
    which = np.repeat(np.arange(len(starts)), taken)
    offset = np.arange(len(which)) - (taken.cumsum() - taken)[which]
    return starts[which] + offset * sizes[which] // taken[which], which


def _spans(sizes: Ints) -> Ints:
    ends = sizes.cumsum()
    return np.stack([ends - sizes, ends], axis=1)


def _in_rows(owners: Ints, pairs: Ints) -> Ints:
    # Two plain sorts are several times faster than np.lexsort.
    by_pair = pairs.argsort()
    return pairs[by_pair[np.sort(pack(owners[by_pair], np.arange(len(pairs)))) & LOW]]


class Patch(NamedTuple):
    """A few owners' rows, to be read in place of the shared ones."""

    owners: Ints  # sorted
    pairs: Ints
    spans: Ints  # [owners, 2], into `pairs`

    def get(self, owner: int) -> Ints | None:
        if not contains(self.owners, owner):
            return None
        start, end = self.spans[self.owners.searchsorted(owner)]
        return self.pairs[start:end]


class Rows:
    pairs: Ints
    spans: Ints  # [owners, 2]: where each row starts and ends in `pairs`
    _used: int

    def __init__(self, owners: Ints, pairs: Ints, count: int) -> None:
        self._lay_out(_in_rows(owners, pairs), np.bincount(owners, minlength=count), spare=0)

    def __getitem__(self, owner: int) -> Ints:
        start, end = self.spans[owner]
        return self.pairs[start:end]

    def __setitem__(self, owner: int, row: Ints) -> None:
        self.reserve(len(row))
        start = self._append(row)
        self.spans[owner] = start, start + len(row)

    def sizes(self, owners: Ints) -> Ints:
        return self.spans[owners, 1] - self.spans[owners, 0]

    def of(self, owners: Ints, limit: int | Ints | None = None) -> tuple[Ints, Ints]:
        """These owners' pairs (at most `limit` of each), and for each pair its owner's place in `owners`."""
        positions, which = ranges(self.spans[owners, 0], self.sizes(owners), limit)
        return self.pairs[positions], which

    def adding(self, owners: Ints, pairs: Ints) -> Patch:
        touched, places = np.unique(owners, return_inverse=True)
        old, which = self.of(touched)
        places = np.concatenate([which, places])
        return Patch(touched, _in_rows(places, np.concatenate([old, pairs])), _spans(np.bincount(places)))

    @contextmanager
    def patched(self, patch: Patch) -> Iterator[None]:
        """The caller has reserved the room, and keeps other threads out meanwhile."""
        spans, used = self.spans[patch.owners], self._used
        self.spans[patch.owners] = patch.spans + self._append(patch.pairs)
        try:
            yield
        finally:
            self.spans[patch.owners], self._used = spans, used

    def grow(self, count: int) -> None:
        if count > len(self.spans):
            self.spans = np.pad(self.spans, ((0, count + count // 8 - len(self.spans)), (0, 0)))

    def reserve(self, size: int) -> None:
        if self._used + size > len(self.pairs):
            everyone = np.arange(len(self.spans))
            self._lay_out(self.of(everyone)[0], self.sizes(everyone), spare=size)

    def _append(self, pairs: Ints) -> int:
        start, self._used = self._used, self._used + len(pairs)
        self.pairs[start : self._used] = pairs
        return start

    def _lay_out(self, pairs: Ints, sizes: Ints, spare: int) -> None:
        self.pairs = np.empty(2 * len(pairs) + spare, np.int64)
        self.spans = _spans(sizes)
        self._used = 0
        self._append(pairs)
