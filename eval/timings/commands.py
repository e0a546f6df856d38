"""A command against hassil, in CPU time and in turns.

hassil finds the action and its words. Grounding does that and also finds the objects in the state. A whole
turn also runs the action on a copy and words the reply. Every kept parse is dropped before each sentence,
unless a row says that its shape has been seen.
"""

import random
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from engine import App, Commands, Store
from engine.commands.grounding import ground
from engine.commands.world import World
from engine.store import Wording
from eval.baselines.hassil_grammars import (
    BLOCKS_SENTENCES,
    BLOCKS_VALUES,
    Recognizer,
    blocks_seeds,
    recognizer,
)
from eval.datasets.commands import TODAY, read_cases
from eval.suite import Request, Row
from eval.timings.measure import Call, paired

SENTENCES = 1000
ACTIONS = 200
WORDINGS = 10_000
_FORMS = {
    "AddBlock": ["add a block at {cell}", "put a {color} {shape} at {cell}", "insert a {shape} at {cell}"],
    "Remove": ["remove {blocks}", "please delete {blocks}", "take away {blocks}"],
    "Move": ["move {blocks} to {cell}", "shift {blocks} to {cell}"],
    "MoveByUnits": ["move {blocks} {direction} by {units}", "shift {blocks} {direction} by {units} units"],
    "UpdateColor": ["change the color of {blocks} to {color}", "paint {blocks} {color}"],
    "UpdateShape": ["set the shape of {blocks} to {shape}", "make {blocks} a {shape}"],
    "Rename": ["rename {blocks} to {name}"],
}
_FILLERS = BLOCKS_VALUES | {
    "blocks": ("A", "B", "block C", "D", "the blue block", "the green triangle", "the red circle"),
    "cell": tuple(f"{x}, {y}" for x, y in product(range(10), range(2))),
    "name": tuple("EFGHJKLM"),
    "units": ("1", "2"),
}

Work = Callable[[Commands, str], object]


def run(request: Request) -> Iterator[Row]:
    app, chance = App.load("blocks"), random.Random(request.seed)
    hassil = recognizer(BLOCKS_SENTENCES, BLOCKS_VALUES)
    works: dict[str, Work] = {"grounding": _ground, "a whole turn": Commands.say}
    with Store(":memory:") as store:
        commands = Commands(app, store, "ann", today=TODAY)
        drawn = _drawn(_FORMS, _FILLERS, hassil, chance)
        for name, work in works.items():
            yield _row(name, work, commands, hassil, drawn)
            yield _row(f"{name}, shape seen", work, commands, hassil, drawn, seen=True)

        labelled, seeded = _labelled(request, commands), recognizer(blocks_seeds(), BLOCKS_VALUES)
        yield _row(f"grounding {len(labelled)} labelled ones", _ground, commands, hassil, labelled)
        both = list(filter(seeded, labelled))
        yield _row(f"grounding {len(both)} that hassil reads by our seeds", _ground, commands, seeded, both)

        crowded = Commands(app, store, "ann", _crowd(app.state))
        for name, work in works.items():
            yield _row(f"{name} among {len(crowded.state)} blocks", work, crowded, hassil, drawn)
        yield _large_app(store, chance)
        yield _taught(commands, request.limit or WORDINGS, chance)


def _row(
    name: str, work: Work, commands: Commands, hassil: Recognizer, sentences: list[str], seen: bool = False
) -> Row:
    state, said = commands.state, list(islice(cycle(sentences), SENTENCES))

    def ours() -> Iterator[Call]:
        for sentence in said:
            if commands.can_undo:
                commands.undo()
            if not seen:
                commands.memory.seeds.read.cache_clear()
                commands.memory.grammar().read.cache_clear()
            yield partial(work, commands, sentence)

    assert all(_ground(commands, sentence) for sentence in sentences), f"{name}: a sentence is not understood"
    metrics = paired(ours(), (partial(hassil, sentence) for sentence in said), time.process_time, turn=100)
    commands.state = state
    return Row(f"command: {name}", metrics)


def _ground(commands: Commands, sentence: str) -> bool:
    """Whether it could run with nothing asked."""
    world = World(commands.app, commands.state, {})
    certain = ground(commands.memory, sentence, TODAY)[0].certain(world)
    return bool(certain and certain[1])


def _drawn(
    forms: Mapping[str, list[str]],
    fillers: Mapping[str, Sequence[str]],
    hassil: Recognizer,
    chance: random.Random,
) -> list[str]:
    sentences = []
    for action in chance.choices(list(forms), k=SENTENCES):
        values = {name: chance.choice(some) for name, some in fillers.items()}
        sentences.append(chance.choice(forms[action]).format_map(values))
        assert hassil(sentences[-1]) == action, f"hassil does not read {sentences[-1]!r}"
    return sentences


def _labelled(request: Request, commands: Commands) -> list[str]:
    """The English single commands of the blocks set that run unasked. They were not written for timing."""
    cases = read_cases(replace(request, set="blocks"), request.split)
    single = [case.sentence for case in cases if len(case.commands) == 1 and case.sentence.isascii()]
    # hassil's grammar takes a cell without its brackets.
    return [bare for sentence in single if _ground(commands, bare := re.sub("[()]", "", sentence))]


def _crowd(blocks: list[dict]) -> list[dict]:
    taken = [block["location"] for block in blocks]
    free = [[x, y] for x, y in product(range(10), range(2, 10)) if [x, y] not in taken]
    return blocks + [{"name": str(at), "color": "purple", "shape": "cube", "location": at} for at in free]


def _large_app(store: Store, chance: random.Random) -> Row:
    """Both get the very same templates, for made-up devices in made-up rooms."""
    devices, rooms = _made_up(ACTIONS), [f"{word}ium" for word in _made_up(100)]
    frames = ("(start|restart) the {} in [the] {{room}}", "(set|turn) the {{room}} {} to {{units}}")
    seeds = {f"use_{name}": [frame.format(name)] for name, frame in zip(devices, cycle(frames))}
    with TemporaryDirectory() as folder:
        spec = Path(folder, "house.yaml")
        spec.write_text(yaml.safe_dump({"types": {"room": rooms, "units": "number"}, "actions": seeds}))
        spec.with_suffix(".py").write_text("".join(f"def {n}(state, room, units=0): ...\n" for n in seeds))
        commands = Commands(App.load(spec), store, "ann")
    hassil = recognizer(seeds, {"room": rooms})
    forms = {name: [re.sub(r"\((\w+)\|\w+\)|\[(\w+)\]", r"\1\2", seed)] for name, (seed,) in seeds.items()}
    drawn = _drawn(forms, {"room": rooms, "units": "123456789"}, hassil, chance)
    return _row(f"grounding in an app of {ACTIONS} actions", _ground, commands, hassil, drawn)


def _taught(commands: Commands, count: int, chance: random.Random) -> Row:
    """Each wording has a verb of its own. hassil is given only those that are said."""
    verbs = _made_up(count)
    for verb in verbs:
        wording = Wording("blocks", "command", f"{verb} {{blocks}}", {"action": "Remove"})
        commands.memory.store.teach(wording, commands.memory.user)
    said = chance.choices(verbs, k=20)
    hassil = recognizer(BLOCKS_SENTENCES | {"Remove": [f"({'|'.join(said)}) <block>"]}, BLOCKS_VALUES)
    drawn = _drawn({"Remove": [f"{verb} {{blocks}}" for verb in said]}, _FILLERS, hassil, chance)
    return _row(f"grounding one of {count:,} taught wordings", _ground, commands, hassil, drawn)


def _made_up(count: int) -> list[str]:
    return list(islice(map("".join, product("bdfgkz", "aeiou", "lmnprv", "aeiou", "bdfgkz", "aiou")), count))
