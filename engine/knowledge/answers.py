"""Answers a query from what is stored, or from what the reasoner is sure of. Nothing here asks or writes."""

from collections.abc import Sequence
from dataclasses import replace

from engine.knowledge import phrases
from engine.knowledge.clashes import rivals
from engine.knowledge.containment import Chain, by_containment
from engine.knowledge.conversation import Conversation
from engine.knowledge.inference import Inference, Triple
from engine.knowledge.understanding.meanings import Query
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema, Step, kind_of_value
from engine.knowledge.understanding.sentences import TRUTHS, clause, listed
from engine.knowledge.understanding.words import match, words_of
from engine.turn import Turn

MAX_ANSWERS = 2000
MAX_EVIDENCE = 40  # facts
DESCRIBING = 5  # facts
_DEFINING = words_of("type occupation description")
_DULL = ("gender", "sex", "性别", "领域")


def follow(schema: Schema, entity: str, path: Sequence[Step]) -> dict[str, Chain]:
    """Where the path leads, each end with the facts that lead there. It never ends where it began."""
    reached: dict[str, Chain] = {entity: ()}
    for step in path:
        before, reached = reached, {}
        for start, chain in before.items():
            for end in schema.ends(start, step, MAX_ANSWERS):
                if end not in reached and (end != entity or len(path) == 1):
                    reached[end] = (*chain, schema.as_stored(step.triple(start, end)))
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
        found = {end: chain for end, chain in found.items() if talk.graph.link(end, query.among)}
    if query.target is not None:
        return _verdict(talk, query, found)
    if not found:
        return None
    own = talk.graph.own
    answers = sorted(found, key=lambda end: any(fact in own for fact in found[end]))
    facts = [fact for end in answers[:MAX_EVIDENCE] for fact in found[end]]
    turn = _answer(talk, _listing(talk, {end: found[end] for end in answers}), facts)
    public, mine = (
        [found[end][0] for end in answers if found[end][0] not in own],
        [f for f in facts if f in own],
    )
    if len(query.path) == 1 and public and mine:
        turn = replace(turn, text=talk.state(public) + talk.say(phrases.ALSO_YOURS, facts=talk.state(mine)))
    elif counting and talk.schema.kind(query.path[-1]) != "number":
        turn = replace(turn, text=talk.say(phrases.COUNT, count=len(answers), facts=turn.text))
    return replace(turn, answers=tuple(answers), verdict=TRUTHS.get(answers[0].lower()))


def inference(talk: Conversation, query: Query) -> Inference | None:
    """The likeliest answer to a one-step query, sure or not."""
    (step,) = query.path
    if not talk.schema.could_have(query.entity, step):
        return by_containment(talk.schema, query)
    if query.target is not None:
        best: Inference | None = talk.reasoner.judge(*step.triple(query.entity, query.target))
    else:
        best = next(iter(talk.reasoner.answers(*step.question(query.entity), limit=1)), None)
    return best if best and best.sure else by_containment(talk.schema, query) or best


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


def _listing(talk: Conversation, found: dict[str, Chain]) -> str:
    """Every fact; or, where two steps lead to many answers, their names and the way to the first."""
    chains = list(found.values())
    if len(chains) <= 3 or all(len(chain) == 1 for chain in chains):
        return talk.state(fact for hop in (0, 1) for chain in chains for fact in chain[hop : hop + 1])
    return talk.say(phrases.ALL_OF, names=listed(list(found), talk.language), facts=talk.state(chains[0]))


def _answer(talk: Conversation, text: str, evidence: Sequence[Triple]) -> Turn:
    facts = talk.stored(evidence)
    notes = (note for status, note in phrases.OWN.items() if any(fact.status == status for fact in facts))
    return Turn("answer", text + next(map(talk.say, notes), ""), facts=facts, confidence=1.0)


def _description(talk: Conversation, query: Query) -> Turn | None:
    """Who or what an entity is, or how two are related."""

    def interest(fact: Triple) -> tuple[bool, bool, float]:
        said = relation_named(fact[1]).said
        dull = any(word.text in _DULL for word in said)
        return not dull, fact[0] == query.entity, max(match(word, said)[0] for word in _DEFINING)

    if query.target is not None:
        facts = talk.graph.route(query.entity, query.target, 4) or []
    else:
        facts = sorted(talk.graph.facts_of(query.entity, MAX_EVIDENCE), key=interest, reverse=True)[
            :DESCRIBING
        ]
    others = dict.fromkeys(
        name for fact in facts for name in fact[::2] if name not in (query.entity, query.target)
    )
    return replace(_answer(talk, talk.state(facts), facts), answers=tuple(others)) if facts else None


def _verdict(talk: Conversation, query: Query, found: dict[str, Chain]) -> Turn | None:
    assert query.target is not None
    target = query.target
    dated = talk.schema.kind(query.path[-1]) == "time" and target[:4].isdigit()
    if chain := found.get(target) or next((c for end, c in found.items() if dated and target in end), None):
        return replace(_answer(talk, talk.say(phrases.YES, facts=talk.state(chain)), chain), verdict=True)
    if len(query.path) > 1 or not (talk.graph.has_entity(target) or kind_of_value(target)):
        return None
    against = rivals(talk.schema, query.path[0].triple(query.entity, target), strictly=True)
    text = talk.say(phrases.NO, facts=talk.state(against))
    return replace(_answer(talk, text, against), verdict=False) if against else None
