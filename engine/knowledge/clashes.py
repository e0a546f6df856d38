"""Finds the known facts that a new one cannot stand beside, because their relation takes one value."""

from engine.knowledge.containment import containers
from engine.knowledge.inference import Triple
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema, Step

MAX_RIVALS = 4
FEW = 10  # facts: too few to gainsay a relation's name
MANY = 20  # facts: enough to show that a tail has one head


def rivals(schema: Schema, fact: Triple, strictly: bool = False) -> list[Triple]:
    """A relation takes one value if its facts or its name say so. `strictly` heeds only the name."""
    head, name, tail = fact
    relation, graph, found = relation_named(name), schema.graph, []
    if graph.has(*fact):
        return []
    measured = schema.kind(Step(name)) in ("time", "number")
    named = measured or any(word.tagged("one") for word in relation.content)
    for step, start, end in (Step(name), head, tail), (Step(name, True), tail, head):
        if not (others := schema.ends(start, step, MAX_RIVALS)):
            continue
        seen = schema.is_one_valued(step)
        by_name = (
            named and (not step.inverse or relation.form == "role") and (seen or graph.count(name) < FEW)
        )
        if by_name or (seen and not strictly and (not step.inverse or graph.count(name) >= MANY)):
            found += [
                schema.as_stored(step.triple(start, other))
                for other in others
                if not _overlap(schema, other, end)
            ]
    return [rival for rival in dict.fromkeys(found) if rival != fact[::-1]]


def _overlap(schema: Schema, one: str, other: str) -> bool:
    """Honolulu and Hawaii do, and so do "1961" and "May 4, 1961"."""
    if len(min(one, other, key=len)) >= 4 and (one in other or other in one):
        return True
    return other in dict(containers(schema, one)) or one in dict(containers(schema, other))
