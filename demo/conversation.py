"""A tab with a transcript, option buttons and a text box, drawn by parts/conversation.html."""

from collections import deque
from typing import NamedTuple

from demo.panel import Panel, action
from demo.visitor import Visitor
from engine.store import Store
from engine.text.language import Phrase
from engine.text.message import MAX_MESSAGE
from engine.turn import Turn

SHOWN = 100  # messages
NOTHING_TO_CHECK = Phrase("Nothing is waiting for your opinion.", "目前没有需要你核实的内容。")


class Message(NamedTuple):
    text: str
    turn: Turn | None = None  # None for the user's own


class Conversation(Panel):
    max_message = MAX_MESSAGE

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self.messages: deque[Message] = deque(maxlen=SHOWN)
        self.heard = 0  # when it changes, the transcript scrolls to its end

    @property
    def examples(self) -> list[tuple[str, str]]:
        """Sentences to click, each after its caption, which may be empty."""
        raise NotImplementedError

    def answer(self, text: str) -> Turn:
        raise NotImplementedError

    @action
    def say(self, text: str) -> None:
        turn = self.answer(text)
        self.messages.append(Message(text))
        self.hear(turn)

    def hear(self, turn: Turn) -> None:
        self.messages.append(Message(turn.text, turn))
        self.heard += 1

    def hear_check(self, question: Turn | None) -> None:
        """A question on what someone else taught, if there is one."""
        if question:
            self.hear(question)
        else:
            self.notice = NOTHING_TO_CHECK(self.visitor.language)

    @property
    def last(self) -> Turn | None:
        return self.messages[-1].turn if self.messages else None

    @property
    def options(self) -> tuple[str, ...]:
        """The buttons under the last reply."""
        return self.last.options if self.last else ()

    @property
    def waiting(self) -> bool:
        return self.last is not None and self.last.kind == "question"
