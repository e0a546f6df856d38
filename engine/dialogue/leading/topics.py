"""What the graph tells about a topic: whether it is a person, and which of its facts are worth saying."""

from engine.dialogue.sample import Triple
from engine.knowledge.inference import Graph
from engine.knowledge.understanding.relation import relation_named

_GENDERS = {"gender", "sex", "sex or gender", "性别"}
_UNTOLD = _GENDERS | {"领域", "是否上映"}  # they shape a sentence, and are too dull to be one
_PRONOUNS = {
    "male": ("he", "him", "his", "who", "他"),
    "female": ("she", "her", "who", "她"),
    "thing": ("it", "its", "which", "它"),
    "place": ("it", "its", "which", "它", "there", "那里"),
}
_SEXES = {"male": "male", "m": "male", "男": "male", "female": "female", "f": "female", "女": "female"}
_KIN = dict.fromkeys(("wife", "mother", "daughter", "妻子", "母亲", "女儿"), "female") | dict.fromkeys(
    ("husband", "father", "son", "丈夫", "父亲", "儿子"), "male"
)
_LOOKED_AT = 60  # facts of one topic
_LONGEST_TOLD = 200  # characters of a value
PRONOUNS = frozenset(word for words in _PRONOUNS.values() for word in words) | {
    "they",
    "their",
    "them",
    "they're",
}


def tellable(graph: Graph, topic: str) -> list[Triple]:
    return [
        fact
        for fact in graph.facts_of(topic, _LOOKED_AT)
        if fact[0] != fact[2]
        and len(fact[2]) <= _LONGEST_TOLD
        and relation_named(fact[1]).plain not in _UNTOLD
    ]


def route_between(graph: Graph, start: str, end: str, max_hops: int = 8) -> list[Triple] | None:
    """By facts worth telling: that two people are both men is no bridge."""
    dull = [name for name in graph.relations() if relation_named(name).plain in _UNTOLD]
    return graph.route(start, end, max_hops, avoid=dull)


def background(graph: Graph, topic: str) -> list[Triple]:
    names = (name for name, inverse, _ in graph.relations_of(topic) if not inverse)
    return [
        (topic, name, graph.tails(topic, name, 1)[0])
        for name in names
        if relation_named(name).plain in _UNTOLD
    ]


def is_person(graph: Graph, topic: str) -> bool:
    return "person" in _kinds(graph, topic)


def pronouns(graph: Graph, topic: str) -> tuple[str, ...]:
    """None for a person of unknown gender, who is then always named."""
    for _, relation, value in background(graph, topic):
        if relation_named(relation).plain in _GENDERS:
            return _PRONOUNS.get(_SEXES.get(value.lower(), ""), ())
    for name, inverse, _ in graph.relations_of(topic):
        if inverse and (sex := _KIN.get(relation_named(name).plain)):
            return _PRONOUNS[sex]
    kinds = _kinds(graph, topic)
    return () if "person" in kinds else _PRONOUNS["place" if "place" in kinds else "thing"]


def _kinds(graph: Graph, topic: str) -> set[str | None]:
    relations = [(relation_named(name), inverse) for name, inverse, _ in graph.relations_of(topic)]
    return {
        relation.tail_kind if inverse else "person" if relation.plain in _GENDERS else relation.head_kind
        for relation, inverse in relations
    }


def other_end(fact: Triple, topic: str) -> str:
    return fact[2] if fact[0] == topic else fact[0]
