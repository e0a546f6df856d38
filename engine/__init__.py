"""Hearsay's public names. Each loads on first use, so a command pays only for what it needs."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_MODULES = {
    "App": "commands",
    "Chat": "dialogue",
    "Commands": "commands",
    "Fact": "store",
    "InputError": "errors",
    "Knowledge": "knowledge",
    "Responder": "dialogue",
    "Store": "store",
    "Turn": "turn",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    return getattr(import_module(f"engine.{_MODULES[name]}"), name)
