"""`python -m engine command`: commands to an app, in a terminal."""

import json
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from engine.cli.terminal import add_conversation_options, converse, describe, open_store

if TYPE_CHECKING:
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
    from engine.errors import InputError
    from engine.turn import Turn

    app = App.load(arguments.app)
    with open_store(arguments) as store:
        commands = Commands(app, store, user=arguments.user, language=arguments.language)

        def state() -> str:
            items = commands.state if isinstance(commands.state, list) else [commands.state]
            return "\n".join(f"  {json.dumps(item, ensure_ascii=False, default=str)}" for item in items)

        def steps() -> str:
            return "\n".join(f"  {stage}: {text}" for stage, text in commands.steps)

        def learned() -> str:
            return "\n".join(f"  {w.id}  {w.text} = {w.meaning}  ({w.status})" for w in commands.wordings())

        def demonstrate(text: str) -> Turn:
            try:
                return commands.demonstrate(json.loads(text))
            except json.JSONDecodeError as error:
                raise InputError(f"the state is not JSON: {error}") from error

        def say(line: str) -> Turn:
            match line.strip().partition(" ")[::2]:
                case ("/state" | "/steps" | "/learned") as name, _:
                    return Turn(
                        "reply", {"/state": state, "/steps": steps, "/learned": learned}[name]() or "  (none)"
                    )
                case "quit" | "exit", "":
                    raise SystemExit
                case "/reset", _:
                    return commands.reset()
                case "/forget", wording:
                    return commands.forget(wording.strip())
                case "/verify", _:
                    return commands.verify() or Turn("reply", "  (none)")
                case "/show", text:
                    return demonstrate(text)
            return commands.say(line)

        def show(turn: "Turn") -> str:
            details = [steps()] * (arguments.steps and turn.kind != "reply") + [state()] * (
                turn.kind == "done"
            )
            return "\n".join(filter(None, [describe(turn), *details]))

        opening = None if arguments.sentences else Turn("reply", f"{app.description}\n{state()}".strip("\n"))
        converse(say, arguments.sentences, opening, show)
