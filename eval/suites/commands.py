"""Grounding and learning commands: the bundled apps' sets, SNIPS and SHRDLURN."""

from collections.abc import Iterator

from eval.suite import Request, Row

SETS = ("blocks", "webpage", "flights", "snips", "shrdlurn")
QUICK = SETS[:3]


def run(request: Request) -> Iterator[Row]:
    from eval.commands import bundled, shrdlurn, snips

    return {"snips": snips, "shrdlurn": shrdlurn}.get(request.set, bundled).run(request)
