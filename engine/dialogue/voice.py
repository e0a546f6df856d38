"""Words a planner's move. Where none of the model's candidates says just that fact, it is stated plainly."""

import re
from dataclasses import replace
from typing import NamedTuple

from engine.dialogue import words
from engine.dialogue.planner import Move
from engine.dialogue.responder import Reply, Responder
from engine.dialogue.sample import Sample, Triple
from engine.dialogue.topics import PRONOUNS, background, other_end, pronouns
from engine.dialogue.words import key
from engine.knowledge import sentence
from engine.knowledge.inference import Graph
from engine.knowledge.understanding.relation import relation_named
from engine.text.language import Phrase

_NAMING = Phrase("Let's talk about {topic}.", "我们聊聊{topic}吧。")
_NOD = Phrase("ok", "嗯")
_RECALLED = 4  # turns whose wording it avoids


class Worded(NamedTuple):
    sample: Sample  # what the model was given, with the text as its response
    plain: bool


class Voice:
    def __init__(self, graph: Graph, language: str):
        self._graph, self._language = graph, language
        self._said: list[Sample] = []

    def say(self, move: Move, responder: Responder) -> Worded:
        sample = self._sample(move)
        fact = move.fact
        candidates = responder.candidates(sample) if fact else []
        replies = [reply for reply in candidates if self._fits(reply, move, sample)]
        if replies:
            text = min(enumerate(replies), key=lambda ranked: self._staleness(*ranked))[1].text
        else:
            text = sentence(fact, self._language) if fact else _NAMING(self._language, topic=move.topic)
        self._said = [*self._said[-_RECALLED:], replace(sample, response=text)]
        return Worded(self._said[-1], not replies)

    def _sample(self, move: Move) -> Sample:
        """The model sees little besides the fact, so that it has little else to say."""
        ends = move.goal[0][1:]
        subjects = {move.topic, move.arrival or move.topic}
        known = [fact for topic in ends for fact in background(self._graph, topic)]
        usable = {word for topic in subjects for word in pronouns(self._graph, topic)}
        names = move.names if pronouns(self._graph, move.topic) else (*move.names, move.topic)
        unnamed = {key(end) for end in ends if end not in (move.fact or ()) and end not in subjects}
        named = _NAMING(self._language, topic=ends[0])
        earlier = [named] * move.stage + [said.response for said in self._said if said.goal == move.goal]
        history = tuple(
            text for said in earlier[len(earlier) - move.stage :] for text in (said, _NOD(self._language))
        )
        facts = (move.fact,) if move.fact else ()
        past = set() if move.fact and _is_past(move.fact) else {"was"}
        avoid = tuple(sorted(PRONOUNS - usable | unnamed | past))
        return Sample(move.goal, (*known, *facts), history, focus=(*facts, *names), avoid=avoid, written=True)

    def _fits(self, reply: Reply, move: Move, sample: Sample) -> bool:
        """Whether it names all that it must, and each pronoun suits what it stands for."""
        value = words.spoken(other_end(move.fact, move.topic), self._language) if move.fact else move.topic
        names = [value, *(item for item in sample.focus if isinstance(item, str))]
        if not all(key(name) in key(reply.text) for name in names) or (
            value[0].isdigit() and f"the {value}" in reply.text
        ):
            return False
        ours, theirs = (set(pronouns(self._graph, name)) for name in (move.topic, move.arrival or move.topic))
        before, _, after = " ".join(reply.tokens).partition(value)
        rest, *later = re.split("[.!?。！？]", after)
        spans = (before, ours), (rest, ours | theirs), (" ".join(later), theirs)
        return all(
            PRONOUNS.intersection(text.replace(move.topic, "").lower().split()) <= fitting
            for text, fitting in spans
        )

    def _staleness(self, rank: int, reply: Reply) -> float:
        """Of two good wordings, the one that sounds less like the last few."""
        recent = set().union(*(words.grams(said.response) for said in self._said[-2:]))
        facts = words.grams(" ".join(part for fact in reply.facts for part in fact))
        return rank + 1.5 * len(words.grams(reply.text) & recent - facts)


def _is_past(fact: Triple) -> bool:
    relation = relation_named(fact[1])
    return relation.phrase.startswith("was ") or relation.tail_kind == "time"
