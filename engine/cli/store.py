"""`load`, `dump` and `forget`: the operator's hand on the store."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from engine.cli.terminal import add_store_option, open_store
from engine.errors import InputError

SUFFIXES = ".csv, .tsv, .txt (pipes), .jsonl, .xlsx, .parquet or .nt"


def register(commands: Any) -> None:
    load = commands.add_parser("load", help="import a file's facts as trusted")
    load.add_argument(
        "files", nargs="+", metavar="FILE", help=f"{SUFFIXES}; each is read whole or not at all"
    )
    load.add_argument(
        "--layout", choices=("auto", "triples", "wide"), default="auto", help="wide is one entity a row"
    )
    load.add_argument(
        "--entity",
        metavar="COLUMN",
        help="the column that names a wide table's entities (default: the first)",
    )
    load.add_argument("--source", metavar="NAME", help="where the facts come from (default: the file's name)")
    load.set_defaults(run=_load)

    dump = commands.add_parser("dump", help="export the facts that everyone may see")
    dump.add_argument(
        "file", type=Path, metavar="FILE", help=f"{SUFFIXES}; with --user, .json is all that is theirs"
    )
    dump.add_argument("--user", metavar="NAME", help="add this user's pending and private facts")
    dump.set_defaults(run=_dump)

    forget = commands.add_parser("forget", help="delete a fact, an import, or all that is one user's")
    forget.add_argument("fact", nargs="*", metavar="HEAD RELATION TAIL", help="one fact")
    forget.add_argument("--source", metavar="NAME", help="all the facts of this import")
    forget.add_argument(
        "--user", metavar="NAME", help="all that is this user's; with a fact, only their teaching of it"
    )
    forget.set_defaults(run=_forget)

    for parser in load, dump, forget:
        add_store_option(parser)


def _load(arguments: Namespace) -> None:
    with open_store(arguments) as store:
        for file in arguments.files:
            print(store.load(file, arguments.layout, arguments.source, arguments.entity))


def _dump(arguments: Namespace) -> None:
    from engine.store.replacing import replacing

    _require_store(arguments)
    with open_store(arguments) as store:
        if arguments.user and arguments.file.suffix.lower() == ".json":
            text = json.dumps(store.export_user(arguments.user), ensure_ascii=False, indent=2)
            with replacing(arguments.file) as draft:
                draft.write_text(text, encoding="utf-8")
            print(f"{arguments.file}: wrote all that is {arguments.user}'s")
        else:
            print(f"{arguments.file}: wrote {store.dump(arguments.file, arguments.user):,} facts")


def _forget(arguments: Namespace) -> None:
    fact, source, user = arguments.fact, arguments.source, arguments.user
    if len(fact) not in (0, 3) or bool(source) == bool(fact or user):
        raise InputError("say what to forget: HEAD RELATION TAIL, or --source NAME, or --user NAME")
    _require_store(arguments)
    with open_store(arguments) as store:
        if source:
            if source not in store.sources():
                raise InputError(
                    f"no import is called {source!r}; there are: {', '.join(store.sources()) or 'none'}"
                )
            print(f"forgot {store.forget_source(source):,} facts from {source}")
        elif fact:
            if not (store.retract(fact, user) if user else store.forget(fact)):
                raise InputError(
                    f"the store has no fact ({', '.join(fact)})" + (f" from {user}" if user else "")
                )
            print(f"forgot ({', '.join(fact)})")
        else:
            if not any(value for name, value in store.export_user(user).items() if name != "user"):
                raise InputError(f"the store has nothing from {user}")
            store.erase_user(user)
            print(f"forgot all that was {user}'s")


def _require_store(arguments: Namespace) -> None:
    if arguments.store and not Path(arguments.store).expanduser().exists():
        raise InputError(f"there is no store at {arguments.store}")
