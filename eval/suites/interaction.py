"""CILK's open world: a stream of questions on a graph that lacks some of their relations and entities.

Each is put to `Knowledge` by a new simulated user, who answers what it asks back. What a user taught is
made public before the next one comes, as if it had been verified.
"""

import random
from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from engine.knowledge import Knowledge
from engine.knowledge.inference import Reasoner, Triple, graph_of
from engine.store import Store
from eval.datasets.links import LinkSet, Query, both_ways, ranking_metrics
from eval.suite import Request, Row
from eval.users.informant import Informant

SETS = ("wn18rr", "nell-995")
OPEN_SETS = True
QUERIES = 900
STREAMS = 3  # each relation is withheld from one, so that the score does not hang on a lucky draw


class Stream(NamedTuple):
    queries: list[Query]
    kept: list[Triple]
    withheld: list[Triple]


def run(request: Request) -> Iterator[Row]:
    data = LinkSet(request)
    streams = list(_streams(data, request))

    def hearsay(strict: bool) -> list[list[dict]]:
        return [_hearsay(data, each, Informant(each.withheld, request.seed, strict)) for each in streams]

    ours = hearsay(strict=True)
    yield _row("Hearsay", ours)
    if request.compare:
        told = zip(streams, ours, strict=True)
        yield _row("DistMult", [_distmult(data, stream, outcomes, request.seed) for stream, outcomes in told])
        yield _row("Hearsay, told reverse facts too", hearsay(strict=False))


def _streams(data: LinkSet, request: Request) -> Iterator[Stream]:
    """Each lacks every fact of a third of the relations, and of a fifth of its queries' entities."""
    chance = random.Random(request.seed)
    queries = [chance.choice(both_ways(fact)) for fact in data.scored[: request.limit or QUERIES]]
    sizes, asked = Counter(fact[1] for fact in data.train), Counter(query.question[1] for query in queries)
    ranked = sorted(sizes, key=lambda name: (-asked[name], -sizes[name]))
    for number in range(min(STREAMS, len(queries))):
        stream = Stream(queries[number::STREAMS], [], [])
        sources = sorted({query.source for query in stream.queries})
        relations, entities = set(ranked[number::STREAMS]), set(chance.sample(sources, len(sources) // 5))
        for fact in data.train:
            hidden = fact[1] in relations or not entities.isdisjoint(fact[::2])
            (stream.withheld if hidden else stream.kept).append(fact)
        yield stream


def _hearsay(data: LinkSet, stream: Stream, user: Informant) -> list[dict]:
    with Store(":memory:") as store:
        store.add(stream.kept)
        outcomes = _unaided(data, stream, Reasoner(graph_of(store)))
        for number, (query, outcome) in enumerate(zip(stream.queries, outcomes, strict=True)):
            outcome |= _converse(Knowledge(store, user=f"user {number}"), user, query, data)
    return outcomes


def _converse(knowledge: Knowledge, user: Informant, query: Query, data: LinkSet) -> dict:
    said = [user.ask(query)]
    while knowledge.say(said[-1]).kind == "question":
        said.append(user.reply(knowledge.request))
    best = knowledge.reasoner.answers(*query.question, limit=1)
    rank = data.rank(query, knowledge.reasoner.scores(*query.question))
    knowledge.store.add(taught := [fact.key for fact in knowledge.store.own_facts(knowledge.user)])
    wrong, rejected = not (best and data.is_true(query.question, best[0].answer)), not (best and best[0].sure)
    return {"said": said, "taught": taught, "rank": rank, "wrong": wrong, "rejected": rejected}


def _distmult(data: LinkSet, stream: Stream, ours: list[dict], seed: int) -> list[dict]:
    """It is given the facts that Hearsay asked for, at the same moments."""
    from eval.baselines.distmult import DistMult

    model = DistMult(stream.kept, room=sum(len(outcome["taught"]) for outcome in ours), seed=seed)
    outcomes = _unaided(data, stream, model)
    for query, told, outcome in zip(stream.queries, ours, outcomes, strict=True):
        model.learn(told["taught"])
        outcome["rank"] = data.rank(query, model.scores(*query.question))
    return outcomes


def _unaided(data: LinkSet, stream: Stream, system: Any) -> list[dict]:
    return [{"unaided": data.rank(query, system.scores(*query.question))} for query in stream.queries]


def _row(system: str, streams: list[list[dict]]) -> Row:
    outcomes = [outcome for stream in streams for outcome in stream]
    column = {name: [outcome[name] for outcome in outcomes] for name in outcomes[0]}
    metrics = ranking_metrics(column["rank"])
    metrics["mrr_without_asking"] = ranking_metrics(column["unaided"])["mrr"]
    if "said" in column:
        rejected, wrong = np.array(column["rejected"]), np.array(column["wrong"])
        metrics["questions_per_query"] = fmean(map(len, column["said"])) - 1
        metrics["facts_per_query"] = fmean(map(len, column["taught"]))
        metrics["rejection_f1"] = 2 * np.sum(rejected & wrong) / max(rejected.sum() + wrong.sum(), 1)
    return Row(system, metrics, outcomes)
