"""Cuts an epoch into supervised batches, or into MAML's tasks."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from engine.dialogue.corpus import Dialogue
from engine.dialogue.replying.example import FREE, GUIDED, Example, encode
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.vocabulary import UNKNOWN, Vocabulary
from engine.training.config import Schedule

Turns = list[Example]  # of one dialogue


class Task(NamedTuple):
    support: list[Example]
    query: list[Example]


def encode_dialogues(dialogues: list[Dialogue], vocabulary: Vocabulary) -> list[Turns]:
    scenes = (Scene(vocabulary, dialogue[0].goal, dialogue[0].knowledge) for dialogue in dialogues)
    return [
        [encode(scene, sample) for sample in dialogue]
        for scene, dialogue in zip(scenes, dialogues, strict=True)
    ]


def with_guidance(dialogues: list[Turns], share: float, rng: random.Random) -> list[Turns]:
    """Tells the model, in some turns, which facts the reply says: so a planner can steer it later."""

    def guided(turn: Example) -> Example:
        fit = turn.manner == FREE and UNKNOWN not in turn.reply_said
        return replace(turn, manner=GUIDED) if fit and rng.random() < share else turn

    return [[guided(turn) for turn in turns] for turns in dialogues]


def batches(dialogues: list[Turns], size: int, rng: random.Random) -> list[list[Example]]:
    """A dialogue's turns stay together, so its facts are encoded once. Like lengths share a batch."""
    ordered = sorted(dialogues, key=lambda turns: len(turns[0].scene.read) * rng.uniform(0.8, 1.2))
    examples = list(chain.from_iterable(ordered))
    cut = [examples[start : start + size] for start in range(0, len(examples), size)]
    rng.shuffle(cut)
    return cut


def kind_of_goal(scene: Scene) -> tuple[str, ...]:
    """The two topics' types, where the facts give them, and the relation that links them."""
    types = {entry.head: entry.value for entry in scene.entries if entry.relation == "领域"}
    links = [entry.relation for entry in scene.entries[3:4] if entry.position < scene.goal_length]
    return (*(types.get(topic, "") for topic in scene.topics), *links)


def episodes(dialogues: list[Turns], schedule: Schedule, rng: random.Random) -> list[list[Task]]:
    """A task's dialogues share a kind of goal. What cannot fill a task of its kind is pooled."""
    kinds, shared = defaultdict(list), {"goal": 3, "types": 2, "nothing": 0}[schedule.grouping]
    for turns in rng.sample(dialogues, len(dialogues)):
        kinds[kind_of_goal(turns[0].scene)[:shared]].append(turns)
    cuts = [_cut(group, schedule) for group in kinds.values()]
    pooled, few = _cut([turns for _, left in cuts for turns in left], schedule)
    tasks = [task for full, _ in cuts for task in full] + pooled
    if not tasks and len(few) > 1:
        tasks = [Task(list(chain(*few[::2])), list(chain(*few[1::2])))]
    rng.shuffle(tasks)
    return [tasks[start : start + schedule.tasks] for start in range(0, len(tasks), schedule.tasks)]


def _cut(dialogues: list[Turns], schedule: Schedule) -> tuple[list[Task], list[Turns]]:
    """Full tasks, and the dialogues left over. No dialogue is in both a support set and a query set."""
    tasks, task, used = [], Task([], []), 0
    for taken, turns in enumerate(dialogues, 1):
        supported = len(task.support) == schedule.support
        part, size = (task.query, schedule.query) if supported else (task.support, schedule.support)
        part += turns[len(part) - size :]  # what fits, keeping the scarcer late turns
        if len(task.query) == schedule.query:
            tasks.append(task)
            task, used = Task([], []), taken
    return tasks, dialogues[used:]
