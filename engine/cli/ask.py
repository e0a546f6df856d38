"""`python -m engine ask`: questions and answers, in a terminal."""

from argparse import Namespace
from typing import Any

from engine.cli.terminal import add_conversation_options, converse, describe, open_store


def register(commands: Any) -> None:
    parser = commands.add_parser(
        "ask",
        help="ask questions, and teach facts",
        epilog="Say /verify to be asked about something that another user taught.",
    )
    parser.add_argument("--patterns", metavar="FILE", help="a YAML file of more distillation patterns")
    add_conversation_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    from engine.knowledge import Knowledge

    with open_store(arguments) as store:
        knowledge = Knowledge(store, arguments.user, arguments.language, arguments.patterns)

        def answer(line: str) -> str:
            return describe(knowledge.verify() if line.strip() == "/verify" else knowledge.say(line))

        converse(answer, arguments.sentences)
