"""DuConv's shapes (Wu et al. 2019): a conversation that the bot opens, or a history and its response."""

from dataclasses import replace
from typing import Any

from engine.dialogue.sample import Dialogue, Sample, turns_at, utterances
from engine.errors import InputError


def turns(record: dict[str, Any]) -> Dialogue:
    if "conversation" in record:
        said = utterances(record, "conversation")
        samples = turns_at(Sample.of({**record, "history": []}), said, range(0, len(said), 2))
    else:
        sample = Sample.of(record)
        samples = [sample] if sample.response.strip() else []
    if not samples:
        raise InputError("there is no reply to learn from: give a conversation, or a history and a response")
    # The page saves approved feedback with this mark, as it is in the chat's own manner.
    return [replace(sample, written=record.get("written") is True) for sample in samples]
