"""Every request passes here before Gradio sees it: who sends it, and whether it is within the limits."""

import re

from starlette._utils import get_route_path
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from demo.hosting import bodies, rates
from demo.hosting.refusal import Refused
from demo.hosting.site import Site
from demo.hosting.transfers import max_upload

# Gradio's other routes fetch any URL, write to disk, or run ffmpeg, for anyone who asks.
STATIC = re.compile(r"/(assets/.+|static/.+|svelte/.+|theme\.css|favicon\.ico|manifest\.json|robots\.txt)")
SERVED = re.compile(
    r"/(|config|upload|download/\w+|login/\w+|gradio_api/"
    r"(info|openapi\.json|app_id|startup-events|queue/join|queue/data|cancel|(run|api|call)/.+))/?"
)
NO_OUTSIDE_REQUEST = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)

        async def sealed(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["content-security-policy"] = NO_OUTSIDE_REQUEST
                if message["status"] == 500 and hasattr(request.state, "bad_input"):
                    message["status"] = 400  # Gradio blames the server for every error
            await send(message)

        try:
            await self._app(scope, await self._admitted(request), sealed)
        except Refused as refusal:
            await JSONResponse({"error": str(refusal)}, refusal.status)(scope, receive, send)
        except ClientDisconnect:
            pass

    async def _admitted(self, request: Request) -> Receive:
        """The way to the request's body, if it may go on."""
        path = get_route_path(request.scope)
        if STATIC.fullmatch(path):
            return request.receive
        request.state.caller = caller = self._site.caller(request)
        rates.count(caller, rates.REQUESTS)
        if not SERVED.fullmatch(path):
            raise Refused(404, "there is no such page")
        if path == "/upload":
            return bodies.capped(request, max_upload(caller))
        return await bodies.checked(request)
