"""The bot's side of a chat: puts the planner's moves, and the lines around them, together into one reply."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from engine.dialogue.leading.goals import choose_goal, hearsay_near, next_topic, richness
from engine.dialogue.leading.lines import Lines
from engine.dialogue.leading.planner import DWELLING, Move, Planner
from engine.dialogue.leading.topics import other_end
from engine.dialogue.leading.visitor import Acquaintance
from engine.dialogue.leading.voice import Voice
from engine.dialogue.responder import Responder
from engine.dialogue.sample import Sample, Triple
from engine.knowledge import clause
from engine.knowledge.inference import Graph
from engine.store import Fact, Store
from engine.turn import Turn


@dataclass
class Draft:
    parts: list[str] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    turn: Turn = field(default_factory=lambda: Turn("reply", ""))  # for its other fields
    sample: Sample | None = None  # of the last part that was worded from a fact


class Guide:
    def __init__(
        self,
        store: Store,
        graph: Graph,
        known: Acquaintance,
        language: str,
        responder: Callable[[], Responder],
        rng: random.Random,
    ):
        self._store, self._user, self._known, self.language = store, known.user, known, language
        self._graph, self._responder, self._rng = graph, responder, rng
        self._lines, self._voice = Lines(language), Voice(self._graph, language)
        self._on_own_graph = known.brought_a_graph
        self._told: set[Triple] = set()
        self._offered: set[str] = set()
        self._aside: str | None = None  # the user's own topic, while the talk is on it
        self._closed = True
        self.planner: Planner | None = None
        self._mentioned: list[str] = []  # the latest last
        self.offer: tuple[str, str] | None = None
        self.draft = Draft()
        self.last: Draft | None = None  # the reply before it
        self.moves = self.plain_moves = 0  # facts that it told, and those of them stated plainly

    @property
    def topic(self) -> str | None:
        return self._aside or (self.planner.topic if self.planner else None)

    @property
    def recent(self) -> list[str]:
        """The current topic, then earlier ones. A bare value on the way, such as a year, comes last."""
        names = dict.fromkeys(filter(None, [self.topic, *reversed(self._mentioned)]))
        ends = (self._aside, *(self.planner.goal if self.planner else ()))
        return sorted(names, key=lambda name: name not in ends and not richness(self._graph, name))

    @property
    def hops_left(self) -> int:
        return self.planner.hops_left if self.planner and not self._closed else 0

    @property
    def has_time(self) -> bool:
        """For a reply that brings the goal no nearer."""
        return self.planner is None or not self.hops_left or self.planner.spare_turns > 0

    @property
    def has_asked(self) -> bool:
        return self.last is not None and any(mark in self.last.turn.text for mark in "?？")

    def aim(self, goal: tuple[str, str]) -> None:
        self.planner, self._aside = Planner(self._graph, goal, self._told, self._rng), None
        self._closed, self.offer = not self.planner.route, None

    def add(self, line: str, /, **values: object) -> None:
        self.draft.parts.append(self._lines(line, **values))

    def include(self, turn: Turn) -> None:
        """A turn of the question-and-answer skill."""
        self.draft.parts.append(turn.text)
        self.draft.facts += turn.facts
        self.draft.turn = turn
        self._mention(*turn.answers[:1])
        if self.planner and turn.kind != "question":
            self.planner.notice([fact.key for fact in turn.facts])

    def finish(self) -> Turn:
        draft, self.last, self.draft = self.draft, self.draft, Draft()
        draft.turn = replace(
            draft.turn, text=self._lines.joined(draft.parts), facts=tuple(dict.fromkeys(draft.facts))
        )
        if self.planner:
            self.planner.turns += 1
        return draft.turn

    def open(self) -> None:
        if self.planner and self.planner.route:
            move = self.planner.open()
            return self._make(replace(move, stage=DWELLING) if move.topic in self._mentioned else move)
        if self.planner:
            self.add("no_route", start=self.planner.goal[0], end=self.planner.goal[1])
        else:
            self.add("no_facts")
        self.draft.turn = Turn("declined", "")
        return None

    def lead(self, hurry: bool = False, naming: bool = False) -> None:
        """The next move. After other words it should be `naming` its topic, which a pronoun would blur."""
        if self._closed or not self.planner:
            return None if self.offer and self.draft.facts else self._offer_next()
        aside, self._aside = self._aside, None
        returning = aside is not None and (hurry or not self.planner.go_by(aside))
        topic = self.planner.topic
        if not (move := self.planner.next(hurry)):
            self._closed = True
            if not hurry:
                self.add("closing", start=self.planner.goal[0], end=self.planner.goal[1])
            return self._offer_next()
        if returning and not hurry:
            self.add("back", topic=topic)
        elif naming or returning:
            move = replace(move, names=tuple(dict.fromkeys((*move.names, topic))))
        return self._make(move)

    def describe(self, topic: str, preface: str | None = None) -> None:
        """A fact on any topic, for a user who brought it up or does not know it."""
        if self._closed and topic != self.topic and self._set_out_from(topic):
            return None
        if self.planner and (move := self.planner.describe(topic)):
            if preface:
                self.add(preface)
            self._make(move)
            self._aside = topic if topic != self.planner.topic else None
            return self._keep_pace()
        if not self.hops_left or topic != self.topic:  # or else the route's next fact is about it
            self.add("exhausted", topic=topic)
        return self.lead(naming=True)

    def take_up(self, topic: str) -> None:
        """A topic that the user asked for."""
        self.add("switch")
        if self.planner and not self._closed and self.planner.ahead[:1] == [topic]:
            self.lead(hurry=True, naming=True)
        elif self.hops_left or topic == self.topic or not self._set_out_from(topic):
            self.describe(topic)

    def _set_out_from(self, topic: str) -> bool:
        if end := self._next_from(topic):
            self._mention(topic)
            self.aim((topic, end))
            self.open()
        return bool(end)

    def _keep_pace(self) -> None:
        """Leads on in the same reply, if this one would otherwise cost the goal."""
        if not self.has_time:
            self.lead(naming=True)

    def pass_on_hearsay(self, topic: str, line: str) -> bool:
        fact = hearsay_near(self._store, self._graph, topic, self._told)
        if fact:
            self._told.add(fact)
            self.add(line, place=fact[0], fact=clause(fact, self.language))
            self.draft.facts += self._store.facts(*fact, user=self._user)
            self._aside = fact[0]
            self._mention(fact[0])
            self._keep_pace()
        return bool(fact)

    def _make(self, move: Move) -> None:
        facts = self._store.facts(*move.fact, user=self._user) if move.fact else []
        if move.fact and not facts and self.planner:  # forgotten since the route was planned
            self.aim((move.topic, self.planner.goal[1]))
            return self.open()
        # One who brought a whole graph needs no reminder at each of its facts.
        if any(
            fact.status == "pending" or (fact.status == "private" and not self._on_own_graph)
            for fact in facts
        ):
            self.add("taught")
        self.draft.sample, plain = self._voice.say(move, self._responder())
        self.draft.parts.append(self.draft.sample.response)
        self.draft.facts += facts
        if move.fact:
            self.moves, self.plain_moves = self.moves + 1, self.plain_moves + plain
        return self._mention(
            move.topic, *([other_end(move.fact, move.topic)] if move.fact else []), move.arrival or move.topic
        )

    def _offer_next(self) -> None:
        start = self.topic if self.topic not in self._known.disliked else None
        end = start and self._next_from(start)
        goal = (
            (start, end)
            if start and end
            else choose_goal(self._graph, self._known, self.language, self._rng, self._told)
        )
        self.offer = goal if goal and goal[1] not in self._offered else None
        if not self.offer:
            return self.add("idle")
        self._offered.update(self.offer)
        turn = self.draft.turn
        kind = "question" if turn.kind == "reply" else turn.kind
        self.draft.turn = replace(turn, kind=kind, options=("yes", "no"))
        return self.add("offer", start=self.offer[0], end=self.offer[1])

    def _next_from(self, topic: str) -> str | None:
        visited = {stop.name for stop in self.planner.path} if self.planner else set()
        unwanted = {*visited, *self._offered, *self._known.unwanted}
        end = next_topic(self._graph, topic, unwanted, self._told, self._rng, self._known.liked)
        return end if end and self._graph.degree(end) > 1 else None  # or there is nothing to say of it

    def _mention(self, *names: str) -> None:
        self._mentioned = [*(name for name in self._mentioned[-12:] if name not in names), *names]
