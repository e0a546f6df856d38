"""The question-and-answer skill: hears a sentence, and starts or continues the dialogue that it calls for."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.knowledge import phrases
from engine.knowledge.answers import follow, stored_answer
from engine.knowledge.asking import Inquiry
from engine.knowledge.clashes import rivals
from engine.knowledge.clues import Request
from engine.knowledge.conversation import ChangeOfSubject, Conversation, Exchange
from engine.knowledge.corrections import correct, is_correction
from engine.knowledge.teaching import learn, store_facts, take_back
from engine.knowledge.understanding.linker import Likeness
from engine.knowledge.understanding.meanings import Query, Reading
from engine.knowledge.understanding.reader import Context
from engine.knowledge.verification import ask_about, pending_item
from engine.store import Fact, Store, User, identify
from engine.text.language import Language, checked_language, language_of
from engine.text.message import checked_message
from engine.text.replies import read_reply
from engine.turn import Turn

TURNS_BETWEEN_CHECKS = 4  # of another user's pending fact, unasked
_FORGET = re.compile(r"(?:please )?forget (?:that )?(.+)|请?(?:忘掉|忘记)[：:，]?(.+)", re.IGNORECASE)


class Knowledge:
    """One user's conversation. It replies in the language of each sentence, unless `language` is given.

    `patterns` is a YAML file of more distillation patterns. `max_questions` limits the asking for one query.
    """

    def __init__(
        self,
        store: Store,
        user: User = None,
        language: str | None = None,
        patterns: str | Path | None = None,
        max_questions: int = 4,
    ) -> None:
        self.store, self.user, self.max_questions = store, identify(user), max_questions
        self._talk = talk = Conversation(store, self.user, patterns)
        self.graph, self.reasoner, self.linker = talk.graph, talk.reasoner, talk.reader.linker
        self._follows_language = language is None
        self.language = language or "en"
        self.waiting = False  # for the answer to a question of its own
        self._open: Exchange[Turn] | None = None
        self._inquiry: Inquiry | None = None
        self._turns_since_check = TURNS_BETWEEN_CHECKS

    @property
    def language(self) -> Language:
        return self._talk.language

    @language.setter
    def language(self, language: str) -> None:
        self._talk.language = checked_language(language)

    @property
    def request(self) -> Request | None:
        return self._inquiry.request if self._inquiry and self.waiting else None

    def say(self, text: str, topic: str | None = None) -> Turn:
        """`topic` is what "it" and "she" mean; by default, what was last spoken of."""
        text = checked_message(text)
        self._turns_since_check += 1
        if self._open is not None:
            with suppress(ChangeOfSubject):
                return self._advance(self._open, text)
        return self._advance(self._respond(text, self._context(topic)))

    def verify(self) -> Turn | None:
        """A question on another user's pending fact or wording, to be answered with yes, no or skip."""
        item = pending_item(self._talk, self._talk.context.topics)
        if item is None:
            return None
        self._turns_since_check = 0
        return self._advance(ask_about(self._talk, item))

    def read(self, text: str, topic: str | None = None) -> Reading:
        """What the sentence would be taken to mean. Nothing is stored or asked."""
        return self._talk.reader.read(checked_message(text), self._context(topic))

    def answer(self, text: str, topic: str | None = None) -> Turn | None:
        """A stored answer, or None. Nothing is inferred, asked or written."""
        reading = self.read(text, topic)
        if not reading.queries or reading.doubt:
            return None
        self._follow_language(text, reading)
        return self._stored(reading)

    def _context(self, topic: str | None) -> Context:
        return self._talk.context if topic is None else Context([topic], last=self._talk.context.last)

    def _advance(self, dialogue: Exchange[Turn], reply: str | None = None) -> Turn:
        self._open, self.waiting = None, False
        try:
            turn = next(dialogue) if reply is None else dialogue.send(reply)
        except StopIteration as end:
            return end.value
        self._open, self.waiting = dialogue, turn.kind == "question"
        return turn

    def _respond(self, text: str, context: Context) -> Exchange[Turn]:
        talk, self._inquiry = self._talk, None
        if read_reply(text) and not self.graph.has_entity(text):
            return Turn("declined", talk.say(phrases.NEVER_MIND))
        self._follow_language(text, reading := talk.reader.read(text, context))
        if (found := _FORGET.fullmatch(text)) and not reading.queries:
            told = talk.reader.read(found[1] or found[2], context)
            return take_back(talk, [*told.facts, *told.private])
        if reading.doubt:
            reading = yield from talk.read(text, context)
        if reading.queries:
            return (yield from self._question(reading))
        if reading.kind == "statement":
            return (yield from self._statement(reading))
        phrase = phrases.NO_SUBJECT if reading.kind == "question" else phrases.NOT_UNDERSTOOD
        return Turn("declined", talk.say(phrases.WITHHELD.get(reading.withheld or "", phrase)))

    def _question(self, reading: Reading) -> Exchange[Turn]:
        talk, query = self._talk, reading.queries[0]
        talk.context = Context([query.entity], last=query)
        turn = self._stored(reading) or (yield from self._inquire(reading))
        while turn.kind == "answer":
            answer = turn.answers if len(turn.answers) == 1 and query.path else ()
            is_person = answer and talk.schema.kind(query.path[-1]) == "person"
            talk.context = Context([query.entity, *answer], answer if is_person else (), last=query)
            reply = yield from self._wait(turn, talk.context.topics)
            if isinstance(reply, Turn):
                return reply
            if turn.inferred and read_reply(reply) == "yes":
                private = any(fact.status == "private" for fact in turn.facts)
                return store_facts(talk, *(((), [turn.inferred]) if private else ([turn.inferred], ())))
            if not is_correction(reply):
                raise ChangeOfSubject
            turn = yield from correct(talk, reading, turn, reply)
        return turn

    def _statement(self, reading: Reading) -> Exchange[Turn]:
        talk = self._talk
        told = (*reading.facts, *reading.private)
        names = [name for fact in told for name in fact[::2] if name != talk.reader.me]
        talk.context = Context(names[:1])
        turn = yield from learn(talk, reading)
        reply = yield from self._wait(turn, names)
        if isinstance(reply, Turn):
            return reply
        if read_reply(reply) not in ("undo", "wrong", "cancel"):
            raise ChangeOfSubject
        return take_back(talk, turn.facts)

    def _wait(self, turn: Turn, near: Sequence[str]) -> Exchange[str | Turn]:
        """The reply to a turn; or, if the turn could ask about a pending fact nearby, the outcome of that."""
        if item := not turn.options and self._to_check(near):
            return (yield from ask_about(self._talk, item, after=turn))
        return (yield turn)

    def _to_check(self, near: Sequence[str]) -> Fact | None:
        due = self._turns_since_check >= TURNS_BETWEEN_CHECKS
        if item := self.store.to_verify(self.user, near) if due else None:
            self._turns_since_check = 0
        return item

    def _stored(self, reading: Reading) -> Turn | None:
        frame = reading.frame
        turn = stored_answer(self._talk, reading.queries, counting=bool(frame and frame.counts))
        if turn and frame and frame.topic.likeness == Likeness.NEAR:
            return replace(turn, text=self._talk.say(phrases.TAKEN_AS, name=frame.topic.name) + turn.text)
        return turn

    def _inquire(self, reading: Reading) -> Exchange[Turn]:
        talk, query = self._talk, self._last_step(reading.queries[0])
        if query is None:
            return Turn("declined", talk.say(phrases.UNKNOWN))
        asked = query.path[0].triple(query.entity, query.target) if query.path and query.target else None
        if known := asked and rivals(talk.schema, asked):  # it has its one value: no use pursuing another
            text = talk.say(phrases.ONLY_KNOWN, facts=talk.state(known))
            return Turn("declined", text, facts=talk.stored(known))
        if item := self._to_check([query.entity]):
            unknown = Turn("question", talk.say(phrases.NOT_YET).strip(), facts=(item,))
            return (yield from ask_about(talk, item, after=unknown))
        if query != reading.queries[0]:
            reading = Reading("question", (query,))
        self._inquiry = Inquiry(talk, reading, self.max_questions)
        return (yield from self._inquiry.run())

    def _last_step(self, query: Query) -> Query | None:
        """A two-step query is inferred or asked about only where its first step has one stored end."""
        if len(query.path) < 2:
            return query
        middles = list(follow(self._talk.schema, query.entity, query.path[:1]))
        if len(middles) != 1 or query.path[0] == query.path[1].reversed():
            return None
        return Query(middles[0], query.path[1:], query.target)

    def _follow_language(self, text: str, reading: Reading) -> None:
        """Names do not count: "Who directed 霸王别姬?" is English."""
        if self._follows_language:
            rest = text
            for name in (*reading.names, *reading.unknown):
                rest = rest.replace(name, "")
            self._talk.language = language_of(rest if any(map(str.isalpha, rest)) else text)
