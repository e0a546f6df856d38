"""The Commands tab: an app's world, how the last sentence was grounded, and the wordings it has learned."""

from collections import deque
from typing import Annotated, Literal

from pydantic import Field

from demo.client import bundled_app
from demo.conversation import SHOWN, Conversation, Message
from demo.panel import action
from demo.sketch import Sketch
from demo.visitor import Visitor
from engine.commands import BUNDLED, Commands, Impossible
from engine.commands.apps import blocks
from engine.errors import InputError
from engine.store import Store
from engine.text.language import Phrase, language_of
from engine.turn import Turn

Coordinate = Annotated[int, Field(ge=0, lt=blocks.SIZE)]
NO_SKETCH = Phrase("Click a block or a cell first.", "请先点击方块或格子。")


class CommandsTab(Conversation):
    name = "commands"
    bundled = BUNDLED

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self._opened: dict[str, tuple[Commands, deque[Message]]] = {}
        self.sketch: Sketch | None = None
        self.choose_app("blocks")

    @action
    def choose_app(self, name: str) -> None:
        self.app = bundled_app(self.store, name)
        if name not in self._opened:
            self._opened[name] = Commands(self.app, self.store, self.visitor.user), deque(maxlen=SHOWN)
        self.commands, self.messages = self._opened[name]
        self.heard += 1
        self.sketch = None
        self.show()

    @action
    def show(self) -> None:
        self.commands.language = self.visitor.language

    @property
    def examples(self) -> list[tuple[str, str]]:
        own = [sentence for sentence in self.app.examples if language_of(sentence) == self.visitor.language]
        return [("", sentence) for sentence in own or self.app.examples]

    def answer(self, text: str) -> Turn:
        return self.commands.say(text)

    def hear(self, turn: Turn) -> None:
        super().hear(turn)
        self.sketch = None

    @action
    def undo(self) -> None:
        self.hear(self.commands.undo())

    @action
    def reset(self) -> None:
        self.hear(self.commands.reset())

    @action
    def forget(self, id: str) -> None:
        self.forget_item(self.commands.memory.find(id))

    @action
    def verify(self) -> None:
        self.hear_check(self.commands.verify())

    @action
    def click(self, x: Coordinate, y: Coordinate) -> None:
        """Answers "which block?" or "where?"; at any other time, starts or goes on with a demonstration."""
        if self.waiting and not self.commands.teaching:
            found = blocks.at(self.commands.state, (x, y))
            self.say(found[0]["name"] if found else f"({x}, {y})")
        else:
            self.sketch = self.sketch or Sketch(self.commands.state)
            try:
                self.sketch.click((x, y))
            except Impossible as refusal:
                raise InputError(refusal.reason(self.visitor.language)) from refusal

    @action
    def change(self, attribute: Literal["color", "shape"], value: str) -> None:
        if value in self.app.values[attribute]:
            self._sketched().change(attribute, value)

    @action
    def remove(self) -> None:
        self._sketched().remove()

    @action
    def discard(self) -> None:
        self.sketch = None

    @action
    def demonstrate(self, sentence: str) -> None:
        is_new = sentence != self.commands.teaching
        turn = self.commands.demonstrate(self._sketched().state, sentence)
        if is_new:
            self.messages.append(Message(sentence))
        self.hear(turn)

    def _sketched(self) -> Sketch:
        if self.sketch is None:
            raise InputError(NO_SKETCH(self.visitor.language))
        return self.sketch
