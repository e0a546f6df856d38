"""What is in Paris is in France too. A fixed rule, for the places that the reasoner has no examples of."""

from collections.abc import Iterator

from engine.knowledge.inference import Inference, Triple
from engine.knowledge.understanding.meanings import Query
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema, Step
from engine.knowledge.understanding.words import SYNONYM, match, words_of

CONFIDENCE = 0.9  # set, not calibrated
MAX_DEPTH = 3
Chain = tuple[Triple, ...]
_PLACING = words_of("located country city state region continent")


def containers(schema: Schema, place: str, chain: Chain = ()) -> Iterator[tuple[str, Chain]]:
    for step in filter(_leads_outward, schema.steps_of(place)) if len(chain) < MAX_DEPTH else ():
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
    if _leads_outward(step):
        found = [
            pair for pair in containers(schema, entity) if query.target or pair[1][-1][1] == step.relation
        ]
    elif (
        query.target and relation.tagged("one") and schema.kind(step) == "place"
    ):  # born in Honolulu, so in Hawaii
        starts = schema.ends(entity, step, 2)
        found = [
            pair for start in starts for pair in containers(schema, start, (step.triple(entity, start),))
        ]
    for end, chain in sorted(found, key=lambda pair: len(pair[1])):
        if query.target in (None, end):
            return Inference(step.triple(entity, end), end, CONFIDENCE, 0.0, chain)
    return None


def _leads_outward(step: Step) -> bool:
    relation = relation_named(step.relation)
    if relation.form == "role":
        return not step.inverse and relation.said[-1].text in ("capital", "part", "state", "city")
    if relation.plain in ("capital", "首都"):
        return step.inverse
    telling = [word for word in relation.said if word.senses or word.cost > 0.1]
    placing = all(word.kind == "place" and match(word, _PLACING)[0] >= SYNONYM for word in telling)
    return not step.inverse and ((bool(telling) and placing) or relation.plain == "in")
