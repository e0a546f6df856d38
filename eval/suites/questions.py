"""Typed questions, untaught and after a user's corrections, through `Knowledge.say`."""

import random
import time
from collections.abc import Iterator, Sequence

from engine import Knowledge, Store
from eval.datasets.questions import BUILT_IN, Case, Question, metaqa_questions, nlpcc, written
from eval.suite import Request, Row
from eval.users.corrector import ask, ask_and_correct, is_right

SETS = ("metaqa", "nlpcc2016", "written")
QUICK = ("written",)
NLPCC_VALID = 3000  # the file's first questions; the rest are the test


def run(request: Request) -> Iterator[Row]:
    if request.set == "written":
        yield _written(request)
    elif request.set == "nlpcc2016":
        facts, questions = nlpcc(request.file("nlpcc2016/nlpcc-iccpol-2016.kbqa.training-data"))
        scored = questions[NLPCC_VALID:] if request.split == "test" else questions[500:NLPCC_VALID]
        with Store(":memory:") as store:
            store.add(facts)
            yield _taught("hearsay", store, questions[:500], scored[: request.limit])
    else:
        for system, folder, lessons in ("hearsay", "1-hop", 500), ("hearsay, two hops", "2-hop", 1000):
            dev = metaqa_questions(request.file(f"metaqa/{folder}/qa_dev.txt"))
            random.Random(request.seed).shuffle(dev)
            test = request.split == "test"
            scored = metaqa_questions(request.file(f"metaqa/{folder}/qa_test.txt")) if test else dev[lessons:]
            with Store(":memory:") as store:
                store.load(request.file("metaqa/kb.txt"))
                yield _taught(system, store, dev[:lessons], scored[: request.limit])


def _taught(system: str, store: Store, lessons: Sequence[Question], scored: Sequence[Question]) -> Row:
    knowledge, metrics = Knowledge(store, user="ann"), {}
    examples = []
    for suffix in "_untaught", "":
        for lesson in () if suffix else lessons:
            ask_and_correct(knowledge, lesson)
        start = time.process_time()
        turns = [ask(knowledge, question.text) for question in scored]
        metrics["ms_per_question"] = 1000 * (time.process_time() - start) / len(scored)
        missed = [(q, turn) for q, turn in zip(scored, turns, strict=True) if not is_right(turn, q)]
        metrics[f"hits1{suffix}"] = 1 - len(missed) / len(scored)
        metrics[f"wrong{suffix}"] = sum(turn.kind == "answer" for _, turn in missed) / len(scored)
        examples += [
            {
                "taught": not suffix,
                "question": q.text,
                "wanted": q.answers[:3],
                "kind": t.kind,
                "said": t.text,
            }
            for q, t in missed
        ]
    return Row(system, metrics | {"wordings": len(store.wordings("knowledge", "ann"))}, examples)


def _written(request: Request) -> Row:
    results = []
    for facts, cases in written(request.use(BUILT_IN / f"{request.split}.yaml")):
        with Store(":memory:") as store:
            store.add(facts)
            results += [(case, *_outcome(store, case)) for case in cases]

    def share(wanted: str) -> float:
        outcomes = [outcome for case, outcome, _ in results if getattr(case, wanted)]
        return outcomes.count("right") / len(outcomes)

    metrics = {"hits1_untaught": share("answers"), "hits1": share("answers"), "facts_learned": share("fact")}
    metrics["wrong"] = sum(outcome == "wrong" for _, outcome, _ in results) / len(results)
    examples = [{"sentence": c.text, "outcome": o, "said": said} for c, o, said in results if o != "right"]
    return Row("hearsay", metrics, examples)


def _outcome(store: Store, case: Case) -> tuple[str, str]:
    """Right, wrong, or missed. An answer must be the whole answer; an inferred one is not judged."""
    turn = Knowledge(store, user="ann").say(case.text)
    stored = store.own_facts("ann")
    for fact in stored:
        store.retract(fact, "ann")
    given = turn.answers if turn.verdict is None else ("yes" if turn.verdict else "no",)
    got = {fact.key for fact in stored if fact.status == "pending"} or {*given}
    wanted = {case.fact} if case.fact else {*case.answers}
    if got == wanted:
        return "right", turn.text
    return "wrong" if got and turn.inferred is None else "missed", turn.text
