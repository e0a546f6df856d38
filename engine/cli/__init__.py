"""`python -m engine`. Each module registers its commands, and imports what they need only when run."""

import argparse
import sys

from engine.cli import store
from engine.errors import InputError


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m engine", description="Hearsay in a terminal.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (store,):
        module.register(commands)
    arguments = parser.parse_args(argv)
    try:
        arguments.run(arguments)
    except InputError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
