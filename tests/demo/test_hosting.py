"""A public server as its callers meet it over HTTP: the API, sign-in, rights and limits."""

import json
import os
import pickle
import tempfile
import tracemalloc
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from itertools import count
from unittest.mock import patch

import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError
from limits import parse

from demo.hosting import bodies, rates, transfers
from demo.hosting.site import Site
from demo.hosting.upkeep import Upkeep
from demo.page import build_page
from demo.server import DEFAULTS, launch
from engine import Store
from engine.store import Snapshots, limits
from eval.hosting.caller import Caller, problem
from eval.hosting.provider import provider, sign_in

FILMS = [
    ("Alien", "directed by", "Ridley Scott"),
    ("Gladiator", "directed by", "Ridley Scott"),
    ("Gladiator", "starring", "Russell Crowe"),
]
PLANTS = b"Basil,grown in,Liguria\nOlive,grown in,Liguria\nOlive,harvested in,autumn\n"
ADDRESSES = (f"203.0.113.{number}" for number in count(1))


@contextmanager
def running(variables):
    with Store(":memory:") as store, patch.dict(os.environ, DEFAULTS):
        store.add(FILMS, "films")
        page = build_page(store)
        try:
            page.url, page.store, page.variables = launch(page, Site(variables), store), store, variables
            yield page
        finally:
            page.close(verbose=False)


@pytest.fixture(scope="module")
def server():
    own = {"HEARSAY_URL": "https://bot.example", "HEARSAY_OPERATOR": "boss"}
    with provider() as variables, running(variables | own) as page:
        yield page


@pytest.fixture
def arrive(server):
    def arrive(name=None):
        caller = Caller(server.url, {"x-forwarded-for": next(ADDRESSES)})
        if name:
            assert sign_in(caller.http, name).is_redirect
        return caller

    return arrive


@pytest.fixture
def connect(monkeypatch):
    monkeypatch.setenv("GRADIO_ANALYTICS_ENABLED", "False")
    return partial(Client, verbose=False, analytics_enabled=False, ssl_verify=False)


def test_each_client_has_its_own_conversations_with_the_three_skills(server, connect):
    one, other = connect(server.url), connect(server.url)
    assert set(one.view_api(return_format="dict")["named_endpoints"]) == {
        "/chat",
        "/ask",
        "/verify",
        "/command",
    }
    assert one.predict(start="Alien", end="Gladiator", api_name="/chat")["kind"] == "reply"
    turn = one.predict("Who directed it?", api_name="/chat")
    assert (turn["answers"], turn["goal"]) == (["Ridley Scott"], ["Alien", "Gladiator"])

    assert (
        one.predict("Heat was directed by Michael Mann", api_name="/ask")["facts"][0]["status"] == "private"
    )
    assert one.predict("Who directed Heat?", api_name="/ask")["answers"] == ["Michael Mann"]
    assert "Mann" not in str(other.predict("Who directed Heat?", api_name="/ask"))

    done = one.predict("add a block at (9, 9)", api_name="/command")
    assert (done["action"], done["state"][-1]["location"]) == ("AddBlock", [9, 9])
    assert len(other.predict("add a block at (9, 9)", api_name="/command")["state"]) == len(done["state"])

    with pytest.raises(AppError, match="cannot be typed"):
        one.predict("Heat is a film", user="boss", api_name="/ask")


def test_on_ones_own_machine_a_client_types_a_name_and_votes(connect):
    with running({}) as local:
        ask = partial((client := connect(local.url)).predict, api_name="/ask")
        ask("Heat was directed by Michael Mann", user="ann")
        for voter in ("bob", "chen"):
            assert client.predict(user=voter, api_name="/verify")["options"]
            ask("yes", user=voter)
        assert [fact.status for fact in local.store.facts(head="Heat")] == ["verified"]
        assert "signing in" in Caller(local.url).post("ask", "Hello", "@boss").json()["error"]


@pytest.mark.parametrize(
    ("endpoint", "arguments", "cause"),
    [
        ("ask", ["a" * 2001, ""], "limit is 2,000"),
        ("ask", [["a list"]], "must be text"),
        ("ask", [], "must be text"),
        ("chat", ["", "Alien"], "both"),
        ("chat", ["", "", "", "fr", ""], "fr"),
        ("command", ["stop", "engine/commands/apps/blocks.yaml", ""], "no app named"),
    ],
)
def test_bad_arguments_are_named(arrive, endpoint, arguments, cause):
    answer = arrive().post(endpoint, *arguments)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_only_those_who_signed_in_teach_others_and_vote(server, arrive, connect):
    cookie = dict([arrive("ann").http.headers["cookie"].split("=", 1)])
    connect(server.url, httpx_kwargs={"cookies": cookie}).predict(
        "Brazil was directed by Terry Gilliam", api_name="/ask"
    )
    fact = ("Brazil", "directed by", "Terry Gilliam")
    assert server.store.claim(fact, "@ann").status == "pending"
    assert arrive().call("verify", "") is None
    for voter in map(arrive, ("bob", "chen")):
        voter.call("verify", "")
        voter.ask("yes")
    assert server.store.claim(fact).votes == {"@bob": True, "@chen": True}
    assert arrive().ask("Who directed Brazil?")["answers"] == ["Terry Gilliam"]


def test_a_name_cannot_be_forged_or_borrowed(arrive):
    boss, thief = arrive("boss"), arrive()
    assert "@boss, the operator" in boss.act("header")
    boss.ask("I live in Oslo")

    thief.window, thief.remembered = boss.window, {"profile": "@boss", "operator": True}
    assert "Oslo" not in thief.act("ask") + str(thief.ask("Where do I live?"))
    assert sign_in(thief.http, "boss", subject="somebody else").status_code == 400
    assert thief.http.get("/login/callback?code=1&state=1").status_code == 400
    thief.http.headers["cookie"] = boss.http.headers["cookie"][:-4] + "AAAA"
    assert "You are a guest" in thief.act("header")

    boss.http.headers["sec-fetch-site"] = "cross-site"  # another site's script, with the boss's cookie
    assert "You are a guest" in boss.act("header")
    del boss.http.headers["sec-fetch-site"]
    assert "hearsay=null" in boss.http.get("/login/end").headers["set-cookie"]


def test_only_the_operator_imports_for_everyone(server, arrive):
    film = b"Jaws,directed by,Steven Spielberg\n"
    for name in (None, "ann"):
        assert "Only the operator" in arrive(name).bring("jaws.csv", film, audience="everyone")
    assert not server.store.facts(head="Jaws")
    arrive("boss").bring("jaws.csv", film, audience="everyone")
    assert server.store.facts(head="Jaws")


def test_a_guest_uploads_a_private_graph_then_exports_and_erases_it(arrive):
    guest = arrive()
    assert "plants.csv" in guest.bring("../../plants.csv", PLANTS)
    assert "Liguria" in guest.act("ask", "say", text="Where is Basil grown?")
    assert "Liguria" in guest.act("chat", "surprise")
    assert "Liguria" not in arrive().act("ask", "say", text="Where is Basil grown?")

    guest.remembered = guest.post("header_panel", {}).json()["data"][1]
    guest.window = "after a refresh"
    assert len(guest.download(offer := guest.act("header", "export")).json()["taught"]) == 3
    assert guest.download(offer).status_code == 404

    guest.act("ask", "say", text="Where is Basil grown?")
    guest.act("header", "erase")
    assert "Liguria" not in guest.act("ask")
    assert guest.download(guest.act("header", "export")).json()["taught"] == []


@pytest.mark.parametrize(
    "name", ["我的 植物 (1).csv", "a" * 500 + ".csv", "植" * 200 + ".csv", "a\0/..\\.csv"]
)
def test_an_upload_may_have_any_name(arrive, name):
    assert "read 3 facts" in arrive().bring(name, PLANTS)


def test_an_upload_is_never_run(arrive, tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    spec = f"name: trap\ncode: !!python/object/apply:os.mkdir [{tmp_path / 'ran'}]".encode()
    for name, content in [("a.pkl", pickle.dumps(Trap())), ("a.csv", pickle.dumps(Trap())), ("a.yaml", spec)]:
        assert name in problem(arrive().bring(name, content))
    assert not (tmp_path / "ran").exists()


def test_uploads_that_are_never_imported_do_not_pile_up(arrive, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(rates, "FILES", parse("100 per minute"))
    guest = arrive()
    for _ in range(transfers.MAX_WAITING + 5):
        guest.http.post("/upload?name=a.csv", content=PLANTS).raise_for_status()
    assert guest.http.post("/upload?name=a.csv", content=bytes(limits.PRIVATE_FILE + 1)).status_code == 413
    assert guest.http.post("/upload", content=iter([bytes(limits.PRIVATE_FILE + 1)])).status_code == 413
    assert len(list(tmp_path.iterdir())) == transfers.MAX_WAITING


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b" " * (bodies.MAX_BODY + 1), 413, "bytes"),
        (iter([b" " * bodies.MAX_BODY] * 2), 413, "bytes"),
        (b"[" * 12 + b"]" * 12, 400, "nests"),
        (b"[" * 100_000, 400, "nests"),
        (json.dumps({"data": [0] * 1000}), 400, "values"),
        (json.dumps({"data": [{"path": "a", "meta": {"_type": "gradio.FileData"}}, ""]}), 400, "file"),
        (b"\xff", 400, "not JSON"),
    ],
    ids=["long", "long in chunks", "deep", "very deep", "wide", "a file", "not JSON"],
)
def test_a_request_past_a_limit_is_refused(arrive, body, status, cause):
    answer = arrive().http.post("/gradio_api/run/ask", content=body)
    assert (answer.status_code, cause in answer.json()["error"]) == (status, True)


@pytest.mark.parametrize("route", ["/gradio_api/run/ask", "/upload"])
def test_a_huge_request_is_not_held_in_memory(arrive, route):
    guest, chunk = arrive(), bytes(100_000)
    tracemalloc.start()
    status = guest.http.post(route, content=(chunk for _ in range(500))).status_code
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, peak < 5_000_000) == (413, True)


def test_new_tokens_and_forged_addresses_do_not_lift_the_rate_limit(arrive, monkeypatch):
    flooder, neighbour = arrive(), arrive("dee")
    address = neighbour.http.headers["x-forwarded-for"] = flooder.http.headers["x-forwarded-for"]
    monkeypatch.setattr(rates, "REQUESTS", parse("3 per hour"))
    statuses = []
    for number in range(5):
        flooder.window, flooder.http.headers["x-forwarded-for"] = (
            str(number),
            f"198.51.100.{number}, {address}",
        )
        statuses.append(flooder.post("verify", "").status_code)
    assert statuses == [200, 200, 200, 429, 429]
    assert neighbour.post("verify", "").is_success
    assert arrive().post("verify", "").is_success


def test_gradios_other_routes_are_closed(server, arrive):
    http, elsewhere = arrive().http, server.variables["OPENID_PROVIDER_URL"]
    for route in [f"file={elsewhere}", f"proxy={elsewhere}", "deep_link?session_hash=a"]:
        assert http.get(f"/gradio_api/{route}").status_code == 404
    for route in ["upload", "process_recording", "component_server"]:
        assert http.post(f"/gradio_api/{route}").status_code == 404
    assert http.get("/").headers["content-security-policy"].startswith("default-src 'self'")


def test_upkeep_expires_guests_and_unread_results_even_when_snapshots_fail(
    server, arrive, tmp_path, monkeypatch, caplog
):
    guest, queue = arrive(), server._queue
    guest.act("ask", "say", text="I live in Narvik")
    event = guest.http.post("/gradio_api/call/verify", json={"data": [""]}).json()["event_id"]
    while event in queue.event_ids_to_events:
        guest.act("header")
    (tmp_path / "bucket").touch()  # a file, where a folder should be
    upkeep = Upkeep(server.store, Snapshots(tmp_path / "bucket"), server)
    upkeep.run()
    assert "Narvik" in guest.act("ask")
    assert event in queue.pending_messages_per_session

    monkeypatch.setattr(
        server.store, "expire_guests", partial(server.store.expire_guests, -timedelta(days=1))
    )
    upkeep.run()
    assert "Narvik" not in guest.act("ask")
    assert event not in queue.pending_messages_per_session
    assert "cannot be read or written" in caplog.text
