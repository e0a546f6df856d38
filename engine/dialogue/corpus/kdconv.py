"""KdConv (Zhou et al. 2020) has no goals and no bot side, so both speakers' turns are samples."""

import re
from typing import Any

from engine.dialogue.sample import Dialogue, derived_opening, turns_at

_DISAMBIGUATION = re.compile("(?<=.)（.*）$")


def turns(record: dict[str, Any]) -> Dialogue:
    said = tuple(message["message"] for message in record["messages"])
    facts = [
        (_DISAMBIGUATION.sub("", used["name"]), used["attrname"], used["attrvalue"])
        for message in record["messages"]
        for used in message.get("attrs", ())
    ]
    topics = list(dict.fromkeys(head for head, _, _ in facts))[:2]
    return turns_at(derived_opening(topics[0], topics[-1], facts), said, range(len(said))) if facts else []
