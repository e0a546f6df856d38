"""What a reply must pass before it is shown.

Names need no check: the model can only copy them. What is left is a number pieced together, a true
value under the wrong relation, a true value pinned on the wrong topic, and rambling.
"""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from engine.dialogue.replying.phrasing import is_attested
from engine.dialogue.replying.scene import Scene
from engine.dialogue.sample import Sample
from engine.knowledge.understanding.relation import relation_named
from engine.text.language import HAN

_DIGITS = re.compile(r"\d+")
_TWICE = re.compile(rf"([{HAN}]{{4}}|\d{{4}}).*\1")
_RIDDLE_AFTER_ANSWER = re.compile(r"\|(，.*)?，你知道[他她]?是谁")
_CLAUSE_ENDS = frozenset("，。！？；,.!?;")


def is_faithful(reply: list[str], text: str, scene: Scene, sample: Sample) -> bool:
    """`reply` is the keys of the words of `text`. The chat's own manner is held to its frames instead."""
    if unsupported_numbers(text, sample):
        return False
    asked = [entry for entry in scene.entries if entry.fact in sample.focus]
    if asked and sample.written and scene.vocabulary.phrasing:
        # The model may say a value and its suffix as one word, and jieba may join others.
        return any(is_attested(words, scene, asked[0]) for words in (reply, scene.split(text)))
    return not (wrong_relation(reply, scene) or wrong_topic(reply, scene) or rambles(reply, scene))


def unsupported_numbers(text: str, sample: Sample) -> set[str]:
    stated = set(_DIGITS.findall(text))
    if stated:
        sources = [*sample.history, *(part for fact in (*sample.goal, *sample.knowledge) for part in fact)]
        stated -= set(_DIGITS.findall(" ".join(sources)))
    return stated


def cued_values(reply: list[str], scene: Scene) -> Iterator[tuple[str, set[str]]]:
    """The words around each value, as in "directed by _", and the relations that this value has."""
    for index, word in enumerate(reply):
        if relations := scene.relations_of.get(word):
            for size in (1, 2):
                before, after = reply[max(0, index - size) : index], reply[index + 1 : index + 1 + size]
                for words, cue in ((before, [*before, "_"]), (after, ["_", *after])):
                    if len(words) == size and _CLAUSE_ENDS.isdisjoint(words):
                        yield " ".join(cue), relations


def wrong_relation(reply: list[str], scene: Scene) -> bool:
    """A relation that training never saw is judged only by the cues that name another."""
    vocabulary = scene.vocabulary
    for cue, relations in cued_values(reply, scene):
        fitting = vocabulary.cues.get(cue)
        if fitting and relations.isdisjoint(fitting):
            names_one = any(
                len(word) > 1 and word in relation for word in cue.split() for relation in fitting
            )
            if names_one or relations <= vocabulary.cued:
                return True
    return any(_misnamed(*words, scene) for words in zip(reply, reply[1:], reply[2:], strict=False))


def _misnamed(relation: str, verb: str, value: str, scene: Scene) -> bool:
    """ "Her home is Leo". Not so "the director is a Leo": a person's role stands for the person."""
    if verb != "是" or not any(relation == entry.relation for entry in scene.entries):
        return False
    if value in scene.topics or (
        value in scene.vocabulary.ids and relation_named(relation).tail_kind == "person"
    ):
        return False
    stated = scene.said_id(value)
    relations = {
        scene.entries[entry].relation
        for word, entry in zip(scene.said, scene.entry_of, strict=True)
        if word == stated
    }
    return stated >= scene.vocabulary.sayable and relation not in relations


def wrong_topic(reply: list[str], scene: Scene) -> bool:
    """A value follows one topic's name, and belongs only to another that the reply never names."""
    named = None
    for word in reply:
        if word in scene.topics:
            named = word
        elif named and word in scene.said_ids:
            heads = {entry.head for entry in scene.entries if entry.value == word}
            if heads and heads.isdisjoint(reply):
                return True
    return False


def rambles(reply: list[str], scene: Scene) -> bool:
    """It says something twice, or names a topic and then asks who that is."""
    text = "".join("|" if word in scene.topics else word for word in reply)
    long = [word for word in reply if len(word) > 1 and word not in scene.topics and not word.isascii()]
    stutters = any(
        first.startswith(second) or first.endswith(second)
        for first, second in combinations(long, 2)
        if first != second
    )
    stutters |= any(first == second and len(first) > 1 for first, second in pairwise(reply))
    return stutters or bool(_TWICE.search(text) or _RIDDLE_AFTER_ANSWER.search(text))
