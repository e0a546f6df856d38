"""A conversation that leads from one topic to another, answers questions on the way, and learns.

`Listener` works out what a sentence wants, `Guide` makes the reply, and `Knowledge` answers and learns.
"""

import random

from engine.dialogue import models
from engine.dialogue.feedback import context_of
from engine.dialogue.leading.goals import choose_goal
from engine.dialogue.leading.guide import Guide
from engine.dialogue.leading.listener import Listener
from engine.dialogue.leading.planner import Stop
from engine.dialogue.leading.visitor import Acquaintance
from engine.dialogue.responder import Responder
from engine.errors import InputError
from engine.knowledge import Knowledge
from engine.store import Store, User
from engine.text.language import checked_language, language_of
from engine.text.message import checked_message
from engine.turn import Turn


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
        self._store, self._responder, self._known = store, responder, Acquaintance(store, user)
        self._knowledge = Knowledge(store, user, language=self.language)
        graph, rng = (
            self._knowledge.graph,
            random.Random(f"{topics} {self._known.visits}" if topics else None),
        )
        self.guide = Guide(store, graph, self._known, self.language, self._model, rng)
        self._listener = Listener(self._knowledge, self.guide, self._known)
        if (
            chosen := self._resolved(topics)
            if topics
            else choose_goal(graph, self._known, self.language, rng)
        ):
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
        if self.guide.last:
            return self.guide.last.turn
        self._begin(greet)
        return self.guide.finish()

    def say(self, text: str) -> Turn:
        text = checked_message(text)
        if not self.guide.last:
            self._begin()
        self._listener.hear(text)
        return self.guide.finish()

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

    def _give_feedback(self, rating: int | None, better: str | None) -> None:
        if (last := self.guide.last) is None:
            raise InputError("there is no reply to give feedback on yet")
        context = context_of(last.sample) if last.sample else {}
        self._store.feedback.add(self._known.user, self.language, context, last.turn.text, rating, better)
        if rating == 1 and self.guide.topic:
            self._known.feel(self.guide.topic, liked=True)
