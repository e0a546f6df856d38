"""Asks a user about what another user taught. The store decides who is asked, and counts the votes."""

from collections.abc import Sequence
from dataclasses import replace

from engine.knowledge import phrases
from engine.knowledge.clashes import rivals
from engine.knowledge.conversation import ChangeOfSubject, Conversation, Exchange
from engine.knowledge.understanding.relation import plain_words
from engine.knowledge.understanding.sentences import clause
from engine.knowledge.understanding.wordings import SCOPE, path_of
from engine.store import Fact, Wording
from engine.text.replies import read_reply
from engine.turn import Turn

_VOTES = {"yes": True, "no": False, "wrong": False}


def meaning_of(wording: Wording) -> str:
    """A learned question's path, as "directed by → born in"; "←" goes against a relation's direction."""
    steps = (f"{'←' if step.inverse else '→'} {plain_words(step.relation)}" for step in path_of(wording))
    return " ".join(["X", *steps])


def pending_item(talk: Conversation, near: Sequence[str]) -> Fact | Wording | None:
    store, user = talk.store, talk.user
    return store.to_verify(user, near) or store.to_verify(user) or store.to_verify(user, scope=SCOPE)


def ask_about(talk: Conversation, item: Fact | Wording, after: Turn | None = None) -> Exchange[Turn]:
    """With `after`, the question is added to that turn, which keeps its own kind and evidence."""
    facts: tuple[Fact, ...]
    if isinstance(item, Fact):
        text, facts = talk.say(phrases.VERIFY_FACT, fact=clause(item, talk.language)), (item,)
        if against := rivals(talk.schema, item.key):
            text += talk.say(phrases.CLASH, facts=talk.state(against))
    else:
        pattern = item.text.replace("{x}", "X").replace("{y}", "Y")
        text, facts = talk.say(phrases.VERIFY_WORDING, pattern=pattern, meaning=meaning_of(item)), ()
    turn = Turn("question", text, phrases.YES_NO_SKIP, facts=facts)
    if after is not None:
        turn = replace(after, text=after.text + talk.say(phrases.BY_THE_WAY) + text, options=turn.options)
    if (reply := read_reply((yield turn))) is None:
        raise ChangeOfSubject
    status = talk.store.vote(item, talk.user, _VOTES.get(reply))
    if reply not in _VOTES:
        return Turn("declined", talk.say(phrases.NEVER_MIND))
    judged = tuple(fact._replace(status=status or fact.status) for fact in facts)
    return Turn("learned", talk.say(phrases.VOTED.get(status or "", phrases.THANKS)), facts=judged)
