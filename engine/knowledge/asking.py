"""Pursues a question that the store cannot answer: asks for what would help, then infers.

IKAI's state machine says what to do next. As in CILK, it also asks when it is merely weak on a relation or an
entity.
"""

from collections.abc import Iterator
from dataclasses import replace

from engine.knowledge import phrases
from engine.knowledge.answers import inference, inferred_answer, stored_answer
from engine.knowledge.clues import Request, facts_in, step_meant
from engine.knowledge.conversation import Conversation, Exchange
from engine.knowledge.corrections import from_reply, suggestions, taught
from engine.knowledge.ikai import Action, State, next_action
from engine.knowledge.inference import Inference
from engine.knowledge.teaching import store_facts
from engine.knowledge.understanding.meanings import Reading
from engine.knowledge.understanding.relation import plain_words
from engine.knowledge.understanding.schema import Step
from engine.knowledge.understanding.sentences import question
from engine.text.replies import read_reply
from engine.turn import Turn


class Inquiry:
    """The dialogue about one query. A question that the user cannot answer counts twice."""

    def __init__(self, talk: Conversation, reading: Reading, max_questions: int) -> None:
        self.talk, self.reading, self.query = talk, reading, reading.queries[0]
        self.state = State(ilo=max_questions < 1)
        self.request: Request | None = None
        self._left = self._limit = max_questions
        self._asked = set[Request]()
        self._found: Inference | None = None
        self._result: Turn | None = None
        self._preface = ""

    def run(self) -> Exchange[Turn]:
        while self._result is None and (action := next_action(self.state)):
            match action:
                case Action.SEARCH:
                    self._search()
                case Action.ASK_CLUE:
                    self.state.clue = True
                    yield from self._ask(iter([Request("clue", relation=self._step.relation)]))
                case Action.ASK_MISSING_LINK:
                    yield from self._ask(self._missing_links())
                case Action.ASK_CONNECTING_LINK:
                    yield from self._ask(self._connecting_links())
                case Action.EXTRACT_PATHS:
                    self._found = inference(self.talk, self.query)
                    self.state.pfe, self.state.cpf = True, bool(self._found and self._found.sure)
                case Action.INFER if self._found:
                    self.state.infi = True
                    self._result = inferred_answer(self.talk, self.query, self._found)
        result = self._result or Turn("declined", self.talk.say(phrases.UNKNOWN))
        return replace(result, text=self._preface + result.text)

    @property
    def _step(self) -> Step:
        return self.query.path[0]

    @property
    def _ends(self) -> tuple[str | None, str, str | None]:
        return self._step.question(self.query.entity, self.query.target)

    def _search(self) -> None:
        graph, query, state = self.talk.graph, self.query, self.state
        state.qers, state.pfe, state.cpf = True, False, False
        state.sef, state.tef = (
            graph.has_entity(query.entity),
            query.target is None or graph.has_entity(query.target),
        )
        state.qrf = not query.path or graph.has_relation(self._step.relation)
        self._result = stored_answer(self.talk, [query])
        if not query.path and state.sef and state.tef and self._result is None:
            self._result = Turn("declined", self.talk.say(phrases.UNKNOWN))

    def _connecting_links(self) -> Iterator[Request]:
        name = self.query.target if self.state.sef else self.query.entity
        if self.query.path and (anchor := self.talk.reasoner.anchor(*self._ends)):
            yield Request("link", name, None, anchor)
        yield Request("entity", name)

    def _missing_links(self) -> Iterator[Request]:
        reasoner, joined = self.talk.reasoner, self.talk.graph.link
        links = [Request("link", *link) for link in reasoner.missing_links(*self._ends)]
        yield from (link for link in links if link.head and link.tail and not joined(link.head, link.tail))
        if not self.state.clue and reasoner.is_weak_relation(self._step.relation):
            yield Request("clue", relation=self._step.relation)
        yield from (Request("link", *link) for link in reasoner.analogies(*self._ends))
        for name in filter(None, (self.query.entity, self.query.target)):
            if reasoner.is_weak_entity(name):
                yield Request("entity", name)
        if self.talk.schema.could_have(self.query.entity, self._step):
            yield from (link for link in links if not (link.head and link.tail))

    def _ask(self, requests: Iterator[Request]) -> Exchange[None]:
        request = next((request for request in requests if request not in self._asked), None)
        if request is None:
            self.state.ilo = True
            return
        if self._left == self._limit and self.state.qrf:
            self._preface = self.talk.say(phrases.NOT_YET)
        self._asked.add(request)
        self.request = request
        offered = suggestions(self.talk, self.reading) if not self.state.qrf else {}
        text = self._wording(request) + (self.talk.say(phrases.OR_PICK) if offered else "")
        for preface in self._preface, self.talk.say(phrases.ASK_AGAIN):
            self._preface = ""
            reply = yield Turn("question", preface + text, (*offered, self.talk.say(phrases.DO_NOT_KNOW)))
            if reply in offered:
                self._result = taught(self.talk, self.reading, offered[reply])
            elif read_reply(reply) == "cancel":
                self._result = Turn("declined", self.talk.say(phrases.NEVER_MIND))
            elif read_reply(reply) not in (None, "yes"):
                self._left -= 1
            elif read_reply(reply) == "yes" or not (yield from self._hear(request, reply)):
                continue
            break
        self._left -= 1
        self.request, self.state.qers, self.state.ilo = None, False, self._left < 1

    def _wording(self, request: Request) -> str:
        say, (kind, head, relation, tail) = self.talk.say, request
        if kind == "clue" and relation:
            return say(
                phrases.ASK_ANOTHER_CLUE if self.state.qrf else phrases.ASK_CLUE,
                relation=plain_words(relation),
            )
        if kind == "entity":
            return say(
                phrases.ASK_MORE if head and self.talk.graph.has_entity(head) else phrases.ASK_ENTITY,
                name=head,
            )
        if relation is None or (head and tail):
            return say(phrases.ASK_LINK, one=head, other=tail)
        return say(phrases.ASK_END, question=question(head, relation, tail, self.talk.language))

    def _hear(self, request: Request, reply: str) -> Exchange[bool]:
        """Whether the reply could be used."""
        facts = yield from facts_in(self.talk, self.query, request, reply)
        if facts is None:
            if self.query.path and request.kind != "link":
                self._result = yield from from_reply(self.talk, self.reading, reply)
            return self._result is not None
        if facts and request.kind == "clue" and not self.state.qrf:
            step, facts = step_meant(self.talk, self.query, facts[0])
            if step:
                self._adopt(step)
        if facts and store_facts(self.talk, facts).kind == "learned":
            self._preface = self.talk.say(phrases.GOT_IT)
            if request.kind == "entity":  # one who knew a fact may know another
                self._asked.discard(request)
        return True

    def _adopt(self, step: Step) -> None:
        """As what the question meant, now and whenever it is worded so again."""
        if self.reading.frame is not None:
            self.talk.reader.wordings.teach(self.reading.frame, (step,))
        self.query, self._preface = self.query._replace(path=(step,)), self.talk.say(phrases.GOT_IT)
