"""Hiding a button protects nothing: these ask the handlers directly."""

import shutil
from dataclasses import replace

import pytest

from demo.ask import AskTab
from demo.chat import ChatTab
from demo.commands import CommandsTab
from demo.feedback import FeedbackTab
from demo.header import Header
from demo.hosting.site import Caller
from demo.visitor import Visitor
from engine.dialogue import models

OPERATOR = Visitor("0" * 32, "Ann", "en", Caller(local=True, operator=True))
GUEST = Visitor("1" * 32, "", "en")
OTHER_GUEST = Visitor("2" * 32, "", "en")
ALIEN = ("Alien", "directed by", "Ridley Scott")


@pytest.mark.parametrize(
    ("kind", "action", "arguments"),
    [
        (AskTab, "forget", {"key": ALIEN}),
        (AskTab, "forget_import", {"source": "films", "audience": "everyone"}),
        (AskTab, "import_file", {"ticket": "1", "layout": "auto", "audience": "everyone"}),
        (FeedbackTab, "approve", {"id": 1, "approved": True}),
        (FeedbackTab, "export", {"language": "en"}),
        (FeedbackTab, "remove", {"id": 1}),
        (FeedbackTab, "switch_model", {"language": "zh", "version": "shipped"}),
    ],
)
def test_a_guest_is_refused_the_operators_actions(act, store, kind, action, arguments):
    store.feedback.add("Ann", "en", {}, "Hello", rating=1)
    panel, html = act(kind, GUEST, action, **arguments)
    assert "Only the operator" in html
    assert panel.visitor == GUEST
    assert len(store.facts()) == 2
    assert [entry.approved for entry in store.feedback.all()] == [False]


def test_a_guest_sees_and_removes_only_their_own(act, store):
    secret = store.teach(("Ripley", "owns", "Jonesy"), GUEST.user)
    store.teach(("Ash", "serves", "Weyland"), "Ann")
    opinion = store.feedback.add(GUEST.user, "en", {}, "Hello", better="Good evening")
    own, others = (act(AskTab, guest)[1] + act(FeedbackTab, guest)[1] for guest in (GUEST, OTHER_GUEST))
    assert [word in own for word in ("Jonesy", "Good evening", "Weyland")] == [True, True, False]
    assert [word in others for word in ("Jonesy", "Good evening", "Weyland")] == [False, False, False]
    assert "Jonesy" not in act(AskTab, OPERATOR)[1]
    assert GUEST.token not in act(FeedbackTab, OPERATOR)[1]

    act(AskTab, GUEST, "forget", key=secret.key)
    act(FeedbackTab, GUEST, "remove", id=opinion)
    assert store.own_facts(GUEST.user) == store.feedback.all() == []


def test_the_operator_switches_to_an_adapted_model_and_back(act, tmp_path, monkeypatch):
    monkeypatch.setenv("HEARSAY_HOME", str(tmp_path))
    shutil.copytree(models.folder("en", "shipped"), models.folder("en", "tuned"))
    assert "tuned" in act(FeedbackTab, OPERATOR)[1]
    for version in ["tuned", "shipped"]:
        act(FeedbackTab, OPERATOR, "switch_model", language="en", version=version)
        assert models.active("en") == version


def test_a_visitor_cannot_export_a_large_graph(act, monkeypatch):
    monkeypatch.setattr("demo.memory.MAX_VISITORS_EXPORT", 1)
    assert "Only the operator" in act(AskTab, GUEST, "export", suffix=".csv")[0].problem
    assert act(AskTab, OPERATOR, "export", suffix=".csv")[0].download


def test_conversations_over_a_large_private_graph_take_more_room(act, store, monkeypatch):
    monkeypatch.setattr("demo.sessions.MAX_CONVERSATIONS", 20)
    monkeypatch.setattr("demo.sessions.FACTS_AS_ONE", 1)
    first = act(AskTab, OTHER_GUEST)[0]
    store.teach(("Ripley", "owns", "Jonesy"), GUEST.user)
    for window in range(10):
        act(AskTab, replace(GUEST, window=str(window)))
    assert act(AskTab, OTHER_GUEST)[0] is not first


def test_the_conversation_unused_longest_makes_room(act, monkeypatch):
    monkeypatch.setattr("demo.sessions.MAX_CONVERSATIONS", 2)
    panels = [
        act(AskTab, visitor)[0] for visitor in (GUEST, OTHER_GUEST, GUEST, OPERATOR, GUEST, OTHER_GUEST)
    ]
    assert panels[0] is panels[4]
    assert panels[1] is not panels[5]


@pytest.mark.parametrize(
    ("kind", "action", "arguments", "message"),
    [
        (Header, "choose_profile", {"profile": "Ann"}, "cannot be typed"),
        (AskTab, "import_file", {"ticket": "README.md", "layout": "auto", "audience": "me"}, "Choose a file"),
        (AskTab, "html", {}, "did not understand"),
        (AskTab, "__init__", {}, "did not understand"),
        (AskTab, "say", {"text": ["a list"]}, "did not understand"),
        (AskTab, "say", {"text": "   "}, "empty"),
        (AskTab, "say", {"text": "a" * 2001}, "limit"),
        (AskTab, "search", {"query": "a" * 2001}, "limit"),
        (AskTab, "export", {"suffix": "/../x.csv"}, "did not understand"),
        (ChatTab, "begin", {"start": "Alien", "end": "Zzyzx"}, "Zzyzx"),
        (ChatTab, "rate", {"rating": 1}, "Start a conversation"),
        (CommandsTab, "choose_app", {"name": "engine/commands/apps/blocks.yaml"}, "no app named"),
        (CommandsTab, "click", {"x": 10, "y": 0}, "did not understand"),
        (CommandsTab, "demonstrate", {"sentence": "zap"}, "Click a block"),
    ],
)
def test_a_bad_request_gets_a_message(act, kind, action, arguments, message):
    panel, html = act(kind, GUEST, action, **arguments)
    assert message in panel.problem
    assert message in html
