"""What "she", "it" or a question with no subject may be about."""

import re

from engine.dialogue.leading.topics import PRONOUNS, is_person, pronouns
from engine.knowledge.inference import Graph

_SOMEONE = re.compile(r"\b(he|she|him|her|his)\b|(?<!其)他|她", re.IGNORECASE)
_SOMETHING = re.compile(r"\b(it|its|(that|this|the) (film|movie))\b|它|[这那]部", re.IGNORECASE)


def referents(graph: Graph, sentence: str, recent: list[str], answers: tuple[str, ...]) -> list[str]:
    """Those of the recent topics that fit, in their order.

    Someone whom the user has just asked about comes before anyone whom the bot brought up.
    """
    fitting = recent
    if said := _SOMEONE.search(sentence):
        people = (name for name in (*answers[:1], *recent) if is_person(graph, name))
        fitting = [name for name in people if said[0].lower() in (pronouns(graph, name) or PRONOUNS)]
    elif _SOMETHING.search(sentence):
        fitting = [name for name in recent if not is_person(graph, name)]
    return fitting
