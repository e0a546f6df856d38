"""Words a planner's move. Where none of the model's candidates says just that fact, it is stated plainly."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.dialogue.leading.planner import ARRIVED, DWELLING, OPENING, Move
from engine.dialogue.leading.topics import PRONOUNS, background, other_end, pronouns
from engine.dialogue.replying import words
from engine.dialogue.replying.vocabulary import Vocabulary
from engine.dialogue.replying.words import key
from engine.dialogue.responder import NAMING, Reply, Responder
from engine.dialogue.sample import Sample, Triple
from engine.knowledge import sentence
from engine.knowledge.inference import Graph
from engine.knowledge.understanding.relation import relation_named
from engine.text.language import Phrase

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
        for sample in self._attempts(move, responder.vocabulary):
            if replies := [
                reply for reply in responder.candidates(sample) if self._fits(reply, move, sample)
            ]:
                text = min(enumerate(replies), key=lambda ranked: self._staleness(*ranked))[1].text
                return Worded(self._remember(sample, text), plain=False)
        text = sentence(move.fact, self._language) if move.fact else NAMING(self._language, topic=move.topic)
        return Worded(self._remember(self._sample(move), text), plain=True)

    def _remember(self, sample: Sample, text: str) -> Sample:
        self._said = [*self._said[-_RECALLED:], replace(sample, response=text)]
        return self._said[-1]

    def _attempts(self, move: Move, vocabulary: Vocabulary) -> Iterator[Sample]:
        """A review is best quoted as people do it. Another stage brings other frames."""
        if move.fact:
            sample, relation = self._sample(move), key(relation_named(move.fact[1]).plain)
            if relation in vocabulary.quoted and relation not in vocabulary.phrasing:
                yield replace(sample, written=False)
            yield sample
            named = tuple(dict.fromkeys((*move.names, move.topic)))
            yield self._sample(
                replace(move, names=named, stage=ARRIVED if move.stage == DWELLING else DWELLING)
            )

    def _sample(self, move: Move) -> Sample:
        """The model sees little besides the fact, so that it has little else to say."""
        ends = move.goal[0][1:]
        subjects = {move.topic, move.arrival or move.topic}
        known = [fact for topic in ends for fact in background(self._graph, topic)]
        usable = {word for topic in subjects for word in pronouns(self._graph, topic)}
        names = move.names if pronouns(self._graph, move.topic) else (*move.names, move.topic)
        unnamed = {key(end) for end in ends if end not in (move.fact or ()) and end not in subjects}
        named = NAMING(self._language, topic=ends[0])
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
        if not all(key(name) in key(reply.text) for name in names) or value + value[-1] in reply.text:
            return False
        before, _, after = " ".join(reply.tokens).partition(value)
        if move.stage != OPENING and re.search("[?？]", before):  # it asks again whether one knows the topic
            return False
        if not sample.written and len(before) < len(
            "网评 说"
        ):  # a review must not pass for the bot's own words
            return False
        ours, theirs = (set(pronouns(self._graph, name)) for name in (move.topic, move.arrival or move.topic))
        rest, *later = re.split("[.!?。！？]", after.replace("of that", "it"))
        clause, *clauses = re.split("[,，]", rest)
        spans = (f"{before} {clause}", ours), (" ".join(clauses), ours | theirs), (" ".join(later), theirs)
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
