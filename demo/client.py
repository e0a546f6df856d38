"""The conversations of one client of the API, each begun when it is first used."""

from functools import cached_property
from importlib import import_module

from demo.visitor import Visitor
from engine.commands import BUNDLED, App, Commands
from engine.dialogue import Chat, models
from engine.errors import InputError
from engine.knowledge import Knowledge
from engine.store import Store


class Client:
    def __init__(self, store: Store, visitor: Visitor) -> None:
        self._store, self._user = store, visitor.user
        self._chat: Chat | None = None
        self._commands: dict[str, Commands] = {}

    def chat(self, start: str, end: str, language: str) -> Chat:
        if bool(start) != bool(end):
            raise InputError("a goal is two topics: give both start and end")
        if self._chat is None or start or (language and language != self._chat.language):
            self._chat = Chat(self._store, self._user, (start, end) if start else None, language or None)
        return self._chat

    @cached_property
    def knowledge(self) -> Knowledge:
        return Knowledge(self._store, self._user)

    def commands(self, name: str) -> Commands:
        app = bundled_app(self._store, name)
        if name not in self._commands:
            self._commands[name] = Commands(app, self._store, self._user)
        return self._commands[name]


def bundled_app(store: Store, name: str) -> App:
    if name not in BUNDLED:  # App.load would take any other name as the path of a spec, and run its code
        raise InputError(f"there is no app named {name!r:.80}; there are {', '.join(BUNDLED)}")
    return store.shared(_load, name)


def warm(store: Store) -> None:
    """Loads what the first sentences would wait for, and writes nothing."""
    knowledge = Knowledge(store)
    for language, question in (("en", "Who directed Inception?"), ("zh", "盗梦空间的导演是谁？")):
        knowledge.answer(question)
        models.responder(language)
    Commands(bundled_app(store, BUNDLED[0]), store).understand("add a block")
    import_module("engine.knowledge.inference.model")  # on a first run, this compiles the reasoner


def _load(_: Store, name: str) -> App:
    return App.load(name)
