"""DuRecDial 2.0 (Liu et al. 2021). The goal is its first two topics; samples are the bot's turns on facts."""

import re
from typing import Any

from engine.dialogue.sample import Dialogue, derived_opening, turns_at


def turns(record: dict[str, Any]) -> Dialogue:
    said = tuple(re.sub(r"^\[\d+\] ?", "", utterance) for utterance in record["conversation"])
    used = {
        turn: (fact[0], fact[1].lower(), fact[2])
        for turn, fact in enumerate(record["knowledge"])
        if fact and fact[0] in record["goal_topic_list"]
    }
    topics = list(dict.fromkeys(head for head, _, _ in used.values()))[:2]
    if not topics:
        return []
    first = 0 if record["goal"].startswith("[1]Greetings") else 1  # otherwise the user opens
    opening = derived_opening(topics[0], topics[-1], list(used.values()))
    return turns_at(opening, said, [turn for turn in range(first, len(said), 2) if turn in used])
