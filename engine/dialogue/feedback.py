"""Users' approved opinions of replies, as samples to learn from."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from engine.dialogue.sample import Dialogue, Sample
from engine.errors import InputError
from engine.store import Store


def context_of(sample: Sample) -> dict[str, Any]:
    return {field: getattr(sample, field) for field in ("goal", "knowledge", "history", "response")}


def approved_dialogues(store: Store, language: str | None = None) -> dict[str, list[Dialogue]]:
    """By language: the model's wordings that were liked, and better ones that users wrote."""
    dialogues = defaultdict(list)
    for feedback in store.feedback.all(language, approved=True):
        if feedback.context and (feedback.better or feedback.rating == 1):
            sample = Sample.of(feedback.context)
            dialogues[feedback.language].append(
                [replace(sample, response=feedback.better or sample.response, written=True)]
            )
    if not dialogues:
        raise InputError(
            "there is no approved feedback to learn from: approve some in the page, or name a file"
        )
    return dialogues
