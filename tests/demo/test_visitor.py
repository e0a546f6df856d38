import gradio as gr
import pytest
from starlette.requests import Request

from demo.hosting.site import Site
from demo.visitor import recognise
from engine import InputError
from engine.store import ANONYMOUS, Guest

DIRECT = {"host": "127.0.0.1:7860", "origin": "http://localhost:7860"}


def visit(remembered, headers=DIRECT, site=None, version="1.1"):
    raw = [(name.encode(), value.encode()) for name, value in headers.items()]
    request = Request({"type": "http", "headers": raw, "http_version": version})
    request.state.caller = (site or Site({})).caller(request)
    return recognise(gr.Request(request), remembered)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]"])
def test_on_ones_own_machine_a_user_is_a_profile_name(host):
    visitor = visit({"profile": " Dee "}, site=Site({"GRADIO_SERVER_NAME": host}))
    assert (visitor.user, visitor.operator) == ("Dee", True)


@pytest.mark.parametrize(
    ("headers", "variables", "version"),
    [
        (DIRECT, {"GRADIO_SERVER_NAME": "0.0.0.0"}, "1.1"),
        (DIRECT, {"SPACE_ID": "someone/hearsay"}, "1.1"),
        (DIRECT, {"HEARSAY_URL": "https://bot.example"}, "1.1"),
        (DIRECT, {}, "1.0"),
        (DIRECT | {"x-forwarded-for": "203.0.113.7"}, {}, "1.1"),
        (DIRECT | {"host": "bot.example"}, {}, "1.1"),
        (DIRECT | {"host": "["}, {}, "1.1"),
        (DIRECT | {"origin": "https://elsewhere.example"}, {}, "1.1"),
        (DIRECT | {"origin": "null"}, {}, "1.1"),
        ({}, {}, "1.1"),
    ],
)
def test_anywhere_else_everyone_is_a_distinct_guest(headers, variables, version):
    site = Site(variables)
    first, second = (visit({"profile": "Ann", "operator": True}, headers, site, version) for _ in range(2))
    assert isinstance(first.user, Guest)
    assert not first.operator
    assert first.user != second.user
    assert visit(first.remembered, headers, site, version).user == first.user


def test_one_browser_behind_a_silent_proxy_makes_the_server_public():
    site, foreign = Site({}), DIRECT | {"origin": "https://bot.example"}
    visit({}, foreign | {"sec-fetch-site": "cross-site"}, site)
    assert visit({}, site=site).operator
    visit({}, foreign | {"sec-fetch-site": "same-origin"}, site)
    assert not visit({}, site=site).operator


@pytest.mark.parametrize(
    ("variables", "missing"),
    [
        ({"HEARSAY_OPERATOR": "ann"}, "OPENID_PROVIDER_URL"),
        ({"OPENID_PROVIDER_URL": "https://id.example"}, "OAUTH_CLIENT_SECRET"),
        ({"HEARSAY_SNAPSHOT_SECONDS": "soon"}, "whole number"),
    ],
)
def test_variables_that_cannot_work_are_refused(variables, missing):
    with pytest.raises(InputError, match=missing):
        Site(variables)


@pytest.mark.parametrize(
    "remembered", [None, "text", {"token": "anonymous"}, {"token": [], "language": 7, "profile": "@ann"}]
)
def test_damaged_browser_storage_gives_a_new_guest(remembered):
    visitor = visit(remembered)
    assert Guest(visitor.token) != ANONYMOUS
    assert (len(visitor.token), visitor.language) == (32, "en")
    assert visitor.user != "@ann"


def test_the_language_follows_the_browser_until_one_is_chosen():
    chinese = {"accept-language": "zh-TW,zh;q=0.9,en;q=0.8"}
    assert visit({}, chinese).language == "zh"
    assert visit({"language": "en"}, chinese).language == "en"
    assert visit({}, {"accept-language": "de,zh;q=0.5"}).language == "en"
