"""What the bot asks a user for, and what it makes of the reply: facts, or the meaning of a new word."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from engine.knowledge.conversation import ChangeOfSubject, Conversation, Exchange
from engine.knowledge.inference import Triple
from engine.knowledge.teaching import confirmed, names_in
from engine.knowledge.understanding.meanings import Query, Reading
from engine.knowledge.understanding.reader import Context
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Step
from engine.knowledge.understanding.words import match

_LINKING = ("{} {} {}", "{} is {} {}", "{} is the {} of {}")


class Request(NamedTuple):
    """What the bot is waiting for: an example of a relation, any fact about an entity, or one link."""

    kind: Literal["clue", "entity", "link"]
    head: str | None = None
    relation: str | None = None
    tail: str | None = None


def facts_in(
    talk: Conversation, query: Query, request: Request, reply: str
) -> Exchange[Sequence[Triple] | None]:
    """None if the reply is not understood."""
    _, head, relation, tail = request
    names = [name for name in (head, tail, query.entity, query.target) if name]
    context = Context(names[:1], settled={name.casefold(): name for name in names})
    reading = yield from _read(talk, query, relation, reply, context)
    if reading.told and not reading.private:
        return reading.told
    bare, sure = names_in(talk, reply)
    if relation and bare and bool(head) != bool(tail):
        facts = [(head or name, relation, tail or name) for name in bare]
        return facts if sure else (yield from confirmed(talk, facts))
    for shape in _LINKING if head and tail else ():  # the reply may be just the relation
        if told := talk.reader.read(shape.format(head, reply, tail), context).facts:
            return told
    if reading.private or (reading.queries and not bare):
        raise ChangeOfSubject
    return None


def step_meant(talk: Conversation, query: Query, clue: Triple) -> tuple[Step | None, list[Triple]]:
    """The step that an unknown relation stood for, or None if it is a new one; and the facts to store."""
    (unknown,), (head, name, tail) = query.path, clue
    asked, told = relation_named(unknown.relation), relation_named(name)
    if name == unknown.relation:
        link = talk.graph.link(head, tail)
        if not link or any(word.senses for word in asked.content):
            return None, [clue]
        return Step(link[1], (link[0] != head) != unknown.inverse), []  # a new word for a known relation
    if any(match(word, told.content)[0] for word in asked.content):
        return Step(name, unknown.inverse != (asked.doer_is_head != told.doer_is_head)), [clue]
    own = [step for step in talk.schema.steps_of(query.entity) if step.relation == name]
    if not own and talk.graph.has_entity(query.entity) and talk.graph.has_relation(name):
        raise ChangeOfSubject
    return own[0] if len(own) == 1 else Step(name, unknown.inverse), [clue]


def _read(
    talk: Conversation, query: Query, relation: str | None, reply: str, context: Context
) -> Exchange[Reading]:
    """Leans to the relation asked about; or, for a new entity, to those that others of its kind have."""
    if not query.path:
        return (yield from talk.read(reply, context))
    step = query.path[0]
    reading = yield from talk.read(reply, replace(context, expected=[relation or step.relation]))
    if relation or _gives(reading, query.entity, {step}):
        return reading
    reading = yield from talk.read(reply, context)
    if all(talk.graph.has_relation(name) for _, name, _ in reading.told):
        return reading
    usual = talk.schema.steps_beside(step) - {step}
    likewise = talk.reader.read(reply, replace(context, expected=sorted(other.relation for other in usual)))
    return likewise if _gives(likewise, query.entity, usual) and not likewise.doubt else reading


def _gives(reading: Reading, entity: str, steps: set[Step]) -> bool:
    return any(
        entity in (head, tail) and Step(relation, tail == entity) in steps
        for head, relation, tail in reading.told
    )
