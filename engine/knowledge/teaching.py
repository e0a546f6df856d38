"""Stores what a user tells the bot, says what became of it, and asks about what the user only implied."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.knowledge import phrases
from engine.knowledge.clashes import rivals
from engine.knowledge.conversation import ChangeOfSubject, Conversation, Exchange
from engine.knowledge.inference import Triple
from engine.knowledge.understanding.linker import Likeness
from engine.knowledge.understanding.meanings import Belief, Reading
from engine.knowledge.understanding.new_names import could_be_name, is_proper
from engine.knowledge.understanding.reader import MAX_SENTENCE, Context
from engine.knowledge.understanding.sentences import clause, question
from engine.knowledge.understanding.words import words_of
from engine.store import Fact
from engine.text.replies import read_reply
from engine.text.segment import holds_proper_noun
from engine.turn import Turn

_OF_A_PERSON = re.compile(r"(he|she|his|her|my)\b|[他她我]", re.IGNORECASE)
_AROUND_A_NAME = re.compile(
    r"^(?:(?:it|that|he|she|they|the \w+)(?:'s| is| was| are| were) )?(?:(?:in|at|on|by|from) )?"
    r"|^(?:答案|它|他|她)?[是在]|[.!。！]+$",
    re.IGNORECASE,
)


def store_facts(talk: Conversation, facts: Sequence[Triple], private: Sequence[Triple] = ()) -> Turn:
    personal = [fact for fact in facts if _is_ones_own(talk, fact[0])]
    facts, private = [fact for fact in facts if fact not in personal], [*private, *personal]
    known = [fact for fact in facts if talk.graph.has(*fact)]
    clashes = [rival for fact in (*facts, *private) for rival in rivals(talk.schema, fact)]
    shared = [talk.store.teach(fact, talk.user) for fact in facts]
    own = [talk.store.teach(fact, talk.user, private=True) for fact in private]
    new = [fact for fact in shared if fact.key not in known and fact.status != "rejected"]
    parts = [talk.say(phrases.KNOWN, facts=talk.state(known))] if known else []
    for status, note in ("verified", None), ("pending", phrases.PENDING), ("private", phrases.PRIVATE):
        if told := [fact for fact in (*new, *own) if fact.status == status]:
            parts.append(talk.say(phrases.NOTED, facts=talk.state(told)) + (talk.say(note) if note else ""))
    rejected = [fact for fact in shared if fact.status == "rejected"]
    parts += [talk.say(phrases.REJECTED, fact=clause(fact, talk.language)) for fact in rejected]
    text = _joined(talk, *parts) + (talk.say(phrases.CLASH, facts=talk.state(clashes)) if clashes else "")
    return Turn("declined" if rejected == shared + own else "learned", text, facts=(*shared, *own))


def learn(talk: Conversation, reading: Reading) -> Exchange[Turn]:
    turn = store_facts(talk, reading.facts, reading.private) if reading.facts or reading.private else None
    facts, preface = list(turn.facts if turn else ()), turn.text if turn else ""
    for belief in reading.beliefs:
        told = yield from _pursue(talk, belief, preface)
        dropped = talk.say(phrases.NOT_STORED if belief.tail else phrases.NEVER_MIND)
        turn = store_facts(talk, told) if told else Turn("learned" if facts else "declined", dropped)
        facts, preface = facts + list(turn.facts), turn.text
    return replace(turn, facts=tuple(facts)) if turn else Turn("declined", talk.say(phrases.NOT_STORED))


def take_back(talk: Conversation, facts: Sequence[Sequence[str]]) -> Turn:
    """Only what the user taught."""
    own = [
        fact
        for fact in talk.stored((h, r, t) for h, r, t, *_ in facts)
        if talk.store.retract(fact, talk.user)
    ]
    if not own:
        return Turn("declined", talk.say(phrases.NOT_YOURS))
    return Turn("learned", talk.say(phrases.FORGOTTEN), facts=tuple(own))


def names_in(talk: Conversation, reply: str) -> tuple[list[str], bool]:
    """The names that a reply such as "It's Leo and Kate" consists of, and whether they surely are names."""
    if len(reply) > MAX_SENTENCE:
        return [], False
    for text in reply, _AROUND_A_NAME.sub("", reply):
        if found := [m for m in talk.reader.resolve(text, Context()) if m.likeness >= Likeness.VARIANT]:
            return [found[0].name], True
    mentions, rest = talk.reader.linker.find(text), text
    for mention in reversed(mentions):
        rest = rest[: mention.start] + " " + rest[mention.end :]
    if mentions and all(word.text in (",", "and", "the", "和") for word in words_of(rest)):
        return [mention.name for mention in mentions], True
    if near := [m for m in talk.reader.resolve(text, Context()) if m.likeness == Likeness.NEAR]:
        return [near[0].name], False
    if "?" in reply or "？" in reply or not could_be_name(text):
        return [], False
    return [text], any(map(str.isdigit, text)) or (
        is_proper(text) if text.isascii() else holds_proper_noun(text)
    )


def confirmed(talk: Conversation, facts: Sequence[Triple], preface: str = "") -> Exchange[Sequence[Triple]]:
    said = _joined(talk, *(clause(fact, talk.language) for fact in facts), by=("; ", "；"))
    text = _joined(talk, preface, talk.say(phrases.CONFIRM, fact=said))
    return facts if (yield from talk.confirm(text, [Fact(*fact, "pending") for fact in facts])) else ()


def _pursue(talk: Conversation, belief: Belief, preface: str) -> Exchange[Sequence[Triple]]:
    head, relation, tail = belief
    if tail is not None:
        return (yield from confirmed(talk, [(head, relation, tail)], preface))
    text = _joined(talk, preface, question(head, relation, None, talk.language))
    reply = yield Turn("question", text, (talk.say(phrases.DO_NOT_KNOW),))
    if read_reply(reply) or _OF_A_PERSON.match(reply):  # then it was someone whom the user knows, not a place
        return ()
    reading = yield from talk.read(
        reply, Context([head], settled={head.casefold(): head}, expected=[relation])
    )
    if not reading.private and any(head in fact[::2] for fact in reading.told):
        return reading.told
    names, sure = names_in(talk, reply)
    if not names or reading.kind == "statement":
        raise ChangeOfSubject
    told = [(head, relation, name) for name in names]
    return told if sure else (yield from confirmed(talk, told))


def _joined(talk: Conversation, *parts: str, by: tuple[str, str] = (" ", "")) -> str:
    return by[talk.language == "zh"].join(filter(None, parts))


def _is_ones_own(talk: Conversation, name: str) -> bool:
    """A name such as "Grandma" is somebody else for each user, unless the public graph has it."""
    words = words_of(name)
    is_role = len(words) == 1 and words[0].kind == "person"
    return is_role and not (talk.store.facts(head=name) or talk.store.facts(tail=name))
