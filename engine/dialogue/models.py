"""Which model each language's chat uses: the shipped one, or one that `adapt` made. Old ones are kept."""

from functools import lru_cache
from pathlib import Path

from engine.dialogue.replying.export import find_export
from engine.dialogue.responder import Responder
from engine.errors import InputError
from engine.home import home
from engine.text.language import checked_language

SHIPPED = "shipped"


def versions(language: str) -> list[str]:
    """Oldest first."""
    return [SHIPPED, *sorted(path.parent.name for path in _shelf(language).glob("*/model.json"))]


def active(language: str) -> str:
    choice = _shelf(language) / "active"
    name = choice.read_text("utf-8").strip() if choice.is_file() else SHIPPED
    return name if name == SHIPPED or name in versions(language) else SHIPPED


def activate(language: str, name: str) -> None:
    if name not in versions(language):
        raise InputError(f"there is no {language} model {name!r}; there are {', '.join(versions(language))}")
    _load(folder(language, name))  # a damaged model is refused here, not in the middle of a chat
    _shelf(language).mkdir(parents=True, exist_ok=True)
    (_shelf(language) / "active").write_text(name, "utf-8")


def folder(language: str, name: str) -> Path:
    return find_export(language) if name == SHIPPED else _shelf(language) / name


def responder(language: str) -> Responder:
    return _load(folder(language, active(language)))


def _shelf(language: str) -> Path:
    return home() / "models" / checked_language(language)


_load = lru_cache(maxsize=4)(Responder.load)
