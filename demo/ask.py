"""The Ask tab: questions and statements, the evidence for the last answer, and what the store holds."""

from itertools import pairwise

from demo.conversation import Conversation
from demo.evidence import Drawing, draw
from demo.examples import EXAMPLES
from demo.memory import Memory
from demo.panel import action
from demo.visitor import Visitor
from engine.knowledge import Knowledge
from engine.store import Store
from engine.turn import Turn


class AskTab(Conversation, Memory):
    name = "ask"

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self.knowledge = Knowledge(store, visitor.user)

    @property
    def examples(self) -> list[tuple[str, str]]:
        language = self.visitor.language
        return [(caption(language), script[0](language)) for caption, script in EXAMPLES.items()]

    @property
    def options(self) -> tuple[str, ...]:
        """An example may go on for several sentences: its next one is offered too."""
        language = self.visitor.language
        said = self.messages[-2].text if self.waiting and len(self.messages) > 1 else None
        steps = (step for script in EXAMPLES.values() for step in pairwise(script))
        return (*(then(language) for first, then in steps if first(language) == said), *super().options)

    @action
    def show(self) -> None:
        self.knowledge.language = self.visitor.language

    def answer(self, text: str) -> Turn:
        return self.knowledge.say(text)

    @action
    def verify(self) -> None:
        self.hear_check(self.knowledge.verify())

    def evidence(self) -> Drawing:
        return draw(self.last.facts, self.last.inferred) if self.last else Drawing()
