"""The one decoding loop, for chat and evaluation alike: beam search, which is greedy at width 1."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.dialogue.replying.batch import Arrays, collate, pad
from engine.dialogue.replying.example import MAX_REPLY, Example
from engine.dialogue.replying.gains import Gains, Settings
from engine.dialogue.replying.runtime import Reading, Runtime
from engine.dialogue.replying.vocabulary import END, PAD, START, Vocabulary


class Found(NamedTuple):
    candidates: list[list[int]]  # said ids, best first
    selection: np.ndarray  # the weight of each entry


class Search:
    def __init__(self, runtime: Runtime, vocabulary: Vocabulary):
        self.runtime, self._gains = runtime, Gains(vocabulary)

    def run(self, examples: Sequence[Example], settings: Settings, steps: int = MAX_REPLY) -> list[Found]:
        reading = self.runtime.read(collate(examples))
        first, repeat = (
            gain.repeat(settings.beam, 1) for gain in self._gains.of(examples, reading.bag, settings)
        )
        inputs = _start(reading, settings.beam) | _guides(first, repeat, pair_gain=0, floor=settings.floor)
        replies = self.runtime.decode(reading, inputs, steps)["words"].tolist()
        return [
            Found([words[1 : words.index(END)] for words in candidates if END in words], selection)
            for candidates, selection in zip(replies, reading.selection, strict=True)
        ]

    def log_likelihood(self, examples: Sequence[Example]) -> float:
        """Of the examples' own replies, by gains that leave the search no other choice."""
        reading = self.runtime.read(collate(examples))
        beam, total = _start(reading, 1), 0.0
        for targets in pad([example.reply_said for example in examples]).T:
            gain = (np.arange(reading.bag.shape[2]) == targets[:, None, None]).astype(np.float32)
            beam = self.runtime.decode(reading, beam | _guides(gain, gain, pair_gain=1, floor=0), steps=1)
            total += float(np.log(beam["weights"][targets != PAD]).sum())
        return total


def _start(reading: Reading, width: int) -> Arrays:
    last = np.full((len(reading.start), width), START, np.int64)
    weights = np.zeros(last.shape, np.float32)
    weights[:, 0] = 1
    return {
        "state": reading.start.repeat(width, 1),
        "words": last[:, :, None],
        "last": last,
        "weights": weights,
    }


def _guides(first_gain: np.ndarray, repeat_gain: np.ndarray, pair_gain: float, floor: float) -> Arrays:
    count, width, _ = first_gain.shape
    return {
        "first_gain": first_gain,
        "repeat_gain": repeat_gain,
        "pair_gain": np.full(1, pair_gain, np.float32),
        "floor": np.full(1, floor, np.float32),
        "offsets": width * np.arange(count, dtype=np.int64)[:, None],  # of each turn's replies among all
    }
