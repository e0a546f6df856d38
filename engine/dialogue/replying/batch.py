"""Examples padded into the encoder's inputs.

Shapes, here and in the model: S scenes, N turns, L words of facts, F entries, H words of history.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.dialogue.replying.example import Example

Arrays = dict[str, np.ndarray]


def collate(examples: Sequence[Example]) -> Arrays:
    scenes = {
        scene: index for index, scene in enumerate(dict.fromkeys(example.scene for example in examples))
    }
    return {
        "facts": pad([scene.read for scene in scenes]),  # [S, L]
        "roles": pad([scene.roles for scene in scenes]),  # [S, L]
        "entry_of": pad([scene.entry_of for scene in scenes]),  # [S, L]
        "said_ids": pad([scene.said for scene in scenes]),  # [S, L]
        "goal": pad([scene.read[: scene.goal_length] for scene in scenes]),  # [S, G]
        "values": pad([[entry.position for entry in scene.entries] for scene in scenes], fill=-1),  # [S, F]
        "scene": np.array([scenes[example.scene] for example in examples]),  # [N]
        "history": pad([example.history for example in examples]),  # [N, H]
        "turn": np.array([example.turn for example in examples]),  # [N]
        "manner": np.array([example.manner for example in examples]),  # [N]
        "heard": pad([example.heard for example in examples]),  # [N, L]
        "tracked": pad([example.tracked for example in examples], np.float32),  # [N, F, TRACKED]
        "focus": pad([example.focus for example in examples], np.float32),  # [N, F]
    }


def pad(rows: Sequence[Any], dtype: type = np.int64, fill: int = 0) -> np.ndarray:
    if len(rows) == 1:  # as in every chat turn
        return np.array(rows, dtype)
    padded: np.ndarray = np.full((len(rows), max(map(len, rows)), *np.shape(rows[0][0])), fill, dtype)
    for target, row in zip(padded, rows, strict=True):
        target[: len(row)] = row
    return padded
