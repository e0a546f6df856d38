"""What the terminal commands share: their options, their store, and the read-say-print loop."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from engine.errors import InputError

if TYPE_CHECKING:
    from engine.store import Store
    from engine.turn import Turn

NONE = "  (none)"


def add_store_option(parser: ArgumentParser) -> None:
    parser.add_argument("--store", metavar="PATH", help="the store's file (default: the one in HEARSAY_HOME)")


def add_conversation_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sentences", nargs="*", metavar="SENTENCE", help="say these and stop (default: read stdin)"
    )
    add_store_option(parser)
    parser.add_argument("--user", metavar="NAME", help="speak as this user (default: as a guest)")
    parser.add_argument("--language", choices=("en", "zh"), help="the language that the bot speaks")


def open_store(arguments: Namespace) -> "Store":
    """The store that --store names, or the default one, which starts with the starter graph."""
    from engine.home import default_store
    from engine.store import Store
    from engine.store.starter import load_starter

    store = Store(arguments.store or default_store())
    if not arguments.store:
        load_starter(store)
    return store


def describe(turn: "Turn | None") -> str:
    if turn is None:
        return NONE
    return f"{turn.text}\n  [{' | '.join(turn.options)}]" if turn.options else turn.text


def converse(answer: Callable[[str], str], sentences: list[str]) -> None:
    """Answers the sentences, or else each line of stdin. A refused one is reported, and the talk goes on."""
    refused = False
    for sentence in sentences or _lines():
        try:
            print(answer(sentence), flush=True)
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            refused = True
    if refused and (sentences or not sys.stdin.isatty()):
        sys.exit(1)


def _lines() -> Iterator[str]:
    prompt = "> " if sys.stdin.isatty() else ""
    while True:
        try:
            line = input(prompt).removeprefix("\ufeff")
        except EOFError:
            return
        except UnicodeDecodeError as error:
            raise InputError(f"the input is not {error.encoding} text") from error
        if line.strip().lower() in ("quit", "exit"):
            return
        if line.strip():
            yield line
