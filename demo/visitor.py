"""Who is at the page. On one's own machine a user is a profile name; anywhere else everyone is a guest."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from engine.errors import InputError
from engine.store import Guest, identify
from engine.text.language import Language, Phrase

PROFILES = ("Ann", "Bob", "Chen")  # one to teach, and the two that it takes to verify
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
OPERATOR_ONLY = Phrase("Only the operator can do that.", "只有管理员可以这样做。")


@dataclass(frozen=True)
class Visitor:
    token: str
    profile: str  # empty for a guest
    language: Language
    operator: bool
    window: str = ""

    @property
    def user(self) -> str | Guest:
        return self.profile or Guest(self.token)

    @property
    def remembered(self) -> dict[str, str]:
        """What the browser keeps. It can be edited there, so it holds no right."""
        return {"token": self.token, "profile": self.profile, "language": self.language}

    def require_operator(self) -> None:
        if not self.operator:
            raise InputError(OPERATOR_ONLY(self.language))


def recognise(
    remembered: Any, headers: Mapping[str, str], hosted: bool, window: str | None = None
) -> Visitor:
    window = window or Guest().token
    kept = remembered if isinstance(remembered, dict) else {}
    token, language = str(kept.get("token")), kept.get("language") or headers.get("accept-language")
    operator = not hosted and _comes_directly(headers)
    return Visitor(
        token=token if re.fullmatch("[0-9a-f]{32}", token) else sha256(window.encode()).hexdigest()[:32],
        profile=_profile(kept.get("profile", PROFILES[0])) if operator else "",
        language="zh" if str(language).lower().startswith("zh") else "en",
        operator=operator,
        window=window,
    )


def is_hosted(host: str) -> bool:
    return "SPACE_ID" in os.environ or not _is_loopback(host)


def _profile(name: Any) -> str:
    try:
        return str(identify(str(name)))
    except InputError:
        return ""


def _comes_directly(headers: Mapping[str, str]) -> bool:
    """A proxy, a tunnel or another site's page can reach a loopback port too."""
    here = f"//{headers.get('host', '')}"
    hosts = (urlsplit(address).hostname or "" for address in (here, headers.get("origin", here)))
    return all(map(_is_loopback, hosts)) and not any(name in headers for name in PROXY_HEADERS)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
