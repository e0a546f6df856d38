"""Answers a query from what is stored, or from what the reasoner is sure of. Nothing here asks or writes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.knowledge import phrases
from engine.knowledge.conversation import Conversation
from engine.knowledge.inference import Inference, Triple
from engine.knowledge.understanding.meanings import Query
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema, Step
from engine.knowledge.understanding.sentences import MAX_LISTED, TRUTHS, clause, listed
from engine.knowledge.understanding.words import match, words_of
from engine.turn import Turn

MAX_ANSWERS = 2000
MAX_EVIDENCE = 40  # facts
DESCRIBING_FACTS = 6
CONTAINMENT = 0.9  # the confidence of "in Paris, so in France": a fixed rule, not a learned one
Chain = tuple[Triple, ...]


def follow(schema: Schema, entity: str, path: Sequence[Step]) -> dict[str, Chain]:
    """Where the path leads, each end with the facts that lead there. It never ends where it began."""
    reached: dict[str, Chain] = {entity: ()}
    for step in path:
        before, reached = reached, {}
        for start, chain in before.items():
            for end in schema.ends(start, step, MAX_ANSWERS):
                if end not in reached and (end != entity or len(path) == 1):
                    reached[end] = (*chain, _as_stored(schema, step.triple(start, end)))
            if len(reached) >= MAX_ANSWERS:
                break
    return reached


def stored_answer(talk: Conversation, queries: Sequence[Query], counting: bool = False) -> Turn | None:
    query = queries[0]
    if not query.path:
        return _description(talk, query)
    found = {
        end: chain for each in queries for end, chain in follow(talk.schema, each.entity, each.path).items()
    }
    if query.among:
        found = {end: chain for end, chain in found.items() if talk.graph.route(end, query.among, 1)}
    if query.target is not None:
        return _verdict(talk, query, found)
    if not found:
        return None
    own = {fact.key for fact in talk.store.own_facts(talk.user)}
    answers = sorted(found, key=lambda end: not own.isdisjoint(found[end]))
    if len(answers) <= 3 or all(len(chain) == 1 for chain in found.values()):
        text = talk.state(fact for hop in (0, 1) for end in answers for fact in found[end][hop : hop + 1])
    else:
        text = talk.say(
            phrases.ALL_OF, names=listed(answers, talk.language), facts=talk.state(found[answers[0]])
        )
    if counting and talk.schema.kind(query.path[-1]) != "number":
        text = talk.say(phrases.COUNT, count=len(answers), facts=text)
    turn = _answer(talk, text, [fact for end in answers[:MAX_EVIDENCE] for fact in found[end]])
    return replace(turn, answers=tuple(answers), verdict=TRUTHS.get(answers[0].lower()))


def inference(talk: Conversation, query: Query) -> Inference | None:
    """The likeliest answer to a one-step query, sure or not."""
    (step,) = query.path
    if query.target is not None:
        best: Inference | None = talk.reasoner.judge(*step.triple(query.entity, query.target))
    else:
        ends = (None, query.entity) if step.inverse else (query.entity, None)
        best = next(iter(talk.reasoner.answers(ends[0], step.relation, ends[1], limit=1)), None)
    return best if best and best.sure else _by_containment(talk.schema, query) or best


def inferred_answer(talk: Conversation, query: Query, found: Inference) -> Turn:
    text = talk.say(
        phrases.INFERRED,
        fact=clause(found.triple, talk.language),
        confidence=min(found.confidence, 0.99),
        path=talk.state(found.path),
    )
    return Turn(
        "answer",
        text,
        phrases.YES_NO,
        answers=(found.answer,) if query.target is None else (),
        verdict=None if query.target is None else True,
        facts=talk.stored(found.path),
        confidence=min(found.confidence, 0.99),
        inferred=found.triple,
    )


def rivals(schema: Schema, fact: Triple, strictly: bool = False) -> list[Triple]:
    """Known facts that the given one cannot stand beside, because their relation takes one value.

    That is told by the relation's facts or by its name. `strictly` trusts only a name that the facts bear out.
    """
    head, name, tail = fact
    relation, graph, found = relation_named(name), schema.graph, []
    named = any(word.tagged("one") for word in relation.content) or schema.kind(Step(name)) in (
        "time",
        "number",
    )
    for step, start, end in (Step(name), head, tail), (Step(name, True), tail, head):
        by_name = named and (not step.inverse or relation.form == "role")
        seen = graph.is_one_valued(name, step.inverse)
        by_facts = seen and not strictly and graph.count(name) >= (20 if step.inverse else 3)
        if (by_name and (seen or graph.count(name) < 10)) or by_facts:
            others = [
                other for other in schema.ends(start, step, MAX_LISTED) if not _overlap(schema, other, end)
            ]
            found += [_as_stored(schema, step.triple(start, other)) for other in others]
    return [] if graph.has(*fact) else list(dict.fromkeys(found))


def _overlap(schema: Schema, one: str, other: str) -> bool:
    """Honolulu and Hawaii do, and so do "1961" and "May 4, 1961"."""
    if one in other or other in one:
        return any(map(str.isdigit, one)) or one == other or " " in one + other
    return other in dict(_containers(schema, one)) or one in dict(_containers(schema, other))


def _as_stored(schema: Schema, fact: Triple) -> Triple:
    return fact[::-1] if relation_named(fact[1]).tagged("both") and not schema.graph.has(*fact) else fact


def _answer(talk: Conversation, text: str, evidence: Sequence[Triple]) -> Turn:
    facts = talk.stored(evidence)
    statuses = {fact.status for fact in facts}
    note = (
        phrases.UNCONFIRMED
        if "pending" in statuses
        else phrases.ONLY_YOURS
        if "private" in statuses
        else None
    )
    return Turn("answer", text + (talk.say(note) if note else ""), facts=facts, confidence=1.0)


def _description(talk: Conversation, query: Query) -> Turn | None:
    """Who or what an entity is, or how two are related. A name known only from the user's own remarks is not."""
    if query.target is not None:
        facts = talk.graph.route(query.entity, query.target, 4) or []
    else:
        facts = talk.graph.facts_of(query.entity, 4 * DESCRIBING_FACTS)
        defining = words_of("type occupation description")
        facts.sort(
            key=lambda f: (
                f[0] != query.entity,
                -max(match(w, relation_named(f[1]).said)[0] for w in defining),
            )
        )
        facts = facts[:DESCRIBING_FACTS]
    if not facts:
        return None
    others = dict.fromkeys(
        name for fact in facts for name in fact[::2] if name not in (query.entity, query.target)
    )
    return replace(_answer(talk, talk.state(facts), facts), answers=tuple(others))


def _verdict(talk: Conversation, query: Query, found: dict[str, Chain]) -> Turn | None:
    assert query.target is not None
    target = query.target
    dated = talk.schema.kind(query.path[-1]) == "time" and target.isdigit() and len(target) == 4
    if chain := found.get(target) or next((c for end, c in found.items() if dated and target in end), None):
        return replace(_answer(talk, talk.say(phrases.YES, facts=talk.state(chain)), chain), verdict=True)
    if len(query.path) == 1 and talk.graph.has_entity(target):
        if against := rivals(talk.schema, query.path[0].triple(query.entity, target), strictly=True):
            return replace(
                _answer(talk, talk.say(phrases.NO, facts=talk.state(against)), against), verdict=False
            )
    return None


def _locates(step: Step) -> bool:
    relation = relation_named(step.relation)
    if relation.form == "role":
        return not step.inverse and any(
            word.text in ("capital", "part", "state", "city") for word in relation.said
        )
    if relation.plain in ("capital", "首都"):
        return step.inverse
    placing = words_of("located country city state region continent")
    return not step.inverse and all(
        match(word, placing)[0] >= 0.8 for word in relation.said if word.cost > 0.1 or word.senses
    )


def _containers(schema: Schema, place: str, chain: Chain = ()) -> Iterator[tuple[str, Chain]]:
    for step in filter(_locates, schema.steps_of(place)) if len(chain) < 3 else ():
        for outer in schema.ends(place, step, 2):
            longer = (*chain, step.triple(place, outer))
            yield outer, longer
            yield from _containers(schema, outer, longer)


def _by_containment(schema: Schema, query: Query) -> Inference | None:
    """What is in Paris is in France, and in the continent that France is in."""
    (step,), entity = query.path, query.entity
    chains: list[tuple[str, Chain]] = []
    if query.target is not None and _locates(step) and relation_named(step.relation).form != "role":
        chains = list(_containers(schema, entity))
    elif (
        query.target is not None
        and schema.kind(step) == "place"
        and relation_named(step.relation).tagged("one")
    ):
        if relation_named(step.relation).form != "role":
            starts = follow(schema, entity, [step]).items()
            chains = [found for start, chain in starts for found in _containers(schema, start, chain)]
    elif query.target is None and _locates(step) and relation_named(step.relation).form != "role":
        chains = [(end, chain) for end, chain in _containers(schema, entity) if chain[-1][1] == step.relation]
    for end, chain in sorted(chains, key=lambda pair: len(pair[1])):
        if query.target in (None, end):
            return Inference(step.triple(entity, end), end, CONTAINMENT, 0.0, chain)
    return None
