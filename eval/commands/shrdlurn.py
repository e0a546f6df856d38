"""SHRDLURN: each player starts afresh. The bot predicts a move, then learns from the accepted result."""

from collections.abc import Iterator

from engine import App, Commands, Store
from eval.bootstrap import Measure, mean
from eval.datasets.commands import SETS, Move, read_players
from eval.suite import Example, Request, Row

TUNED_ON = 3  # every third player is the validation set
UNTAUGHT = "seeds alone"


def run(request: Request) -> Iterator[Row]:
    app, (players, skipped) = App.load(request.use(SETS / "stacks.yaml")), read_players(request)
    players = (players[::TUNED_ON] if request.split == "valid" else players)[: request.limit]

    def played(learn: bool) -> list[Example]:
        games = enumerate(request.track(players, "players"))
        return [{"player": n, **move} for n, moves in games for move in _play(app, moves, learn)]

    moves = played(learn=True)
    measures: dict[str, Measure | float] = {"online_accuracy": _accuracy(moves), "skipped": skipped}
    if request.split == "test" and len(players) > 1:
        measures["online_accuracy_untuned"] = _accuracy([move for move in moves if move["player"] % TUNED_ON])
    yield Row.of("Hearsay", measures, moves)
    if request.wants(UNTAUGHT):
        moves = played(learn=False)
        yield Row.of(UNTAUGHT, {"online_accuracy": _accuracy(moves)}, moves)


def _play(app: App, moves: list[Move], learn: bool) -> Iterator[Example]:
    with Store(":memory:") as store:
        commands = Commands(app, store, "player")
        for sentence, before, after in moves:
            commands.state = before
            guess = commands.understand(sentence).state
            states = {"before": _drawn(before), "expected": _drawn(after), "guessed": _drawn(guess or [])}
            yield {"sentence": sentence, **states, "score": int(guess == after)}
            if learn:
                commands.demonstrate(after, sentence)


def _drawn(stacks: list[dict]) -> str:
    return " | ".join(" ".join(stack["blocks"]) for stack in stacks)


def _accuracy(moves: list[Example]) -> Measure:
    return mean(move["score"] for move in moves).by(move["player"] for move in moves)
