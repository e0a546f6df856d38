"""`python -m engine chat`: the goal-led chat, in a terminal."""

from argparse import Namespace
from typing import Any

from engine.cli.terminal import add_conversation_options, converse, describe, open_store


def register(commands: Any) -> None:
    parser = commands.add_parser("chat", help="let the bot lead a conversation from one topic to another")
    parser.add_argument("--goal", nargs=2, metavar=("FROM", "TO"), help="default: two topics at random")
    add_conversation_options(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> None:
    from engine.dialogue import Chat

    with open_store(arguments) as store:
        chat = Chat(store, arguments.user, arguments.goal, arguments.language)
        print(describe(chat.open()), flush=True)
        converse(lambda line: describe(chat.say(line)), arguments.sentences)
