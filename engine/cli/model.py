"""The model's life: train, adapt, export, reply."""

import json
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from engine.cli.terminal import add_store_option, open_store
from engine.errors import InputError
from engine.training.config import ARCHITECTURES, GROUPINGS, METHODS, SCHEDULES

_SETTINGS = {
    "width": "of the hidden states",
    "embedding": "width of a word's vector",
    "words": "how many it may say without copying",
    "dropout": "share of activations dropped",
    "warm_epochs": "supervised epochs before the method",
    "epochs": "epochs of the method",
    "patience": "stop after this many epochs without gain",
    "batch": "samples of a supervised step",
    "rate": "learning rate (β)",
    "inner_rate": "MAML's inner rate (α)",
    "tasks": "tasks of one outer step",
    "support": "samples of a task's support set",
    "query": "samples of a task's query set",
    "inner_steps": "steps on a support set",
    "guided": "share of turns that are told their facts",
    "averaging": "decay of the average of weights that is kept",
    "seed": "of all randomness",
}


def register(commands: Any) -> None:
    train = commands.add_parser("train", help="train a reply model; the same command resumes it")
    train.add_argument("files", nargs="+", metavar="FILE", help="dialogues or samples")
    train.add_argument("--valid", metavar="FILE", help="default: a twentieth of the dialogues")
    train.add_argument(
        "--out", required=True, type=Path, metavar="DIR", help="for checkpoints and the best weights"
    )
    train.add_argument("--from", dest="start_from", metavar="MODEL", help="go on from zh, en or an export")
    train.add_argument("--architecture", choices=ARCHITECTURES, default="hearsay")
    train.add_argument("--schedule", choices=SCHEDULES, default="hearsay")
    train.add_argument("--method", choices=METHODS)
    train.add_argument("--grouping", choices=GROUPINGS, help="what a task's dialogues share (goal)")
    train.add_argument("--embeddings", metavar="BERT", help="start from this model's, by hub name or folder")
    train.add_argument(
        "--written", type=int, default=0, metavar="N", help="add the model-written dialogues, N times"
    )
    defaults = vars(ARCHITECTURES["hearsay"]) | vars(SCHEDULES["hearsay"])
    for name, meaning in _SETTINGS.items():
        option = "--" + name.replace("_", "-")
        train.add_argument(
            option, type=type(defaults[name]), metavar="N", help=f"{meaning} ({defaults[name]})"
        )
    train.set_defaults(run=_needing_torch(_train))

    adapt = commands.add_parser(
        "adapt", help="fine-tune on approved feedback or on dialogues, if that is better"
    )
    adapt.add_argument("file", nargs="?", metavar="FILE", help="dialogues (default: the approved feedback)")
    adapt.add_argument("--language", choices=("en", "zh"), help="default: that of the data")
    adapt.add_argument(
        "--check", metavar="FILE", help="the old validation file (default: model-written dialogues)"
    )
    add_store_option(adapt)
    adapt.set_defaults(run=_needing_torch(_adapt))

    export = commands.add_parser("export", help="write a trained model as ONNX, with its card")
    export.add_argument("source", metavar="RUN", help="the folder that train wrote")
    export.add_argument("target", metavar="DIR", type=Path)
    export.add_argument(
        "--terms", metavar="FILE", help="Markdown for the card: the data's terms, and figures"
    )
    export.set_defaults(run=_needing_torch(_export))

    reply = commands.add_parser("reply", help="reply to samples, one line each")
    reply.add_argument(
        "file", nargs="?", metavar="FILE", help="JSON Lines: goal, knowledge, history (default: stdin)"
    )
    reply.add_argument("--model", default="zh", help="zh, en or an export's folder")
    reply.add_argument("--beam", type=int, metavar="N", help="1 is greedy")
    reply.add_argument("--json", action="store_true", help="also give the tokens and the facts used")
    reply.set_defaults(run=_reply)


def _needing_torch(run: Callable[[Namespace], None]) -> Callable[[Namespace], None]:
    def checked(arguments: Namespace) -> None:
        if not all(map(find_spec, ("torch", "onnx", "safetensors"))):
            raise InputError('this needs the training extra: pip install ".[train]"')
        run(arguments)

    return checked


def _train(arguments: Namespace) -> None:
    from engine.training.run import Run, train

    def chosen(preset: Any) -> Any:
        given = {field.name: getattr(arguments, field.name, None) for field in fields(preset)}
        return replace(preset, **{name: value for name, value in given.items() if value is not None})

    shape, schedule = chosen(ARCHITECTURES[arguments.architecture]), chosen(SCHEDULES[arguments.schedule])
    run = Run(
        arguments.files,
        arguments.valid,
        shape,
        schedule,
        arguments.start_from,
        arguments.embeddings,
        arguments.written,
    )
    train(
        run,
        arguments.out,
        shlex.join(["python", "-m", "engine", *arguments.argv]),
        lambda line: print(line, flush=True),
    )


def _adapt(arguments: Namespace) -> None:
    from engine.dialogue.corpus import read_dialogues
    from engine.dialogue.feedback import approved_dialogues
    from engine.training.adapt import adapt_active
    from engine.training.lexicon import main_language

    if arguments.file:
        dialogues = read_dialogues(arguments.file)
        by_language = {arguments.language or main_language(dialogues): dialogues}
    else:
        with open_store(arguments) as store:
            by_language = approved_dialogues(store, arguments.language)
    check = read_dialogues(arguments.check, "valid") if arguments.check else None
    for language, dialogues in by_language.items():
        print(adapt_active(language, dialogues, check, arguments.file or "approved feedback"))


def _export(arguments: Namespace) -> None:
    from engine.dialogue.replying.export import find_export
    from engine.text.files import read_text
    from engine.training.exporter import export

    export(
        find_export(arguments.source), arguments.target, read_text(arguments.terms) if arguments.terms else ""
    )
    print(f"wrote {arguments.target}")


def _reply(arguments: Namespace) -> None:
    from engine.dialogue import Responder
    from engine.dialogue.corpus import read_prompts
    from engine.text.files import read_text

    samples = read_prompts(
        read_text(arguments.file) if arguments.file else sys.stdin.read(), arguments.file or "stdin"
    )
    for reply in Responder.load(arguments.model).reply_many(samples, arguments.beam):
        print(json.dumps(vars(reply), ensure_ascii=False) if arguments.json else reply.text)
