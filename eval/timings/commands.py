"""Times a command against hassil, on sentences that both understand, in CPU time and in alternation.

hassil finds the action and its words. Grounding does that and also finds the objects in the state; a
whole turn also runs the action on a copy, and words the reply.
"""

import random
import time
from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice, product

from engine import App, Commands, Store
from engine.commands.grounding import ground
from engine.commands.world import World
from engine.store import Wording
from eval.baselines.hassil_blocks import COLORS, DIRECTIONS, SHAPES, recognizer
from eval.suite import Request, Row

SENTENCES = 300
ROUNDS = 5
WORDINGS = 10_000
_FORMS = {
    "AddBlock": ["add a block at {cell}", "put a {color} {shape} at {cell}", "insert a {shape} at {cell}"],
    "Remove": ["remove {block}", "please delete {block}", "take away {block}"],
    "Move": ["move {block} to {cell}", "shift {block} to {cell}"],
    "MoveByUnits": ["move {block} {direction} by {units}", "shift {block} {direction} by {units} units"],
    "UpdateColor": ["change the color of {block} to {color}", "paint {block} {color}"],
    "UpdateShape": ["set the shape of {block} to {shape}", "make {block} a {shape}"],
    "Rename": ["rename {block} to {name}"],
}
_BLOCKS = ("A", "B", "block C", "D", "the blue block", "the green triangle", "the red circle", "the square")

Timed = Callable[[str], object]


def run(request: Request) -> Iterator[Row]:
    app, hassil, chance = App.load("blocks"), recognizer(), random.Random(request.seed)
    world, today = World(app, app.state, {}), date.today()
    with Store(":memory:") as store:
        commands = Commands(app, store, "ann")

        def grounding(sentence: str) -> str | None:
            part = ground(commands.memory, sentence, today)[0]
            reading = part.certain(world)
            return reading.action.name if reading and part.call(reading, world) else None

        def unparsed(sentence: str) -> None:
            commands.memory.seeds.forget_parses()
            grounding(sentence)

        def turn(sentence: str) -> None:
            if commands.say(sentence).kind == "done":
                commands.undo()

        # Other draws come first, as on a server that has been up a while.
        understood = (s for s, action in _sentences(chance) if hassil(s) == action)
        warm_up, *batches = (list(islice(understood, SENTENCES)) for _ in range(4 * ROUNDS + 1))
        for sentence in warm_up:
            turn(sentence)
        rounds = [batches[start::4] for start in range(4)]
        yield _paired("command: grounding", grounding, hassil, rounds[0])
        yield _paired("command: a whole turn", turn, hassil, rounds[1])
        for wording in _wordings(request.limit or WORDINGS):
            store.teach(wording, "ann")
        commands.memory.grammar()
        yield _paired(
            f"command: grounding, {request.limit or WORDINGS:,} wordings", grounding, hassil, rounds[2]
        )
        yield _paired("command: grounding, a sentence of a new shape", unparsed, hassil, rounds[3])


def _paired(name: str, ours: Timed, theirs: Timed, rounds: list[list[str]]) -> Row:
    seconds = {ours: 0.0, theirs: 0.0}
    for sentences, system in product(rounds, seconds):
        start = time.process_time()
        for sentence in sentences:
            system(sentence)
        seconds[system] += (time.process_time() - start) / len(sentences) / len(rounds)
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
        values = {
            "block": _BLOCKS,
            "color": COLORS,
            "shape": SHAPES,
            "direction": DIRECTIONS,
            "name": "EFGHJKLM",
            "units": "12",
        }
        cell = f"{chance.randrange(10)}, {chance.randrange(10)}"
        yield (
            chance.choice(_FORMS[action]).format(
                cell=cell, **{k: chance.choice(v) for k, v in values.items()}
            ),
            action,
        )


def _wordings(count: int) -> Iterator[Wording]:
    """Each with a verb of its own."""
    forms = {"Remove": "{blocks}", "Move": "{blocks} to {location}", "UpdateColor": "the {blocks} {color}"}
    verbs = map("".join, product("bdfgkz", "aeiou", "lmnprv", "aeiou", "bdfgkz", "aiou"))
    for verb, (action, form) in zip(islice(verbs, count), list(forms.items()) * count, strict=False):
        yield Wording("blocks", "command", f"{verb} {form}", {"action": action})
