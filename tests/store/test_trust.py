import pytest

from engine import Fact, InputError
from engine.store import ANONYMOUS, Guest, Wording

FACT = ("Stockholm", "capital of", "Sweden")
WORDING = Wording("blocks", "command", "zap {block}", {"action": "Remove"})
either = pytest.mark.parametrize("item", [FACT, WORDING], ids=["fact", "wording"])


def seen(store, user=None):
    return [item.status for item in store.facts(user=user) + store.wordings("blocks", user)]


def asked(store, item, user):
    return store.to_verify(user, scope=getattr(item, "scope", None))


def overturn(store, liar, times, start=0):
    for n in range(start, start + times):
        store.teach(("lie", liar, str(n)), liar)
        for judge in "judge 1", "judge 2":
            store.vote(("lie", liar, str(n)), judge, False)


@either
def test_a_named_users_teaching_is_theirs_until_two_others_confirm_it(store, item):
    assert store.teach(item, "ann").status == "pending"
    assert (seen(store, "ann"), seen(store, "bob"), seen(store)) == (["pending"], [], [])
    assert asked(store, item, "ann") is None
    assert store.vote(asked(store, item, "bob"), "bob", True) == "pending"
    assert asked(store, item, "bob") is None
    assert seen(store, "bob") == []
    assert store.vote(item, "cy", True) == "verified"
    assert seen(store, "ann") == seen(store, Guest()) == seen(store) == ["verified"]
    assert asked(store, item, "dee") is None


@either
@pytest.mark.parametrize(
    ("votes", "status"),
    [
        ("yn", "pending"),
        ("yny", "pending"),
        ("ynyy", "verified"),
        ("nn", "rejected"),
        ("ynnn", "rejected"),
        ("yssy", "verified"),
        ("yyn", "pending"),
    ],
)
def test_the_margin_is_two(store, item, votes, status):
    store.teach(item, "ann")
    for voter, vote in enumerate(votes):
        store.vote(item, f"user {voter}", {"y": True, "n": False, "s": None}[vote])
    assert store.claim(item, "ann").status == status


@either
def test_a_rejected_claim_is_kept_with_its_votes_and_shown_to_nobody(store, item):
    store.teach(item, "ann")
    store.vote(item, "bob", False)
    store.vote(item, "cy", False)
    assert not store.retract(item, "ann")
    assert store.teach(item, "ann").status == "rejected"
    assert seen(store, "ann") == []
    assert store.claim(item, "ann").votes == {"bob": False, "cy": False}


@either
def test_own_repeated_and_guest_votes_do_not_count(store, item):
    store.teach(item, "ann")
    store.vote(item, "bob", True)
    for user in "ann", "bob", " bob ", Guest(), None:
        assert store.vote(item, user, True) is None
    assert store.vote(item, "bob", None) is None
    store.teach(item, "bob")
    store.teach(item, Guest())
    assert (store.claim(item, "ann").status, store.claim(item, "ann").confirmations) == ("pending", 1)


def test_teaching_the_same_fact_confirms_it(store):
    store.teach(FACT, "ann")
    store.teach(FACT, "bob")
    assert seen(store, "bob") == ["pending"]
    assert store.teach(FACT, "cy").status == "verified"


@either
@pytest.mark.parametrize(("user", "private"), [(Guest("g"), False), (ANONYMOUS, False), ("ann", True)])
def test_private_items_reach_nobody_else(store, item, user, private):
    assert store.teach(item, user, private).status == "private"
    assert seen(store, user) == ["private"]
    scope = getattr(item, "scope", None)
    for other in None, "bob", Guest(), "g", "guest:g", "anonymous", Guest("ann"):
        assert seen(store, other) == []
        assert asked(store, item, other) is None
        assert store.vote(item, other, True) is None
        assert store.claim(item, other) is None
        assert store.browse(user=other, scope=scope, operator=True).total == 0
    assert store.changes(0)[0] == []


def test_no_user_teaches_as_the_anonymous_guest(store):
    store.teach(FACT, None)
    assert store.facts() == []
    assert store.own_facts(None) == store.facts(user=ANONYMOUS) == [Fact(*FACT, "private")]


@pytest.mark.parametrize("name", ["", "  ", "a\0", "x" * 101, 7])
def test_a_bad_name_is_refused(store, name):
    with pytest.raises(InputError, match="name"):
        store.teach(FACT, name)


def test_a_trusted_fact_can_be_disputed_but_not_overturned(store):
    store.add([FACT])
    assert [store.vote(FACT, user, False) for user in "abcd"] == ["trusted"] * 4
    assert store.facts() == [Fact(*FACT)]
    assert [claim.denials for claim in store.browse(status="disputed").claims] == [4]
    assert store.to_verify("eve") is None


def test_an_import_outranks_a_claim_until_it_is_forgotten(store):
    store.teach(FACT, "ann")
    store.add([FACT], "atlas")
    assert (seen(store, "ann"), store.to_verify("bob")) == (["trusted"], None)
    assert store.forget_source("atlas") == 1
    assert seen(store, "ann") == ["pending"]


def test_a_user_often_overturned_counts_for_less_and_can_recover(store):
    overturn(store, "mal", 2)
    assert store.weight("mal") == 1
    overturn(store, "mal", 1, start=2)
    store.teach(FACT, "ann")
    store.vote(FACT, "mal", True)
    assert store.vote(FACT, "bob", True) == "pending"
    for n in range(9):
        for user in "mal", "cy", "dee":
            store.teach(("truth", "number", str(n)), user)
    assert (store.weight("mal"), store.claim(FACT).status) == (1, "verified")


def test_what_liars_verified_is_asked_about_again_once_they_are_found_out(store):
    for user in "ann", "mal", "max":
        store.teach(FACT, user)
    assert seen(store) == ["verified"]
    overturn(store, "mal", 3)
    assert seen(store) == []
    assert store.to_verify("bob").key == FACT


def test_questions_come_oldest_first_but_doubtful_ones_last(store):
    overturn(store, "mal", 3)
    for head, teacher in ("suspect", "mal"), ("obscure", "ann"), ("old", "ann"), ("new", "ann"):
        store.teach((head, "is", "so"), teacher)
    for user in "xyz":
        store.vote(("obscure", "is", "so"), user, None)
    assert store.to_verify("bob", near=["new"]).head == "new"
    assert store.to_verify("bob", near=["elsewhere"]) is None
    heads = []
    while fact := store.to_verify("bob"):
        heads.append(fact.head)
        store.vote(fact, "bob", None)
    assert heads == ["old", "new", "suspect", "obscure"]


@either
def test_only_the_teacher_or_the_operator_forgets(store, item):
    store.teach(item, "ann")
    assert not store.retract(item, "bob") and not store.retract(item, None)
    store.teach(item, "bob")
    assert store.retract(item, "ann")
    claim = store.claim(item, "bob")
    assert (seen(store, "ann"), claim.teacher, claim.confirmations) == ([], "bob", 0)
    assert store.forget(item) and not store.forget(item)
    assert seen(store, "bob") == []
