"""Cross-verification with a fifth of users lying: of what ends up verified, how much is true?"""

from collections.abc import Collection, Iterator
from random import Random

from engine.knowledge import Knowledge
from engine.store import Store
from engine.store.records import Triple
from eval.suite import Request, Row
from eval.users.community import Community, Member

SETS = QUICK = ("simulated",)
USERS, FACTS = 100, 1000
ANSWERS = 4  # that a user gives in one visit, at most
LAST_VISITS = 3  # by each user, after the last fact is taught


def run(request: Request) -> Iterator[Row]:
    community, row = _simulate("Hearsay", request, rush=False)
    yield row
    if request.compare:
        yield _simulate("Hearsay, the ring confirming each lie at once", request, rush=True)[1]
        yield _equal_votes(community, Random(request.seed))
        yield _score("believing everyone", community, community.taught, 0)


def _simulate(system: str, request: Request, rush: bool) -> tuple[Community, Row]:
    chance = Random(request.seed + (request.split == "valid") * 1000)
    community, questions = Community(USERS, chance), 0
    ring = [member for member in community.members if member.role == "ring"]
    with Store() as store:
        for member in chance.choices(community.members, k=request.limit or FACTS):
            questions += _visit(store, community, member)
            sentence = f"({', '.join(community.teach(member))})"
            accomplices = (
                chance.sample([m for m in ring if m != member], 2) if rush and member in ring else []
            )
            for teacher in member, *accomplices:
                Knowledge(store, teacher.name).say(sentence)
        for member in chance.sample(community.members, USERS) * LAST_VISITS:
            questions += _visit(store, community, member)
        return community, _score(system, community, [fact.key for fact in store.facts()], questions)


def _visit(store: Store, community: Community, member: Member) -> int:
    knowledge, answered = Knowledge(store, member.name), 0
    while answered < ANSWERS and (question := knowledge.verify()):
        knowledge.say(community.answer(member, question.facts[0].key))
        answered += 1
    return answered


def _equal_votes(community: Community, chance: Random) -> Row:
    verified, questions = [], 0
    for fact, teacher in community.taught.items():
        voters, lead = [m for m in chance.sample(community.members, USERS) if m != teacher], 0
        while voters and abs(lead) < 2:
            lead += {"yes": 1, "no": -1, "skip": 0}[community.answer(voters.pop(), fact)]
            questions += 1
        if lead == 2:
            verified.append(fact)
    return _score("a margin of two, with no reputation", community, verified, questions)


def _score(system: str, community: Community, verified: Collection[Triple], questions: int) -> Row:
    right = sum(map(community.is_true, verified))
    metrics = {
        "precision": right / max(len(verified), 1),
        "recall": right / max(sum(map(community.is_true, community.taught)), 1),
        "questions_per_fact": questions / len(community.taught),
    }
    return Row(system, metrics)
