"""The store's speed in CPU seconds, on a generated graph with hubs. `--limit` sets the number of facts."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from engine.store import Store
from eval.suite import Request, Row

SETS = ("generated",)
FACTS = 360_000


def run(request: Request) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        graph, path = Path(folder, "graph.tsv"), Path(folder, "store.duckdb")
        _write_graph(graph, request.limit or FACTS, np.random.default_rng(request.seed))
        with Store(path) as store:
            yield _timed("import", lambda _: store.load(graph))
        yield _timed("reopen and read", lambda _: _reopen(path))
        with Store(path) as store:
            first = store.facts(head="名称 1")[0]
            yield _timed("an entity's facts", lambda n: store.facts(head=f"名称 {n}", user="ann"), 1000)
            yield _timed("teach", lambda n: store.teach((f"名称 {n}", "关系 1", "new"), "ann"), 200)
            yield _timed("vote", lambda _: store.vote(store.to_verify("bob"), "bob", True), 200)
            yield _timed("all public facts", lambda _: store.public_facts())
            yield _timed("search", lambda _: store.browse("777"))
            yield _timed("forget a trusted fact", lambda _: store.forget(first))
            yield _timed("export", lambda _: store.dump(graph))


def _write_graph(path: Path, size: int, chance: np.random.Generator) -> None:
    """25 facts a head. Six tails in ten are other heads, a few of them hubs; the rest are rare values."""
    topics = max(size // 25, 2)
    heads, relations = np.arange(size) % topics, chance.zipf(1.3, size) % 45
    tails = np.where(
        chance.random(size) < 0.6, chance.zipf(1.2, size) % topics, chance.integers(size // 2 + 1, size=size)
    )
    with path.open("w", encoding="utf-8") as file:
        for head, relation, tail in zip(heads.data, relations.data, tails.data, strict=True):
            file.write(f"名称 {head}\t关系 {relation}\t名称 {tail}\n")


def _reopen(path: Path) -> None:
    with Store(path) as store:
        store.facts(head="名称 1")


def _timed(work: str, do: Callable[[int], object], times: int = 1) -> Row:
    start = time.process_time()
    for n in range(times):
        do(n)
    return Row(work, {"seconds": (time.process_time() - start) / times})
