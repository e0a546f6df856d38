"""How an app's function refuses a command."""

from engine.text.language import Phrase


class Impossible(Exception):
    """`raise Impossible("That cell is taken.")`, with the Chinese as a second argument if there is one."""

    def __init__(self, reason: str, chinese: str | None = None) -> None:
        super().__init__(reason)
        self.reason = Phrase(reason, chinese or reason)
