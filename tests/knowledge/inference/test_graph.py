import gc
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Chat, Knowledge
from engine.knowledge.inference import Reasoner, graph_of
from engine.store import Fact, Guest, Store

names, relations = st.sampled_from("abcd"), st.sampled_from(["r", "s"])
edits = st.tuples(st.sampled_from(["add", "forget", "ann", "bob"]), st.tuples(names, relations, names))


@pytest.fixture
def store():
    with Store(":memory:") as store:
        yield store


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.lists(edits, min_size=8, max_size=20))
def test_the_graph_shows_what_the_store_does(edits):
    with Store(":memory:") as store:
        graphs = {user: graph_of(store, user) for user in (None, "ann", "bob")}
        for action, triple in edits:
            if action == "add":
                store.add([triple])
            elif action == "forget":
                store.forget(triple)
            else:
                store.teach(Fact(*triple), action, private=True)
            for user, graph in graphs.items():
                expected = {fact.key for fact in store.facts(user=user)}
                assert {fact for name in "abcd" for fact in graph.facts_of(name)} == expected
                assert {fact for name in graph.relations() for fact in graph.examples(name)} == expected
                assert set(filter(graph.has_entity, "abcd")) == {
                    name for fact in expected for name in fact[::2]
                }
                assert graph.has(*triple) == (triple in expected)
                for found in Reasoner(graph).answers(triple[0], triple[1], None):
                    assert found.triple not in expected
                    assert set(found.path) <= expected


def test_a_large_import_reaches_an_open_graph(store):
    store.teach(Fact("Rex", "is a", "dog"), "ann")
    graph = graph_of(store, "ann")
    assert graph.degree("dog") == 1
    store.add((f"dog {i}", "is a", "dog") for i in range(6000))
    assert graph.degree("dog") == 6001
    assert len(graph.heads("is a", "dog", limit=3)) == 3


def test_a_hubs_relations_take_turns(store):
    store.add([(f"p{i}", "born in", "UK") for i in range(500)] + [("UK", "capital", "London")])
    graph = graph_of(store)
    assert len(graph.facts_of("UK", limit=4)) == 4
    assert ("UK", "capital", "London") in graph.facts_of("UK", limit=4)
    assert graph.relations_of("UK") == [("born in", True, 500), ("capital", False, 1)]
    assert graph.is_one_valued("born in")
    assert not graph.is_one_valued("born in", inverse=True)
    assert not graph.is_one_valued("capital")


def test_a_route_goes_round_a_hub_when_it_may(store):
    long_way = [("p0", "wrote", "book"), ("film", "based on", "book"), ("film", "starring", "p1")]
    store.add([(f"p{i}", "is a", "human") for i in range(300)] + long_way + [("x", "near", "y")])
    graph = graph_of(store)
    assert graph.route("p0", "p1") == long_way
    assert graph.route("p1", "p0") == long_way[::-1]
    assert graph.route("p0", "p1", max_hops=2) == [("p0", "is a", "human"), ("p1", "is a", "human")]
    assert graph.route("p0", "p1", max_hops=2, avoid=["is a"]) is None
    assert graph.route("p0", "p0") == []
    assert graph.route("p0", "x") is None
    assert graph.route("p0", "nobody") is None


def test_users_in_threads_see_only_their_own_facts(store):
    store.add([("Ann", "born in", "Lyon"), ("Lyon", "in", "France"), ("Ann", "citizen of", "France")])

    def converse(user):
        reasoner = Reasoner(graph_of(store, user))
        for turn in range(10):
            store.add([(f"{user} {turn}", "is a", "number")])
            store.teach(Fact(f"me {turn}", "born in", f"town {turn}"), user, private=True)
            store.teach(Fact(f"town {turn}", "in", f"{user} land"), user, private=True)
            found = [each.answer for each in reasoner.answers(f"me {turn}", "citizen of", None, limit=50)]
            assert [answer for answer in found if answer.endswith("land")] == [f"{user} land"]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(converse, "abcd"))


def test_a_lookup_does_not_wait_for_a_walker_nor_see_its_facts(store):
    store.add([("Lyon", "in", "France")])
    store.teach(Fact("Lyon", "home of", "Ann"), "ann", private=True)
    bobs = graph_of(store, "bob")
    with ThreadPoolExecutor(1) as pool, graph_of(store, "ann").view().arrays():
        assert pool.submit(bobs.facts_of, "Lyon").result(timeout=60) == [("Lyon", "in", "France")]


def test_visitors_leave_no_names_in_the_shared_index(store):
    store.add([("Lyon", "in", "France")])
    for number in range(3):
        guest = Guest()
        Knowledge(store, guest).say(f"(Secret {number}, hidden under {number}, Lyon)")
        assert Chat(store, guest, goal=(f"Secret {number}", "France")).path[1].name == "Lyon"
        gc.collect()
    index = graph_of(store, "bob").view().index
    assert (set(index.entities.numbers), set(index.relations.numbers)) == ({"Lyon", "France"}, {"in"})
    assert len(index.entities) == 3


def test_looking_facts_up_does_not_load_numba():
    program = """if True:
        import sys
        from engine.knowledge.inference import graph_of
        from engine.store import Store
        store = Store(":memory:")
        store.add([("a", "r", "b")])
        assert graph_of(store).route("a", "b") and "numba" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_compiled_loops_are_cached_outside_the_package():
    from engine.knowledge.inference import rules, walks

    for loop in walks.follow, rules.ask_peers:
        assert Path(loop.stats.cache_path).parts[-3] == "numba"
        assert not Path(loop.stats.cache_path).is_relative_to(Path(walks.__file__).parents[2])
