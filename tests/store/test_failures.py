"""Other processes, damage, a full disk and kills. HEARSAY_KILLS sets how many kills there are."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest

from engine import InputError, Store
from engine.store import Guest, Snapshots, database
from engine.store.schema import MIGRATIONS

LONDON = ("London", "capital of", "UK")


TEACH_AND_DIE = """
import os
store = Store(sys.argv[1])
for tail in "first", "second":
    store.teach(("this", "is", tail), "ann")
os._exit(0)
"""


def python(code, *arguments):
    command = [
        sys.executable,
        "-u",
        "-c",
        "import sys; from engine import InputError, Store\n"
        f"from engine.store import Guest, Snapshots\n{code}",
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
        store.feedback.add("ann", "en", {}, "a rare reply", rating=1)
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
        lambda b: b.replace(b"a rare reply", b"a rare replY"),
        lambda b: b"",
    ],
    ids=["not a store", "cut short", "scrambled", "one letter", "emptied"],
)
def test_a_damaged_store_is_refused_and_left_alone(filled, damage):
    filled.write_bytes(damage(filled.read_bytes()))
    assert refused(filled, "is damaged")


def test_a_damaged_log_is_refused_and_left_alone(path):
    python(TEACH_AND_DIE, path).communicate()
    log = path.with_name(f"{path.name}.wal")
    log.write_bytes(damaged := log.read_bytes().replace(b"first", b"f1rst"))
    assert refused(path, "is damaged") and log.read_bytes() == damaged


def test_other_data_is_not_taken_for_a_store(tmp_path):
    (tmp_path / "films.csv").write_text("a,b,c\n")
    assert refused(tmp_path / "films.csv", "not a Hearsay store")
    with duckdb.connect(tmp_path / "sales.duckdb") as connection:
        connection.execute("CREATE TABLE sales (amount INT)")
    assert refused(tmp_path / "sales.duckdb", "not a Hearsay store")


def test_a_store_of_the_first_format_opens_whole(path, tmp_path, monkeypatch):
    guest = Guest()
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", MIGRATIONS[:1])
        with Store(path) as store:
            store.add([LONDON])
            store.teach(("I", "like", "tea"), guest)
            store.feedback.add(guest, "en", {}, "reply", rating=1)
            before = store.facts(), store.export_user(guest)
    with Store(path) as store:
        assert store.expire_guests() == [] and Snapshots(tmp_path / "bucket").save(store)
        assert (store.facts(), store.export_user(guest)) == before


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
    assert "disk full; nothing was changed" in output and output.endswith(" 2001\n")
    with Store(filled) as store:
        assert len(store.facts()) == 2002


FILL_THE_BUCKET = """
import resource, signal
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
snapshots, room = Snapshots(sys.argv[2]), resource.getrlimit(resource.RLIMIT_FSIZE)
with Store(sys.argv[1]) as store:
    snapshots.save(store)
    store.add([("one", "is", "more")])
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, room[1]))
    for write in lambda: snapshots.save(store), lambda: snapshots.restore(sys.argv[3]):
        try:
            write()
        except InputError as error:
            print("refused:", error)
    resource.setrlimit(resource.RLIMIT_FSIZE, room)
    store.add([("room", "is", "back")])
    snapshots.save(store)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_snapshot_that_finds_no_room_harms_neither_the_store_nor_the_older_ones(filled, tmp_path):
    bucket, elsewhere = tmp_path / "bucket", tmp_path / "new" / "bot.duckdb"
    output = python(FILL_THE_BUCKET, filled, bucket, elsewhere).communicate()[0]
    assert output.count("refused:") == 2 and "Traceback" not in output, output
    assert not any(elsewhere.parent.iterdir())
    assert [len(Store(snapshot).facts()) for snapshot in sorted(bucket.iterdir())] == [2001, 2003]


WRITE_FOREVER = """
import os, pathlib, threading
path, bucket, run = sys.argv[1:]
snapshots, graph, done = Snapshots(bucket), pathlib.Path(path).with_name("graph.csv"), []
snapshots.restore(path)
store = Store(path)

def acknowledge(step, name):
    os.write(1, f"{step} {name}\\n".encode())

def save_forever():
    while True:
        last = done[-1]
        snapshots.save(store)
        acknowledge("saved", last)

for n in range(10**9):
    name = f"{run}.{n}"
    graph.write_text("".join(f"{name} {i},{name},{i}\\n" for i in range(100)))
    store.load(graph, source=name)
    acknowledge("imported", name)
    store.load_private(graph, Guest(name))
    acknowledge("uploaded", name)
    store.teach((name, "is", "taught"), "ann")
    acknowledge("taught", name)
    store.vote((name, "is", "taught"), "bob", True)
    acknowledge("voted", name)
    done.append(name)
    if n == 0:
        threading.Thread(target=save_forever).start()
"""


def check_writes(path, acknowledged):
    with Store(path) as store:
        imports = store.sources()
        uploads = {name: store.private_sources(Guest(name)).get("graph.csv", 0) for name in imports}
        assert set(imports.values()) == {100} and set(uploads.values()) <= {0, 100}
        for step, name in acknowledged:
            claim = store.claim((name, "is", "taught"), "ann")
            found = {"imported": name in imports, "uploaded": uploads.get(name), "taught": claim}
            assert found.get(step, claim and claim.votes), f"lost: {step} {name}"


def test_a_kill_loses_no_acknowledged_write_and_leaves_no_half_import(tmp_path, caplog):
    chance = random.Random(0)
    for run in range(int(os.environ.get("HEARSAY_KILLS", 3))):
        if run % 10 == 0:  # a store that grew for ever would make the later runs slow
            folder, acknowledged = tmp_path / str(run), []
            path, bucket = folder / "bot.duckdb", folder / "bucket"
        with python(WRITE_FOREVER, path, bucket, run) as writer:
            lines = [writer.stdout.readline()]
            # Every other kill waits for a snapshot, so that a slow machine meets them too.
            while run % 2 and lines[-1].startswith(("imported", "uploaded", "taught", "voted")):
                lines.append(writer.stdout.readline())
            time.sleep(chance.uniform(0, 0.4))
            writer.kill()
            lines += writer.stdout
        assert all(line.count(" ") == 1 for line in lines), "".join(lines)
        acknowledged += map(str.split, lines)
        if run % 2:  # otherwise the next writer is the one to recover
            check_writes(path, acknowledged)
        if saved := [name for step, name in acknowledged if step == "saved"]:
            Snapshots(bucket).restore(new_disk := folder / "restored.duckdb")
            check_writes(new_disk, acknowledged[: acknowledged.index(["voted", saved[-1]]) + 1])
            new_disk.unlink()
    check_writes(path, acknowledged)
    assert not caplog.text and not list(tmp_path.glob("*/bucket/*.set-aside"))
