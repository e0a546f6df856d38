"""KgDg's tables, with every system trained anew for as many gradient steps: what does improved MAML add?

A set takes up to an hour on one core, and resumes where it stopped. `SET-full` has the paper's own size.
"""

from collections.abc import Iterator

from engine.errors import InputError
from eval.papers import published
from eval.papers.tables import TABLES
from eval.papers.trials import FULL, SMALL
from eval.report import cell
from eval.suite import Request, Row

SETS = tuple(TABLES)
OPEN_SETS = True
SYSTEMS = {name: tuple(table.systems(SMALL, 0))[1:] for name, table in TABLES.items()}
NEEDS = ("torch",)
DATA = dict.fromkeys(SETS, ("duconv",)) | dict.fromkeys(("transfer", "test-time"), ("duconv", "kdconv"))
PLOTTED = ("ppl", "f1", "bleu2")
PUBLISHED = published.PUBLISHED | {f"{name}-full": rows for name, rows in published.PUBLISHED.items()}


def run(request: Request) -> Iterator[Row]:
    from eval.papers.rows import rows

    name = request.set.removesuffix("-full")
    if name not in TABLES:
        raise InputError(
            f"papers has no set {request.set!r}; it has {', '.join(SETS)}, each also as SET-full"
        )
    return rows(request, TABLES[name], SMALL if name == request.set else FULL, curves=name == "table3")


def note(request: Request, rows: list[Row]) -> str:
    """A row wins or loses only where its whole interval does."""
    compared = [row for row in rows if "improved MAML" in row.system and "f1_gain" in row.metrics]
    if not compared:
        return ""
    verdicts, wins = [], 0
    for metric, title in (("f1_gain", "F1"), ("ppl_gain", "perplexity")):
        won = sum(row.intervals[metric][0] > 0 for row in compared)
        lost = sum(row.intervals[metric][1] < 0 for row in compared)
        best = max(compared, key=lambda row: row.metrics[metric])
        gain = cell(best, metric)
        tally = f"By {title} it wins {won} and loses {lost} of {len(compared)}; its best gain is {gain}."
        verdicts.append(tally if len(compared) > 1 else f"Its gain in {title} is {gain}.")
        wins += won
    opening = "beats supervised training in places" if wins else "does not beat supervised training here"
    return " ".join([f"Improved MAML {opening}.", *verdicts])
