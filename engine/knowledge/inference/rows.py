"""Sorted rows of integer pairs in one flat array: a sparse matrix, and the ways to read one.

A pair is packed into one int64, first number in the high half.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating]

LOW = 0xFFFFFFFF
EMPTY: Ints = np.arange(0)


@dataclass(frozen=True)
class Rows:
    pairs: Ints
    spans: Ints  # [owners, 2]: where each row starts and ends in `pairs`

    def __getitem__(self, owner: int) -> Ints:
        start, end = self.spans[owner].tolist()
        return self.pairs[start:end]

    def sizes(self, owners: Ints) -> Ints:
        return self.spans[owners, 1] - self.spans[owners, 0]

    def of(self, owners: Ints, limit: int | Ints | None = None) -> tuple[Ints, Ints]:
        """These owners' pairs (at most `limit` of each), and for each pair its owner's place in `owners`."""
        positions, which = ranges(self.spans[owners, 0], self.sizes(owners), limit)
        return self.pairs[positions], which


def rows_of(owners: Ints, pairs: Ints, count: int) -> Rows:
    # Two plain sorts are several times faster than np.lexsort.
    by_pair = pairs.argsort()
    by_owner = np.sort(pack(owners[by_pair], np.arange(len(pairs)))) & LOW
    return Rows(pairs[by_pair[by_owner]], spans_of(np.bincount(owners, minlength=count)))


def spans_of(sizes: Ints) -> Ints:
    ends = sizes.cumsum()
    return np.stack([ends - sizes, ends], axis=1)


def pack(high: Any, low: Any) -> Any:
    return high << 32 | low


def starting_with(row: Ints, high: int) -> Ints:
    """The second numbers of the row's pairs whose first is `high`."""
    start, end = row.searchsorted((high << 32, (high + 1) << 32)).tolist()
    return row[start:end] & LOW


def runs(row: Ints) -> tuple[Ints, Ints, Ints]:
    """The row's distinct first numbers, where the pairs of each start, and how many they are."""
    if not len(row):
        return EMPTY, EMPTY, EMPTY
    bounds = row.searchsorted(np.arange(0, int(row[-1]) + (2 << 32), 1 << 32))  # no scan of a hub's row
    sizes = bounds[1:] - bounds[:-1]
    (highs,) = sizes.nonzero()
    return highs, bounds[highs], sizes[highs]


def contains(row: Ints, value: int) -> bool:
    place = row.searchsorted(value)
    return bool(place < len(row) and row[place] == value)


def merged(row: Ints, other: Ints) -> Ints:
    if not (len(row) and len(other)):
        return row if len(row) else other
    return np.sort(np.concatenate([row, other]), kind="stable")  # which only has to merge two runs


def edited(row: Ints, edits: dict[int, bool]) -> Ints:
    """A new row, with each of these pairs present or absent as it says."""
    if len(row):
        row = np.delete(row, [row.searchsorted(pair) for pair in edits if contains(row, pair)])
    return merged(row, np.array(sorted(pair for pair, present in edits.items() if present), np.int64))


def spread(values: Ints, limit: int | None) -> Ints:
    """At most `limit` values, evenly spaced."""
    if limit is None or len(values) <= limit:
        return values
    return values[np.arange(limit) * len(values) // max(limit, 1)]


def ranges(starts: Ints, sizes: Ints, limit: int | Ints | None = None) -> tuple[Ints, Ints]:
    """Every position of many ranges, or `limit` evenly spaced ones of each, and the range it is from."""
    taken = sizes if limit is None else np.minimum(sizes, limit)
    which = np.arange(len(starts)).repeat(taken)
    offset = np.arange(len(which)) - (taken.cumsum() - taken)[which]
    return starts[which] + (offset if limit is None else offset * sizes[which] // taken[which]), which
