"""`python -m engine`. Each module registers its commands, and imports what they need only when run."""

import argparse
import sys

from engine.cli import ask, chat, command, model, store
from engine.errors import InputError


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m engine", description="Hearsay in a terminal.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (chat, ask, command, model, store):
        module.register(commands)
    arguments = parser.parse_args(argv, argparse.Namespace(argv=sys.argv[1:] if argv is None else argv))
    try:
        arguments.run(arguments)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
