import httpx
import pytest

from eval.hosting.crowd import User, miscounted
from eval.suite import Request, Row
from eval.suites import load

FACT = {"head": "A", "relation": "twinned with", "tail": "B"}


def test_a_small_crowd_meets_no_fault_and_its_votes_outlive_the_server(monkeypatch):
    monkeypatch.setattr(load, "USERS", 8)
    monkeypatch.setattr("eval.hosting.crowd.PAUSE", 0.02)
    stay = User.stay

    def stay_and_vote(user, until):
        """However slow the machine, there are votes to count."""
        stay(user, until)
        if user.name:
            user.teach()
            user.vote()

    monkeypatch.setattr(User, "stay", stay_and_vote)
    [row] = load.run(Request(limit=2))
    assert row.examples == []
    assert row.metrics["votes"]


def test_users_notice_anothers_secret_and_anothers_reply():
    user = User("http://127.0.0.1", 1)
    reply = httpx.MockTransport(lambda _: httpx.Response(200, json={"data": [{"answers": ["Secret2x"]}]}))
    user.http = httpx.Client(base_url="http://127.0.0.1", transport=reply)
    user.recall()
    assert [fault.kind for fault in user.faults] == ["leaks", "wrong_replies"]


@pytest.mark.parametrize(("held", "found"), [(0, ["lost"]), (1, []), (2, ["doubled"])])
def test_a_lost_or_doubled_vote_is_found(held, found):
    teacher, voter = User("http://127.0.0.1", 1), User("http://127.0.0.1", 3)
    voter.votes[tuple(FACT.values())] = True
    exports = [
        {"taught": [FACT | {"confirmations": held, "denials": 0}], "votes": []},
        {"taught": [], "votes": [FACT | {"vote": True}]},
    ]
    assert [fault.detail.partition(":")[0] for fault in miscounted([teacher, voter], exports)] == found


@pytest.mark.parametrize("metric", [*load.FAULTS, "memory_growth"])
def test_any_fault_or_growing_memory_fails_the_run(metric):
    clean = dict.fromkeys([*load.FAULTS, "memory_growth"], 0)
    assert "passed" in load.note(Request(), [Row("Hearsay", clean)])
    assert f"FAILED: {metric}" in load.note(Request(), [Row("Hearsay", clean | {metric: 1})])
