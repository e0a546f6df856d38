"""The three skills as named endpoints. Each client has its own conversations, and the page's rights."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import gradio as gr
from pydantic_core import to_jsonable_python

from demo.loading import load
from demo.sessions import Sessions
from demo.visitor import recognise
from engine.errors import InputError
from engine.store import Store
from engine.turn import Turn

if TYPE_CHECKING:
    from demo.client import Client

Json = dict[str, Any]


def add_endpoints(page: gr.Blocks, store: Store) -> None:
    @contextmanager
    def client_of(request: gr.Request, user: str) -> Iterator["Client"]:
        visitor = recognise(request, {"profile": ""})
        try:
            visitor = visitor.named(user) if user else visitor
            with store.shared(Sessions).use(load("demo.client:Client"), visitor) as client:
                yield client
        except InputError as error:
            request.state.bad_input = True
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
            return _json(turn) if turn else None

    def command(request: gr.Request, message: str, app: str = "blocks", user: str = "") -> Json:
        """Runs a command in the app blocks, webpage or flights. `state` is the app's afterwards."""
        with client_of(request, user) as client:
            commands = client.commands(app)
            return _json(commands.say(message), state=commands.state)

    for endpoint in (chat, ask, verify, command):
        gr.api(endpoint, queue=False, concurrency_limit=None)
    page.validate_inputs = _fill_defaults  # type: ignore[method-assign]


def _fill_defaults(block_fn: Any, inputs: list[Any]) -> None:
    """Gradio would fail on a plain POST that leaves out its last arguments."""
    inputs += [block.value for block in block_fn.inputs[len(inputs) :]]


def _json(turn: Turn, **more: object) -> Json:
    return to_jsonable_python(vars(turn) | {"facts": [fact._asdict() for fact in turn.facts]} | more)
