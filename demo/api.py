"""The three skills as named endpoints. Each client has its own conversations, and the page's rights."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

import gradio as gr
from pydantic_core import to_jsonable_python

import engine
from demo.sessions import Sessions
from demo.visitor import Visitor, recognise
from engine.errors import InputError
from engine.store import Store
from engine.turn import Turn

Json = dict[str, Any]


class Client:
    """One client's conversations, each begun when it is first used."""

    def __init__(self, store: Store, visitor: Visitor) -> None:
        self._store, self._user = store, visitor.user
        self._chat: engine.Chat | None = None
        self._commands: dict[str, engine.Commands] = {}

    def chat(self, start: str, end: str, language: str) -> "engine.Chat":
        goal = (start, end) if start or end else None
        if self._chat is None or goal or language not in ("", self._chat.language):
            self._chat = engine.Chat(self._store, self._user, goal, language or None)
        return self._chat

    @cached_property
    def knowledge(self) -> "engine.Knowledge":
        return engine.Knowledge(self._store, self._user)

    def commands(self, app: str) -> "engine.Commands":
        from engine.commands import BUNDLED

        if app not in BUNDLED:  # App.load would take any other name as a path to run
            raise InputError(f"there is no app named {app!r:.80}; there are {', '.join(BUNDLED)}")
        if app not in self._commands:
            self._commands[app] = engine.Commands(self._store.shared(_load, app), self._store, self._user)
        return self._commands[app]


def add_endpoints(store: Store, hosted: bool) -> None:
    @contextmanager
    def client_of(request: gr.Request, user: str) -> Iterator[Client]:
        try:
            visitor = recognise({"profile": ""}, request.headers, hosted, request.session_hash)
            if user:
                visitor.require_operator()
                visitor = replace(visitor, profile=user)
            with store.shared(Sessions).use(Client, visitor) as client:
                yield client
        except InputError as error:
            raise gr.Error(str(error), print_exception=False) from error

    def chat(
        request: gr.Request,
        message: str = "",
        start: str = "",
        end: str = "",
        language: str = "",
        user: str = "",
    ) -> Json:
        """The bot leads from `start` to `end`; giving them begins anew. With no message, the bot opens."""
        with client_of(request, user) as client:
            talk = client.chat(start, end, language)
            return _json(talk.say(message) if message else talk.open(), goal=talk.goal)

    def ask(request: gr.Request, message: str, user: str = "") -> Json:
        """Asks a question, states a fact, or answers the bot's last question."""
        with client_of(request, user) as client:
            return _json(client.knowledge.say(message))

    def verify(request: gr.Request, user: str = "") -> Json | None:
        """A question on another user's pending fact, if there is any. Answer it through /ask."""
        with client_of(request, user) as client:
            turn = client.knowledge.verify()
            return turn and _json(turn)

    def command(request: gr.Request, message: str, app: str = "blocks", user: str = "") -> Json:
        """Runs a command in the app blocks, webpage or flights. `state` is the app's afterwards."""
        with client_of(request, user) as client:
            commands = client.commands(app)
            return _json(commands.say(message), state=commands.state)

    for endpoint in (chat, ask, verify, command):
        gr.api(endpoint, queue=False, concurrency_limit=None)


def _json(turn: Turn, **more: object) -> Json:
    return to_jsonable_python(vars(turn) | {"facts": [fact._asdict() for fact in turn.facts]} | more)


def _load(_: Store, name: str) -> "engine.App":
    return engine.App.load(name)
