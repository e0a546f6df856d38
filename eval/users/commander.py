"""A simulated user who knows what each labelled command means, and talks to the bot as a person would."""

import re
from typing import Any, NamedTuple

from engine import Commands, Turn
from engine.commands.rendering import spoken_name
from eval.datasets.commands import Case

PATIENCE = 14  # answers to one command
_ARGUMENT = re.compile(r"(?:I need the |Did you say the |请告诉我|你提到)(\w+?)(?:了吗|\b)")


class Outcome(NamedTuple):
    ran: list[dict[str, Any]]
    confirmed: bool


def try_once(commands: Commands, case: Case) -> Outcome:
    """The user confirms guesses at a real command, and answers nothing else."""
    turn, confirmed = _open(commands, case), False
    while case.commands and turn.options == ("yes", "no"):
        turn, confirmed = commands.say("yes"), True
    return Outcome(_ran(commands, turn), confirmed)


def teach(commands: Commands, case: Case) -> None:
    """The user lets the bot try; if that goes wrong, says so and answers every question."""
    turn = _answer(commands, _open(commands, case), case, trusting=True)
    if _ran(commands, turn) != canonical(case.commands):
        _answer(commands, commands.say("no, that's wrong"), case, trusting=False)


def canonical(calls: list[dict[str, Any]]) -> list[dict[str, Any]]:
    def plain(value: Any) -> str:
        names = isinstance(value, list) and all(isinstance(item, str) for item in value)
        return ", ".join(sorted(value)) if names else str(tuple(value) if isinstance(value, list) else value)

    return [
        {"action": c["action"], "arguments": {n: plain(v) for n, v in c["arguments"].items()}} for c in calls
    ]


def _open(commands: Commands, case: Case) -> Turn:
    commands.state = commands.app.state if case.state is None else case.state
    return commands.say(case.sentence)


def _ran(commands: Commands, turn: Turn) -> list[dict[str, Any]]:
    return canonical([call._asdict() for call in commands.calls]) if turn.kind == "done" else []


def _answer(commands: Commands, turn: Turn, case: Case, trusting: bool) -> Turn:
    for _ in range(PATIENCE):
        if turn.kind != "question":
            break
        meant = canonical(case.commands)[min(len(commands.calls), len(case.commands) - 1)]
        arguments = {
            spoken_name(commands.app, n, commands.language): v for n, v in meant["arguments"].items()
        }
        turn = commands.say(_reply(turn, meant["action"], arguments, trusting))
    return turn


def _reply(turn: Turn, action: str, arguments: dict[str, str], trusting: bool) -> str:
    if turn.options == ("yes", "no"):
        return "yes" if trusting else "no"
    if asked := _ARGUMENT.search(turn.text):
        return arguments.get(asked[1], "skip")
    for option in turn.options:
        if option.startswith(f"{action}:") or option in arguments.values():
            return option
        if any(option.endswith(f" means {value}") for value in arguments.values()):
            return option
    return turn.options[-1]
