import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from engine import Fact, InputError, Store
from engine.store import Guest
from engine.store.starter import SOURCE, load_starter

LONDON = ("London", "capital of", "UK")


def test_facts_are_found_by_any_part(store):
    assert store.facts() == []
    assert store.add([LONDON, ("Leeds", "city in", "UK"), LONDON, ("UK", "code", 44)]) == 3
    assert store.facts(head="London") == [Fact(*LONDON, "trusted")]
    assert [fact.head for fact in store.facts(tail="UK")] == ["London", "Leeds"]
    assert store.facts(relation="code") == store.facts("UK", "code", "44") == [Fact("UK", "code", "44")]
    assert store.facts(head="London", relation="code") == store.facts(head="Paris") == []
    assert store.add(store.facts()) == 0


@pytest.mark.parametrize(
    "bad",
    [("a", "b"), "abc", ("a", " ", "c"), ("a", "b", None), ("a", "b", "\ud800"), ("a", "b", "c" * 10_001)],
)
def test_one_bad_fact_adds_none(store, bad):
    with pytest.raises(InputError, match="fact 2"):
        store.add([LONDON, bad])
    assert store.facts() == []


def test_an_index_rebuilds_after_a_large_import_and_then_follows(store):
    store.add([LONDON])
    assert store.facts(head="London")
    store.add((f"e{n % 100}", "is", str(n)) for n in range(12_000))
    changes, revision = store.changes(0)
    assert changes is None
    assert len(store.facts(head="e7")) == 120
    store.forget(LONDON)
    assert store.changes(revision)[0] == [(Fact(*LONDON), False)]
    assert [fact.tail for fact in store.facts(head="e7")] == [str(n) for n in range(7, 12_000, 100)]
    assert "London" not in store.public_facts()[0].entities
    store.forget_source("operator")
    assert (store.changes(revision)[0], store.facts()) == (None, [])


def test_browsing_pages_through_learned_and_imported_facts(store):
    store.add([(f"Film {n}", "genre", "Drama" if n % 2 else "100%") for n in range(10)], "films")
    store.teach(("Film X", "genre", "drama"), "ann")
    pages = [store.browse("DRAMA film", user="ann", offset=offset, limit=4) for offset in (0, 4)]
    assert [page.total for page in pages] == [6, 6]
    assert [claim.item.head[-1] for page in pages for claim in page.claims] == list("X13579")
    assert [(claim.teacher, claim.source) for claim in pages[0].claims[:2]] == [
        ("ann", "conversation"),
        (None, "films"),
    ]
    assert store.browse("%").total == store.browse("drama", user="bob").total == 5
    assert store.browse(status="pending", user="bob").total == 0
    assert store.browse(status="pending", operator=True).total == 1
    assert store.sources() == {"films": 10}


def test_a_shared_index_is_built_once(store):
    built = []

    def build(store, name):
        built.append(name)
        return [name]

    with ThreadPoolExecutor(8) as pool:
        assert len({id(index) for index in pool.map(lambda _: store.shared(build, "a"), range(32))}) == 1
    assert (store.shared(build, "b"), built) == (["b"], ["a", "b"])


def test_fifty_threads_lose_and_double_no_vote(path):
    facts, together = [("e", "number", str(n)) for n in range(4)], Barrier(50)

    def take_part(n):
        user = f"user {n % 25}"
        together.wait()
        store.teach((user, "likes", "tea"), user, private=True)
        counted = sum(store.vote(fact, user, True) is not None for fact in facts)
        assert [fact.head for fact in store.facts(relation="likes", user=user)] == [user]
        return counted

    with Store(path) as store, ThreadPoolExecutor(50) as pool:
        for fact in facts:
            store.teach(fact, "ann")
        assert sum(pool.map(take_part, range(50))) == 25 * 4
    with Store(path) as store:
        assert [store.claim(fact).confirmations for fact in facts] == [25] * 4


def test_feedback_waits_for_approval_and_loses_it_when_edited(store):
    context = {"history": ["你好"]}
    first = store.feedback.add("ann", "zh", context, "reply", rating=-1)
    store.feedback.add(Guest(), "en", {}, "other", rating=1)
    assert store.feedback.all(approved=True) == []
    store.feedback.approve(first)
    assert [entry.context for entry in store.feedback.all("zh", approved=True)] == [context]
    store.feedback.add("ann", "zh", context, "reply", better="a better reply")
    assert [(e.rating, e.better, e.approved) for e in store.feedback.all("zh")] == [
        (-1, "a better reply", False)
    ]
    with pytest.raises(InputError, match="rating"):
        store.feedback.add("ann", "zh", context, "reply", rating=5)
    with pytest.raises(InputError, match="no feedback"):
        store.feedback.approve(first)


def test_a_user_can_export_and_erase_all_that_is_theirs(path):
    with Store(path) as store:
        store.add([LONDON])
        store.vote(LONDON, "ann", False)
        store.teach(("Ann", "likes", "tea"), "ann", private=True)
        store.teach(("Oslo", "in", "Norway"), "ann")
        store.teach(("Rome", "in", "Italy"), "bob")
        for user in "ann", "cy":
            store.vote(("Rome", "in", "Italy"), user, True)
        for user in "ann", "bob":
            store.notes.set(user, "name", user.title())
            store.feedback.add(user, "en", {}, "reply", rating=1)
        theirs = store.export_user("ann")
        assert [len(theirs[part]) for part in ("taught", "votes", "feedback", "notes")] == [2, 2, 1, 1]
        assert "bob" not in json.dumps(theirs).lower()
        store.erase_user("ann")
    with Store(path) as store:
        assert store.export_user("ann") == {
            "user": "ann",
            "taught": [],
            "votes": [],
            "feedback": [],
            "notes": {},
        }
        assert [fact.status for fact in store.facts(user="bob")] == ["trusted", "pending"]
        assert (store.notes.of("bob"), len(store.feedback.all())) == ({"name": "Bob"}, 1)


def test_the_starter_graph_is_loaded_on_the_first_run_only(path):
    with Store(path) as store:
        load_starter(store)
        assert store.facts(relation="directed by") and store.facts(relation="导演")
        assert list(store.sources()) == [SOURCE]
        store.forget_source(SOURCE)
    with Store(path) as store:
        load_starter(store)
        assert store.facts() == []
