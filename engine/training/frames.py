"""Learns the frames of `engine.dialogue.replying.phrasing` from dialogues in the chat's own manner."""

import re
from collections import Counter, defaultdict

from engine.dialogue.replying.example import entries_said
from engine.dialogue.replying.phrasing import ANY, frame, names_relation
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.vocabulary import Vocabulary
from engine.dialogue.sample import Dialogue

_RARE = 5  # uses of a relation
_ARTICLED = re.compile("the <(head|tail|topic)>")  # right for some names only
_WIDESPREAD = 3  # rare relations that share a clause


def frames_used(dialogues: list[Dialogue], vocabulary: Vocabulary) -> dict[str, list[list[str]]]:
    """By relation, of the turns that state one value."""
    uses = defaultdict(list)
    for dialogue in (dialogue for dialogue in dialogues if dialogue[0].written):
        scene = Scene(vocabulary, dialogue[0].goal, dialogue[0].knowledge)
        for sample in dialogue:
            reply = scene.split(sample.response)
            said = [scene.entries[index] for index in sorted(entries_said(scene, reply, sample.response))]
            facts = [entry for entry in said if entry.fact]
            if len({(entry.relation, entry.value) for entry in facts}) == 1:
                entry = next((entry for entry in reversed(facts) if entry.head in reply), facts[0])
                uses[entry.relation].append(frame(reply, scene, entry))
    return uses


def learn_phrasing(dialogues: list[Dialogue], vocabulary: Vocabulary) -> dict[str, list[str]]:
    """Each common relation's own clauses, and those that spell out several rare relations and so suit any."""
    uses = frames_used(dialogues, vocabulary)
    own = {relation: _clauses(frames) for relation, frames in uses.items() if len(frames) >= _RARE}
    rare = (
        [clauses for clauses in frames if any(map(names_relation, clauses))]
        for relation, frames in uses.items()
        if relation not in own
    )
    spread = Counter(clause for frames in rare for clause in _clauses(frames))
    shared = sorted(
        clause for clause, count in spread.items() if count >= _WIDESPREAD and not _ARTICLED.search(clause)
    )
    return {ANY: shared, **own} if shared else {}


def with_frames_of(dialogues: list[Dialogue], vocabulary: Vocabulary) -> dict[str, list[str]]:
    """The vocabulary's phrasing, widened by replies that the operator approved."""
    phrasing = dict(vocabulary.phrasing)
    for relation, frames in frames_used(dialogues, vocabulary).items() if phrasing else ():
        phrasing[relation] = sorted({*phrasing.get(relation, ()), *_clauses(frames)})
    return phrasing


def _clauses(frames: list[list[str]]) -> list[str]:
    return sorted(set().union(*frames))
