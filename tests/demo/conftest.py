"""One `python app.py` and one headless Chromium for the whole run. Tests keep apart by their profile."""

import os
import shutil
import socket
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from demo import page
from demo.panel import FAILED
from engine import Store

PATIENCE = 60_000  # ms; generous, since no test is about speed
PROFILE_NUMBERS = count(1)


class User:
    """Someone at the page. Every step waits until the page has answered."""

    def __init__(self, browser, url, **options):
        self.page = browser.new_context(reduced_motion="reduce", **options).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", lambda sent: sent.url.startswith(url) or self.faults.append(sent.url))
        self.page.on("response", lambda answer: answer.status < 500 or self.faults.append(answer))
        self.page.on("dialog", self._close_dialog)
        self.page.goto(url)
        self.see(".log").wait_for()

    def _close_dialog(self, dialog):
        if dialog.type != "confirm":
            self.faults.append(dialog)
        dialog.accept()

    def see(self, selector):
        return self.page.locator(selector).filter(visible=True)

    def wait(self):
        self.page.wait_for_function("!document.querySelector('[aria-busy=true]')")
        assert not {*FAILED} & {*self.page.locator(".problem span").all_text_contents()}

    def open(self, tab):
        target = self.page.get_by_role("tab", name=tab)
        if target.get_attribute("aria-selected") != "true":
            with self.page.expect_response("**/run/predict"):
                target.click()
            self.page.get_by_role("tabpanel").locator(".lead").wait_for()

    def click(self, name, within=".hearsay"):
        self.see(within).get_by_role("button", name=name).first.click()
        self.wait()

    def enter(self, label, text):
        box = self.see(".hearsay").get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")
        self.wait()

    def say(self, text):
        self.see(".composer input").fill(text)
        self.page.keyboard.press("Enter")
        self.wait()
        return self.reply()

    def reply(self):
        return self.see(".message.bot > p").last.inner_text()

    def become(self, profile):
        self.enter("Another name", profile)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("page") / "home"


@pytest.fixture(scope="module")
def url(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "HEARSAY_HOME": home,
        "GRADIO_TEMP_DIR": home.with_name("files"),
        "GRADIO_SERVER_PORT": port,
    }
    with subprocess.Popen(
        [sys.executable, "-u", Path(__file__).parents[2] / "app.py"],
        env=os.environ | {name: str(value) for name, value in settings.items()},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert f"http://127.0.0.1:{port}" in server.stdout.readline()
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def shared_user(browser, url):
    return User(browser, url, locale="en-GB")


@pytest.fixture
def user(shared_user):
    shared_user.faults.clear()
    shared_user.become(f"user {next(PROFILE_NUMBERS)}")
    yield shared_user
    assert shared_user.faults == []


@pytest.fixture(scope="module")
def stranger(browser, url):
    """Reads Chinese, on a phone in dark mode, and arrives through a proxy."""
    stranger = User(
        browser,
        url,
        locale="zh-CN",
        viewport={"width": 375, "height": 700},
        color_scheme="dark",
        extra_http_headers={"X-Forwarded-For": "203.0.113.7"},
    )
    yield stranger
    assert stranger.faults == []


@pytest.fixture
def store():
    with Store(":memory:") as store:
        store.add(
            [("Alien", "directed by", "Ridley Scott"), ("Gladiator", "directed by", "Ridley Scott")], "films"
        )
        yield store


@pytest.fixture
def act(store):
    """Runs a panel's action as the browser would ask for it, and returns the panel and its HTML."""
    return lambda kind, visitor, action="show", **arguments: page.act(
        store, kind, visitor, {"action": action, "arguments": arguments}
    )
