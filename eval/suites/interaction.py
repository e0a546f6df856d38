"""What asking the user adds, on a graph that lacks some of the questions' relations and entities.

This is CILK's open world. Each question is put to `Knowledge` by a new simulated user, who answers what it
asks back. What a user taught is made public before the next one comes, as if it had been verified.
"""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.knowledge import Knowledge
from engine.knowledge.inference import Reasoner, Triple, graph_of
from engine.store import Store
from eval.bootstrap import mean, ratio
from eval.datasets.links import LinkSet, Query, Scorer, both_ways, ranking_measures
from eval.suite import Example, Published, Request, Row
from eval.users.informant import Informant

SETS = ("wn18rr", "nell-995")
OPEN_SETS = True
LENIENT = "Hearsay, told reverse facts too"
SYSTEMS = dict.fromkeys(SETS, ("DistMult", LENIENT))
PLOTTED = ("mrr", "mrr_without_asking")
PUBLISHED = {
    name: [
        Published(
            "Mazumder et al. 2019",
            f"Its own split of {graph}, and its own simulated user.",
            {"CILK": {"mrr": mrr}},
        )
    ]
    for name, graph, mrr in (("wn18rr", "WordNet", 0.33), ("nell-995", "NELL", 0.23))
}
QUERIES = 900
STREAMS = 3  # each relation is withheld from one, so that the score does not hang on a lucky draw


class Stream(NamedTuple):
    queries: list[Query]
    kept: list[Triple]
    withheld: list[Triple]


def run(request: Request) -> Iterator[Row]:
    data = LinkSet(request)
    streams = list(_streams(data, request))

    def hearsay(strict: bool) -> list[list[Example]]:
        tracked = request.track(streams, "streams of questions")
        return [_hearsay(data, each, Informant(each.withheld, request.seed, strict)) for each in tracked]

    ours = hearsay(strict=True)
    yield _row("Hearsay", ours)
    if request.wants("DistMult"):
        told = zip(streams, ours, strict=True)
        yield _row("DistMult", [_distmult(data, stream, outcomes, request.seed) for stream, outcomes in told])
    if request.wants(LENIENT):
        yield _row(LENIENT, hearsay(strict=False))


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


def _hearsay(data: LinkSet, stream: Stream, user: Informant) -> list[Example]:
    with Store(":memory:") as store:
        store.add(stream.kept)
        outcomes = _unaided(data, stream, Reasoner(graph_of(store)).scores)
        for number, (query, outcome) in enumerate(zip(stream.queries, outcomes, strict=True)):
            outcome |= _converse(Knowledge(store, user=f"user {number}"), user, query, data)
    return outcomes


def _converse(knowledge: Knowledge, user: Informant, query: Query, data: LinkSet) -> Example:
    said = [user.ask(query)]
    while knowledge.say(said[-1]).kind == "question":
        said.append(user.reply(knowledge.request))
    best = knowledge.reasoner.answers(*query.question, limit=1)
    rank = data.rank(query, knowledge.reasoner.scores(*query.question))
    knowledge.store.add(taught := [fact.key for fact in knowledge.store.own_facts(knowledge.user)])
    wrong, rejected = not (best and data.is_true(query.question, best[0].answer)), not (best and best[0].sure)
    return {"said": said, "taught": taught, "rank": rank, "wrong": wrong, "rejected": rejected}


def _distmult(data: LinkSet, stream: Stream, ours: list[Example], seed: int) -> list[Example]:
    """It is given the facts that Hearsay asked for, at the same moments."""
    from eval.baselines.distmult import DistMult

    model = DistMult(stream.kept, room=sum(len(outcome["taught"]) for outcome in ours), seed=seed)
    outcomes = _unaided(data, stream, model.scores)
    for query, told, outcome in zip(stream.queries, ours, outcomes, strict=True):
        model.learn(told["taught"])
        outcome["rank"] = data.rank(query, model.scores(*query.question))
    return outcomes


def _unaided(data: LinkSet, stream: Stream, score: Scorer) -> list[Example]:
    return [
        {
            "question": query.text,
            "expected": query.answer,
            "unaided": data.rank(query, score(*query.question)),
        }
        for query in stream.queries
    ]


def _row(system: str, streams: list[list[Example]]) -> Row:
    outcomes = [outcome | {"score": 1 / outcome["rank"]} for stream in streams for outcome in stream]
    column = {name: [outcome[name] for outcome in outcomes] for name in outcomes[0]}
    measures = ranking_measures(column["rank"])
    measures["mrr_without_asking"] = ranking_measures(column["unaided"])["mrr"]
    measures["mrr_gain"] = measures["mrr"] - measures["mrr_without_asking"]
    if "said" in column:
        rejected, wrong = np.array([column["rejected"], column["wrong"]], int)
        measures["questions_per_query"] = mean(len(said) - 1 for said in column["said"])
        measures["facts_per_query"] = mean(map(len, column["taught"]))
        measures["rejection_f1"] = ratio(2 * rejected * wrong, rejected + wrong)
    return Row.of(system, measures, outcomes)
