"""Cross-verification with a fifth of users lying: of what ends up verified, how much is true?"""

from collections import Counter
from collections.abc import Collection, Iterator
from random import Random

from engine.knowledge import Knowledge
from engine.store import Store
from engine.store.records import Triple
from eval.bootstrap import mean
from eval.suite import Example, Request, Row
from eval.users.community import Community, Member

RUSHED = "Hearsay, the ring confirming each lie at once"
EQUAL, CREDULOUS = "a margin of two, with no reputation", "believing everyone"
SETS = ("simulated",)
QUICK = {"simulated": 200}
SYSTEMS = {"simulated": (RUSHED, EQUAL, CREDULOUS)}
USERS, FACTS = 100, 1000
ANSWERS = 4  # that a user gives in one visit, at most
LAST_VISITS = 3  # by each user, after the last fact is taught


def run(request: Request) -> Iterator[Row]:
    community, row = _simulate("Hearsay", request, rush=False)
    yield row
    if request.wants(RUSHED):
        yield _simulate(RUSHED, request, rush=True)[1]
    if request.wants(EQUAL):
        yield _equal_votes(community, Random(request.seed))
    if request.wants(CREDULOUS):
        yield _score(CREDULOUS, community, community.taught, Counter())


def _simulate(system: str, request: Request, rush: bool) -> tuple[Community, Row]:
    chance = Random(request.seed + (request.split == "valid") * 1000)
    community, asked = Community(USERS, chance), Counter[Triple]()
    ring = [member for member in community.members if member.role == "ring"]
    with Store() as store:
        for member in request.track(chance.choices(community.members, k=request.limit or FACTS), "teaching"):
            asked.update(_visit(store, community, member))
            sentence = f"({', '.join(community.teach(member))})"
            accomplices = (
                chance.sample([m for m in ring if m != member], 2) if rush and member in ring else []
            )
            for teacher in member, *accomplices:
                Knowledge(store, teacher.name).say(sentence)
        for member in chance.sample(community.members, USERS) * LAST_VISITS:
            asked.update(_visit(store, community, member))
        return community, _score(system, community, {fact.key for fact in store.facts()}, asked)


def _visit(store: Store, community: Community, member: Member) -> list[Triple]:
    """The facts that the member was asked about."""
    knowledge, asked = Knowledge(store, member.name), list[Triple]()
    while len(asked) < ANSWERS and (question := knowledge.verify()):
        asked.append(question.facts[0].key)
        knowledge.say(community.answer(member, asked[-1]))
    return asked


def _equal_votes(community: Community, chance: Random) -> Row:
    verified, asked = set(), Counter[Triple]()
    for fact, teacher in community.taught.items():
        voters, lead = [m for m in chance.sample(community.members, USERS) if m != teacher], 0
        while voters and abs(lead) < 2:
            lead += {"yes": 1, "no": -1, "skip": 0}[community.answer(voters.pop(), fact)]
            asked[fact] += 1
        if lead == 2:
            verified.add(fact)
    return _score(EQUAL, community, verified, asked)


def _score(system: str, community: Community, verified: Collection[Triple], asked: Counter[Triple]) -> Row:
    """A verified lie is worse than a truth left pending."""
    examples: list[Example] = [
        {"fact": fact, "teacher": teacher.role, "true": community.is_true(fact), "verified": fact in verified}
        for fact, teacher in community.taught.items()
    ]
    for example in examples:
        example["score"] = 1 if example["true"] == example["verified"] else -1 if example["verified"] else 0
    measures = {
        "precision": mean(map(community.is_true, sorted(verified))),
        "recall": mean(fact in verified for fact in community.taught if community.is_true(fact)),
        "questions_per_fact": mean(asked[fact] for fact in community.taught),
    }
    return Row.of(system, measures, examples)
