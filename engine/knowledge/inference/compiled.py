"""What the compiled inner loops share: their types, and how they find edges and candidates.

`edges` and `spans` are the graph's rows. A candidate gets a row of `table` when first reached:
`rows[entity]` is that row, `nodes[row]` the entity, and `nodes[0]` counts them. Row 0 takes the overflow.
`rows` and `marks` hold leftovers of earlier walks, so an entry counts only if it points back to its entity.
"""

from pathlib import Path
from typing import Any
from zlib import crc32

import numba
from numba import uint64

from engine.home import home
from engine.knowledge.inference.rows import Ints

# Numba notices a change to a loop's own file, but not to this one: so each version has its own cache.
_VERSION = f"{crc32(Path(__file__).read_bytes()):08x}"
numba.config.CACHE_DIR = str(home() / "numba" / _VERSION)  # type: ignore[attr-defined]

INTS, MARKS, FLOATS, TABLE = "i8[::1]", "i4[::1]", "f4[::1]", "f4[:, ::1]"
GRAPH = f"{INTS}, i8[:, ::1]"
FOUND = f"{MARKS}, {INTS}, {TABLE}"


def compiled(signature: str) -> Any:
    # A signature compiles at import, before the graph is locked. No loop allocates or counts references.
    options: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    return numba.njit(signature, cache=True, nogil=True, **options)


@compiled(f"i8({INTS}, i8, i8, i8)")
def _seek(edges: Ints, start: int, end: int, step: int) -> int:
    """The first edge whose step is not below this one."""
    key, size = step << 32, end - start
    while size > 1:
        half = size >> 1
        start += half & (edges[uint64(start + half - 1)] - key) >> 63  # no branch to mispredict
        size -= half
    return start + (size == 1 and edges[uint64(start)] < key)


@compiled(f"i8({INTS}, i8, i8, i8)")
def run_end(edges: Ints, start: int, end: int, step: int) -> int:
    """Where this step's edges, which begin at `start`, end. Most such runs are short."""
    for place in range(start, min(start + 4, end)):
        if edges[place] >> 32 != step:
            return place
    return _seek(edges, min(start + 4, end), end, step + 1)


@compiled(f"UniTuple(i8, 2)({GRAPH}, i8, i8)")
def run_of(edges: Ints, spans: Ints, entity: int, step: int) -> tuple[int, int]:
    """Where the entity's edges of this step start, and how many they are."""
    start = _seek(edges, spans[entity, 0], spans[entity, 1], step)
    return start, run_end(edges, start, spans[entity, 1], step) - start


@compiled(f"i8({MARKS}, {INTS}, i8)")
def row_of(rows: Ints, nodes: Ints, entity: int) -> int:
    row = rows[uint64(entity)]
    if 0 < row <= nodes[0] and nodes[uint64(row)] == entity:
        return row
    if nodes[0] + 1 == len(nodes):
        return 0
    nodes[0] += 1
    rows[entity], nodes[nodes[0]] = nodes[0], entity
    return nodes[0]
