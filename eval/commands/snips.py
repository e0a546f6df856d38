"""SNIPS as an app whose arguments are all free text, and whose only seeds are its intents' names."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import yaml

from engine import App, Commands, Store
from engine.text.tokens import words
from eval.datasets.commands import INTENTS, Utterance, read_snips
from eval.suite import Request, Row

DRAWS = 3
HELD_OUT = 100  # of each training file, with --split valid

Utterances = dict[str, list[Utterance]]


def run(request: Request) -> Iterator[Row]:
    pool = {intent: read_snips(request, intent, "train") for intent in INTENTS}
    app = _app(pool)
    if request.split == "valid":
        test = {intent: found[-HELD_OUT:][: request.limit] for intent, found in pool.items()}
        pool = {intent: found[:-HELD_OUT] for intent, found in pool.items()}
    else:
        test = {intent: read_snips(request, intent, "validate")[: request.limit] for intent in INTENTS}
    metrics = {}
    for size in (10, 70):
        draws = [_draw(app, pool, test, size, request.seed * DRAWS + draw) for draw in range(DRAWS)]
        metrics[f"slot_f1_{size}"], metrics[f"intent_accuracy_{size}"] = map(fmean, zip(*draws, strict=True))
    yield Row("Hearsay", metrics)


def _draw(app: App, pool: Utterances, test: Utterances, size: int, seed: int) -> tuple[float, float]:
    with Store(":memory:") as store:
        commands = Commands(app, store, "ann")
        for intent, found in pool.items():
            for sentence, slots in random.Random(seed).sample(found, size):
                commands.teach(sentence, intent, dict(slots))
        intents = [
            commands.understand(u.sentence).action == intent for intent, found in test.items() for u in found
        ]
        return fmean(_slot_f1(commands, intent, found) for intent, found in test.items()), fmean(intents)


def _slot_f1(commands: Commands, intent: str, utterances: list[Utterance]) -> float:
    """A slot is right if its name and all its words are. Slots are weighted by their support."""
    wanted, got, right = Counter[str](), Counter[str](), Counter[str]()
    for sentence, slots in utterances:
        gold = {(name, words(text)) for name, text in slots}
        found = {(name, words(text)) for name, text in commands.understand(sentence, intent).phrases.items()}
        for counter, pairs in ((wanted, gold), (got, found), (right, gold & found)):
            counter.update(name for name, _ in pairs)
    return sum(n * 2 * right[name] / (n + got[name]) for name, n in wanted.items()) / wanted.total()


def _app(pool: Utterances) -> App:
    slots = {intent: sorted({name for u in found for name, _ in u.slots}) for intent, found in pool.items()}
    spec = {
        "types": {name: "text" for names in slots.values() for name in names},
        "actions": {intent: [re.sub("(?<=.)(?=[A-Z])", " ", intent).lower()] for intent in slots},
    }
    code = (
        f"def {intent}({', '.join(f'{name}=None' for name in names)}): pass\n"
        for intent, names in slots.items()
    )
    with TemporaryDirectory() as folder:
        Path(folder, "snips.py").write_text("".join(code))
        Path(folder, "snips.yaml").write_text(yaml.safe_dump(spec))
        return App.load(Path(folder, "snips.yaml"))
