"""Finds something to talk about: a goal at random, the next one, or what other users taught near a topic."""

import random
from collections.abc import Collection, Iterator

from engine.dialogue.leading.topics import other_end, route_between, tellable
from engine.dialogue.leading.visitor import Acquaintance
from engine.dialogue.sample import Triple
from engine.knowledge.inference import Graph, graph_of
from engine.store import Store, User
from engine.text.language import language_of

_TRIES = 40
_RICH = 5  # relations of its own that make a good topic
_RECENTLY_VERIFIED = 100


def random_goal(
    store: Store, user: User = None, language: str = "en", rng: random.Random | None = None
) -> tuple[str, str] | None:
    """Two topics a hop or two apart."""
    return choose_goal(graph_of(store, user), Acquaintance(store, user), language, rng or random.Random())


def choose_goal(
    graph: Graph, known: Acquaintance, language: str, rng: random.Random, told: Collection[Triple] = ()
) -> tuple[str, str] | None:
    """From the user's own graph if they brought one; else in their language, and from what they liked."""
    own = (
        {head for head, _, _ in rng.choices(list(graph.own), k=_TRIES)}
        if graph.own and known.brought_a_graph
        else set()
    )
    liked, unwanted = [topic for topic in known.liked if graph.has_entity(topic)], known.unwanted
    starts = [*sorted(own), *liked, *_random_topics(graph, rng)]
    rng.shuffle(starts)
    starts.sort(
        key=lambda topic: (
            topic not in own,
            language_of(topic) != language,
            topic not in liked,
            -richness(graph, topic),
        )
    )
    for start in starts:
        if start not in unwanted and (end := next_topic(graph, start, unwanted, told, rng)):
            return start, end
    return None


def next_topic(
    graph: Graph,
    start: str,
    unwanted: Collection[object],
    told: Collection[Triple],
    rng: random.Random,
    liked: Collection[str] = (),
) -> str | None:
    """A topic near `start` by untold facts: a liked one first, then one with facts of its own."""

    def neighbours(topic: str) -> list[str]:
        return [other_end(fact, topic) for fact in tellable(graph, topic) if fact not in told]

    near = neighbours(start)
    # A film or a person is a better bridge than a bare value such as "actor".
    bridges = [topic for topic in near if richness(graph, topic)] or near
    further = [topic for step in rng.sample(bridges, min(3, len(bridges))) for topic in neighbours(step)]
    topics = [topic for topic in near * 3 + further if topic != start and topic not in unwanted]
    rng.shuffle(topics)
    topics = sorted(
        dict.fromkeys(topics[:_TRIES]), key=lambda topic: (topic not in liked, -richness(graph, topic))
    )
    return next(
        (topic for topic in topics if set(route_between(graph, start, topic) or ()).isdisjoint(told)), None
    )


def hearsay_near(store: Store, graph: Graph, topic: str, told: Collection[Triple]) -> Triple | None:
    """A fact that users taught and verified, about something within two hops of the topic."""
    for claim in store.browse(status="verified", limit=_RECENTLY_VERIFIED).claims:
        head, relation, tail = fact = claim.item.key
        if fact not in told and head != topic and (tail == topic or graph.link(tail, topic)):
            return head, relation, tail
    return None


def richness(graph: Graph, topic: str) -> int:
    return min(_RICH, sum(not inverse for _, inverse, _ in graph.relations_of(topic)))


def _random_topics(graph: Graph, rng: random.Random) -> Iterator[str]:
    relations = graph.relations()
    for relation in rng.choices(relations, list(map(graph.count, relations)), k=_TRIES) if relations else ():
        yield rng.choice(graph.examples(relation, 50))[0]
