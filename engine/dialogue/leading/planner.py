"""Leads from one topic to another along the graph's facts. It chooses what to say, never how."""

import math
import random
from dataclasses import dataclass
from typing import NamedTuple

from engine.dialogue.leading.topics import other_end, route_between, tellable
from engine.dialogue.sample import Triple
from engine.knowledge.inference import Graph

PATIENCE = 7  # bot turns within which the goal is reached, unless the route itself is longer
_FACTS_A_TOPIC = 2
_SHORT = 3  # hops; such a route is taken even if a longer one would go round a hub
OPENING, DWELLING, BRIDGING, ARRIVED = range(4)


class Stop(NamedTuple):
    name: str
    reached: bool


@dataclass(frozen=True)
class Move:
    topic: str
    fact: Triple | None  # None only names the topic
    goal: tuple[Triple, ...]  # the stretch of the route that it is on, in DuConv's form
    names: tuple[str, ...]  # that it must say
    stage: int  # as which turn of a short dialogue it is worded
    arrival: str | None = None  # the stop that its fact leads to


class Planner:
    """`told` is shared by a conversation's planners, so that no fact is said twice."""

    def __init__(self, graph: Graph, goal: tuple[str, str], told: set[Triple], rng: random.Random):
        self.goal, self._graph, self._told, self._rng = goal, graph, told, rng
        self.route = route_between(graph, *goal, _SHORT) or route_between(graph, *goal) or graph.route(*goal)
        self._links = list(self.route or ())
        self._stops = _stops(goal[0], self._links) if self.route else list(goal)
        self._at, self._said_here, self.turns = -1, 0, 0

    @property
    def path(self) -> list[Stop]:
        return [Stop(name, index <= self._at) for index, name in enumerate(self._stops)]

    @property
    def topic(self) -> str:
        return self._stops[max(self._at, 0)]

    @property
    def hops_left(self) -> int:
        return len(self._links) - max(self._at, 0)

    @property
    def spare_turns(self) -> int:
        return PATIENCE - self.turns - self.hops_left

    @property
    def ahead(self) -> list[str]:
        return self._stops[self._at + 1 :]

    def open(self) -> Move:
        self._at = 0
        move = self.describe(self.topic)
        return Move(self.topic, move.fact if move else None, self._stretch(0), (self.topic,), OPENING)

    def next(self, hurry: bool = False) -> Move | None:
        """None when there is no more to say."""
        may_dwell = not self.hops_left or (self._at == 0 and self.hops_left <= 2 and self.spare_turns > 1)
        dwells = may_dwell and not hurry and self._said_here < _FACTS_A_TOPIC
        if dwells and (move := self._tell(self.topic, introducing=not self._said_here)):
            return move
        if not self.hops_left:
            return None
        stretch, arrival = self._stretch(self._at), self.ahead[0]
        stage = BRIDGING if arrival in stretch[0] else DWELLING  # a shared value is first told like any fact
        move = Move(self.topic, self._links[self._at], stretch, (arrival,), stage, arrival)
        self._told.add(self._links[self._at])
        self._at, self._said_here = self._at + 1, 0
        return move

    def describe(self, topic: str) -> Move | None:
        """A fact that says what the topic is."""
        return self._tell(topic, introducing=True)

    def notice(self, facts: list[Triple]) -> None:
        """Facts that came up in another way. Those on the route move the conversation along it."""
        self._told.update(facts)
        while self.hops_left and self._links[self._at] in facts:
            self._at, self._said_here = self._at + 1, 0

    def go_by(self, topic: str) -> bool:
        """Go on from the user's own topic, if the goal is near enough to it."""
        if topic in self._stops or not self.hops_left or self.spare_turns + self.hops_left < 2:
            return False
        route = route_between(
            self._graph, topic, self.goal[1], min(_SHORT, self.spare_turns + self.hops_left - 1)
        )
        if not route or not self._told.isdisjoint(route):
            return False
        self._stops = [*self._stops[: self._at + 1], *_stops(topic, route)]
        self._links = [*self._links[: self._at], (self.topic, "", topic), *route]
        self._at, self._said_here = self._at + 1, 0
        return True

    def _tell(self, topic: str, introducing: bool) -> Move | None:
        saved = set(self.ahead) - {topic}
        facts = [
            fact
            for fact in tellable(self._graph, topic)
            if fact not in self._told and other_end(fact, topic) not in saved
        ]
        if not facts:
            return None
        fact = max(facts, key=lambda fact: self._appeal(fact, topic, introducing))
        self._told.add(fact)
        if topic == self.topic:
            self._said_here += 1
            if not self.hops_left:
                return Move(topic, fact, self._stretch(self._at - 1), (), ARRIVED)
            if topic in (stretch := self._stretch(self._at))[0]:
                return Move(topic, fact, stretch, (), DWELLING)
        # An aside, or a shared value: no stretch of the route starts there.
        far_end = self.goal[0] if topic == self.goal[1] else self.goal[1]
        return Move(topic, fact, (("START", topic, far_end),), (topic,), DWELLING)

    def _appeal(self, fact: Triple, topic: str, introducing: bool) -> float:
        """A value that many share says what kind of thing the topic is; a rare one is news."""
        value = other_end(fact, topic)
        shared = min(math.log(self._graph.degree(value)), 2.5)
        is_kind = all(inverse for _, inverse, _ in self._graph.relations_of(value))
        repeated = sum(told[1] == fact[1] and (topic in told or value in told) for told in self._told)
        repeated += self.hops_left > 0 and fact[1] == self._links[self._at][1]
        numeric = any(map(str.isdigit, value))
        return (
            4 * (fact[0] == topic)
            + (shared * (1 + 0.3 * is_kind) - 2 * numeric if introducing else -0.3 * shared)
            - 3 * repeated
            - 2 * (value in self._stops)
            + self._rng.random()
        )

    def _stretch(self, hop: int) -> tuple[Triple, ...]:
        """Two hops through a value that both ends have are one stretch, as they are in DuConv."""
        links, stops = self._links, self._stops
        for first in range(max(hop - 1, 0), min(hop + 1, len(links) - 1)):
            if links[first][1:] == links[first + 1][1:]:
                return ("START", stops[first], stops[first + 2]), links[first], links[first + 1]
        return ("START", stops[hop], stops[hop + 1]), links[hop]


def _stops(start: str, route: list[Triple]) -> list[str]:
    stops = [start]
    for fact in route:
        stops.append(other_end(fact, stops[-1]))
    return stops
