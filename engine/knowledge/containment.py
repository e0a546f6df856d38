"""What is in Paris is in France too. A fixed rule, for the places that the reasoner has no examples of."""

from collections.abc import Iterator

from engine.knowledge.inference import Inference, Triple
from engine.knowledge.understanding.meanings import Query
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema, leads_outward

CONFIDENCE = 0.9  # set, not calibrated
MAX_DEPTH = 3
Chain = tuple[Triple, ...]


def containers(schema: Schema, place: str, chain: Chain = ()) -> Iterator[tuple[str, Chain]]:
    for step in filter(leads_outward, schema.steps_of(place)) if len(chain) < MAX_DEPTH else ():
        for outer in schema.ends(place, step, 2):
            longer = (*chain, step.triple(place, outer))
            yield outer, longer
            yield from containers(schema, outer, longer)


def by_containment(schema: Schema, query: Query) -> Inference | None:
    (step,), entity = query.path, query.entity
    relation = relation_named(step.relation)
    if relation.form == "role" or step.inverse:
        return None
    found: list[tuple[str, Chain]] = []
    if leads_outward(step):
        found = [
            pair for pair in containers(schema, entity) if query.target or pair[1][-1][1] == step.relation
        ]
    elif query.target and relation.tagged("one") and schema.kind(step) == "place":
        # Born in Honolulu, so in Hawaii.
        starts = schema.ends(entity, step, 2)
        found = [
            pair for start in starts for pair in containers(schema, start, (step.triple(entity, start),))
        ]
    for end, chain in sorted(found, key=lambda pair: len(pair[1])):
        if query.target in (None, end):
            return Inference(step.triple(entity, end), end, CONFIDENCE, 0.0, chain)
    return None
