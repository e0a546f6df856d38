"""A bundled app's set, untaught and then after a simulated user has taught the other half."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Any

from engine import App, Commands, Store
from engine.commands import Settings
from eval.datasets.commands import TODAY, Case, read_cases
from eval.suite import Request, Row
from eval.users.commander import Outcome, canonical, teach, try_once

UNTAUGHT = Settings(learn_wordings=False, learn_words=False)
TABLE_5 = {
    "CML-jac": replace(UNTAUGHT, similarity="jaccard"),
    "CML-vsm": replace(UNTAUGHT, similarity="vsm"),
    "CML-embed": replace(UNTAUGHT, similarity="embedding"),
    "CML-vsm (-R)": replace(UNTAUGHT, similarity="vsm", rephrase=False),
    "CML-vsm (-U)": replace(UNTAUGHT, similarity="vsm", reduce=False),
    "CML-jac + SCL": Settings("jaccard", learn_words=False),
    "CML-vsm + SCL": Settings("vsm", learn_words=False),
    "CML-jac + SCL + APL": Settings("jaccard"),
    "CML-vsm + SCL + APL": Settings("vsm"),
}


def run(request: Request) -> Iterator[Row]:
    app, lessons = App.load(request.set), read_cases(request, "valid")
    lessons, cases = (
        (lessons[::2], lessons[1::2]) if request.split == "valid" else (lessons, read_cases(request, "test"))
    )
    cases = cases[: request.limit]
    before, after = _outcomes(app, UNTAUGHT, [], cases), _outcomes(app, Settings(), lessons, cases)
    kept = [_right(c, late) for c, early, late in zip(cases, before, after, strict=True) if _right(c, early)]
    untaught = {f"{name}_untaught": value for name, value in _scores(cases, before).items()}
    misses = [
        {"sentence": c.sentence, "ran": o.ran} for c, o in zip(cases, after, strict=True) if not _right(c, o)
    ]
    yield Row("Hearsay", _scores(cases, after) | untaught | {"still_right": fmean(kept or [1])}, misses)
    for name, settings in TABLE_5.items() if request.compare else ():
        yield Row(
            name, _scores(cases, _outcomes(app, settings, lessons if settings.learn_wordings else [], cases))
        )


def _outcomes(app: App, settings: Settings, lessons: list[Case], cases: list[Case]) -> list[Outcome]:
    with Store(":memory:") as store:
        teacher = Commands(app, store, "ann", today=TODAY, settings=settings)
        for case in lessons:
            if case.commands:
                teach(teacher, case)
        frozen = replace(settings, learn_wordings=False, learn_words=False)  # nothing is learned while scored
        commands = Commands(app, store, "ann", today=TODAY, settings=frozen)
        return [try_once(commands, case) for case in cases]


def _right(case: Case, outcome: Outcome) -> bool:
    return outcome.ran == canonical(case.commands)


def _scores(cases: list[Case], outcomes: list[Outcome]) -> dict[str, float]:
    pairs = list(zip(cases, outcomes, strict=True))
    wanted = _arguments([canonical(case.commands) for case in cases])
    got = _arguments([outcome.ran for outcome in outcomes])
    return {
        "action_accuracy": fmean(
            [c["action"] for c in o.ran] == [c["action"] for c in case.commands] for case, o in pairs
        ),
        "argument_f1": 2 * (wanted & got).total() / (wanted.total() + got.total() or 1),
        "exact": fmean(_right(case, o) for case, o in pairs),
        "wrong_action": fmean(bool(o.ran) and not o.confirmed and not _right(case, o) for case, o in pairs),
        "confirmations": fmean(
            [o.confirmed for case, o in pairs if case.commands and _right(case, o)] or [0]
        ),
    }


def _arguments(sentences: list[list[dict[str, Any]]]) -> Counter[tuple[Any, ...]]:
    return Counter(
        (n, *item)
        for n, calls in enumerate(sentences)
        for call in calls
        for item in call["arguments"].items()
    )
