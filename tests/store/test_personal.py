"""Private imports, the limits on what one user keeps, and the expiry of guests."""

from datetime import timedelta

import pytest

from engine import InputError, Store
from engine.store import Guest, Wording, guests, limits
from engine.store.records import now


def graph(folder, size, name="mine.csv", end=""):
    (folder / name).write_text("".join(f"{name} {n},is,mine\n" for n in range(size)) + end)
    return folder / name


def test_a_private_import_is_its_owners_alone(path, tmp_path):
    guest = Guest()
    with Store(path) as store:
        store.teach(("I", "like", "tea"), guest)
        others = store.own_revision("ann")
        assert [store.load_private(graph(tmp_path, 3), guest).added for _ in range(2)] == [3, 0]
        assert store.own_revision("ann") == others
    with Store(path) as store:
        assert [fact.status for fact in store.facts(tail="mine", user=guest)] == ["private"] * 3
        assert store.facts(user=Guest()) == [] and store.to_verify("ann") is None
        assert store.browse(operator=True).total == store.forget_private("ann", "mine.csv") == 0
        assert store.private_sources(guest) == {"mine.csv": 3}
        before = store.own_revision(guest)
        assert store.forget_private(guest, "mine.csv") == 3
        assert len(store.facts(user=guest)) == 1 and store.own_revision(guest) != before


def test_a_private_import_that_is_broken_or_too_large_adds_nothing(store, tmp_path):
    guest, most = Guest(), limits.GUEST.items
    store.teach(("I", "like", "tea"), guest)
    for size, end, message in [
        (9, "a,b\n", "line 10"),
        (most + 1, "", "over the limit of 5,000 facts"),
        (most, "", "limit is 5,000 facts and wordings"),
        (1, "\n" * limits.PRIVATE_FILE, "over the limit of 5,000,000 bytes"),
    ]:
        with pytest.raises(InputError, match=message):
            store.load_private(graph(tmp_path, size, end=end), guest)
        assert len(store.facts(user=guest)) == 1


def test_a_guest_keeps_no_more_than_the_allowance(store, monkeypatch):
    monkeypatch.setattr(limits, "GUEST", limits.Allowance(items=2, characters=100, feedback=1))
    monkeypatch.setattr(limits, "ALL_GUESTS", limits.Allowance(items=3, characters=999, feedback=9))
    guest, other = Guest(), Guest()
    with pytest.raises(InputError, match="100 characters"):
        store.teach(("I", "like", "tea" * 40), guest)
    tea = store.teach(("I", "like", "tea"), guest)
    store.teach(Wording("blocks", "command", "shove", "move"), guest)
    assert store.teach(tea, guest) == tea
    with pytest.raises(InputError, match="2 facts and wordings"):
        store.teach(("I", "like", "jam"), guest)
    store.teach(tea, other)
    with pytest.raises(InputError, match="all guests"):
        store.teach(("I", "like", "jam"), other)
    store.teach(tea, "ann")
    store.retract(tea, guest)
    store.teach(("I", "like", "jam"), guest)
    for rating in 1, -1:
        store.feedback.add(guest, "en", {}, "reply", rating)
    with pytest.raises(InputError, match="1 opinions"):
        store.feedback.add(guest, "en", {}, "another", 1)


def test_a_guest_expires_after_a_week_away_across_restarts(path, monkeypatch):
    teacher, rater, talker, regular = people = [Guest() for _ in range(4)]

    def on_day(day):
        monkeypatch.setattr(guests, "now", lambda: now() + timedelta(days=day))
        return Store(path)

    with on_day(0) as store:
        for user in teacher, regular, "ann", None:
            store.teach(("I", "like", "tea"), user, private=True)
        store.feedback.add(rater, "en", {}, "reply", rating=1)
        store.notes.set(talker, "name", "Tal")
        assert store.expire_guests() == []
    with on_day(6) as store:
        store.touch(regular)
        assert store.expire_guests() == []
    with on_day(8) as store:
        assert set(store.expire_guests()) == {teacher, rater, talker}
        assert [len(store.own_facts(user)) for user in (*people, "ann", None)] == [0, 0, 0, 1, 1, 1]
        assert (store.feedback.all(), store.notes.of(talker)) == ([], {})
    with on_day(14) as store:
        assert store.expire_guests() == [regular]
