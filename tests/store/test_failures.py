"""Other processes, damage, a full disk and kills. HEARSAY_KILLS sets how many kills there are."""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import duckdb
import pytest

from engine import InputError, Store
from engine.store import database
from engine.store.schema import MIGRATIONS

LONDON = ("London", "capital of", "UK")


def python(code, *arguments):
    command = [
        sys.executable,
        "-u",
        "-c",
        f"import sys; from engine import InputError, Store\n{code}",
        *map(str, arguments),
    ]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=Path(__file__).parents[2]
    )


def refused(path, message):
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        Store(path)
    return path.read_bytes() == before


@pytest.fixture
def filled(path):
    with Store(path) as store:
        store.add([LONDON, *((f"entity {n}", "is", str(n)) for n in range(2000))])
    return path


def test_a_store_is_opened_by_one_program_once(filled):
    with Store(filled) as store:
        with pytest.raises(InputError, match="already open"):
            Store(filled)
        assert "in use by another process" in python("Store(sys.argv[1])", filled).communicate()[0]
    with pytest.raises(InputError, match="closed"):
        store.teach(("a", "b", "c"), "ann")
    Store(filled)  # dropped, never closed
    Store(filled).close()


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"my notes\n" * 2000,
        lambda b: b[: len(b) // 3],
        lambda b: b[:13_000] + bytes(255 - x for x in b[13_000:]),
    ],
    ids=["not a store", "cut short", "scrambled"],
)
def test_a_damaged_store_is_refused_and_left_alone(filled, damage):
    filled.write_bytes(damage(filled.read_bytes()))
    assert refused(filled, "is damaged")


def test_other_data_is_not_taken_for_a_store(tmp_path):
    (tmp_path / "films.csv").write_text("a,b,c\n")
    assert refused(tmp_path / "films.csv", "not a Hearsay store")
    with duckdb.connect(tmp_path / "sales.duckdb") as connection:
        connection.execute("CREATE TABLE sales (amount INT)")
    assert refused(tmp_path / "sales.duckdb", "not a Hearsay store")


def test_an_older_store_is_migrated_and_a_newer_one_refused(filled, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", [*MIGRATIONS, "UPDATE entities SET name = upper(name)"])
        with Store(filled) as store:
            assert store.facts(head="LONDON")
    assert refused(filled, "newer Hearsay")


FILL_THE_DISK = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
with Store(sys.argv[1]) as store:
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
    try:
        store.add((f"new {n}", "is", "large") for n in range(10_000))
    except InputError as error:
        print(error, len(store.facts()))
    resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    store.add([("room", "is", "back")])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_write_that_finds_no_room_changes_nothing(filled):
    output = python(FILL_THE_DISK, filled).communicate()[0]
    assert "nothing was changed" in output and output.endswith(" 2001\n")
    with Store(filled) as store:
        assert len(store.facts()) == 2002


WRITE_FOREVER = """
store = Store(sys.argv[1])
for n in range(10**9):
    name = f"{sys.argv[2]}.{n}"
    store.add([(f"{name} {i}", name, str(i)) for i in range(500)])
    print("imported", name)
    store.teach((name, "is", "taught"), "ann")
    print("taught", name)
    store.vote((name, "is", "taught"), "bob", True)
    print("voted", name)
"""


def test_a_kill_loses_no_acknowledged_write_and_leaves_no_half_import(path):
    chance, acknowledged = random.Random(0), []
    for run in range(int(os.environ.get("HEARSAY_KILLS", 3))):
        with python(WRITE_FOREVER, path, run) as writer:
            first = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.3))
            writer.kill()
            acknowledged += [line.split() for line in [first, *writer.stdout] if line.endswith("\n")]
        with Store(path) as store:
            triples, _ = store.public_facts()
            sizes = Counter(triples.relations.tolist())
            assert set(sizes.values()) == {500}
            for step, name in acknowledged:
                claim = store.claim((name, "is", "taught"), "ann")
                assert {
                    "imported": name in triples.relation_names,
                    "taught": claim,
                    "voted": claim and claim.votes,
                }[step]
