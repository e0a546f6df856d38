"""IKAI's state machine: what to do next for a question that the store cannot answer.

Nine state bits choose among six actions, as in the talk. As in CILK, it also asks when it is merely weak on
a relation or an entity.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, NamedTuple

from engine.knowledge import phrases
from engine.knowledge.answers import inference, inferred_answer, stored_answer
from engine.knowledge.conversation import ChangeOfSubject, Conversation, Exchange
from engine.knowledge.corrections import from_reply, suggestions, taught
from engine.knowledge.inference import Inference, Triple
from engine.knowledge.teaching import confirmed, names_in, store_facts
from engine.knowledge.understanding.meanings import Reading
from engine.knowledge.understanding.reader import Context
from engine.knowledge.understanding.relation import plain_words, relation_named
from engine.knowledge.understanding.schema import Step
from engine.knowledge.understanding.sentences import question
from engine.knowledge.understanding.words import match
from engine.text.replies import read_reply
from engine.turn import Turn

_LINKING = ("{} {} {}", "{} is {} {}", "{} is the {} of {}")


@dataclass
class State:
    qers: bool = False  # query entities and relation searched
    sef: bool = False  # source entity found
    tef: bool = False  # target entity found (a wh-question needs none)
    qrf: bool = False  # query relation found
    clue: bool = False  # a clue has been asked for
    ilo: bool = False  # interaction limit over
    pfe: bool = False  # path features extracted
    cpf: bool = False  # complete path found
    infi: bool = False  # inference invoked


class Action(Enum):
    SEARCH = 0
    ASK_CLUE = 1
    ASK_MISSING_LINK = 2
    ASK_CONNECTING_LINK = 3
    EXTRACT_PATHS = 4
    INFER = 5


def next_action(state: State) -> Action | None:
    if not state.qers:
        return Action.SEARCH
    if not state.qrf:
        return None if state.ilo or state.clue else Action.ASK_CLUE
    if not (state.sef and state.tef):
        return None if state.ilo else Action.ASK_CONNECTING_LINK
    if not state.pfe:
        return Action.EXTRACT_PATHS
    if not state.cpf:
        return None if state.ilo else Action.ASK_MISSING_LINK
    return None if state.infi else Action.INFER


class Request(NamedTuple):
    """What the bot is waiting for: an example of a relation, any fact about an entity, or one link."""

    kind: Literal["clue", "entity", "link"]
    head: str | None = None
    relation: str | None = None
    tail: str | None = None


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
        ends = (self.query.entity, self.query.target)
        head, tail = ends[::-1] if self._step.inverse else ends
        return head, self._step.relation, tail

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
        facts = yield from self._facts_in(request, reply)
        if facts is None:
            if self.query.path and request.kind != "link":
                self._result = yield from from_reply(self.talk, self.reading, reply)
            return self._result is not None
        if facts and request.kind == "clue" and not self.state.qrf:
            facts = self._take_clue(facts[0])
        if facts and store_facts(self.talk, facts).kind == "learned":
            self._preface = self.talk.say(phrases.GOT_IT)
            if request.kind == "entity":  # one who knew a fact may know another
                self._asked.discard(request)
        return True

    def _read(self, request: Request, reply: str, context: Context) -> Exchange[Reading]:
        """Leans to the relation asked about; or, for a new entity, to those that others of its kind have."""
        talk = self.talk
        if not self.query.path:
            return (yield from talk.read(reply, context))
        reading = yield from talk.read(
            reply, replace(context, expected=[request.relation or self._step.relation])
        )
        if request.relation or self._gives(reading, {self._step}):
            return reading
        reading = yield from talk.read(reply, context)
        if all(talk.graph.has_relation(relation) for _, relation, _ in reading.told):
            return reading
        usual = talk.schema.steps_beside(self._step) - {self._step}
        likewise = talk.reader.read(reply, replace(context, expected=sorted(step.relation for step in usual)))
        return likewise if self._gives(likewise, usual) and not likewise.doubt else reading

    def _gives(self, reading: Reading, steps: set[Step]) -> bool:
        return any(
            self.query.entity in (head, tail) and Step(relation, tail == self.query.entity) in steps
            for head, relation, tail in reading.told
        )

    def _facts_in(self, request: Request, reply: str) -> Exchange[Sequence[Triple] | None]:
        _, head, relation, tail = request
        names = [name for name in (head, tail, self.query.entity, self.query.target) if name]
        context = Context(names[:1], settled={name.casefold(): name for name in names})
        reading = yield from self._read(request, reply, context)
        if reading.told and not reading.private:
            return reading.told
        bare, sure = names_in(self.talk, reply)
        if relation and bare and bool(head) != bool(tail):
            facts = [(head or name, relation, tail or name) for name in bare]
            return facts if sure else (yield from confirmed(self.talk, facts))
        for shape in _LINKING if head and tail else ():  # the reply may be just the relation
            if told := self.talk.reader.read(shape.format(head, reply, tail), context).facts:
                return told
        if reading.private or (reading.queries and not bare):
            raise ChangeOfSubject
        return None

    def _take_clue(self, clue: Triple) -> Sequence[Triple]:
        """Works out which relation the question meant, learns its wording, and gives the facts to store."""
        head, name, tail = clue
        asked, told = relation_named(self._step.relation), relation_named(name)
        link = self.talk.graph.link(head, tail)
        if name == self._step.relation:
            if not link or any(word.senses for word in asked.content):
                return [clue]
            step, facts = (
                Step(link[1], (link[0] != head) != self._step.inverse),
                [],
            )  # a new word for it
        elif any(match(word, told.content)[0] for word in asked.content):
            step, facts = Step(name, self._step.inverse != (asked.doer_is_head != told.doer_is_head)), [clue]
        else:
            own = [step for step in self.talk.schema.steps_of(self.query.entity) if step.relation == name]
            if self.state.sef and not own and self.talk.graph.has_relation(name):
                raise ChangeOfSubject
            step, facts = own[0] if len(own) == 1 else Step(name, self._step.inverse), [clue]
        if self.reading.frame is not None:
            self.talk.reader.wordings.teach(self.reading.frame, (step,))
        self.query, self._preface = self.query._replace(path=(step,)), self.talk.say(phrases.GOT_IT)
        return facts
