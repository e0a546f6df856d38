"""Who is at the page: a profile on one's own machine, an account that signed in, or a guest."""

import re
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Self

import gradio as gr

from demo.hosting.site import ACCOUNT, Caller
from engine.errors import InputError
from engine.store import Guest, identify
from engine.text.language import Language, Phrase

PROFILES = ("Ann", "Bob", "Chen")  # one to teach, and the two that it takes to verify
OPERATOR_ONLY = Phrase("Only the operator can do that.", "只有管理员可以这样做。")
NO_TYPED_NAME = Phrase("A name cannot be typed on a public server.", "在公开的服务器上不能自己输入名字。")
RESERVED = Phrase("A name that begins with @ comes from signing in.", "以 @ 开头的名字只能通过登录获得。")


@dataclass(frozen=True)
class Visitor:
    token: str
    profile: str  # the user's name; empty for a guest
    language: Language
    caller: Caller = field(default_factory=Caller)
    window: str = ""  # a browser's window, or a client of the API

    @property
    def user(self) -> str | Guest:
        return self.profile or Guest(self.token)

    @property
    def operator(self) -> bool:
        return self.caller.operator

    @property
    def remembered(self) -> dict[str, str]:
        """What the browser keeps. It can be edited there, so it holds no right."""
        profile = {"profile": self.profile} if self.caller.local else {}
        return {"token": self.token, "language": self.language} | profile

    def require_operator(self) -> None:
        if not self.operator:
            raise InputError(OPERATOR_ONLY(self.language))

    def named(self, profile: str) -> Self:
        """The same visitor under a typed name, or with none as a guest."""
        if not self.caller.local:
            raise InputError(NO_TYPED_NAME(self.language))
        name = str(identify(profile)) if profile else ""
        if name.startswith(ACCOUNT):
            raise InputError(RESERVED(self.language))
        return replace(self, profile=name)


def recognise(request: gr.Request, remembered: Any) -> Visitor:
    assert request.request is not None
    caller, headers = request.request.state.caller, request.request.headers
    kept = remembered if isinstance(remembered, dict) else {}
    # A new guest's token follows from their window's random id, so that all their first requests agree.
    window = sha256(ascii(request.session_hash or Guest().token).encode()).hexdigest()[:32]
    token, language = str(kept.get("token")), kept.get("language") or headers.get("accept-language")
    visitor = Visitor(
        token=token if re.fullmatch("[0-9a-f]{32}", token) else window,
        profile=caller.account,
        language="zh" if str(language).lower().startswith("zh") else "en",
        caller=caller,
        window=window,
    )
    try:
        return visitor.named(kept.get("profile", PROFILES[0]))
    except InputError:
        return visitor
