import pytest

from demo.visitor import is_hosted, recognise
from engine.store import ANONYMOUS, Guest

DIRECT = {"host": "127.0.0.1:7860", "origin": "http://localhost:7860"}


@pytest.mark.parametrize(
    ("host", "hosted"),
    [("127.0.0.1", False), ("localhost", False), ("[::1]", False), ("0.0.0.0", True), ("bot.example", True)],
)
def test_only_loopback_is_ones_own_machine(host, hosted):
    assert is_hosted(host) is hosted


def test_a_space_is_hosted_wherever_it_binds(monkeypatch):
    monkeypatch.setenv("SPACE_ID", "someone/hearsay")
    assert is_hosted("127.0.0.1")


def test_on_ones_own_machine_a_user_is_a_profile_name():
    visitor = recognise({"profile": " Dee "}, DIRECT, hosted=False)
    assert (visitor.user, visitor.operator) == ("Dee", True)


@pytest.mark.parametrize(
    ("headers", "hosted"),
    [
        (DIRECT, True),
        (DIRECT | {"x-forwarded-for": "203.0.113.7"}, False),
        (DIRECT | {"host": "bot.example"}, False),
        (DIRECT | {"origin": "https://elsewhere.example"}, False),
        (DIRECT | {"origin": "null"}, False),
        ({}, False),
    ],
)
def test_anywhere_else_everyone_is_a_distinct_guest(headers, hosted):
    first, second = (recognise({"profile": "Ann", "operator": True}, headers, hosted) for _ in range(2))
    assert isinstance(first.user, Guest)
    assert not first.operator
    assert first.user != second.user
    assert recognise(first.remembered, headers, hosted).user == first.user


@pytest.mark.parametrize("remembered", [None, "text", {"token": "anonymous"}, {"token": [], "language": 7}])
def test_damaged_browser_storage_gives_a_new_guest(remembered):
    visitor = recognise(remembered, DIRECT, hosted=True)
    assert visitor.user != ANONYMOUS
    assert (len(visitor.token), visitor.language) == (32, "en")


def test_the_language_follows_the_browser_until_one_is_chosen():
    chinese = {"accept-language": "zh-TW,zh;q=0.9,en;q=0.8"}
    assert recognise({}, chinese, True).language == "zh"
    assert recognise({"language": "en"}, chinese, True).language == "en"
    assert recognise({}, {"accept-language": "de,zh;q=0.5"}, True).language == "en"
