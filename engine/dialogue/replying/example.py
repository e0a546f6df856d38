"""One turn as the model sees it: the last words said, and how far each fact has been said already."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np

from engine.dialogue.replying.scene import Entry, Scene
from engine.dialogue.replying.vocabulary import END, START, UNKNOWN
from engine.dialogue.replying.words import grams, key
from engine.dialogue.sample import Sample

TRACKED = 9  # figures on each entry
TURNS = 8
FREE, GUIDED, WRITTEN = range(3)  # a turn's manner: who chooses its facts, and in whose style it is worded
MAX_UTTERANCE = 24
MAX_REPLY = 40
_REMEMBERED = 24  # utterances


@dataclass(frozen=True)
class Example:
    scene: Scene
    history: list[int]  # read ids of the last two utterances
    turn: int
    tracked: np.ndarray  # [entries, TRACKED]
    heard: list[int]  # by position: 0 not yet said, 1 said, 2 said in the last two utterances
    focus: list[float]  # by entry: whether the reply says it, or is to say it
    manner: int
    avoid: tuple[str, ...]
    reply_read: list[int]
    reply_said: list[int]


def encode(scene: Scene, sample: Sample) -> Example:
    history = sample.history[-_REMEMBERED:]
    spoken = [scene.split(utterance) for utterance in history]
    recent = [START]
    for utterance in spoken[-2:]:
        recent += [*map(scene.read_id, utterance[-MAX_UTTERANCE:]), END]
    ever, lately = set().union(*spoken), set().union(*spoken[-2:])
    reply = scene.split(sample.response)[:MAX_REPLY]
    focus = (
        entries_said(scene, reply, sample.response) if reply and not sample.focus else _chosen(scene, sample)
    )
    return Example(
        scene,
        recent,
        min(len(sample.history) // 2, TURNS - 1),
        _track(scene, history, spoken),
        [(word in ever) + (word in lately) for word in scene.keys],
        [float(index in focus or not (index or focus)) for index in range(len(scene.entries))],
        WRITTEN if sample.written else GUIDED if sample.focus else FREE,
        sample.avoid,
        [START, *map(scene.read_id, reply)],
        [*map(scene.said_id, reply), END],
    )


def entries_said(scene: Scene, reply: list[str], text: str) -> set[int]:
    """The entries that a reply states. A common word, such as "film", counts only if nothing else does."""
    text_grams = grams(text)
    said: set[int] = set()
    common: set[int] = set()
    for index, entry in enumerate(scene.entries[1:], 1):
        if entry.fact and entry.value in scene.topics:
            named = (entry.head in reply) + (entry.value in reply)
            if named == 2 or (named and _share(entry.relation_grams, text_grams) >= 0.5):
                said.add(index)
        elif entry.value in reply or (entry.fact and _is_quoted(entry, text_grams)):
            is_common = entry.fact and scene.said[entry.position] < scene.vocabulary.sayable
            (common if is_common and scene.said[entry.position] != UNKNOWN else said).add(index)
    return said if any(scene.entries[index].fact for index in said) else said | common


def _is_quoted(entry: Entry, text_grams: frozenset[str]) -> bool:
    shared = entry.value_grams & text_grams
    if entry.value[0].isdigit():
        return any(gram[0].isdigit() and len(gram) > 1 for gram in shared)
    return len(shared) >= 4 or (len(shared) >= 2 and 2 * len(shared) >= len(entry.value_grams))


def _chosen(scene: Scene, sample: Sample) -> set[int]:
    topics = {key(item) for item in sample.focus if isinstance(item, str)}
    # As in training, where a reply that says a value counts as saying each fact that has it.
    values = {entry.value for entry in scene.entries if entry.fact in sample.focus} - set(scene.topics)
    return {
        index
        for index, entry in enumerate(scene.entries)
        if (entry.fact in sample.focus or entry.value in values if entry.fact else entry.value in topics)
    }


def _track(scene: Scene, history: tuple[str, ...], spoken: list[list[str]]) -> np.ndarray:
    heard = [grams(text).union(said) for text, said in zip(history, spoken, strict=True)]
    by_user, by_bot = set().union(*heard[-1::-2]), set().union(*heard[-2::-2])
    user_last, bot_last = set().union(*heard[-1:]), set().union(*heard[-2:-1])
    named = [word for utterance in spoken for word in utterance if word in scene.topics]
    rows = [
        [
            _share(entry.value_grams, by_bot),
            _share(entry.value_grams, by_user),
            _share(entry.value_grams, bot_last),
            _share(entry.value_grams, user_last),
            _share(entry.relation_grams, bot_last),
            _share(entry.relation_grams, user_last),
            entry.value in by_bot or entry.value in by_user,
            entry.head in named,
            entry.head in named[-1:],
        ]
        for entry in scene.entries
    ]
    return np.array(rows, dtype=np.float32)


def _share(part: frozenset[str], whole: Set[str]) -> float:
    """Five shared grams are as telling as all of a long value."""
    return 0.0 if part.isdisjoint(whole) else min(1.0, len(part & whole) / min(len(part), 5))
