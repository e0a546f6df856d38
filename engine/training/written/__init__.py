"""The model-written dialogues, which teach the wording that the chat uses."""

from dataclasses import replace
from pathlib import Path

from engine.dialogue.corpus import Dialogue, read_dialogues

_CHECKED = 12  # one dialogue in this many is never trained on


def written_dialogues(language: str) -> tuple[list[Dialogue], list[Dialogue]]:
    """Those to train on, and those by which `adapt` checks that a model has kept its wording."""
    dialogues = read_dialogues(Path(__file__).parent / f"{language}.jsonl")
    marked = [[replace(sample, written=True) for sample in dialogue] for dialogue in dialogues]
    return [dialogue for index, dialogue in enumerate(marked) if index % _CHECKED], marked[::_CHECKED]
