"""A conversation that leads from one topic to another, answers questions on the way, and learns.

This file listens: it works out what the user wants, and `Guide` makes the reply.
"""

import random
import re

from engine.dialogue import models
from engine.dialogue.feedback import context_of
from engine.dialogue.leading.goals import random_goal
from engine.dialogue.leading.guide import Draft, Guide
from engine.dialogue.leading.planner import Stop
from engine.dialogue.leading.reactions import Reaction, reactions_to
from engine.dialogue.leading.referents import referents
from engine.dialogue.leading.visitor import Acquaintance
from engine.dialogue.responder import Responder
from engine.errors import InputError
from engine.knowledge import Knowledge
from engine.knowledge.understanding.meanings import Reading
from engine.knowledge.understanding.new_names import could_be_name
from engine.store import Store, User, identify
from engine.text.language import Phrase, checked_language, language_of
from engine.text.message import checked_message
from engine.text.replies import read_reply
from engine.text.tokens import words
from engine.turn import Turn

_COMPLETED = Phrase("{name} is {text}", "{name}是{text}")
_NOD = 4  # words; a longer remark gets a nod even if it was not understood
_TRIED = 3  # referents that a question is tried on


class Chat:
    """With no goal it picks one. With no language it speaks that of the goal, or English."""

    def __init__(
        self,
        store: Store,
        user: User = None,
        goal: tuple[str, str] | None = None,
        language: str | None = None,
        responder: Responder | None = None,
    ):
        if goal is not None and (isinstance(goal, str) or len(goal) != 2):
            raise InputError("a goal is two topics")
        topics = [checked_message(topic) for topic in goal or ()]
        self.language = checked_language(language or language_of("".join(topics)))
        self._store, self._user, self._responder = store, identify(user), responder
        self._knowledge = Knowledge(store, self._user, language=self.language)
        self._known = Acquaintance(store, self._user)
        rng = random.Random(f"{topics} {self._known.visits}" if topics else None)
        self.guide = Guide(store, self._user, self._known, self.language, self._model, rng)
        self._last: Draft | None = None
        self._asking = False  # the question-and-answer skill waits for the next sentence
        self._asked: set[str] = set()
        self._new_name: str | None = None  # that the bot has just asked about
        if chosen := self._resolved(topics) if topics else random_goal(store, self._user, self.language, rng):
            self.guide.aim(chosen)

    @property
    def goal(self) -> tuple[str, str] | None:
        return self.guide.planner.goal if self.guide.planner else None

    @property
    def path(self) -> list[Stop]:
        return self.guide.planner.path if self.guide.planner else []

    @property
    def device(self) -> str:
        return self._model().device

    def open(self, greet: bool = True) -> Turn:
        """The bot's first turn; later, its last one again. A user who never left needs no greeting."""
        if self._last is None:
            self._begin(greet)
            self._last = self.guide.finish()
        return self._last.turn

    def say(self, text: str) -> Turn:
        text = checked_message(text)
        if self._last is None:
            self._begin()
        self._respond(text)
        self._last = self.guide.finish()
        return self._last.turn

    def rate(self, rating: int) -> None:
        """1 or -1, on the last reply."""
        self._give_feedback(rating, None)

    def correct(self, better: str) -> None:
        self._give_feedback(None, checked_message(better))

    def _model(self) -> Responder:
        return self._responder or models.responder(self.language)

    def _resolved(self, topics: list[str]) -> tuple[str, str]:
        names = []
        for topic in topics:
            if not (found := self._knowledge.linker.resolve(topic)):
                raise InputError(f"there are no facts about {topic!r}")
            names.append(found[0].name)
        if names[0] == names[1]:
            raise InputError("a goal is two different topics")
        return names[0], names[1]

    def _begin(self, greet: bool = True) -> None:
        if greet and self._known.visits:
            self.guide.add("welcome" if self._known.name else "welcome_guest", name=self._known.name)
        self._known.count_visit()
        self.guide.open()

    def _respond(self, text: str) -> None:
        guide, reactions, short = self.guide, reactions_to(text), read_reply(text)
        asking, new_name = self._asking, self._new_name
        self._asking, self._new_name = False, None
        topic = new_name or next(iter(self._referents(text)), None)
        reading = self._knowledge.read(text, topic)
        if new_name and not (short or reactions) and reading.kind == "neither":  # "A film by Nolan."
            return self._consult(
                _COMPLETED(self.language, name=new_name, text=text.removeprefix("是")), topic
            )
        if asking:
            if short or not (reading.kind == "question" or reactions.keys() - {"travel"}):
                return self._consult(text, topic)
            self._knowledge.say("skip")
        if guide.offer and (short == "yes" or "more" in reactions):
            guide.aim(guide.offer)
            return guide.open()
        if guide.offer and (short or "bored" in reactions) and "switch" not in reactions:
            guide.offer = None
            return guide.add("idle")
        if short:
            was_asked = self._last is not None and "?" in self._last.turn.text.replace("？", "?")
            unknown = short in ("no", "skip") and was_asked
            return self._react("unfamiliar" if unknown else "wrong" if short == "wrong" else "more", topic)
        return self._hear(text, topic, reading, reactions)

    def _hear(self, text: str, topic: str | None, reading: Reading, reactions: dict[Reaction, str]) -> None:
        guide = self.guide
        found = (mention.name for mention in self._knowledge.linker.find(text))
        named = [
            name for name in found if name != self._user and not self._knowledge.graph.has_relation(name)
        ]
        felt = next((reaction for reaction in reactions if reaction not in ("switch", "travel")), None)
        if felt:  # a film may be called 喜欢, but "我很喜欢" does not name it
            named = [name for name in named if felt in reactions_to(text.replace(name, "X"))]
        if name := reactions.get("name"):
            self._known.call(name)
            guide.add("met", name=name)
            return guide.lead()
        if "travel" in reactions and any(guide.pass_on_hearsay(place, "visiting") for place in named):
            return None
        if wanted := self._knowledge.linker.resolve(reactions.get("switch", "")):
            return guide.take_up(wanted[0].name)
        if not (named or felt or reading.queries) and could_be_name(reactions.get("switch", "")):
            return self._ask_about(reactions["switch"])
        if reading.kind == "question" and (named or not felt):
            return self._answer(text, reading, named)
        if reading.facts or reading.beliefs or (reading.private and not felt):
            return self._consult(text, topic)
        if felt:
            # One says "never heard of it" of a person too.
            return self._react(felt, next(iter(named or self._referents(re.sub(r"\bit\b", "", text))), None))
        if other := [name for name in named if name != guide.topic]:
            return None if guide.pass_on_hearsay(other[0], "hearsay") else guide.describe(other[0])
        if new := _new_name(reading):
            return self._ask_about(new)
        if len(words(text)) > _NOD:
            guide.add("heard")
        return guide.lead()

    def _answer(self, text: str, reading: Reading, named: list[str]) -> None:
        if named and _asks_who(reading):
            return self.guide.describe(named[0])
        topics: list[str | None] = [*self._referents(text)[:_TRIED]] or [self.guide.topic]
        asked = (topic for topic in topics if not _asks_who(self._knowledge.read(text, topic)))
        if turn := next(filter(None, (self._knowledge.answer(text, topic) for topic in asked)), None):
            self.guide.include(turn)
        elif not reading.queries and (new := _new_name(reading)):
            return self._ask_about(new)
        else:
            self.guide.add("unanswered")
            if named and named[0] != self.guide.topic:
                return self.guide.describe(named[0])
        return self.guide.lead(naming=True)

    def _consult(self, text: str, topic: str | None) -> None:
        """Lets the question-and-answer skill learn from the sentence, and ask back if it needs to."""
        turn = self._knowledge.say(text, topic)
        self._asking = bool(turn.options) or self._knowledge.waiting
        if turn.kind != "declined" or turn.facts:
            self.guide.include(turn)
        if not self._asking:
            self.guide.lead(naming=True)

    def _ask_about(self, name: str) -> None:
        if self.guide.has_time and name not in self._asked:
            self._new_name, self.guide.offer = name, None
            self._asked.add(name)
            self.guide.add("new_name", topic=name)
            self.guide.draft.turn = Turn("question", "")
        else:
            self.guide.add("unknown_topic", topic=name)
            self.guide.lead(naming=True)

    def _react(self, reaction: Reaction, topic: str | None) -> None:
        guide = self.guide
        known = topic is not None and self._knowledge.graph.has_entity(topic)
        if topic and known and reaction == "unfamiliar":
            return guide.describe(topic, preface=reaction)
        if reaction != "more" and (topic or reaction != "liked"):
            guide.add(reaction, topic=topic)
        if reaction == "bye":
            return None
        if topic and known and reaction in ("liked", "bored"):
            self._known.feel(topic, liked=reaction == "liked")
        if topic and known and reaction == "liked" and topic != guide.topic:
            return guide.describe(topic)
        leaving = reaction == "bored" and guide.hops_left == 2  # the next hop is still about this topic
        hurry = reaction == "bored" or (reaction == "familiar" and guide.hops_left > 0)
        guide.lead(hurry, naming=reaction in ("bored", "who", "wrong"))
        return guide.lead(hurry) if leaving else None

    def _referents(self, text: str) -> list[str]:
        answers = self._last.turn.answers if self._last and len(self._last.turn.answers) == 1 else ()
        return referents(self._knowledge.graph, text, self.guide.recent, answers)

    def _give_feedback(self, rating: int | None, better: str | None) -> None:
        if self._last is None:
            raise InputError("there is no reply to give feedback on yet")
        context = context_of(self._last.sample) if self._last.sample else {}
        self._store.feedback.add(self._user, self.language, context, self._last.turn.text, rating, better)
        if rating == 1 and self.guide.topic:
            self._known.feel(self.guide.topic, liked=True)


def _asks_who(reading: Reading) -> bool:
    return any(not query.path and not query.target for query in reading.queries)


def _new_name(reading: Reading) -> str | None:
    """In a sentence that is not about it, only what is written as a name counts as one."""
    return next((name for name in reading.unknown if name[0].isupper()), None)
