"""Typed questions over a graph, untaught and after a user's corrections."""

import random
import time
from collections.abc import Iterator, Sequence

from engine import Knowledge, Store, Turn
from eval.bootstrap import Measure, mean
from eval.datasets.own import own_questions
from eval.datasets.questions import BUILT_IN, Case, Question, metaqa_questions, nlpcc, written
from eval.suite import OWN, Example, Published, Request, Row
from eval.users.corrector import ask, ask_and_correct, is_right

SETS = ("metaqa", "nlpcc2016", "written")
QUICK = {"written": None}
TAKES = ("graph", "labelled")
PLOTTED = ("hits1_untaught", "hits1", "wrong")
PUBLISHED = {
    "metaqa": [
        Published(
            "EmbedKGQA (Saxena et al. 2020), as quoted in later comparisons",
            "It trains on about 100,000 questions and is told the entity. Our stored figures are for half "
            "of each test file.",
            {"EmbedKGQA": {"hits1": 0.975}, "EmbedKGQA, two hops": {"hits1": 0.988}},
        )
    ]
}
NLPCC_VALID = 3000  # the file's first questions; the rest are the test
RIGHT, MISSED, WRONG = 1, 0, -1


def run(request: Request) -> Iterator[Row]:
    if request.set == OWN:
        yield _own(request)
    elif request.set == "written":
        yield _written(request)
    elif request.set == "nlpcc2016":
        facts, questions = nlpcc(request.file("nlpcc2016/nlpcc-iccpol-2016.kbqa.training-data"))
        scored = questions[NLPCC_VALID:] if request.split == "test" else questions[500:NLPCC_VALID]
        with Store(":memory:") as store:
            store.add(facts)
            yield _taught("Hearsay", request, store, questions[:500], scored)
    else:
        for system, folder, lessons in ("Hearsay", "1-hop", 500), ("Hearsay, two hops", "2-hop", 1000):
            dev = metaqa_questions(request.file(f"metaqa/{folder}/qa_dev.txt"))
            random.Random(request.seed).shuffle(dev)
            test = request.split == "test"
            scored = metaqa_questions(request.file(f"metaqa/{folder}/qa_test.txt")) if test else dev[lessons:]
            with Store(":memory:") as store:
                store.load(request.file("metaqa/kb.txt"))
                yield _taught(system, request, store, dev[:lessons], scored)


def _taught(
    system: str, request: Request, store: Store, lessons: Sequence[Question], scored: Sequence[Question]
) -> Row:
    knowledge, scored = Knowledge(store, user="ann"), scored[: request.limit]

    def asked(taught: bool) -> list[Example]:
        turns = ((question, ask(knowledge, question.text)) for question in request.track(scored, "asking"))
        return [_example(q, turn, is_right(turn, q)) | {"taught": taught} for q, turn in turns]

    before = asked(taught=False)
    for lesson in request.track(lessons, "correcting"):
        ask_and_correct(knowledge, lesson)
    start, after = time.process_time(), asked(taught=True)
    costs = {
        "ms_per_question": 1000 * (time.process_time() - start) / max(len(scored), 1),
        "wordings": len(store.wordings("knowledge", "ann")),
    }
    return Row.of(system, _measures(before, "_untaught") | _measures(after) | costs, after + before)


def _own(request: Request) -> Row:
    """Letter case is ignored, and "true" is "yes". Where no answer is given, the bot must give none."""
    questions, examples = own_questions(request.given("labelled"))[: request.limit], []
    with Store(":memory:") as store:
        store.load(request.given("graph"))
        knowledge = Knowledge(store, user="ann")
        for question in request.track(questions, "asking"):
            turn = ask(knowledge, question.text)
            first, wanted = ({a.casefold() for a in side} for side in (_given(turn)[:1], question.answers))
            if turn.verdict is not None:
                first.add(str(turn.verdict).casefold())
            examples.append(_example(question, turn, bool(first & wanted) or first == wanted))
    return Row.of("Hearsay", _measures(examples, "_untaught") | _measures(examples), examples)


def _example(question: Question, turn: Turn, right: bool) -> Example:
    score = RIGHT if right else WRONG if turn.kind == "answer" else MISSED
    return {"question": question.text, "expected": question.answers[:3], "said": turn.text, "score": score}


def _measures(examples: list[Example], suffix: str = "") -> dict[str, Measure]:
    scores = [example["score"] for example in examples]
    return {
        f"hits1{suffix}": mean(s == RIGHT for s in scores),
        f"wrong{suffix}": mean(s == WRONG for s in scores),
    }


def _written(request: Request) -> Row:
    results = []
    for facts, cases in request.track(written(request.use(BUILT_IN / f"{request.split}.yaml")), "graphs"):
        with Store(":memory:") as store:
            store.add(facts)
            results += [(case, _outcome(store, case)) for case in cases]
    results = results[: request.limit]
    hits = mean(example["score"] == RIGHT for case, example in results if case.answers)
    measures = {
        "hits1_untaught": hits,
        "hits1": hits,
        "facts_learned": mean(example["score"] == RIGHT for case, example in results if case.fact),
        "wrong": mean(example["score"] == WRONG for _, example in results),
    }
    return Row.of("Hearsay", measures, [example for _, example in results])


def _outcome(store: Store, case: Case) -> Example:
    """An answer must be the whole answer; an inferred one is not judged."""
    turn = Knowledge(store, user="ann").say(case.text)
    stored = store.own_facts("ann")
    for fact in stored:
        store.retract(fact, "ann")
    got = {fact.key for fact in stored if fact.status == "pending"} or {*_given(turn)}
    wanted = {case.fact} if case.fact else {*case.answers}
    score = RIGHT if got == wanted else WRONG if got and turn.inferred is None else MISSED
    return {"sentence": case.text, "expected": case.fact or case.answers, "said": turn.text, "score": score}


def _given(turn: Turn) -> tuple[str, ...]:
    return turn.answers if turn.verdict is None else ("yes" if turn.verdict else "no",)
