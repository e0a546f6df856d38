"""Training to a given MRR on CoDEx-S, against PyKEEN's ComplEx: CPU seconds on one thread.

Each side trains a little more until it reaches the MRR on the validation facts: PyKEEN for another epoch, and
the reasoner afresh with more effort. Its time is that of its last training, from the list of facts on,
without imports or scoring. The reasoner's starting weights have not seen CoDEx-S.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from importlib import import_module
from statistics import fmean
from time import process_time

from engine.home import home
from engine.knowledge.inference import Reasoner, Triple, graph_of
from engine.store import Store
from eval.datasets.links import LinkSet, Scorer
from eval.suite import Request, Row
from eval.timings.measure import Metrics, against

MRR = 0.45
EFFORTS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
MAX_EPOCHS = 20


def run(request: Request) -> Iterator[Row]:
    os.environ.setdefault("PYSTOW_HOME", str(home() / "pystow"))  # PyKEEN makes folders as it is imported
    import_module("eval.baselines.pykeen_complex")
    import_module("engine.knowledge.inference.learning")  # loads the compiled loops
    data = LinkSet(replace(request, set="codex-s"))
    ours, theirs = _reasoner(data), _pykeen(data, request.seed)
    baseline = {f"baseline_{name}": value for name, value in theirs.items()}
    yield Row(f"training to an MRR of {MRR} on CoDEx-S", against(ours, theirs["seconds"]) | baseline)


def _reasoner(data: LinkSet) -> Metrics:
    with ExitStack() as stores:
        for effort in EFFORTS:
            store, start = stores.enter_context(Store()), process_time()
            store.add(data.train)
            reasoner = Reasoner(graph_of(store), effort)
            for relation in reasoner.graph.relations():
                reasoner.prepare(relation)
            seconds, mrr = process_time() - start, _mrr(data, data.valid, reasoner.scores)
            if mrr >= MRR:
                break
        return {"seconds": seconds, "effort": effort, "valid_mrr": mrr} | _tested(data, reasoner.scores)


def _pykeen(data: LinkSet, seed: int) -> Metrics:
    from eval.baselines.pykeen_complex import ComplEx

    metrics, start = {"seconds": 0.0, "epochs": 0}, process_time()

    def is_done() -> bool:
        nonlocal start
        metrics["seconds"] += process_time() - start
        metrics["epochs"] += 1
        metrics["valid_mrr"] = _mrr(data, data.valid, model.scores)
        start = process_time()
        return metrics["valid_mrr"] >= MRR

    model = ComplEx(data.train, seed)
    model.train(MAX_EPOCHS, is_done)
    return metrics | _tested(data, model.scores)


def _tested(data: LinkSet, score: Scorer) -> Metrics:
    start = process_time()
    return {"test_mrr": _mrr(data, data.test, score), "answer_s": process_time() - start}


def _mrr(data: LinkSet, facts: list[Triple], score: Scorer) -> float:
    return fmean(1 / rank for rank in data.ranks(facts, score).values())
