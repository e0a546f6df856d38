"""One person at a server, by plain HTTP: the API, and the page's actions as a browser sends them."""

import re
import secrets
from html import unescape
from typing import Any

import httpx


class Caller:
    def __init__(self, url: str, headers: dict[str, str] | None = None) -> None:
        # verify=False spares loading certificates, which plain HTTP on loopback has no use for.
        self.http = httpx.Client(base_url=url, headers=headers, timeout=120, verify=False, trust_env=False)
        self.window = secrets.token_hex()
        self.remembered: dict[str, str] = {"profile": ""}  # the browser's storage

    def post(self, endpoint: str, *arguments: object, **more: object) -> httpx.Response:
        body = {"data": arguments, "session_hash": self.window, **more}
        return self.http.post(f"/gradio_api/run/{endpoint}", json=body)

    def call(self, endpoint: str, *arguments: object, **more: object) -> Any:
        return self.post(endpoint, *arguments, **more).raise_for_status().json()["data"][0]

    def chat(self, message: str = "", start: str = "", end: str = "", language: str = "") -> Any:
        return self.call("chat", message, start, end, language)

    def ask(self, message: str) -> Any:
        return self.call("ask", message)

    def command(self, message: str, app: str = "blocks") -> Any:
        return self.call("command", message, app)

    def act(self, panel: str, action: str = "show", **arguments: object) -> str:
        """The panel's HTML afterwards."""
        sent = {"action": action, "arguments": arguments}
        return unescape(self.call(f"{panel}_panel", self.remembered, event_data=sent))

    def bring(self, name: str, content: bytes, audience: str = "me") -> str:
        """Uploads a graph and imports it."""
        ticket = self.http.post("/upload", params={"name": name}, content=content).json()["ticket"]
        return self.act("ask", "import_file", ticket=ticket, layout="auto", audience=audience)

    def download(self, html: str) -> httpx.Response:
        """The file that an action offered."""
        return self.http.get("/download/" + html.partition('href="download/')[2].partition('"')[0])


def problem(html: str) -> str:
    """What a panel says went wrong with the last action, if anything."""
    found = re.search(r'class="toast problem">\s*<span>(.*?)</span>', html, re.DOTALL)
    return found[1] if found else ""
