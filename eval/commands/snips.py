"""SNIPS as an app whose arguments are all free text, and whose only seeds are its intents' names."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from engine import App, Commands, Store
from engine.text.tokens import words
from eval.bootstrap import Measure, average, combined, mean, share
from eval.datasets.commands import Utterance, read_snips
from eval.datasets.sources import INTENTS
from eval.metrics import f1
from eval.suite import Example, Request, Row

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
    measures, examples = {}, []
    for size in (10, 70):
        seeds = request.track([request.seed * DRAWS + draw for draw in range(DRAWS)], f"{size} examples")
        draws = [list(_draw(app, pool, test, size, seed)) for seed in seeds]
        measures[f"slot_f1_{size}"] = average([slot_f1(draw) for draw in draws])
        measures[f"intent_accuracy_{size}"] = average(
            [mean(example["guessed"] == example["intent"] for example in draw) for draw in draws]
        )
        examples += [example for draw in draws for example in draw]
    yield Row.of("Hearsay", measures, examples)


def _draw(app: App, pool: Utterances, test: Utterances, size: int, seed: int) -> Iterator[Example]:
    with Store(":memory:") as store:
        commands = Commands(app, store, "ann")
        for intent, found in pool.items():
            for sentence, slots in random.Random(seed).sample(found, size):
                commands.teach(sentence, intent, dict(slots))
        for intent, found in test.items():
            for sentence, slots in found:
                expected, tagged = (
                    _slots(slots),
                    _slots(commands.understand(sentence, intent).phrases.items()),
                )
                yield {
                    "sentence": sentence,
                    "taught": size,
                    "intent": intent,
                    "guessed": commands.understand(sentence).action,
                    "expected": expected,
                    "tagged": tagged,
                    "score": f1([tagged], [expected]).value,
                }


def _slots(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted({(name, " ".join(words(text))) for name, text in pairs})


def slot_f1(examples: list[Example]) -> Measure:
    """A slot is right if its name and all its words are. Slots count by support, and intents equally."""

    def of_slot(intent: str, name: str) -> tuple[Measure, Measure]:
        tagged, expected = (
            [[slot for slot in e[side] if (e["intent"], slot[0]) == (intent, name)] for e in examples]
            for side in ("tagged", "expected")
        )
        return f1(tagged, expected), mean(map(len, expected))

    def of_intent(intent: str) -> Measure:
        names = sorted({name for e in examples if e["intent"] == intent for name, _ in e["expected"]})
        return combined(
            [measure for name in names for measure in of_slot(intent, name)],
            lambda values: share((values[::2] * values[1::2]).sum(0), values[1::2].sum(0)),
        )

    return average([of_intent(intent) for intent in dict.fromkeys(e["intent"] for e in examples)])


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
