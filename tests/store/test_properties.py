import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine import InputError, Store
from engine.store import Guest
from engine.store.formats import read_graph, write_graph
from engine.store.formats.reading import Reading
from engine.store.triples import Triples


def examples(count):
    return settings(max_examples=count, derandomize=True, database=None, deadline=None)


PIECES = [
    *"\"',;|\t\n\r=+-@\\<>#%/_. é中😀\u2028",
    "007",
    "NO",
    "1.50",
    "head",
    "relation",
    "a",
    "b",
    "NaN",
    "_x000D_",
]
texts = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
values = texts.map(str.strip).filter(bool)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".txt", ".jsonl", ".nt", ".xlsx", ".parquet"])
def test_any_facts_survive_a_round_trip(suffix, tmp_path):
    @examples(15 if suffix in (".xlsx", ".parquet") else 100)
    @given(st.lists(st.tuples(values, values, values), min_size=1, max_size=5))
    @example([("a\tb", "c\td", "e\tf")])
    @example([('"', '"', "中head")])
    def check(facts):
        write_graph(tmp_path / f"a{suffix}", Triples.of(facts))
        assert list(read_graph(Reading(tmp_path / f"a{suffix}"))) == facts

    check()


@examples(200)
@given(
    st.lists(st.lists(texts, max_size=5).map(",".join), max_size=5).map("\n".join),
    st.sampled_from([".csv", ".txt", ".jsonl", ".nt"]),
    st.sampled_from(["auto", "triples", "wide"]),
)
def test_any_text_gives_whole_facts_or_an_input_error(text, suffix, layout):
    with tempfile.TemporaryDirectory() as folder, suppress(InputError):
        (path := Path(folder, f"a{suffix}")).write_bytes(text.encode())
        assert all(
            value and value == value.strip() for fact in read_graph(Reading(path, layout)) for value in fact
        )


USERS = ["ann", "bob", "cy", "dee", Guest("g")]
facts, users = st.tuples(st.sampled_from("ab"), st.just("r"), st.sampled_from("bc")), st.sampled_from(USERS)
steps = st.one_of(
    st.tuples(st.just("teach"), facts, users, st.booleans()),
    st.tuples(st.just("teach"), facts, users),
    st.tuples(st.just("vote"), facts, users, st.sampled_from([True, False, None])),
    st.tuples(st.just("vote"), facts, users, st.booleans()),
    st.tuples(st.just("retract"), facts, users),
    st.tuples(st.just("add"), st.lists(facts, max_size=2)),
    st.tuples(st.just("forget"), facts),
    st.sampled_from([("forget_source", "operator"), ("erase_user", "ann"), ("erase_user", "bob")]),
)


def everything(store):
    return [
        (
            set(store.facts(user=user)),
            store.browse(user=user, operator=True),
            store.export_user(user),
            store.weight(user),
        )
        for user in USERS
    ]


@examples(20)
@given(st.lists(steps, min_size=25, max_size=40))
def test_the_feed_and_the_disk_agree_with_memory_after_any_steps(steps):
    with tempfile.TemporaryDirectory() as folder:
        with Store(Path(folder, "bot.duckdb")) as store:
            mirror, revision = [], 0
            for method, *arguments in steps:
                getattr(store, method)(*arguments)
                changes, revision = store.changes(revision)
                for fact, added in changes:
                    (mirror.append if added else mirror.remove)(fact)
                assert sorted(mirror) == sorted(store.facts())
                assert sorted(store.public_facts()[0]) == sorted({fact.key for fact in mirror})
                for user in USERS:
                    assert all(user in store.claim(fact, user).teachers for fact in store.own_facts(user))
            before = everything(store)
        with Store(Path(folder, "bot.duckdb")) as store:
            assert everything(store) == before
