"""Labelled commands, untaught and then after a simulated user has taught others. Also CML's variants."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine import App, Commands, Store
from engine.commands import Settings, apps
from eval.bootstrap import Measure, mean
from eval.datasets.commands import TODAY, Case, read_cases
from eval.metrics import f1
from eval.suite import Request, Row
from eval.users.commander import Outcome, canonical, teach, try_once

UNTAUGHT = Settings(learn_wordings=False, learn_words=False)
VARIANTS = {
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
    app, (lessons, cases) = bundled_app(request), lessons_and_cases(request)
    before, after = (outcomes(request, app, settings, lessons, cases) for settings in (UNTAUGHT, Settings()))
    kept = (_right(c, late) for c, early, late in zip(cases, before, after, strict=True) if _right(c, early))
    untaught = {f"{name}_untaught": measure for name, measure in _measures(cases, before).items()}
    yield row("Hearsay", cases, after, **untaught, still_right=mean(kept))
    yield from variants(request, app, lessons, cases)


def bundled_app(request: Request) -> App:
    """Its spec is signed as the model."""
    request.models.append(Path(apps.__file__).with_name(f"{request.set}.yaml"))
    return App.load(request.set)


def lessons_and_cases(request: Request) -> tuple[list[Case], list[Case]]:
    valid = read_cases(request, "valid")
    if request.split == "valid":
        return valid[::2], valid[1::2][: request.limit]
    return valid, read_cases(request, "test")[: request.limit]


def variants(request: Request, app: App, lessons: list[Case], cases: list[Case]) -> Iterator[Row]:
    for name, settings in VARIANTS.items():
        if request.wants(name) and (lessons or not settings.learn_wordings):
            yield row(name, cases, outcomes(request, app, settings, lessons, cases))


def outcomes(
    request: Request, app: App, settings: Settings, lessons: list[Case], cases: list[Case]
) -> list[Outcome]:
    with Store(":memory:") as store:
        teacher = Commands(app, store, "ann", today=TODAY, settings=settings)
        for case in request.track(lessons if settings.learn_wordings else [], "teaching"):
            if case.commands:
                teach(teacher, case)
        frozen = replace(settings, learn_wordings=False, learn_words=False)  # nothing is learned while scored
        commands = Commands(app, store, "ann", today=TODAY, settings=frozen)
        return [try_once(commands, case) for case in request.track(cases, "scoring")]


def row(system: str, cases: list[Case], outcomes: list[Outcome], **more: Measure | float) -> Row:
    """An action that should not have run is worse than none."""
    examples = [
        {
            "sentence": case.sentence,
            "expected": _written(canonical(case.commands)),
            "ran": _written(outcome.ran),
            "score": 1 if _right(case, outcome) else -bool(outcome.ran),
        }
        for case, outcome in zip(cases, outcomes, strict=True)
    ]
    return Row.of(system, _measures(cases, outcomes) | more, examples)


def _right(case: Case, outcome: Outcome) -> bool:
    return outcome.ran == canonical(case.commands)


def _measures(cases: list[Case], outcomes: list[Outcome]) -> dict[str, Measure]:
    pairs = list(zip(cases, outcomes, strict=True))
    return {
        "action_accuracy": mean(_actions(o.ran) == _actions(case.commands) for case, o in pairs),
        "argument_f1": f1(
            (_arguments(o.ran) for o in outcomes), (_arguments(canonical(case.commands)) for case in cases)
        ),
        "exact": mean(_right(case, o) for case, o in pairs),
        "wrong_action": mean(bool(o.ran) and not o.confirmed and not _right(case, o) for case, o in pairs),
        "confirmations": mean(o.confirmed for case, o in pairs if case.commands and _right(case, o)),
    }


def _actions(calls: list[dict[str, Any]]) -> list[str]:
    return [call["action"] for call in calls]


def _arguments(calls: list[dict[str, Any]]) -> list[tuple[str, str]]:
    return [item for call in calls for item in call["arguments"].items()]


def _written(calls: list[dict[str, Any]]) -> str:
    each = (f"{c['action']}({'; '.join(map('='.join, c['arguments'].items()))})" for c in calls)
    return ", then ".join(each) or "nothing"
