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
from engine.text.language import Phrase, language_of

_NOD = Phrase("ok", "嗯")
_ATTRIBUTION = 4  # characters before a quoted review, so that it does not pass for the bot's own words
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
        if move.fact and language_of(move.fact[1]) == self._language:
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
        ends, facts = move.goal[0][1:], (move.fact,) if move.fact else ()
        known = [fact for topic in ends for fact in background(self._graph, topic)]
        names = move.names if pronouns(self._graph, move.topic) else (*move.names, move.topic)
        earlier = [NAMING(self._language, topic=ends[0])] * move.stage
        earlier += [said.response for said in self._said if said.goal == move.goal]
        nod = _NOD(self._language)
        history = tuple(text for said in earlier[len(earlier) - move.stage :] for text in (said, nod))
        avoid = tuple(sorted(self._unfitting(move, move.fact))) if move.fact else ()
        return Sample(move.goal, (*known, *facts), history, focus=(*facts, *names), avoid=avoid, written=True)

    def _unfitting(self, move: Move, fact: Triple) -> Iterator[str]:
        """Words that would be wrong here, however well they read."""
        subjects, relation = {move.topic, move.arrival or move.topic}, relation_named(fact[1])
        yield from PRONOUNS.difference(*(pronouns(self._graph, topic) for topic in subjects))
        yield from (key(end) for end in move.goal[0][1:] if end not in fact and end not in subjects)
        if not relation.phrase.startswith("was ") and relation.tail_kind != "time":
            yield "was"
        if len(self._graph.tails(fact[0], fact[1], 2)) < 2:
            yield "one"
        if fact not in move.goal[2:]:  # only the second of two links shares its value
            yield from ("too", "也")

    def _fits(self, reply: Reply, move: Move, sample: Sample) -> bool:
        value = words.spoken(other_end(move.fact, move.topic), self._language) if move.fact else move.topic
        names = [value, *(item for item in sample.focus if isinstance(item, str))]
        before, _, after = " ".join(reply.tokens).partition(value)
        questions = re.findall("[^.!?。！？]*[?？]", reply.text)
        asks_if_known = any(move.topic in question and value not in question for question in questions)
        return (
            all(key(name) in key(reply.text) for name in names)
            and value + value[-1] not in reply.text  # as in 短片片
            and (move.stage == OPENING or not asks_if_known)
            and (sample.written or len(before) >= _ATTRIBUTION)
            and self._pronouns_suit(move, before, after)
        )

    def _pronouns_suit(self, move: Move, before: str, after: str) -> bool:
        """Through the value's clause they stand for the topic; in a later sentence, for the next one."""
        ours, theirs = (set(pronouns(self._graph, name)) for name in (move.topic, move.arrival or move.topic))
        if move.arrival and move.arrival not in move.goal[0]:  # a shared value is not asked about
            theirs = set()
        rest, *later = re.split("[.!?。！？]", after.replace("of that", "it"))
        clause, *clauses = re.split("[,，]", rest)
        spans = (f"{before} {clause}", ours), (" ".join(clauses), ours | theirs), (" ".join(later), theirs)
        return all(
            PRONOUNS.intersection(text.replace(move.topic, "").lower().split()) <= fitting
            for text, fitting in spans
        )

    def _staleness(self, rank: int, reply: Reply) -> float:
        """Of two good wordings, the one that sounds less like the last few."""
        recent = set().union(*(words.grams(said.response) for said in self._said[-3:]))
        facts = words.grams(" ".join(part for fact in reply.facts for part in fact))
        return rank + 2 * len(words.grams(reply.text) & recent - facts)
