"""Link prediction on any folder of train/valid/test.txt: filtered, both directions, ties ranked fairly.

The graph holds the training facts only. Times are CPU seconds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from time import process_time

import numpy as np

from engine.knowledge.inference import Reasoner, graph_of
from engine.store import Store
from eval.datasets.links import LinkSet, Query, both_ways, ranking_metrics
from eval.suite import Request, Row

SETS = ("wn18rr", "codex-s", "fb15k-237", "nell-995")
OPEN_SETS = True
CALIBRATED_ON = 2000  # questions


def run(request: Request) -> Iterator[Row]:
    data = LinkSet(request)
    facts = data.scored[: request.limit]
    queries = [query for fact in facts for query in both_ways(fact)]
    with Store(":memory:") as store:
        start = process_time()
        store.add(data.train)
        reasoner = Reasoner(graph_of(store))
        for relation in dict.fromkeys(relation for _, relation, _ in facts):
            reasoner.prepare(relation)
        row = _ranked("Hearsay", data, queries, reasoner.scores, start)
        row.metrics.update(_calibration(reasoner, data, queries))
        if data.has("valid_negatives") and data.has(f"{request.split}_negatives"):
            row.metrics.update(_yes_or_no(reasoner, data, request))
        yield row
    if request.compare:
        from eval.baselines.distmult import DistMult

        start = process_time()
        yield _ranked("DistMult", data, queries, DistMult(data.train, seed=request.seed).scores, start)


def _ranked(
    system: str, data: LinkSet, queries: list[Query], score: Callable[..., Mapping[str, float]], start: float
) -> Row:
    learned = process_time()
    by_question = defaultdict(list)
    for query in queries:
        by_question[query.question].append(query)
    ranks = {}
    for question, same in by_question.items():
        scores = score(*question)
        ranks.update({query: data.rank(query, scores) for query in same})
    times = {"learn_s": learned - start, "answer_s": process_time() - learned}
    examples = [query._asdict() | {"rank": rank} for query, rank in ranks.items()]
    return Row(system, ranking_metrics(list(ranks.values())) | times, examples)


def _calibration(reasoner: Reasoner, data: LinkSet, queries: list[Query]) -> dict[str, float]:
    """Where no answer is stored: how often it is sure, how often rightly, and the calibration error."""
    stored = {query.question for fact in data.train for query in both_ways(fact)}
    queries = [query for query in queries if query.question not in stored][:CALIBRATED_ON]
    outcomes = [
        (best.confidence, best.sure, data.is_true(question, best.answer))
        for question, _ in queries
        for best in reasoner.answers(*question, limit=1)
    ]
    confidence, sure, right = np.array(outcomes, float).reshape(-1, 3).T
    gaps = np.bincount((confidence * 10).astype(int), confidence - right)
    return {
        "answered": sure.sum() / max(len(queries), 1),
        "precision": sure @ right / max(sure.sum(), 1),
        "calibration_error": abs(gaps).sum() / max(len(outcomes), 1),
    }


def _yes_or_no(reasoner: Reasoner, data: LinkSet, request: Request) -> dict[str, float]:
    """As published, thresholds are fitted to labelled validation facts; to half, if the rest are scored."""
    true, false = data.valid, data.read("valid_negatives")
    if request.split == "valid":
        fitting, scored = (true[::2], false[::2]), (true[1::2], false[1::2])
    else:
        fitting, scored = (true, false), (data.scored, data.read("test_negatives"))

    def accuracy() -> float:
        yes, no = ([reasoner.judge(*fact).sure for fact in facts[: request.limit]] for facts in scored)
        return (yes.count(True) + no.count(False)) / (len(yes) + len(no))

    without_labels = accuracy()
    reasoner.calibrate(*fitting)
    return {"accuracy": accuracy(), "accuracy_without_labels": without_labels}
