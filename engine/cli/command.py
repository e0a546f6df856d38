"""`python -m engine command`: commands to an app, in a terminal."""

import json
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.cli.terminal import NONE, add_conversation_options, converse, describe, open_store
from engine.errors import InputError

if TYPE_CHECKING:
    from engine.commands import Commands
    from engine.turn import Turn


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "command",
        help="give commands to an app, and teach it your wordings",
        epilog="Also say: undo, quit, /state, /steps, /reset, /learned, /forget ID, /verify, /show JSON.",
    )
    parser.add_argument(
        "--app", default="blocks", help="blocks, webpage, flights, or a spec's path (default: blocks)"
    )
    parser.add_argument("--steps", action="store_true", help="show how each command was grounded")
    add_conversation_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    from engine.commands import App, Commands

    app = App.load(arguments.app)
    with open_store(arguments) as store:
        commands = Commands(app, store, user=arguments.user, language=arguments.language)
        if not arguments.sentences:
            print(f"{app.description}\n{_state(commands)}".strip("\n"), flush=True)
        converse(partial(_answer, commands, arguments.steps), arguments.sentences)


def _answer(commands: "Commands", with_steps: bool, line: str) -> str:
    turn: Turn | None
    match line.strip().partition(" ")[::2]:
        case "/state", _:
            return _state(commands) or NONE
        case "/steps", _:
            return _steps(commands) or NONE
        case "/learned", _:
            lines = (f"  {w.id}  {w.text} = {w.meaning}  ({w.status})" for w in commands.wordings())
            return "\n".join(lines) or NONE
        case "/reset", _:
            turn = commands.reset()
        case "/forget", wording:
            turn = commands.forget(wording.strip())
        case "/verify", _:
            turn = commands.verify()
        case "/show", text:
            turn = commands.demonstrate(_parsed(text))
        case _:
            turn = commands.say(line)
    steps = _steps(commands) if with_steps and turn and turn.kind != "reply" else ""
    state = _state(commands) if turn and turn.kind == "done" else ""
    return "\n".join(filter(None, [describe(turn), steps, state]))


def _state(commands: "Commands") -> str:
    items = commands.state if isinstance(commands.state, list) else [commands.state]
    return "\n".join(f"  {json.dumps(item, ensure_ascii=False, default=str)}" for item in items)


def _steps(commands: "Commands") -> str:
    return "\n".join(f"  {stage}: {text}" for stage, text in commands.steps)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the state is not JSON: {error}") from error
