"""Sign-in by OpenID Connect: Hugging Face's on a Space, any provider's elsewhere.

Gradio's own works only on a Space, and elsewhere signs everybody in as the server's owner.
The cookie holds the name alone. Gradio drops it from any request that another site's page makes.
"""

import hashlib
import logging

from authlib.integrations.starlette_client import OAuth
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from demo.hosting.site import ACCOUNT, Site
from engine.errors import InputError
from engine.store import Store

LIFE = 7 * 24 * 3600  # seconds
log = logging.getLogger(__name__)


class SignIn:
    def __init__(self, site: Site, store: Store) -> None:
        self._site, self._store = site, store
        self._provider = OAuth().register(
            "provider",
            client_id=site.client_id,
            client_secret=site.secret,
            client_kwargs={"scope": "openid profile"},
            server_metadata_url=f"{site.provider.rstrip('/')}/.well-known/openid-configuration",
        )
        self.routes = [
            Route("/login/start", self._start),
            Route("/login/callback", self._finish),
            Route("/login/end", self._end),
        ]
        self.cookie = Middleware(
            SessionMiddleware,
            secret_key=hashlib.sha256(f"hearsay {site.secret}".encode()).hexdigest(),
            session_cookie="hearsay",
            max_age=LIFE,
            https_only=site.url.startswith("https:"),
        )

    async def _start(self, request: Request) -> Response:
        try:
            return await self._provider.authorize_redirect(request, f"{self._site.url}/login/callback")
        except Exception as error:
            return _failed(error)

    async def _finish(self, request: Request) -> Response:
        try:
            person = (await self._provider.authorize_access_token(request))["userinfo"]
            account = ACCOUNT + person["preferred_username"]
            await run_in_threadpool(self._claim, account, person["sub"])
        except Exception as error:
            return _failed(error)
        request.session.clear()
        request.session["account"] = account
        return RedirectResponse(f"{self._site.url}/")

    async def _end(self, request: Request) -> Response:
        request.session.clear()
        return RedirectResponse(f"{self._site.url}/")

    def _claim(self, account: str, subject: str) -> None:
        """A user name can pass to somebody else. What was taught under it must not."""
        if self._store.notes.of(account).get("account", subject) != subject:
            raise InputError(f"the name {account} belongs to another account here")
        self._store.notes.set(account, "account", subject)


def _failed(error: Exception) -> Response:
    """The provider may be down, the user may have declined, or the attempt may be stale or forged."""
    log.warning("A sign-in failed: %r", error)
    cause = error if isinstance(error, InputError) else "go back and try again"
    return PlainTextResponse(f"Signing in failed: {cause}.", status_code=400)
