"""One user's reading of a message: a question, a statement, or neither. Reading changes nothing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from engine.knowledge.inference import Graph, Triple
from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.distillation import load_rules
from engine.knowledge.understanding.linker import Likeness, Linker, Mention
from engine.knowledge.understanding.meanings import Belief, Query, Reading, speaker
from engine.knowledge.understanding.mood import (
    as_asked,
    is_about_the_past,
    mood_of,
    sentences_of,
    without_lead_in,
)
from engine.knowledge.understanding.new_names import REFERENCE, could_be_name, is_reference, new_names
from engine.knowledge.understanding.questions import QuestionReader, worth
from engine.knowledge.understanding.remarks import RemarkReader
from engine.knowledge.understanding.schema import Schema
from engine.knowledge.understanding.statements import StatementReader
from engine.knowledge.understanding.triples import read_triple
from engine.knowledge.understanding.wordings import Wordings
from engine.store import Store, User

MAX_SENTENCES = 12
MAX_SENTENCE = 400  # characters
_PERSONAL = re.compile("he|she|him|her|his|他|她", re.IGNORECASE)
_SELF = re.compile(r"\b(?:I|my)\b|(?<!告诉)我(?![们想国])", re.IGNORECASE)
_FOLLOW_UP = re.compile(r"(?:(?:and )?(?:what|how) about |and |那么?|(?=.*呢))(.+?)呢?[?？]?", re.IGNORECASE)


@dataclass(frozen=True)
class Context:
    topics: Sequence[str] = ()  # what "it" and "she" may mean, the likeliest first
    people: Sequence[str] = ()  # those of them that are known to be people
    last: Query | None = None  # for "What about Titanic?"
    settled: Mapping[str, str] = field(default_factory=dict)  # names that need no more asking about
    expected: Sequence[str] = ()  # relations that the bot has asked about


class Reader:
    def __init__(self, store: Store, user: User, graph: Graph, patterns: str | Path | None = None) -> None:
        self.me = speaker(user)
        self.linker, self.schema = Linker(store, user, graph), Schema(graph)
        self.wordings = Wordings(store, user, self.schema)
        self._graph = graph
        self._revision: object = None
        self._last: tuple[str, Context, Reading] | None = None
        self._questions = QuestionReader(self.schema, self.wordings)
        self._remarks = RemarkReader(self.schema, load_rules(patterns), self.me)

    def read(self, text: str, context: Context) -> Reading:
        """The last reading is kept, so a caller may look at a sentence before it acts on it."""
        if self._revision != (revision := self._graph.revision):
            self.schema.refresh()
            self.wordings.refresh()
            self._revision, self._last = revision, None
        if self._last is None or self._last[:2] != (text, context):
            self._last = text, context, self._read(text, context)
        return self._last[2]

    def _read(self, text: str, context: Context) -> Reading:
        reading = read_triple(text, self.schema, self.linker) or self._message(text, context)
        triples = [*reading.facts, *reading.private, *reading.beliefs]
        names = [name for query in reading.queries[:1] for name in (query.entity, query.target)]
        names += [name for head, _, tail in triples for name in (head, tail) if name != self.me]
        about = [name for name in dict.fromkeys(names) if name]
        known = tuple(filter(self._graph.has_entity, about))
        return replace(reading, names=known, unknown=tuple(name for name in about if name not in known))

    def resolve(self, typed: str, context: Context) -> list[Mention]:
        """What a whole stretch of text names."""
        if name := context.settled.get(typed.casefold()):
            return [Mention(name, 0, len(typed), Likeness.EXACT)]
        if is_reference(typed) and context.topics:
            asked_about = context.topics[0].casefold() in context.settled
            return [
                Mention(context.topics[0], 0, len(typed), Likeness.EXACT if asked_about else Likeness.PRONOUN)
            ]
        if typed.lower() in classes.FUNCTION and typed != "US":
            return []
        return self.linker.resolve(typed, loosely=could_be_name(typed))

    def _message(self, text: str, context: Context) -> Reading:
        parts = sentences_of(text, self.linker.mentions)
        readings = []
        for part in parts[:MAX_SENTENCES]:
            readings.append(reading := self._sentence(part, context))
            if len(parts) > 1 and (topic := self._subject(part, reading)):  # "I saw Heat. Who directed it?"
                context = replace(
                    context, topics=[topic], people=(), settled={**context.settled, topic.casefold(): topic}
                )
        asked = [reading for reading in readings if reading.kind == "question"]
        if len(asked) > 1 and all(reading.queries and reading.queries[0].path for reading in asked):
            queries = tuple(query for reading in asked for query in reading.queries)
            if not any(query.target or reading.doubt for reading in asked for query in reading.queries):
                return Reading("question", queries)
        certain = takewhile(lambda reading: reading.withheld != "hedged", readings)  # a supposition runs on
        told = [reading for reading in certain if reading.kind == "statement"]
        if asked or not told:
            return asked[-1] if asked else next((r for r in readings if r.withheld), Reading())
        return replace(
            told[0],
            facts=tuple(fact for reading in told for fact in reading.facts),
            private=tuple(fact for reading in told for fact in reading.private),
            beliefs=tuple(belief for reading in told for belief in reading.beliefs),
            doubt=next((reading.doubt for reading in told if reading.doubt), None),
        )

    def _subject(self, text: str, reading: Reading) -> str | None:
        names = [query.entity for query in reading.queries]
        names += [
            name for fact in (*reading.facts, *reading.private) for name in fact[::2] if name != self.me
        ]
        return next(iter(names or [mention.name for mention in self.linker.find(text[:MAX_SENTENCE])]), None)

    def _sentence(self, text: str, context: Context) -> Reading:
        if len(text) > MAX_SENTENCE:
            return Reading(withheld="complex")
        if (follow_up := self._follow_up(text, context)) is not None:
            return follow_up
        mentions = self._mentions(text, context)
        opens_with_a_name = any(
            m.start == 0 and m.likeness == Likeness.EXACT and " " in m.name for m in mentions
        )
        if not opens_with_a_name and (rest := without_lead_in(text)) != text:
            text, mentions = rest, self._mentions(rest, context)
        mood = mood_of(text, mentions)
        if mood in ("wh", "yes/no"):
            if is_about_the_past(text) and not re.match("(?i)is |are ", text):
                return Reading("question", withheld="complex")
            if (asked := as_asked(text)) != text:
                text, mentions = asked, self._mentions(asked, context)
            return self._question(text, mentions, mood == "yes/no")
        if mood in ("negated", "hedged"):
            return Reading(withheld=mood)
        if told := self._statement(text, context):
            return told
        named = [mention for mention in mentions if mention.likeness > Likeness.PRONOUN]
        fragment = self._questions.understood(text, named, yes_no=False)  # "capital of France"
        if fragment is None or fragment.frame is None or classes.FIRST_PERSON & {*fragment.frame.texts}:
            return Reading()
        return fragment

    def _question(self, text: str, mentions: list[Mention], yes_no: bool) -> Reading:
        reading = self._questions.understood(text, mentions, yes_no)
        if reading and all(
            self._graph.has_entity(n) for q in reading.queries for n in (q.entity, q.target) if n
        ):
            return reading
        strange = [m for m in mentions if m.likeness == Likeness.NEW]
        strange.sort(key=lambda mention: -worth(mention, text))
        if near := [found for mention in strange[:3] for found in self.linker.near(mention)]:
            mentions = mentions + near
            reading = self._questions.understood(text, mentions, yes_no)
        return reading or self._questions.not_understood(text, mentions, yes_no)

    def _statement(self, text: str, context: Context) -> Reading | None:
        def resolve(typed: str) -> list[Mention]:
            return self.resolve(typed, context)

        if remark := self._remarks.read(text, resolve):
            return remark
        statement = StatementReader(self.schema, resolve, context.expected).read(text)
        if statement is None:
            return None
        own = tuple(fact for fact in statement.facts if self._is_own(fact))
        rest = tuple(fact for fact in statement.facts if fact not in own)
        facts, beliefs = (rest, ()) if statement.sure else ((), tuple(Belief(*fact) for fact in rest))
        return Reading("statement", (), facts, own, beliefs, doubt=statement.doubt, frame=statement.frame)

    def _is_own(self, fact: Triple) -> bool:
        return self.me.casefold() in (fact[0].casefold(), fact[2].casefold())

    def _follow_up(self, text: str, context: Context) -> Reading | None:
        found = _FOLLOW_UP.fullmatch(text) if context.last and context.last.target is None else None
        names = [m for m in self.resolve(found[1], context) if m.likeness >= Likeness.NEAR] if found else []
        if (
            context.last is None
            or len({mention.name for mention in names if mention.likeness == names[0].likeness}) != 1
        ):
            return None
        return Reading("question", (Query(names[0].name, context.last.path),))

    def _mentions(self, text: str, context: Context) -> list[Mention]:
        known = self.linker.mentions(text)
        spans = {(mention.start, mention.end) for mention in known}
        mentions = known + [m for m in new_names(text) if (m.start, m.end) not in spans]
        for typed, name in context.settled.items():
            if found := re.search(rf"(?<![A-Za-z]){re.escape(typed)}(?![A-Za-z])", text, re.IGNORECASE):
                settled = Mention(name, *found.span(), Likeness.EXACT)
                mentions = [m for m in mentions if (m.start, m.end) != found.span()] + [settled]
        references = [found.span() for found in REFERENCE.finditer(text)][:2] or [(0, 0)]
        topics = [
            Mention(topic, *span, Likeness.PRONOUN)
            for span in references
            for topic in (_PERSONAL.fullmatch(text[slice(*span)]) and context.people) or context.topics
        ]
        if self._graph.has_entity(self.me):
            selves = list(_SELF.finditer(text))[-1:]
            topics += [Mention(self.me, *found.span(), Likeness.PRONOUN) for found in selves]
        return mentions + topics
