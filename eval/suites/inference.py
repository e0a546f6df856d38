"""Link prediction: how well the reasoner ranks the answers that a graph lacks.

It takes any folder of train/valid/test.txt, and the graph holds the training facts only. Ranks are filtered,
in both directions, and ties share their places. Times are CPU seconds.
"""

from collections.abc import Iterator
from time import process_time

import numpy as np

from engine.knowledge.inference import Reasoner, Triple, graph_of
from engine.store import Store
from eval.bootstrap import Measure, mean, ratio
from eval.datasets.links import LinkSet, Scorer, both_ways, ranking_measures
from eval.progress import Progress
from eval.suite import Example, Published, Request, Row

SETS = ("wn18rr", "codex-s", "fb15k-237", "nell-995")
OPEN_SETS = True
SYSTEMS = dict.fromkeys(SETS, ("DistMult",))
PLOTTED = ("mrr", "hits1", "hits10")
_NBFNET = "Zhu et al. 2021"
PUBLISHED = {
    "wn18rr": [Published(_NBFNET, "The same data.", {"NBFNet": {"mrr": 0.551}})],
    "fb15k-237": [Published(_NBFNET, "The same data.", {"NBFNet": {"mrr": 0.415}})],
    "codex-s": [
        Published(
            "Safavi and Koutra 2020",
            "The same data; the best of five tuned embedding models for each figure.",
            {"best embedding model": {"mrr": 0.465, "accuracy": 0.843}},
        )
    ],
}
CALIBRATED_ON = 2000  # questions

Measures = dict[str, Measure | float]


def run(request: Request) -> Iterator[Row]:
    data = LinkSet(request)
    facts = data.scored[: request.limit]
    with Store(":memory:") as store:
        start = process_time()
        store.add(data.train)
        reasoner = Reasoner(graph_of(store))
        for relation in request.track(dict.fromkeys(relation for _, relation, _ in facts), "learning"):
            reasoner.prepare(relation)
        measures, examples = _ranked(request, data, reasoner.scores, start)
        measures |= _calibration(reasoner, data, facts)
        if data.has("valid_negatives") and data.has(f"{request.split}_negatives"):
            measures |= _yes_or_no(reasoner, data, request)
        yield Row.of("Hearsay", measures, examples)
    if request.wants("DistMult"):
        from eval.baselines.distmult import DistMult

        start = process_time()
        yield Row.of(
            "DistMult", *_ranked(request, data, DistMult(data.train, seed=request.seed).scores, start)
        )


def _ranked(request: Request, data: LinkSet, score: Scorer, start: float) -> tuple[Measures, list[Example]]:
    learned = process_time()
    request.report(Progress("ranking"))
    ranks = data.ranks(data.scored[: request.limit], score)
    times = {"learn_s": learned - start, "answer_s": process_time() - learned}
    by_fact = {
        name: m.by(query.fact for query in ranks) for name, m in ranking_measures(ranks.values()).items()
    }
    examples = [
        {"question": query.text, "expected": query.answer, "rank": rank, "score": 1 / rank}
        for query, rank in ranks.items()
    ]
    return {**by_fact, **times}, examples


def _calibration(reasoner: Reasoner, data: LinkSet, facts: list[Triple]) -> Measures:
    """Where no answer is stored: how often it is sure, how often rightly, and the calibration error."""
    stored = {query.question for fact in data.train for query in both_ways(fact)}
    asked = (query.question for fact in facts for query in both_ways(fact))
    questions = [question for question in asked if question not in stored][:CALIBRATED_ON]
    outcomes = [
        (best.confidence, best.sure, data.is_true(question, best.answer))
        for question in questions
        for best in reasoner.answers(*question, limit=1)
    ]
    confidence, sure, right = np.array(outcomes, float).reshape(-1, 3).T
    gaps = np.bincount((confidence * 10).astype(int), confidence - right)
    return {
        "answered": mean(np.pad(sure, (0, len(questions) - len(sure)))),
        "precision": ratio(sure * right, sure),
        "calibration_error": abs(gaps).sum() / max(len(outcomes), 1),
    }


def _yes_or_no(reasoner: Reasoner, data: LinkSet, request: Request) -> Measures:
    """As published, thresholds are fitted to labelled validation facts; to half, if the rest are scored."""
    true, false = data.valid, data.read("valid_negatives")
    if request.split == "valid":
        fitting, scored = (true[::2], false[::2]), (true[1::2], false[1::2])
    else:
        fitting, scored = (true, false), (data.scored, data.read("test_negatives"))

    def judged() -> tuple[Measure, Measure]:
        """Accuracy, with "I don't know" as a no; and the share of its yeses that are right."""
        request.report(Progress("judging"))
        yes, no = ([reasoner.judge(*fact).sure for fact in facts[: request.limit]] for facts in scored)
        return mean([*yes, *(not sure for sure in no)]), ratio([*yes, *[0] * len(no)], yes + no)

    accuracy, precision = judged()
    reasoner.calibrate(*fitting)
    return {
        "accuracy": judged()[0],
        "accuracy_without_labels": accuracy,
        "yes_precision_without_labels": precision,
    }
