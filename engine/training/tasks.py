"""Cuts an epoch into supervised batches, or into MAML's tasks."""

import random
from collections import defaultdict
from collections.abc import Iterator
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
    """A task's dialogues share a kind of goal. Kinds too rare to fill a task are pooled."""
    kinds = defaultdict(list)
    for turns in rng.sample(dialogues, len(dialogues)):
        kinds[kind_of_goal(turns[0].scene)].append(turns)
    size = schedule.support + schedule.query
    groups = [group for group in kinds.values() if sum(map(len, group)) >= 2 * size]
    groups.append([turns for group in kinds.values() if sum(map(len, group)) < 2 * size for turns in group])
    tasks = [task for group in groups for task in _tasks(group, schedule)]
    rng.shuffle(tasks)
    return [tasks[start : start + schedule.tasks] for start in range(0, len(tasks), schedule.tasks)]


def _tasks(dialogues: list[Turns], schedule: Schedule) -> Iterator[Task]:
    """No dialogue is in both the support set and the query set."""
    task = Task([], [])
    for index, turns in enumerate(dialogues):
        last = index == len(dialogues) - 1
        part, size = (task.support, schedule.support)
        if len(part) == size or (last and part):
            part, size = task.query, schedule.query
        part += turns[len(part) - size :]  # what fits, keeping the scarcer late turns
        if len(task.query) == schedule.query or (last and task.query):
            yield task
            task = Task([], [])
