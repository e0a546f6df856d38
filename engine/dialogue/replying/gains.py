"""What search multiplies each word's chance by.

Likelihood alone prefers short, empty replies. So a word gains by the overlap that it is expected to
add: its length, times the chance that a person would have said it here, less a cost for saying it.
That chance comes from the model's bag of words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.dialogue.replying.example import FREE, WRITTEN, Example
from engine.dialogue.replying.phrasing import ANY, words_of_frames
from engine.dialogue.replying.vocabulary import END, SPECIALS, START, TOPIC_A, TOPIC_B, UNKNOWN, Vocabulary
from engine.errors import InputError

MAX_BEAM = 64
_TYPICAL_WORDS = 13  # turns a word's share of the bag into how often it is expected in a reply
_LONGEST_REWARDED = 8  # characters: a long quotation is no better than a name
_SAID_AGAIN = 1e-3  # the gain of a name or value that the reply has already
_LONG_WORD_AGAIN = 0.3  # only particles and punctuation come twice freely
_FOCUS = 8.0  # the gain of one that a planner asked for


@dataclass(frozen=True)
class Settings:
    beam: int = 5
    length_reward: float = 0.9  # the rewards are natural logarithms of gains
    overlap_reward: float = 4.0
    overlap_cost: float = 0.1
    floor: float = 0.01  # taken off each word's chance, so that no reward can buy an unlikely one

    def __post_init__(self) -> None:
        if not (isinstance(self.beam, int) and 1 <= self.beam <= MAX_BEAM):
            raise InputError(f"beam must be a whole number from 1 to {MAX_BEAM}, not {self.beam!r}")
        if not all(isinstance(value, int | float) for value in vars(self).values()):
            raise InputError(f"the settings of search must be numbers: {self}")


class Gains:
    def __init__(self, vocabulary: Vocabulary):
        self._sayable = vocabulary.sayable
        self._wordings = {
            relation: words_of_frames(clauses) for relation, clauses in vocabulary.frames.items()
        }
        self._sizes = np.array([_size(word) for word in vocabulary.words[: vocabulary.sayable]], np.float32)

    def of(
        self, examples: Sequence[Example], bags: np.ndarray, settings: Settings
    ) -> tuple[np.ndarray, np.ndarray]:
        """bags [N, 1, W] → the gains of a word's first use and of any later one, each [N, 1, W]"""
        first, repeat = np.empty_like(bags), np.empty_like(bags)
        for row, example in enumerate(examples):
            if example.manner == FREE:
                first[row], repeat[row] = self._by_overlap(example, _TYPICAL_WORDS * bags[row, 0], settings)
            else:
                first[row], repeat[row] = self._by_focus(example, bags.shape[2])
        first[:, :, END] = 1
        first[:, :, UNKNOWN] = first[:, :, START : len(SPECIALS)] = repeat[:, :, START] = 0
        repeat[:, :, TOPIC_A : TOPIC_B + 1] = repeat[:, :, self._sayable :] = _SAID_AGAIN
        return first, repeat

    def _by_overlap(
        self, example: Example, expected: np.ndarray, settings: Settings
    ) -> tuple[np.ndarray, np.ndarray]:
        scene, sizes = example.scene, np.zeros_like(expected)
        sizes[: self._sayable] = self._sizes
        sizes[list(scene.spellings)] = list(map(_size, scene.spellings.values()))
        never, worth = np.exp(-expected), settings.overlap_reward * sizes
        certain = settings.length_reward + worth * (1 - settings.overlap_cost)
        first = np.exp(certain - worth * never)
        repeat = np.where(sizes > 1, _LONG_WORD_AGAIN, first * np.exp(-worth * never * expected))
        # A value and its pieces would add the same overlap twice, so only the likelier is rewarded.
        unrewarded: list[int] = []
        for whole, pieces in scene.pieces.items():
            likelier = expected.item(whole) * len(pieces) >= sum(map(expected.item, pieces))
            unrewarded += pieces if likelier else [whole]
        first[unrewarded] = np.minimum(first[unrewarded], 1)
        return first, repeat

    def _by_focus(self, example: Example, width: int) -> tuple[np.ndarray, np.ndarray]:
        """The chat's own manner keeps to the words of its frames and its facts."""
        scene = example.scene
        chosen = [index for index, focus in enumerate(example.focus) if focus and index]
        gains = np.ones(width, np.float32)
        if example.manner == WRITTEN and self._wordings:
            relations = [ANY, *(scene.entries[index].relation for index in chosen)]
            gains[:] = 0
            gains[
                [scene.said_id(word) for relation in relations for word in self._wordings.get(relation, ())]
            ] = 1
            gains[
                [word for word, entry in zip(scene.said, scene.entry_of, strict=True) if entry in chosen]
            ] = 1
        gains[[scene.said_id(word) for word in example.avoid]] = 0
        first = gains.copy()
        first[[scene.said[scene.entries[index].position] for index in chosen]] = _FOCUS
        return first, gains


@lru_cache(maxsize=1 << 14)
def _size(word: str) -> float:
    """In Chinese characters, as which three letters count."""
    latin = word.isascii() and word.isalpha()
    return min(_LONGEST_REWARDED, max(1, len(word) / 3) if latin else len(word) - word.count(" "))
