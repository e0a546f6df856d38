"""Times a command against hassil, on sentences that both understand, in CPU time and in alternation.

hassil finds the action and its words. Grounding does that and also finds the objects in the state; a
whole turn also runs the action on a copy, and words the reply (and is then undone).
"""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, islice, product

from engine import App, Commands, Store
from engine.commands.grounding import ground
from engine.commands.world import World
from engine.store import Wording
from eval.baselines.hassil_blocks import COLORS, DIRECTIONS, SHAPES, recognizer
from eval.datasets.commands import TODAY
from eval.suite import Request, Row

SENTENCES = 300
ROUNDS = 5
WORDINGS = 10_000
FEW = 6
_FORMS = {
    "AddBlock": [
        "add a block at {location}",
        "put a {color} {shape} at {location}",
        "insert a {shape} at {location}",
    ],
    "Remove": ["remove {blocks}", "please delete {blocks}", "take away {blocks}"],
    "Move": ["move {blocks} to {location}", "shift {blocks} to {location}"],
    "MoveByUnits": ["move {blocks} {direction} by {units}", "shift {blocks} {direction} by {units} units"],
    "UpdateColor": ["change the color of {blocks} to {color}", "paint {blocks} {color}"],
    "UpdateShape": ["set the shape of {blocks} to {shape}", "make {blocks} a {shape}"],
    "Rename": ["rename {blocks} to {name}"],
}
_BLOCKS = ("A", "B", "block C", "D", "the blue block", "the green triangle", "the red circle", "the square")
_VALUES = {
    "blocks": _BLOCKS,
    "color": COLORS,
    "shape": SHAPES,
    "direction": DIRECTIONS,
    "name": "EFGHJKLM",
    "units": "12",
}

Timed = Callable[[str], object]


def run(request: Request) -> Iterator[Row]:
    app, hassil, chance = App.load("blocks"), recognizer(), random.Random(request.seed)
    with Store(":memory:") as store, Store(":memory:") as small_store:
        commands, novice = Commands(app, store, "ann"), Commands(app, small_store, "ann")
        grounding = partial(_ground, commands)

        def unparsed(sentence: str) -> None:
            commands.memory.seeds.read.cache_clear()
            grounding(sentence)

        def turn(sentence: str) -> None:
            if commands.say(sentence).kind == "done":
                commands.undo()

        understood = (sentence for sentence, action in _sentences(chance) if hassil(sentence) == action)
        for sentence in islice(understood, SENTENCES):  # as on a server that has been up a while
            turn(sentence)
        yield _paired("command: grounding", grounding, hassil, understood)
        yield _paired("command: a whole turn", turn, hassil, understood)
        yield _paired("command: grounding a new shape", unparsed, hassil, understood)

        wordings = list(_wordings(request.limit or WORDINGS))
        for wording in wordings:
            store.teach(wording, "ann")
        for wording in wordings[:FEW]:
            small_store.teach(wording, "ann")
        taught = (_filled(chance.choice(wordings[:FEW]).text, chance) for _ in count())
        for sentence in islice(taught, SENTENCES):
            grounding(sentence)
            _ground(novice, sentence)
        for sentence in islice(understood, SENTENCES):
            grounding(sentence)
        size = f"{len(wordings):,} wordings"
        yield _paired(f"command: grounding, {size}", grounding, hassil, understood)
        yield _paired(
            f"command: a taught one, {size} against {FEW}", grounding, partial(_ground, novice), taught
        )


def _ground(commands: Commands, sentence: str) -> None:
    world, part = World(commands.app, commands.state, {}), ground(commands.memory, sentence, TODAY)[0]
    certain = part.certain(world)
    assert certain and certain[1], f"not understood: {sentence}"


def _paired(name: str, ours: Timed, theirs: Timed, sentences: Iterator[str]) -> Row:
    rounds = [list(islice(sentences, SENTENCES)) for _ in range(ROUNDS)]
    seconds = {ours: 0.0, theirs: 0.0}
    for batch, system in product(rounds, seconds):
        start = time.process_time()
        for sentence in batch:
            system(sentence)
        seconds[system] += (time.process_time() - start) / SENTENCES / ROUNDS
    return Row(
        name,
        {
            "seconds": seconds[ours],
            "baseline_seconds": seconds[theirs],
            "ratio": seconds[theirs] / seconds[ours],
        },
    )


def _sentences(chance: random.Random) -> Iterator[tuple[str, str]]:
    while True:
        action = chance.choice(list(_FORMS))
        yield _filled(chance.choice(_FORMS[action]), chance), action


def _filled(form: str, chance: random.Random) -> str:
    location = f"{chance.randrange(10)}, {chance.randrange(10)}"
    return form.format(location=location, **{name: chance.choice(values) for name, values in _VALUES.items()})


def _wordings(size: int) -> Iterator[Wording]:
    """Each with a verb of its own."""
    forms = {"Remove": "{blocks}", "Move": "{blocks} to {location}", "UpdateColor": "{blocks} {color}"}
    verbs = map("".join, product("bdfgkz", "aeiou", "lmnprv", "aeiou", "bdfgkz", "aiou"))
    for verb, (action, form) in zip(islice(verbs, size), cycle(forms.items()), strict=False):
        yield Wording("blocks", "command", f"{verb} {form}", {"action": action})
