"""SHRDLURN: each player starts afresh. The bot predicts a move, then learns from the accepted result."""

from collections.abc import Iterator
from statistics import fmean

from engine import App, Commands, Store
from eval.datasets.commands import SETS, Move, read_players
from eval.suite import Request, Row

TUNED_ON = 3  # every third player is the validation set


def run(request: Request) -> Iterator[Row]:
    app, (players, skipped) = App.load(SETS / "stacks.yaml"), read_players(request)
    players = (players[::TUNED_ON] if request.split == "valid" else players)[: request.limit]
    games = [list(_play(app, moves, learn=True)) for moves in players]
    metrics = {"online_accuracy": _accuracy(games), "skipped": skipped}
    if request.split == "test" and len(games) > 1:
        metrics["online_accuracy_untuned"] = _accuracy([game for n, game in enumerate(games) if n % TUNED_ON])
    yield Row("Hearsay", metrics)
    if request.compare:
        yield Row(
            "seeds alone", {"online_accuracy": _accuracy([list(_play(app, m, learn=False)) for m in players])}
        )


def _play(app: App, moves: list[Move], learn: bool) -> Iterator[bool]:
    with Store(":memory:") as store:
        commands = Commands(app, store, "player")
        for sentence, before, after in moves:
            commands.state = before
            yield commands.understand(sentence).state == after
            if learn:
                commands.demonstrate(after, sentence)


def _accuracy(games: list[list[bool]]) -> float:
    return fmean(right for game in games for right in game)
