"""Learns which words go with which relations: after "directed by", people only ever name a director."""

from collections import Counter, defaultdict

from engine.dialogue.replying.faithfulness import cued_values
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.vocabulary import Vocabulary
from engine.dialogue.sample import Dialogue

_ENOUGH = 12  # uses of a word
_COVERED = 0.93  # of them, by
_FEW = 4  # relations


def learn_cues(dialogues: list[Dialogue], vocabulary: Vocabulary) -> dict[str, list[str]]:
    uses = defaultdict(list)
    for dialogue in dialogues:
        scene = Scene(vocabulary, dialogue[0].goal, dialogue[0].knowledge)
        for sample in dialogue:
            for cue, relations in cued_values(scene.split(sample.response), scene):
                uses[cue].append(relations)
    covers = {cue: _cover(found) for cue, found in uses.items() if len(found) >= _ENOUGH}
    return {cue: relations for cue, relations in covers.items() if len(relations) <= _FEW}


def _cover(uses: list[set[str]]) -> list[str]:
    chosen, left = [], uses
    while len(left) > (1 - _COVERED) * len(uses):
        chosen.append(
            Counter(relation for relations in left for relation in sorted(relations)).most_common(1)[0][0]
        )
        left = [relations for relations in left if chosen[-1] not in relations]
    return chosen
