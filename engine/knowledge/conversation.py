"""What the dialogues of one user share, and the small moves that they are built from.

A dialogue is a generator: it yields each turn that waits for the user, is sent the reply, and returns its
last turn. A reply that is not meant for it raises ChangeOfSubject, and is then heard afresh.
"""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from engine.knowledge import phrases
from engine.knowledge.inference import Reasoner, Triple, graph_of
from engine.knowledge.understanding.meanings import Doubt, Reading
from engine.knowledge.understanding.names import key_of
from engine.knowledge.understanding.reader import Context, Reader
from engine.knowledge.understanding.sentences import sentences
from engine.store import Fact, Store, User
from engine.text.language import Language, Phrase
from engine.text.replies import read_reply
from engine.turn import Turn

T = TypeVar("T")
Exchange = Generator[Turn, str, T]
MAX_OPTIONS = 6


class ChangeOfSubject(Exception):
    pass


class Conversation:
    def __init__(self, store: Store, user: User, patterns: str | Path | None) -> None:
        self.store, self.user = store, user
        self.graph = graph_of(store, user)
        self.reasoner = Reasoner(self.graph)
        self.reader = Reader(store, user, self.graph, patterns)
        self.schema = self.reader.schema
        self.context = Context()
        self.language: Language = "en"

    def say(self, phrase: Phrase, **values: object) -> str:
        return phrase(self.language, **values)

    def state(self, facts: Iterable[Sequence[str]]) -> str:
        return sentences(facts, self.language, listener=self.reader.me)

    def stored(self, triples: Iterable[Triple]) -> tuple[Fact, ...]:
        """With the status that each has for this user."""
        return tuple(
            fact for triple in dict.fromkeys(triples) for fact in self.store.facts(*triple, user=self.user)
        )

    def read(self, text: str, context: Context) -> Exchange[Reading]:
        """Asks about each name in doubt."""
        for _ in range(3):
            reading = self.reader.read(text, context)
            if reading.doubt is None:
                return reading
            name = yield from self.settle(reading.doubt)
            context = replace(context, settled={**context.settled, reading.doubt.typed.casefold(): name})
        return Reading(withheld="complex")

    def settle(self, doubt: Doubt) -> Exchange[str]:
        """The name that was meant, which may be a new one."""
        if len(doubt.names) == 1:
            agreed = yield from self.confirm(
                self.say(phrases.THIS_NAME, typed=doubt.typed, name=doubt.names[0])
            )
            return doubt.names[0] if agreed else doubt.typed
        place = yield from self.choose(self.say(phrases.WHICH_NAME, typed=doubt.typed), doubt.names)
        return doubt.typed if place is None else doubt.names[place]

    def confirm(self, text: str, facts: Sequence[Fact] = ()) -> Exchange[bool]:
        reply = read_reply((yield Turn("question", text, phrases.YES_NO, facts=tuple(facts))))
        if reply is None:
            raise ChangeOfSubject
        return reply == "yes"

    def choose(self, text: str, options: Sequence[str]) -> Exchange[int | None]:
        options = options[:MAX_OPTIONS]
        reply = yield Turn("question", text, (*options, self.say(phrases.NONE_OF_THESE)))
        if (place := picked(reply, options)) is not None:
            return place
        if read_reply(reply) == "yes" and len(options) == 1:
            return 0
        if read_reply(reply) is None:
            raise ChangeOfSubject
        return None


def picked(reply: str, options: Sequence[str]) -> int | None:
    """An option is picked by its text, or by a part that no other option has."""
    if reply in options:
        return options.index(reply)
    key = key_of(reply).removeprefix(b"the")
    keys = [key_of(option).removeprefix(b"the") for option in options]
    if key in keys:
        return keys.index(key)
    holders = [place for place, option in enumerate(keys) if len(key) > 3 and key in option]
    return holders[0] if len(holders) == 1 and read_reply(reply) is None else None
