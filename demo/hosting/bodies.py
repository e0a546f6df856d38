"""Limits on a request's body: its size, and how deep and wide its JSON may be."""

import json
from typing import Any

from starlette.requests import Request
from starlette.types import Message, Receive

from demo.hosting.refusal import Refused

MAX_BODY = 200_000  # bytes; enough to name the longest fact
MAX_DEPTH = 10
MAX_VALUES = 1000


def capped(request: Request, limit: int) -> Receive:
    """Reads the body, and stops as soon as it is known to be too large."""
    too_large = Refused(413, f"the request is over the limit of {limit:,} bytes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    size = 0

    async def receive() -> Message:
        nonlocal size
        message = await request.receive()
        if (size := size + len(message.get("body", b""))) > limit:
            raise too_large
        return message

    return receive


async def checked(request: Request) -> Receive:
    """Reads and checks the body, and offers it to be read again."""
    body = await Request(request.scope, capped(request, MAX_BODY)).body()
    _check_json(body or b"null")
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await request.receive()

    return replay


def _check_json(body: bytes) -> None:
    too_deep = Refused(400, f"the request nests deeper than the limit of {MAX_DEPTH}")
    try:
        level: list[Any] = [json.loads(body)]
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise Refused(400, "the request is not JSON") from error
    values = 0
    for _ in range(MAX_DEPTH + 1):
        if (values := values + len(level)) > MAX_VALUES:
            raise Refused(400, f"the request has more than the limit of {MAX_VALUES:,} values")
        objects = [value for value in level if isinstance(value, dict)]
        if any("path" in value and "meta" in value for value in objects):  # Gradio would fetch it
            raise Refused(400, "no endpoint takes a file")
        lists = [value for value in level if isinstance(value, list)]
        level = [inner for outer in (*lists, *map(dict.values, objects)) for inner in outer]
    if level:
        raise too_deep
