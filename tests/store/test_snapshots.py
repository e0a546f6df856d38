"""Snapshots of a live store, and every way in which a start can find them."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import InputError, Store
from engine.store import Guest, Snapshots, Wording, database
from engine.store.schema import MIGRATIONS


@pytest.fixture
def snapshots(tmp_path):
    return Snapshots(tmp_path / "the operator's bucket")


def run(path, snapshots, *heads, save=True):
    """One life of a server: it restores, learns and saves. Returns what it knew at the end."""
    snapshots.restore(path)
    with Store(path) as store:
        for head in heads:
            store.add([(head, "is", "known")])
            if save:
                snapshots.save(store)
        return "".join(fact.head for fact in store.facts())


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def test_all_that_a_store_holds_comes_back_on_a_new_disk(store, snapshots, path):
    guest = Guest()
    store.add([("London", "capital of", "UK")], "capitals")
    store.vote(store.teach(Wording("blocks", "command", "shove it", ["move"]), "ann"), "bob", True)
    store.teach(("I", "like", "tea"), guest)
    store.notes.set("ann", "name", "Ann")
    first = store.feedback.add("ann", "en", {}, "reply", rating=1)
    saved = snapshots.save(store)
    assert snapshots.restore(path) == saved
    with Store(path) as restored:
        assert snapshots.save(restored) is None
        assert restored.sources() == {"capitals": 1}
        for user in "ann", "bob", guest:
            assert restored.export_user(user) == store.export_user(user)
        assert restored.feedback.add("bob", "en", {}, "reply", rating=1) > first


def test_only_changes_are_saved_and_three_snapshots_kept(path, snapshots):
    run(path, snapshots, *"abcd")
    assert [name[:16] for name in contents(snapshots.folder)] == [f"hearsay-0000000{n}" for n in (2, 3, 4)]
    with Store(path) as store:
        assert snapshots.save(store) is None
        store.notes.set("ann", "name", "Ann")
        assert snapshots.save(store)


def test_the_newer_side_wins_and_two_changed_sides_stop_the_start(tmp_path, snapshots):
    here, there = tmp_path / "here.duckdb", tmp_path / "there.duckdb"
    run(here, snapshots, "a")
    run(there, snapshots, "b")
    assert run(here, snapshots, "c", save=False) == "abc"
    assert run(here, snapshots) == "abc"
    run(there, snapshots, "d")
    before = contents(snapshots.folder)
    with pytest.raises(InputError, match="each hold changes"):
        snapshots.restore(here)
    assert contents(snapshots.folder) == before
    assert run(here, Snapshots(tmp_path / "another")) == "abc"


def test_another_stores_snapshots_are_neither_restored_over_it_nor_deleted(tmp_path, path, snapshots, caplog):
    run(tmp_path / "other.duckdb", snapshots, "x")
    [theirs] = contents(snapshots.folder).values()
    run(path, Snapshots(tmp_path / "own"), "a", "b")
    with pytest.raises(InputError, match="each hold changes"):
        snapshots.restore(path)
    with Store(path) as store:
        snapshots.save(store)
    assert [aside.read_bytes() for aside in snapshots.folder.glob("*.set-aside")] == [theirs]
    assert "from another server" in caplog.text


def test_a_damaged_newest_snapshot_is_reported_and_kept(tmp_path, path, snapshots, caplog):
    run(tmp_path / "lost.duckdb", snapshots, "a", "b")
    newest = max(snapshots.folder.iterdir())
    newest.write_bytes(half := newest.read_bytes()[:100_000])
    assert run(path, snapshots, *"cdef") == "acdef"
    assert f"{newest} is damaged" in caplog.text
    assert newest.with_suffix(".set-aside").read_bytes() == half


def test_no_start_is_empty_because_the_snapshots_are_unreadable(tmp_path, path, snapshots, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", [*MIGRATIONS, "SELECT 1"])
        run(tmp_path / "lost.duckdb", snapshots, "a")
    with pytest.raises(InputError, match=r"hearsay-00000001.* newer Hearsay"):
        snapshots.restore(path)
    max(snapshots.folder.iterdir()).write_bytes(b"")
    with pytest.raises(InputError, match=r"every snapshot .* is damaged"):
        snapshots.restore(path)
    with pytest.raises(InputError, match="cannot be read or written"):
        Snapshots(tmp_path / "lost.duckdb").restore(path)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["lost.duckdb", snapshots.folder.name]


def test_what_was_erased_leaves_the_snapshots_in_a_day(path, snapshots):
    with Store(path) as store:
        store.teach(("I", "have", "a secret"), "ann", private=True)
        assert b"a secret" in snapshots.save(store).read_bytes()
        store.erase_user("ann")
        newest = snapshots.save(store)
        assert len(contents(snapshots.folder)) == 2
        os.utime(newest, (time.time() - 25 * 3600,) * 2)
        snapshots.save(store)
    assert list(contents(snapshots.folder)) == [newest.name] and b"a secret" not in newest.read_bytes()


def test_a_snapshot_taken_during_imports_holds_only_whole_ones(path, snapshots):
    def import_all():
        for n in range(40):
            store.add([(f"{n}.{i}", "is", "new") for i in range(50)], str(n))

    with Store(path) as store, ThreadPoolExecutor(1) as pool:
        store.add([(str(i), "is", "old") for i in range(50)])
        importing = pool.submit(import_all)
        while not importing.done():
            snapshots.save(store)
        importing.result()
    for snapshot in snapshots.folder.iterdir():
        with Store(snapshot) as copy:
            assert set(copy.sources().values()) == {50} and len(copy.facts()) == 50 * len(copy.sources())
