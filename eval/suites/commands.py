"""Typed commands: does the right action run with the right arguments, and what does teaching add?"""

from collections.abc import Iterator

from engine import App
from eval.commands import bundled, shrdlurn, snips
from eval.commands.published import table_5
from eval.datasets.own import own_commands
from eval.suite import OWN, Request, Row

SETS = ("blocks", "webpage", "flights", "snips", "shrdlurn")
QUICK = dict.fromkeys(SETS[:3])
TAKES = ("app", "labelled")
SYSTEMS = dict.fromkeys(QUICK, tuple(bundled.VARIANTS)) | {"shrdlurn": (shrdlurn.UNTAUGHT,)}
PUBLISHED = table_5(["CML-vsm", "CML-vsm + SCL + APL"])
PLOTTED = (
    "action_accuracy",
    "argument_f1",
    "slot_f1_10",
    "slot_f1_70",
    "intent_accuracy_10",
    "online_accuracy",
)


def run(request: Request) -> Iterator[Row]:
    if request.set == OWN:
        return _own(request)
    return {"snips": snips, "shrdlurn": shrdlurn}.get(request.set, bundled).run(request)


def _own(request: Request) -> Iterator[Row]:
    """The seeds alone: nothing is taught."""
    app = App.load(request.given("app"))
    cases = own_commands(request.given("labelled"), app)[: request.limit]
    yield bundled.row("Hearsay", cases, bundled.outcomes(request, app, bundled.UNTAUGHT, [], cases))
    yield from bundled.variants(request, app, [], cases)
