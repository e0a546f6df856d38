"""Where the server runs, as its variables say, and what a request proves about its sender."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from engine.errors import InputError

ACCOUNT = "@"  # begins every signed-in name, and no profile's
PUBLIC_IF_SET = ("SPACE_ID", "HEARSAY_URL", "GRADIO_ROOT_PATH")
SIGN_IN_VARIABLES = ("OPENID_PROVIDER_URL", "OAUTH_CLIENT_ID", "OAUTH_CLIENT_SECRET")
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Caller:
    local: bool = False  # at the server's own machine: picks any profile, and has no rate limit
    operator: bool = False
    account: str = ""
    address: str = ""
    may_sign_in: bool = False


class Site:
    def __init__(self, variables: Mapping[str, str]) -> None:
        self.host = variables.get("GRADIO_SERVER_NAME", "127.0.0.1")
        self.public = not _is_loopback(self.host) or any(map(variables.get, PUBLIC_IF_SET))
        space = variables.get("SPACE_HOST", "").split(",")[0].strip()  # custom domains follow its own
        self.url = variables.get("HEARSAY_URL", space and f"https://{space}").rstrip("/")
        self.snapshots = variables.get("HEARSAY_SNAPSHOTS")
        self.upkeep_seconds = _seconds(variables.get("HEARSAY_SNAPSHOT_SECONDS", "300"))
        self.provider, self.client_id, self.secret = (variables.get(name, "") for name in SIGN_IN_VARIABLES)
        names = variables.get("HEARSAY_OPERATOR", "").replace(",", " ").split()
        self.operators = {ACCOUNT + name.removeprefix(ACCOUNT) for name in names}
        if self.provider and not (self.client_id and self.secret and self.url):
            raise InputError("sign-in needs HEARSAY_URL, OAUTH_CLIENT_ID and OAUTH_CLIENT_SECRET to be set")
        if self.operators and not self.provider:
            raise InputError("HEARSAY_OPERATOR names an account, but sign-in needs OPENID_PROVIDER_URL")

    def caller(self, request: HTTPConnection) -> Caller:
        if not self.public and _betrays_proxy(request):
            log.warning("A proxy forwards to this port, so everyone is now a guest. Set HEARSAY_URL.")
            self.public = True
        if not self.public and _comes_directly(request):
            return Caller(local=True, operator=True)
        account = request.session.get("account", "") if self.provider else ""
        return Caller(
            operator=account in self.operators,
            account=account,
            address=request.client.host if request.client else "",
            may_sign_in=bool(self.provider),
        )


def _seconds(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= 86400):
        raise InputError(f"HEARSAY_SNAPSHOT_SECONDS must be a whole number from 1 to 86400, not {text!r}")
    return int(text)


def _comes_directly(request: HTTPConnection) -> bool:
    """A proxy, a tunnel or another site's page can reach a loopback port too."""
    return (
        _names_loopback(request, "host")
        and ("origin" not in request.headers or _names_loopback(request, "origin"))
        and not any(name in request.headers for name in PROXY_HEADERS)
        and request.scope["http_version"] != "1.0"  # which proxies still speak, and no browser does
    )


def _betrays_proxy(request: HTTPConnection) -> bool:
    """The browser says that its page is ours, and that the page is not on loopback, yet `Host` is."""
    return (
        request.headers.get("sec-fetch-site") == "same-origin"  # no page can forge this
        and "origin" in request.headers
        and _names_loopback(request, "host")
        and not _names_loopback(request, "origin")
    )


def _names_loopback(request: HTTPConnection, header: str) -> bool:
    try:
        return _is_loopback(urlsplit("//" + request.headers.get(header, "").split("//")[-1]).hostname or "")
    except ValueError:
        return False


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
